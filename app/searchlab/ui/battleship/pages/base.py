"""What the pages share: the boards, the dock, the side card and the status."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from searchlab.battleship.game import Side
from searchlab.battleship.rules import Cell
from searchlab.battleship.sessions.base import Session
from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.ui.actions import add_action
from searchlab.ui.battleship import sentences
from searchlab.ui.battleship.board_card import BoardCard
from searchlab.ui.battleship.dock_column import DockColumn
from searchlab.ui.battleship.keyboard import Keyboard
from searchlab.ui.battleship.side_card import SideCard
from searchlab.ui.battleship.status_card import StatusCard
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Choice
from searchlab.ui.widgets.layout import column, row

_NARROW = 1080  # In a narrower page the side card opens only when it is asked for.


class GamePage(QWidget):
    """One game. `controls` are shown in the toolbar while this page is."""

    def __init__(self, session: Session, tab: Tab, top_of_side: QWidget | None = None) -> None:
        super().__init__()
        self.session, self._tab = session, tab
        session.failed.subscribe(self.report)
        self.status = StatusCard(session, tab.jobs)
        say = self.status.say
        self.cards = {side: BoardCard(session, side, say) for side in session.mode.shooters}
        self.dock = DockColumn(session, {s.other: card.hand for s, card in self.cards.items()})
        self.side = SideCard(session, self, top_of_side)
        self.turns_button = Choice(_("Turns"), "", self._toggle_turns)
        self.controls = QWidget()
        self.controls_row = row(self.turns_button, gap=4)
        self.controls.setLayout(self.controls_row)
        target = self.cards.get(Side.PLAYER)
        self._keyboard = Keyboard(target.board, self.choose, say) if target else None

        self.middle = row()
        for part in self.dock, *self.cards.values():
            # Their shares of the width are equal, whatever their words would like.
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self.middle.addWidget(part, 1)
        for card in self.cards.values():
            card.board.done.connect(self.setFocus)
        self.middle.addWidget(self.side)
        self.rows = column(self.middle, self.status)
        self.rows.setStretch(0, 1)
        self.columns = row(self.rows)
        self.setLayout(self.columns)
        self.dock.hide()
        self.setAccessibleName(_("Battleship"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        add_action(self, "leave_review", self._on_escape)
        session.subscribe(self.arrange_parts)

    def choose(self, cell: Cell) -> None:
        """The keys picked a cell of the board that the player fires at."""

    @property
    def is_narrow(self) -> bool:
        return self.width() < _NARROW

    def arrange_parts(self) -> None:
        """Show the parts that belong to this moment of the game, as far as there is room."""
        placing = self.session.placing
        self.dock.setVisible(placing is not None)
        for shooter, card in self.cards.items():
            card.setVisible(placing in (None, shooter.other))
        is_wanted = self.turns_button.isChecked() and not placing
        is_reviewing = self.session.reviewed is not None
        self.side.setVisible(is_reviewing or is_wanted or not self._side_is_folded)
        self.turns_button.setVisible(self._side_is_folded and not placing)

    @property
    def _side_is_folded(self) -> bool:
        return self.is_narrow

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange_parts()

    def showEvent(self, event: QShowEvent) -> None:
        self.session.resume()

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.pause()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._keyboard and not self.session.placing:
            self._keyboard.type(event)

    def _toggle_turns(self) -> None:
        self.turns_button.setChecked(not self.turns_button.isChecked())
        self.arrange_parts()

    def report(self, error: Exception) -> None:
        if isinstance(error, InputError) and not str(error).partition(" ")[0].count("."):
            error = InputError(sentences.capitalised(str(error)))  # But never a file's name.
        self._tab.report(error)

    def _on_escape(self) -> None:
        if self._keyboard:
            self._keyboard.forget()
        for card in self.cards.values():
            card.hand.let_go()
        if self.session.reviewed is None:
            self._tab.jobs.cancel()
        else:
            self.session.review(None)
