"""A column of mazes, each with its thumbnail."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPen
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.experiments.sketch import Miniature
from searchlab.experiments.subjects import Subject
from searchlab.ui import theme
from searchlab.ui.images import image_of
from searchlab.ui.jobs import SAVE
from searchlab.ui.tab import Tab

_TILE = QSize(150, 116)
Index = QModelIndex | QPersistentModelIndex


class Thumbnail(NamedTuple):
    """A small picture of a maze for each theme, or the reason why there is none."""

    size: str
    light: QImage | None = None
    dark: QImage | None = None
    problem: str = ""


class Shelf(QListWidget):
    """The list from which the user picks a maze."""

    def __init__(self, tab: Tab, name: str) -> None:
        super().__init__()
        self._tab, self._kind = tab, f"thumbnails {id(self)}"
        tab.jobs.changed.connect(self.fill, Qt.ConnectionType.QueuedConnection)
        self.subjects: Sequence[Subject] = ()
        self.thumbnails: dict[Subject, Thumbnail] = {}
        self.shows_sizes = True
        self.setAccessibleName(name)
        self.setItemDelegate(_Tile(self))
        self.setFrameShape(QListWidget.Shape.NoFrame)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def chosen(self) -> Subject | None:
        return self.subjects[self.currentRow()] if self.currentRow() >= 0 else None

    @property
    def problem(self) -> str:
        """Why the chosen maze cannot be loaded."""
        thumbnail = self.thumbnails.get(self.chosen) if self.chosen else None
        return thumbnail.problem if thumbnail and not thumbnail.size else ""

    def show_subjects(self, subjects: Sequence[Subject], row: int) -> None:
        self.blockSignals(True)
        self.clear()
        self.subjects = subjects
        self.addItems([subject.name for subject in subjects])
        self.setCurrentRow(min(max(row, 0), len(subjects) - 1))
        self.blockSignals(False)
        self.thumbnails = {key: each for key, each in self.thumbnails.items() if key in subjects}
        self.fill()

    def fill(self) -> None:
        """One thumbnail after another, but never while searches are being timed."""
        subject = next((each for each in self.subjects if each not in self.thumbnails), None)
        is_busy = self._tab.jobs.has("run", SAVE, self._kind)
        if subject is None or is_busy or not self.isVisible():
            return

        def done(thumbnail: Thumbnail) -> None:
            self.thumbnails[subject] = thumbnail
            self.viewport().update()

        def failed(error: Exception) -> None:
            done(Thumbnail("", problem=str(error)))

        self._tab.jobs.submit(self._kind, lambda _p: _thumbnail(subject), done, failed)


def _thumbnail(subject: Subject) -> Thumbnail:
    loaded = subject.load(Progress())  # Not the job's, which would be shown and cancelled.
    maze, sketch = loaded.maze, Miniature.of(loaded.maze, loaded.picture)
    size = maze.space.size_text
    if sketch is None:
        return Thumbnail(size, problem=_("Too large to draw"))
    light = dark = sketch.pixels
    if loaded.picture is None:  # White becomes the dark theme's floor, and walls its walls.
        floor, wall = (np.array(theme.colour(t, dark=True).getRgb())[:3] for t in ("floor", "wall"))
        darkness = (255 - np.arange(256)[:, None]) / 168  # For each shade of grey.
        shades = (floor + (wall - floor) * darkness).astype(np.uint8)
        red, green, blue = light.astype(np.uint16).transpose(2, 0, 1)
        dark = shades.take((red + green + blue) // 3, axis=0)
    keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    light_image, dark_image = (image_of(p).scaled(368, 156, keep, smooth) for p in (light, dark))
    return Thumbnail(size, light_image, dark_image)


class _Tile(QStyledItemDelegate):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self._shelf = shelf

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _TILE

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        subject, align = self._shelf.subjects[index.row()], Qt.AlignmentFlag
        thumbnail = self._shelf.thumbnails.get(subject, Thumbnail(""))
        box = option.rect.adjusted(1, 1, -1, -1)
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        if index.row() == self._shelf.currentRow():
            has_focus = option.state & QStyle.StateFlag.State_HasFocus
            painter.setPen(QPen(theme.colour("accent" if has_focus else "tint"), 1.5))
            painter.setBrush(theme.colour("tint"))
            painter.drawRoundedRect(box, 8, 8)

        frame, caption = box.adjusted(9, 8, -9, -28), box.adjusted(9, 0, -9, -5)
        painter.setPen(theme.colour("muted"))
        painter.setFont(theme.font(12))
        if image := thumbnail.dark if theme.is_dark() else thumbnail.light:
            place = QRect()
            place.setSize(image.size().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio))
            place.moveCenter(frame.center())
            painter.drawImage(place, image)
        else:
            painter.drawText(frame, align.AlignCenter | Qt.TextFlag.TextWordWrap, thumbnail.problem)
        painter.setFont(theme.font(13))
        size = thumbnail.size if self._shelf.shows_sizes else ""
        painter.drawText(caption, align.AlignBottom | align.AlignRight, size)
        room = caption.width() - painter.fontMetrics().horizontalAdvance(size) - 8
        painter.setPen(theme.colour("text"))
        painter.setFont(theme.font(bold=True))
        name = painter.fontMetrics().elidedText(subject.name, Qt.TextElideMode.ElideMiddle, room)
        painter.drawText(caption, align.AlignBottom, name)
