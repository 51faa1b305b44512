"""One board with all that belongs to it: title, controls, fleet and figures."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from searchlab.battleship.game import Mode, Side
from searchlab.battleship.sessions.base import Session
from searchlab.battleship.sessions.placing import Placing
from searchlab.core.i18n import _
from searchlab.ui.actions import add_action
from searchlab.ui.battleship import sentences
from searchlab.ui.battleship.arranging import ArrangingKeys
from searchlab.ui.battleship.board import Board
from searchlab.ui.battleship.figures import FleetFigures
from searchlab.ui.battleship.hand import Hand
from searchlab.ui.battleship.scene import BoardScene
from searchlab.ui.battleship.scenes import scene_of
from searchlab.ui.battleship.shuffle import ShuffleButtons
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import STRETCH, Card, column, row
from searchlab.ui.widgets.switch import Switch
from searchlab.ui.widgets.text import Label

_FOOT_HEIGHT = 50
_BESIDE_WIDTH = 112
_LOW = 420  # In a lower card, the figures go beside the board if there is room.


class BoardCard(Card):
    """The board that `shooter` fires at. A page may add marks of its own through `decorate`."""

    def __init__(self, session: Session, shooter: Side, say: Callable[[str], object]) -> None:
        super().__init__()
        self._session, self._shooter = session, shooter
        self.decorate: Callable[[BoardScene], BoardScene] = lambda scene: scene
        self.placing = Placing(session, shooter.other)
        self.board = Board()
        self.hand = Hand(self.board, self.placing, say)
        self._keys = ArrangingKeys(self.hand, say)

        self.title = Label(f"<b>{sentences.board_title(session.mode, shooter)}</b>", 16)
        self.title.setMinimumWidth(self.title.sizeHint().width())
        self.board.setAccessibleName(self.title.text())
        self.subtitle = Label(pixels=13, ink="muted")
        self.numbers = Switch(_("Numbers"), self._toggle_numbers)
        self.numbers.setFixedWidth(self.numbers.full_width + 24)
        self.head = row(self.title, 6, self.subtitle, STRETCH, self.numbers, gap=4)
        self.head.addStrut(34)

        self.shuffle = ShuffleButtons(self.placing)
        self.by_hand = Button(_("Place by hand"), "edit", lambda: session.open_dock(shooter.other))
        self.clear = Button(_("Clear"), "erase", self.placing.clear)
        for button in self.by_hand, self.clear:
            button.let_shrink()
            button.setToolTip(button.text())
        # The action is the button's, so it is there only while these ships may move.
        add_action(self.shuffle, "arrange", self.board.setFocus)
        self._tools = QWidget()
        self._tools.setLayout(row(self.shuffle, self.by_hand, self.clear, STRETCH, gap=4))
        self.figures, self._figures_beside = FleetFigures(), FleetFigures(is_stacked=True)
        self._figures_beside.setFixedWidth(_BESIDE_WIDTH)
        for foot in self._tools, self.figures:
            foot.setFixedHeight(_FOOT_HEIGHT)
        for part in self._tools, self._figures_beside:  # Or the window would grow to fit them all.
            part.hide()
        middle = row(self.board, self._figures_beside, gap=8)
        parts = (self.head, middle, self._tools, self.figures)
        self.setLayout(column(*parts, gap=2, margins=(14, 8, 14, 6)))
        session.subscribe(self.refresh)
        self.hand.selection_changed.subscribe(self.refresh)

    def refresh(self) -> None:
        session, shooter = self._session, self._shooter
        is_at_dock = session.placing == shooter.other
        may_arrange = self.placing.is_allowed and (is_at_dock or shooter == Side.BOT)
        # On paper, a click on one's own board is the opponent's shot.
        self.hand.set_active(may_arrange and (is_at_dock or session.mode != Mode.PAPER))
        scene = scene_of(session, shooter)
        if is_at_dock and self.hand.selected in scene.ships:
            scene = replace(scene, selected=self.hand.selected)
        if self.numbers.isChecked():
            scene = replace(scene, all_numbers=True)
        self.board.aiming = not self.hand.is_active and self._is_target(scene)
        self.board.show_scene(self.decorate(scene))

        self.subtitle.set_text(sentences.board_subtitle(session, shooter))
        has_numbers = shooter == Side.BOT and session.mode != Mode.WATCH
        self.numbers.setVisible(has_numbers and not is_at_dock)
        self._tools.setVisible(may_arrange)
        self.by_hand.setVisible(not is_at_dock)
        self.clear.setVisible(is_at_dock)
        for figures in self.figures, self._figures_beside:
            figures.show_side(session, shooter)
        self._place_figures()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_figures()

    def _is_target(self, scene: BoardScene) -> bool:
        if self._session.mode == Mode.PAPER:
            return self._shooter == Side.PLAYER or self._session.game.is_placed(Side.PLAYER)
        return self._shooter == Side.PLAYER and not scene.finished

    def _toggle_numbers(self) -> None:
        self.numbers.setChecked(not self.numbers.isChecked())
        self.refresh()

    def _place_figures(self) -> None:
        """Under the board they keep to its edges, as far as they still fit."""
        is_beside = self.height() < _LOW and self.width() > self.height() + _BESIDE_WIDTH / 2
        self.figures.setVisible(self._tools.isHidden() and not is_beside)
        self._figures_beside.setVisible(self._tools.isHidden() and is_beside)
        rules = self.board.scene.position.rules
        board = self.board.box(0, 0, rules.rows, rules.cols)
        spare = max(0, self.board.width() - max(round(board.width()), 340))
        left = min(round(board.left()), spare)
        self.figures.setContentsMargins(left, 4, spare - left, 0)
        self._tools.setContentsMargins(max(0, left - 10), 0, 0, 0)
