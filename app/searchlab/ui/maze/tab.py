"""Puts the Maze tab's views together round one session."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage, QKeySequence, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.maze.builders.base import MazeBuilder
from searchlab.maze.builders.symbols import Doubt
from searchlab.maze.builders.tokens import Tokens
from searchlab.maze.document import Origin
from searchlab.maze.layout import size_of
from searchlab.maze.model import WALL
from searchlab.maze.samples import SAMPLES
from searchlab.maze.search.strategies import warm_up
from searchlab.maze.session import MazeSession
from searchlab.ui.actions import add_action
from searchlab.ui.maze import captions
from searchlab.ui.maze.canvas import MazeCanvas
from searchlab.ui.maze.gallery import Gallery
from searchlab.ui.maze.pointer import Pointer
from searchlab.ui.maze.saving import png_of, save_as
from searchlab.ui.maze.symbols_dialog import SymbolsDialog
from searchlab.ui.maze.toolbar import Toolbar
from searchlab.ui.maze.viewport import Viewport
from searchlab.ui.maze.walls_panel import WallsPanel
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.banner import Banner
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import Card, column, row
from searchlab.ui.widgets.playback_bar import PlaybackBar
from searchlab.ui.widgets.status import Legend, StatusLine

_ZOOM_STEP = 1.5


class MazeTab(Tab):
    icon = "maze"

    def __init__(self) -> None:
        super().__init__()
        self.title, self.new_label = _("Maze"), _("New maze")
        self.session = session = MazeSession(self.jobs, self.report)
        self.history = session.history
        self.viewport = viewport = Viewport()
        self._fitted: MazeBuilder | None = None
        self._alert = ""

        self.canvas = MazeCanvas(session, viewport, self.report)
        self.pointer = Pointer(self.canvas)
        self.banner = Banner(self.canvas)
        self.toolbar = Toolbar(session, lambda: self._show_walls(self.walls.isHidden()))
        self.walls = WallsPanel(session)
        self.status, self.legend = StatusLine(self.jobs), Legend()
        self.playback_bar = PlaybackBar(session.playback)

        zoom_out = add_action(
            self, _("Zoom out"), ["-", "Ctrl+-"], lambda: viewport.zoom(1 / _ZOOM_STEP)
        )
        fit = add_action(self, _("Fit the maze"), ["0", "Ctrl+0"], viewport.fit)
        zoom_in = add_action(
            self, _("Zoom in"), ["+", "=", "Ctrl++", "Ctrl+="], lambda: viewport.zoom(_ZOOM_STEP)
        )
        add_action(self, _("Cancel, or close the panel"), ["Esc"], self._escape)
        self.save = add_action(
            self,
            _("Save as…"),
            QKeySequence.StandardKey.Save,
            lambda: save_as(self, session, self.canvas, self.status.say),
        )
        self.choose_walls = add_action(self, _("Choose the wall symbols…"), [], self._choose_walls)
        self.menu_actions = [self.save, self.choose_walls]

        zoom = Button.of(zoom_out, "minus"), Button.of(fit, "fit"), Button.of(zoom_in, "plus")
        footer = row(6, self.status, self.legend, *zoom, gap=6)
        self.status.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.legend.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        footer.setStretchFactor(self.legend, 1)
        card = Card(column(self.toolbar, 4, self.canvas, footer, gap=2, margins=(12, 12, 12, 6)))
        self.setLayout(column(row(card, self.walls), self.playback_bar, margins=(12, 10, 12, 12)))
        self.canvas.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocusProxy(self.canvas)
        self.walls.hide()

        self.pointer.refused.connect(self.status.say)
        session.subscribe(self._on_maze_changed)
        session.playback.subscribe(self._on_step_changed)
        self._on_maze_changed()

    @property
    def file_name(self) -> str:
        return self.session.document.origin.name if self.session.document else ""

    @cached_property
    def gallery(self) -> Gallery:
        return Gallery(self)

    def new(self, button: QWidget) -> None:
        self.gallery.open_under(button)

    def file_filter(self) -> str:
        suffixes = "txt csv json map maze lay in png jpg jpeg gif bmp webp tif tiff heic heif pdf"
        return _("Mazes") + " (*." + suffixes.replace(" ", " *.") + ")"

    def open(self, path: Path) -> None:
        self.session.open(path)

    def paste(self, data: QMimeData) -> bool:
        image, text = data.imageData(), data.text().encode(errors="replace")
        if isinstance(image, QImage) and not image.isNull():
            self.session.open_origin(Origin(_("Pasted picture"), lambda: png_of(image)))
        elif text:
            self.session.open_origin(Origin(_("Pasted text"), lambda: text))
        return bool(text or image)

    def report(self, error: Exception) -> None:
        doubt, origin = error.__cause__, self.session.last_origin
        if isinstance(doubt, Doubt) and origin:
            self._ask_about_walls(origin, doubt.tokens, doubt.likely)
        else:
            super().report(error)
        if isinstance(error, InputError):
            self._show_something()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_something()

    def _show_something(self) -> None:
        sample = next(iter(SAMPLES))
        if not (self.session.document or self.jobs.running) and sample.exists():
            self.open(sample)

    def _on_maze_changed(self) -> None:
        document = self.session.document
        if document and document.builder is not self._fitted:
            if self._fitted is None:
                self.jobs.submit("warm-up", lambda _p: warm_up(), lambda _r: None, self.report)
            else:
                self.banner.hide()
            self._fitted = document.builder
            places, builder = self.session.places, document.builder
            size = (builder.width, builder.height) if places is None else size_of(places)
            self.viewport.show_maze(*size)
            self.choose_walls.setVisible(builder.tokens is not None)
            self._alert = ""
            self._show_walls(self.canvas.shows_reading and document.is_picture)
        self._on_step_changed()

    def _on_step_changed(self) -> None:
        session = self.session
        self.status.say(captions.status(session))
        self.legend.set_entries(captions.legend(session))
        self.save.setEnabled(session.built is not None and not session.is_working)
        if (alert := captions.alert(session)) != self._alert:
            self._alert = alert
            if not alert:
                self.banner.hide()
            elif session.picture and self.walls.isHidden():
                self.banner.show_message(alert, _("Show walls"), lambda: self._show_walls(True))
            else:
                self.banner.show_message(alert)
        self.changed.emit()

    def _show_walls(self, shown: bool) -> None:
        self.walls.setVisible(shown)
        self.toolbar.walls.setChecked(shown)
        self.canvas.shows_reading = shown
        self.canvas.update()
        if shown:
            self.banner.hide()

    def _escape(self) -> None:
        if any(job.progress.label for job in self.jobs.running):
            self.jobs.cancel()
        elif self.walls.isVisible():
            self._show_walls(False)
        else:
            self.banner.hide()

    def _choose_walls(self) -> None:
        document, built = self.session.document, self.session.built
        if document and built and (tokens := document.builder.tokens):
            walls = np.unique(tokens.grid[built.maze.costs == WALL]).tolist()
            self._ask_about_walls(document.origin, tokens, [tokens.symbols[i] for i in walls])

    def _ask_about_walls(self, origin: Origin, tokens: Tokens, likely: list[str]) -> None:
        def reopen(walls: str) -> None:
            self.session.open_origin(replace(origin, walls=walls))

        SymbolsDialog(self, origin.name, tokens, likely, reopen).open()
