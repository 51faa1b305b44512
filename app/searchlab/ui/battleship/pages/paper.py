"""The player marks the answers of an opponent who plays on paper."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer

from searchlab.battleship.advisor import WhichLength
from searchlab.battleship.game import Side
from searchlab.battleship.notation import cell_name
from searchlab.battleship.position import Result, Shot
from searchlab.battleship.rules import Announce, Cell, Ship
from searchlab.battleship.sessions.paper import PaperSession
from searchlab.core.i18n import _, ngettext
from searchlab.ui.battleship.pages.base import GamePage
from searchlab.ui.battleship.question import Question
from searchlab.ui.battleship.scene import BoardScene
from searchlab.ui.tab import Tab

QUICK_CLICKS_MS = 330  # Clicks on one cell that follow each other sooner are one answer.


class PaperPage(GamePage):
    """The mouse marks answers by gestures. The keys open a menu of them."""

    session: PaperSession

    def __init__(self, session: PaperSession, tab: Tab) -> None:
        super().__init__(session, tab)
        self._target = self.cards[Side.PLAYER]
        self._target.decorate = self._decorate
        self.question = Question(self._target.board)
        self._clicks: list[Cell] = []  # The same cell, once for each click.
        self.click_timer = QTimer(self, singleShot=True, interval=QUICK_CLICKS_MS)
        self.click_timer.timeout.connect(self._enter_clicks)
        board = self._target.board
        board.takes_gestures = True
        board.clicked.subscribe(self._on_click)
        board.right_clicked.subscribe(self._on_right_click)
        board.shift_clicked.subscribe(self._on_shift_click)
        board.stroked.subscribe(self._on_stroke)
        self.cards[Side.BOT].board.clicked.subscribe(self._on_opponents_shot)
        self.side.extra_note = _(
            "A click is a miss. A second click, or a right click, is a hit. A click on a hit "
            "sinks its ship, and so does a drag along the ship. Shift-click erases."
        )

    def choose(self, cell: Cell) -> None:
        if not self._may_mark():
            return
        texts = {Result.MISS: _("&Miss"), Result.HIT: _("&Hit"), Result.SUNK: _("&Sunk")}
        if self.session.game.rules.announce == Announce.NOTHING:
            del texts[Result.SUNK]
        answers = {text: partial(self.session.enter, Shot(cell, r)) for r, text in texts.items()}
        if self.session.is_busy or cell in self.session.game.position(Side.PLAYER).cells(*Result):
            answers[_("&Erase")] = partial(self.session.erase, cell)
        self.question.ask(cell, cell_name(cell), answers)

    def _may_mark(self) -> bool:
        """Clicks that are still waiting come first, so that the answers keep their order."""
        self._enter_clicks()
        if self.session.reviewed is not None:
            self.status.say(_("This is an earlier shot. Go back to the game to mark an answer."))
        return self.session.reviewed is None

    def _on_click(self, cell: Cell) -> None:
        if cell in self._clicks or self._may_mark():
            self._clicks.append(cell)
            self.click_timer.start()
            self._target.refresh()

    def _enter_clicks(self) -> None:
        clicks, self._clicks = self._clicks, []
        self.click_timer.stop()
        if clicks:
            self.session.click(clicks[0], len(clicks))

    def _on_right_click(self, cell: Cell) -> None:
        if self._may_mark():
            self.session.enter(Shot(cell, Result.HIT))

    def _on_shift_click(self, cell: Cell) -> None:
        if self._may_mark():
            self.session.erase(cell)

    def _on_stroke(self, ship: Ship) -> None:
        if self._may_mark():
            self.session.sink(ship)

    def _on_opponents_shot(self, cell: Cell) -> None:
        if not self.session.game.is_placed(Side.PLAYER):
            self.status.say(_("<b>Place your fleet first.</b> Then you are told what to answer."))
        elif self._may_mark():
            self.session.toggle_opponents_shot(cell)

    def _decorate(self, scene: BoardScene) -> BoardScene:
        """Cells whose answers are still being checked are marked at once."""
        return replace(scene, aimed=(*self._clicks[:1], *self.session.waiting_cells))

    def report(self, error: Exception) -> None:
        if not isinstance(error, WhichLength):
            super().report(error)
            return
        answers = {}
        for length in error.lengths:
            text = ngettext("&{n} cell", "&{n} cells", length).format(n=length)
            answers[text] = partial(self.session.enter, Shot(error.cell, error.result, length))
        self.question.ask(error.cell, f"{cell_name(error.cell)}: {error}", answers)
