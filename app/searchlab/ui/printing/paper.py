"""What can be printed, and the paper that it goes on."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QLocale, QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter

from searchlab.ui.printing.drawing import PIXELS_A_POINT, Drawing

Paper = QPageSize.PageSizeId
MARGIN = 48  # Half an inch, which every printer can reach.
_MOST_ENLARGED = 1.5


class Printout(NamedTuple):
    """One of the things that a tab offers to print."""

    label: str
    file_stem: str
    # Called on a worker, with the size of an upright page. An InputError says why it has no pages.
    pages: Callable[[QSizeF], list[Drawing]]


def usual_paper() -> Paper:
    country = QLocale.Country
    uses_letter = QLocale.system().territory() in (country.UnitedStates, country.Canada)
    return Paper.Letter if uses_letter else Paper.A4


def size_of(paper: Paper) -> QSizeF:
    return QSizeF(QPageSize(paper).sizePoints()) * PIXELS_A_POINT


def page_with(drawing: Drawing, upright: QSizeF) -> Drawing:
    """A page that holds only this drawing. It lies on its side if the drawing is wide."""
    is_wide = drawing.size.width() > 1.15 * drawing.size.height()
    size = upright.transposed() if is_wide else upright
    room = size - QSizeF(2 * MARGIN, 2 * MARGIN)
    room = room.boundedTo(drawing.size * _MOST_ENLARGED)
    box = QRectF((size.width() - room.width()) / 2, MARGIN, room.width(), room.height())

    def paint(painter: QPainter) -> None:
        drawing.paint_into(painter, box)

    return Drawing(size, paint)
