"""The score of a quiz: a count, and a tick or a cross for each of the last guesses."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from searchlab.core.i18n import _
from searchlab.maze.session.quiz import Quiz
from searchlab.ui.maze.drawing import shapes
from searchlab.ui.widgets.text import paint_markup

_MARK, _GAP = 20, 6


class ScoreView(QWidget):
    """An Observer of the quiz."""

    def __init__(self, quiz: Quiz) -> None:
        super().__init__()
        self._quiz = quiz
        self.setFixedHeight(56)
        quiz.subscribe(self._on_changed)

    @property
    def markup(self) -> str:
        results = self._quiz.score.values()
        if not results:
            return _("No guesses yet")
        return _("<b>{right:,}</b> of {count:,} right").format(
            right=sum(results), count=len(results)
        )

    def _on_changed(self) -> None:
        self.setAccessibleName(self.markup.replace("<b>", "").replace("</b>", ""))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        results = [*self._quiz.score.values()][-(self.width() // (_MARK + _GAP)) :]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_markup(painter, QRect(0, 4, self.width(), 24), self.markup, 17)
            for index, is_right in enumerate(results):
                shapes.mark(painter, QRectF(1 + index * (_MARK + _GAP), 33, _MARK, _MARK), is_right)
