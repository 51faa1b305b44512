"""The card beside the boards: the opponent, the turns, and in a review the chart and its steps."""

import html

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from searchlab.battleship.game import Mode
from searchlab.battleship.sessions.base import Session
from searchlab.core.i18n import _
from searchlab.ui.actions import add_action, allow
from searchlab.ui.battleship import sentences
from searchlab.ui.battleship.chart import LayoutsChart
from searchlab.ui.battleship.rule_names import rules_in_words
from searchlab.ui.battleship.turn_list import NUMBER_WIDTH, TurnList
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import STRETCH, Card, column, row, scrolling
from searchlab.ui.widgets.text import Label, Paragraph

SIDE_WIDTH = 308


class SideCard(Card):
    """The keys of a review belong to `page`, as they work while this card is hidden."""

    def __init__(self, session: Session, page: QWidget, top: QWidget | None = None) -> None:
        super().__init__()
        self._session, self._page, self._top = session, page, top
        self._hint = Label(_("click one to review"), 13, "muted")
        title = row(Label(_("<b>Turns</b>"), 16), self._hint, STRETCH, margins=(8, 0, 0, 0))
        title.addStrut(34)
        self.note = Paragraph(muted=True)
        self.extra_note = ""  # How to begin, if that needs more than the status line.
        self.note.setContentsMargins(8, 0, 8, 0)
        self._names = {side: Label(pixels=12, ink="muted") for side in session.mode.shooters}
        names = row(gap=0, margins=(NUMBER_WIDTH, 0, 0, 0))
        for name in self._names.values():
            names.addWidget(name, 1)
        self.turns = TurnList(session)
        self._scroll = scrolling(self.turns)
        self._review_tools = self._make_review_tools()
        parts = (title, self.note, names, self._scroll, self._review_tools)
        layout = column(*parts, gap=2, margins=(7, 8, 7, 6))
        layout.setStretchFactor(self._scroll, 1)
        if top:
            layout.insertWidget(0, top)
        self.setLayout(layout)
        self.setFixedWidth(SIDE_WIDTH)
        self._scrolled_for: tuple[int, int | None] = (0, None)
        session.subscribe(self._on_changed)

    def _make_review_tools(self) -> QWidget:
        session, page, tools = self._session, self._page, QWidget()
        back = add_action(page, "review_back", lambda: self._step(-1))
        forward = add_action(page, "review_forward", lambda: self._step(1))
        if session.mode != Mode.WATCH:  # It has a large chart, and its playback bar has these keys.
            first = add_action(page, "review_first", lambda: session.review(0))
            last = add_action(page, "review_end", lambda: session.review(None))
            steps = {"first": first, "back": back, "forward": forward, "last": last}
            self.buttons = {icon: Button.of(action, icon) for icon, action in steps.items()}
            heading = row(Label(_("Layouts left"), 13, "muted"), margins=(8, 6, 0, 0))
            buttons = row(STRETCH, *self.buttons.values(), STRETCH)
            tools.setLayout(column(heading, LayoutsChart(session), buttons, gap=0))
        return tools

    def _step(self, by: int) -> None:
        session = self._session
        now = len(session.played.moves) if session.reviewed is None else session.reviewed
        session.review(now + by)

    def _on_changed(self) -> None:
        session, game = self._session, self._session.played
        is_reviewing = session.reviewed is not None
        has_earlier = bool(game.moves) and session.reviewed != 0
        allow(self._page, earlier_shot=has_earlier, later_shot=is_reviewing)
        if self._top:
            self._top.setVisible(not is_reviewing)
        self._review_tools.setVisible(is_reviewing)
        self._hint.setVisible(bool(game.moves))
        self.note.setVisible(not game.moves)
        note = f"{_('No shots yet.')} {rules_in_words(game.rules)}\n\n{self.extra_note}"
        self.note.setText(note.strip())
        for side, name in self._names.items():
            name.set_text(html.escape(sentences.side_name(game, side)) if game.moves else "")
        self.turns.refresh()
        self._scroll_along()

    def _scroll_along(self) -> None:
        """To the newest turn, or to the shot under review. Otherwise the user's place is kept."""
        now = (len(self._session.played.moves), self._session.reviewed)
        if now != self._scrolled_for:
            self._scrolled_for = now
            QTimer.singleShot(0, self, self._scroll_to_shot)  # Once the list has its new height.

    def _scroll_to_shot(self) -> None:
        reviewed = self._session.reviewed
        box = None if reviewed is None else self.turns.box_of(reviewed)
        self._scroll.ensureVisible(0, box.center().y() if box else 0, 0, 40)
