"""All that leaves the Maze tab but the maze itself: pictures, a GIF, a table, and pages."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage, QPainter

from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.core.playback import AUTO_SECONDS
from searchlab.core.sheet import sheet_bytes
from searchlab.core.work import Progress
from searchlab.maze.playable import Search
from searchlab.maze.session import MazeSession
from searchlab.maze.writers.picture import check_target
from searchlab.maze.writers.steps import step_rows
from searchlab.maze.writers.worksheet import Worksheet
from searchlab.ui import theme
from searchlab.ui.actions import add_action
from searchlab.ui.files import Target, ask_for_target, save_file
from searchlab.ui.images import gif_of, png_of
from searchlab.ui.maze.handouts.pages import worksheet_pages
from searchlab.ui.maze.handouts.view import ViewPicture
from searchlab.ui.maze.legend import scene_legend
from searchlab.ui.maze.panes import Panes
from searchlab.ui.maze.saving import suggested_name
from searchlab.ui.maze.tools import Tools
from searchlab.ui.printing.actions import SHARPNESS, TabPrinting
from searchlab.ui.printing.drawing import Drawing, image_of_drawing, pdf_of, svg_of
from searchlab.ui.printing.paper import Printout, page_with
from searchlab.ui.tab import Tab

_MOST_FRAMES, _SLOWEST_FRAME_MS = 100, 500
_PRINT_SHARPNESS = 3  # For the parts of a PDF or an SVG that are images: about 300 to the inch.


class Exports(TabPrinting):
    """The actions that export and print, and the work behind them."""

    def __init__(self, tab: Tab, session: MazeSession, tools: Tools, panes: Panes) -> None:
        super().__init__(tab)
        self._session, self._tools, self._panes = session, tools, panes
        self.view = add_action(tab, "export_view", self._export_view)
        self.steps = add_action(tab, "export_steps", self._export_steps)

    def picture(self) -> Callable[[], QImage]:
        step = self._session.playback.step
        return partial(_image, self._view_picture([step]), step)

    def printouts(self) -> Sequence[Printout]:
        session, step = self._session, self._session.playback.step
        assert session.document
        view = partial(_view_pages, self._view_picture([step]), step)
        search = None if session.is_working else self._tools.search  # It may be an old one.
        sheet = partial(_sheet_pages, search, session.document.is_picture, self._tab.file_name)

        def stem(pattern: str) -> str:
            return suggested_name(session, pattern).name

        return [
            Printout(_("View"), stem(_("{name}-search")), view),
            Printout(_("Worksheet"), stem(_("{name}-worksheet")), partial(sheet, False)),
            Printout(_("Key"), stem(_("{name}-key")), partial(sheet, True)),
        ]

    def suggested_folder(self) -> Path:
        return suggested_name(self._session, "{name}").parent

    def check_target(self, path: Path) -> None:
        assert self._session.document
        check_target(path, self._session.document.origin.path, (".pdf",))

    def _view_picture(self, steps: Sequence[int]) -> ViewPicture:
        """Its legend explains all that can be seen at these steps."""
        scenes = [canvas.scene for canvas in self._panes.canvases if canvas.is_used]
        swatches = {
            name: swatch
            for step in steps
            for swatch, name in scene_legend(self._session, self._tools, step)
        }
        legend = [(swatch, name) for name, swatch in swatches.items()]
        return ViewPicture.of(scenes, self._panes.columns, legend)

    def _export_view(self) -> None:
        # The search may play on while the dialog is open, so the pictures are taken first.
        step, length = self._session.playback.step, self._session.playback.length
        still, film = self._view_picture([step]), self._view_picture([min(1, length), length])
        kinds = {
            _("PNG picture") + " (*.png)": ".png",
            _("PDF drawing") + " (*.pdf)": ".pdf",
            _("SVG drawing") + " (*.svg)": ".svg",
            _("Animated GIF of the whole search") + " (*.gif)": ".gif",
        }

        def make(target: Target, progress: Progress) -> bytes:
            suffix = target.path.suffix.lower()
            if suffix == ".gif":
                return _gif(film, length, progress)
            if suffix == ".png":
                return png_of(_image(still, step))
            [drawing] = still.drawings([step], _PRINT_SHARPNESS)
            return svg_of(drawing) if suffix == ".svg" else pdf_of([drawing], progress)

        self._save(kinds, make)

    def _export_steps(self) -> None:
        if search := self._tools.search:
            self._save(
                {_("Table") + " (*.csv)": ".csv"},
                lambda _target, progress: sheet_bytes(step_rows(search, progress)),
            )

    def _save(self, kinds: dict[str, str], make: Callable[[Target, Progress], bytes]) -> None:
        assert self._session.document
        original = self._session.document.origin.path
        suggestion = suggested_name(self._session, _("{name}-search"))
        if target := ask_for_target(self._tab, _("Export"), suggestion, kinds):

            def checked(progress: Progress) -> bytes:
                check_target(target.path, original, tuple(kinds.values()))
                return make(target, progress)

            save_file(self._tab, target, checked)


def _image(picture: ViewPicture, step: int) -> QImage:
    [drawing] = picture.drawings([step], SHARPNESS)
    return image_of_drawing(drawing, SHARPNESS)


def _gif(picture: ViewPicture, length: int, progress: Progress) -> bytes:
    steps = np.linspace(0, length, min(length + 1, _MOST_FRAMES)).round().astype(int).tolist()
    progress.begin(_("Drawing the frames…"), len(steps))
    frames = []
    for drawing in picture.drawings(steps, 1):
        frames.append(image_of_drawing(drawing, 1))
        progress.advance()
    progress.begin(_("Packing the GIF…"))
    return gif_of(frames, min(1000 * AUTO_SECONDS // len(steps), _SLOWEST_FRAME_MS))


def _view_pages(picture: ViewPicture, step: int, paper_size: QSizeF) -> list[Drawing]:
    [drawing] = picture.drawings([step], _PRINT_SHARPNESS)

    def paint_for_paper(painter: QPainter) -> None:
        with theme.light_colours():
            drawing.paint(painter)

    return [page_with(Drawing(drawing.size, paint_for_paper), paper_size)]


def _sheet_pages(
    search: Search | None, is_picture: bool, file_name: str, is_key: bool, paper_size: QSizeF
) -> list[Drawing]:
    if search is None:
        raise InputError(_("A worksheet needs a start, an exit, and a search that has ended."))
    return worksheet_pages(Worksheet.of(search, is_picture), file_name, is_key, paper_size)
