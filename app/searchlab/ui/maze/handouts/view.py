"""The panes as a picture that explains itself: cropped, with the legend and the step's sentence."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Self

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from searchlab.core.i18n import _
from searchlab.maze import explain
from searchlab.maze.playable import Search
from searchlab.ui import theme
from searchlab.ui.maze import captions
from searchlab.ui.maze.viewport import View
from searchlab.ui.maze.views.scene import Scene
from searchlab.ui.printing.drawing import Drawing, image_of_drawing
from searchlab.ui.printing.text import Text
from searchlab.ui.widgets.status import Swatch

_RULERS = 30  # They are drawn left of the maze and above it.
_MARGIN = 16  # Room for a marker that stands in a door.
_NARROWEST = 440  # Less would leave too little room for the words.
_SWATCH, _LEGEND_ROW = 16, 24
_MOST_LINES = 5  # A vertex may have hundreds of neighbours to name.
_MOST_RIVALS = 1000  # Entries of the frontier, among which a sentence looks for a tie.
_WHOLE_GRAPH = QSizeF(1200, 800)


@dataclass(frozen=True)
class ViewPicture:
    """It holds nothing that changes, so any thread may draw it."""

    scenes: Sequence[Scene]
    columns: int
    legend: Sequence[tuple[Swatch, str]]

    @classmethod
    def of(
        cls, scenes: Sequence[Scene], columns: int, legend: Sequence[tuple[Swatch, str]]
    ) -> Self:
        """As on the screen, without the empty room round the maze."""
        view = _cropped(scenes[0])
        scenes = [replace(scene, view=view, inspected=None) for scene in scenes]
        return cls(scenes, columns, legend if scenes[0].document.is_drawn else ())

    def drawings(self, steps: Sequence[int], ratio: float) -> list[Drawing]:
        """One for each step, all of one size. `ratio` is the sharpness of what must be an image."""
        view, columns = self.scenes[0].view, self.columns
        pane_width = max(view.width, ceil(_NARROWEST / columns))
        width = columns * pane_width
        titles = [self._titles(step, pane_width - 2 * _MARGIN) for step in steps]
        sentences = [self._sentences(step, width - 2 * _MARGIN) for step in steps]
        legend_spots, legend_height = self._legend_spots(width)

        title_height = _MARGIN // 2 + ceil(max(text.height for each in titles for text in each))
        pane_height = title_height + view.height
        legend_top = ceil(len(self.scenes) / columns) * pane_height
        sentences_top = legend_top + legend_height
        sentences_height = max(sum(text.height for text in each) for each in sentences)
        size = QSizeF(width, ceil(sentences_top + sentences_height + _MARGIN // 2))

        def paint(number: int, painter: QPainter) -> None:
            painter.fillRect(QRectF(QPointF(), size), theme.colour("card"))
            for lane, (scene, title) in enumerate(zip(self.scenes, titles[number], strict=True)):
                left, top = lane % columns * pane_width, lane // columns * pane_height
                title.paint(painter, left + _MARGIN, top + _MARGIN // 2, theme.colour("text"))
                corner = QPointF(left + (pane_width - view.width) // 2, top + title_height)
                _paint_scene(painter, replace(scene, step=steps[number], pixel_ratio=ratio), corner)
            self._paint_legend(painter, legend_spots, legend_top)
            text_top = float(sentences_top)
            for sentence in sentences[number]:
                sentence.paint(painter, _MARGIN, text_top, theme.colour("text"))
                text_top += sentence.height

        return [Drawing(size, partial(paint, number)) for number in range(len(steps))]

    @property
    def _searches(self) -> list[Search]:
        return [scene.search for scene in self.scenes if scene.search]

    def _titles(self, step: int, width: float) -> list[Text]:
        return [
            Text(
                captions.pane_title(scene.search, self._searches, step) if scene.search else "",
                width,
            )
            for scene in self.scenes
        ]

    def _sentences(self, step: int, width: float) -> list[Text]:
        if not self.scenes[0].document.is_drawn:
            return []
        texts = []
        for search in self._searches:
            said = _sentence(search, min(step, search.length))
            if said and len(self.scenes) > 1:
                said = f"<b>{html.escape(search.name)}</b>  ·  {said}"
            if said:
                texts.append(Text(said, width, pixels=14, most_lines=_MOST_LINES))
        return texts

    def _legend_spots(self, width: float) -> tuple[list[QPointF], int]:
        """Where each entry begins, and the height of all. No entry is left out: they wrap."""
        spots: list[QPointF] = []
        left, top = float(_MARGIN), 0
        for _swatch, name in self.legend:
            entry_width = _SWATCH + 6 + Text(html.escape(name)).width
            if spots and left + entry_width > width - _MARGIN:
                left, top = _MARGIN, top + _LEGEND_ROW
            spots.append(QPointF(left, top))
            left += entry_width + _MARGIN
        return spots, top + _LEGEND_ROW if spots else 0

    def _paint_legend(self, painter: QPainter, spots: list[QPointF], top: float) -> None:
        for (swatch, name), spot in zip(self.legend, spots, strict=True):
            box = QRectF(spot.x(), top + spot.y(), _SWATCH, _SWATCH)
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            swatch(painter, box)
            painter.restore()
            ink = theme.colour("muted")
            Text(html.escape(name)).paint(painter, box.right() + 6, box.top() - 1, ink)


def whole_graph(scene: Scene) -> Scene:
    """The same scene, with all of its graph in view however the screen is zoomed."""
    if not (scene.built and scene.built.diagram):
        return scene
    columns, rows = scene.built.diagram.size
    scale = min(_WHOLE_GRAPH.width() / columns, _WHOLE_GRAPH.height() / rows)
    return replace(scene, view=View(scale, 0, 0, ceil(columns * scale), ceil(rows * scale)))


def _cropped(scene: Scene) -> View:
    view, blueprint = scene.view, scene.document.blueprint
    if scene.built and scene.built.diagram:
        maze = view.rect_of(0, 0, *scene.built.diagram.size)
    elif scene.document.graph:  # It is too large to draw, so the view is only words.
        return view
    else:
        maze = view.rect_of(0, 0, blueprint.width, blueprint.height)
    maze.adjust(-_RULERS, -_RULERS, _MARGIN, _MARGIN)
    kept = maze.intersected(QRectF(0, 0, view.width, view.height)).toAlignedRect()
    left, top = view.left - kept.left(), view.top - kept.top()
    return replace(view, left=left, top=top, width=kept.width(), height=kept.height())


def _sentence(search: Search, step: int) -> str:
    if step == 0:  # The inspector only says which button to press.
        return ""
    if search.strategy:
        frontier = search.trace.frontier(min(step, search.trace.steps), _MOST_RIVALS)
        said = " ".join(explain.sentences(search, step, frontier))
    else:
        said = explain.own_sentence(search, step)
    said = re.sub(r"(\(\d+,) (\d+\))", "\\1\N{NO-BREAK SPACE}\\2", said)  # Keep a cell on one line.
    return _("Step {step:,}. {sentence}").format(step=step, sentence=said)


def _paint_scene(painter: QPainter, scene: Scene, corner: QPointF) -> None:
    box = QRectF(0, 0, scene.view.width, scene.view.height)

    def paint(on: QPainter) -> None:
        on.fillRect(box, theme.colour("card"))
        scene.paint_directly(on)

    painter.save()
    painter.translate(corner)
    painter.setClipRect(box)
    if scene.document.is_picture:  # Drawn straight into a PDF, it would be as coarse as a screen.
        painter.drawImage(box, image_of_drawing(Drawing(box.size(), paint), scene.pixel_ratio))
    else:
        paint(painter)
    painter.restore()
