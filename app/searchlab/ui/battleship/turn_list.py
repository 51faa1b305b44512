"""The turns so far, newest first, with a column for each side. A click reviews a shot."""

import html
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from searchlab.battleship.game import Game, Side
from searchlab.battleship.notation import cell_name
from searchlab.battleship.position import Result, Shot
from searchlab.battleship.sessions.base import Session
from searchlab.battleship.turns import Turn, in_short, turns_of
from searchlab.core.i18n import _
from searchlab.ui import theme
from searchlab.ui.battleship import marks
from searchlab.ui.battleship.status import percent
from searchlab.ui.widgets.text import markup_width, paint_markup

NUMBER_WIDTH = 36
_LINE, _PADDING, _ICON = 21, 4, 23


class Line(NamedTuple):
    """One shot in the list."""

    number: int  # Its index among the moves of the game.
    result: Result
    text: str
    chance: str  # Only in a review.


class TurnList(QWidget):
    """It is as tall as all the turns, and is put in a scroll area."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.rows: list[list[list[Line]]] = []  # [turn, newest first][side][line]
        self.setAccessibleName(_("Turns"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def refresh(self) -> None:
        game = self._session.played
        sides = [
            [self._lines(game, side, turn) for turn in turns_of(game, side)]
            for side in game.mode.shooters
        ]
        self.rows = [list(turn) for turn in zip_longest(*sides, fillvalue=[])][::-1]
        self.setMinimumHeight(sum(map(_height, self.rows)))
        latest = [line.text for lines in self.rows[0] for line in lines] if self.rows else []
        self.setAccessibleDescription(", ".join(latest))
        self.update()

    def box_of(self, number: int) -> QRect | None:
        return next((box for line, box in self._boxes() if line.number == number), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Any click in a turn's row counts, for the shot that is nearest."""
        point = event.position().toPoint()
        if self.rows and point.y() < self.minimumHeight():
            line, _box = min(self._boxes(), key=lambda each: _distance(each[1], point))
            self._session.review(line.number)

    def paintEvent(self, event: QPaintEvent) -> None:
        reviewed = self._session.reviewed
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            top = 0
            for index, turn in enumerate(self.rows):
                box = QRectF(0, top, self.width(), _height(turn))
                if index == 0 and reviewed is None:
                    marks.fill(painter, box, theme.colour("tint"), 8)
                elif index > (reviewed is None):
                    painter.fillRect(QRectF(8, top, self.width() - 16, 1), theme.colour("line"))
                label = QRectF(0, top + _PADDING, NUMBER_WIDTH - 4, _LINE)
                marks.write(painter, label, str(len(self.rows) - index), theme.colour("muted"), 12)
                top += _height(turn)
            for line, place in self._boxes():
                if place.intersects(event.rect()):
                    _paint_line(painter, line, place, is_marked=line.number == reviewed)

    def _boxes(self) -> list[tuple[Line, QRect]]:
        width = (self.width() - NUMBER_WIDTH) // len(self._session.mode.shooters)
        boxes, top = [], _PADDING
        for turn in self.rows:
            for side, lines in enumerate(turn):
                for index, line in enumerate(lines):
                    left = NUMBER_WIDTH + side * width
                    boxes.append((line, QRect(left, top + index * _LINE, width, _LINE)))
            top += _height(turn)
        return boxes

    def _lines(self, game: Game, side: Side, turn: Turn) -> list[Line]:
        """A review lists every shot, with its chance."""
        if self._session.reviewed is None:
            return [Line(n, shot.result, _told(shot), "") for n, shot in in_short(game, side, turn)]
        return [
            Line(n, shot.result, cell_name(shot.cell), self._chance(game, n)) for n, shot in turn
        ]

    def _chance(self, game: Game, number: int) -> str:
        shooter, shot, earlier = game.moves[number]
        forecast = self._session.forecast(shooter, game.first(number - earlier).position(shooter))
        if forecast and self._session.may_see_odds(shooter):
            return f"{percent(forecast.odds, shot.cell)}%"
        return ""


def _told(shot: Shot) -> str:
    cell = cell_name(shot.cell)
    if shot.result == Result.MISS:
        return cell
    if shot.result == Result.HIT:
        return _("{cell} hit").format(cell=cell)
    if shot.length:
        return _("Sank a {length}").format(length=shot.length)
    return _("{cell} sunk").format(cell=cell)


def _height(turn: list[list[Line]]) -> int:
    return max(map(len, turn)) * _LINE + 2 * _PADDING


def _distance(box: QRect, point: QPoint) -> int:
    across = max(box.left() - point.x(), point.x() - box.right(), 0)
    down = max(box.top() - point.y(), point.y() - box.bottom(), 0)
    return across + 10 * down


def _paint_line(painter: QPainter, line: Line, box: QRect, is_marked: bool) -> None:
    if is_marked:
        frame = QRectF(box).adjusted(-3, 0, -4, 0)
        marks.fill(painter, frame, theme.colour("tint"), 6)
        marks.outline(painter, frame, marks.pen("accent", 1), 6)
    marks.result_icon(line.result, painter, QRectF(box.left(), box.top() + 2.5, 16, 16))
    ink = "muted" if line.result == Result.MISS else "text"
    paint_markup(painter, box.adjusted(_ICON, 0, 0, 0), html.escape(line.text), 13, ink)
    chance = box.adjusted(box.width() - markup_width(line.chance, 13) - 10, 0, 0, 0)
    paint_markup(painter, chance, line.chance, 13, "muted")
