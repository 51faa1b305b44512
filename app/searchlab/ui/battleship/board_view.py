"""Shows one board, and animates it from each scene to the next."""

from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSize, QTimer, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from searchlab.battleship.notation import column_name, row_name
from searchlab.battleship.position import Position
from searchlab.battleship.rules import RUSSIAN, Cell, Ship
from searchlab.ui import theme
from searchlab.ui.battleship import highlights, hulls, marks
from searchlab.ui.battleship.board_frame import BoardFrame
from searchlab.ui.battleship.heat_map import paint_heat_map
from searchlab.ui.battleship.pieces import paint_pieces
from searchlab.ui.battleship.scene import BoardScene
from searchlab.ui.battleship.sea import paint_sea

_ANIMATION_MS = 380
_PATIENCE_MS = 600  # How long the old map stays up while the new one is being counted.
_LEFT, _TOP = 24, 22  # Room for the names of the rows and the columns.
_EDGE = 2  # Room for an outline at the right and at the bottom.


class BoardView(QWidget):
    """Paints a board on a card. It takes no clicks: its subclass `Board` does."""

    def __init__(self) -> None:
        super().__init__()
        self.scene = self._earlier = BoardScene(Position(RUSSIAN))
        self.pointer: Cell | None = None  # The mouse and the keys share it.
        self.aiming = False  # Whether a click would fire at the pointer.
        self.ghost: tuple[Ship, bool] | None = None  # Where a held ship would lie, and if it may.
        self._new_shots: frozenset[Cell] = frozenset()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._fade, self._splash = self._animation(), self._animation()
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(
            lambda: self.show_scene(replace(self.scene, odds=None, counting=False))
        )

    def show_scene(self, scene: BoardScene) -> None:
        old = self.scene
        same_rules = scene.position.rules == old.position.rules
        if not scene.counting:
            self._patience.stop()
        elif same_rules and old.odds:
            scene = replace(scene, odds=old.odds)
            if not self._patience.isActive():
                self._patience.start()
        self.scene = scene
        if (scene.position, scene.odds, scene.finished) != (old.position, old.odds, old.finished):
            self._earlier = old if same_rules else scene
            self._fade.stop()
            self._fade.start()
        if scene.position != old.position:
            self._splash.stop()
            known = len(old.position.shots)
            if scene.position.first(known) == old.position:
                self._new_shots = frozenset(shot.cell for shot in scene.position.shots[known:])
                self._splash.start()
        self.point_at(self.pointer)  # The board may have shrunk under it.
        self.update()

    def point_at(self, cell: Cell | None) -> None:
        """A cell off the board counts as None."""
        if cell and not self.scene.position.rules.on_board(cell):
            cell = None
        if cell != self.pointer:
            self.pointer = cell
            self.update()

    def show_ghost(self, ghost: tuple[Ship, bool] | None) -> None:
        if ghost != self.ghost:
            self.ghost = ghost
            self.update()

    @property
    def pitch(self) -> int:
        rules = self.scene.position.rules
        across = (self.width() - _LEFT - _EDGE) // rules.cols
        down = (self.height() - _TOP - _EDGE) // rules.rows
        return max(min(across, down), 1)

    def box(self, row: int, col: int, height: int = 1, width: int = 1) -> QRectF:
        return self._frame().box(row, col, height, width)

    def hull_box(self, ship: Ship) -> QRectF:
        end, side = self.pitch * hulls.END_GAP, self.pitch * hulls.SIDE_GAP
        across, down = (side, end) if ship.vertical else (end, side)
        return self._frame().ship_box(ship).adjusted(across, down, -across, -down)

    def turn_button(self) -> QRectF | None:
        """At a corner of the selected ship. There is none while a ship is held."""
        if self.scene.selected is None or self.ghost:
            return None
        corner = self._frame().ship_box(self.scene.selected).bottomRight()
        reach = highlights.TURN_BUTTON / 2 + 1
        x, y = min(corner.x(), self.width() - reach), min(corner.y(), self.height() - reach)
        return marks.square(QPointF(x, y), highlights.TURN_BUTTON)

    def cell_at(self, point: QPointF) -> Cell:
        """It may be off the board."""
        offset = point - self.box(0, 0).topLeft()
        return Cell(int(offset.y() // self.pitch), int(offset.x() // self.pitch))

    def minimumSizeHint(self) -> QSize:
        return QSize(180, 180)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        frame = self._frame()
        _paint_labels(painter, frame)
        if self.scene.sea:
            paint_sea(painter, frame)
        else:
            paint_heat_map(painter, frame)
        paint_pieces(painter, frame)
        highlights.paint_highlights(painter, frame)
        if self.scene.selected and (button := self.turn_button()):
            highlights.paint_selection(painter, frame.ship_box(self.scene.selected), button)
        if self.ghost:
            highlights.paint_ghost(painter, frame, *self.ghost)

    def _frame(self) -> BoardFrame:
        rules, pitch, splashed = self.scene.position.rules, self.pitch, _progress(self._splash)
        left = (self.width() + _LEFT - _EDGE - pitch * rules.cols) // 2
        top = (self.height() + _TOP - _EDGE - pitch * rules.rows) // 2
        return BoardFrame(
            scene=self.scene,
            corner=QPointF(left, top),
            pitch=pitch,
            earlier=self._earlier,
            faded=_progress(self._fade),
            new_shots=self._new_shots if splashed < 1 else frozenset(),
            splashed=splashed,
            pointer=self.pointer,
            aim=self.pointer if self.aiming else None,
        )

    def _animation(self) -> QVariantAnimation:
        animation = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_ANIMATION_MS)
        animation.setEasingCurve(QEasingCurve.Type.OutCubic)
        animation.valueChanged.connect(lambda _value: self.update())
        return animation


def _progress(animation: QVariantAnimation) -> float:
    running = animation.state() == QVariantAnimation.State.Running
    return float(animation.currentValue()) if running else 1.0


def _paint_labels(painter: QPainter, frame: BoardFrame) -> None:
    rules, board = frame.scene.position.rules, frame.board_box
    lit_row, lit_col = frame.aim if frame.aim and frame.scene.sea else (None, None)
    for col in range(rules.cols):
        centre = QPointF(frame.box(0, col).center().x(), board.top() - 12)
        _paint_label(painter, centre, column_name(col), col == lit_col)
    for row in range(rules.rows):
        centre = QPointF(board.left() - 14, frame.box(row, 0).center().y())
        _paint_label(painter, centre, row_name(row), row == lit_row)


def _paint_label(painter: QPainter, centre: QPointF, name: str, lit: bool) -> None:
    box = QRectF(centre.x() - 10, centre.y() - 9, 20, 18)
    if lit:
        marks.fill(painter, box, theme.colour("tint"), 6)
    marks.write(painter, box, name, theme.colour("accent" if lit else "muted"), 12, bold=lit)
