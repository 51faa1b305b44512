"""Puts the Maze tab's views together round one session."""

import html
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import msgspec
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage, QShowEvent
from PySide6.QtWidgets import QWidget

from searchlab.core.errors import InputError, naming
from searchlab.core.i18n import _
from searchlab.core.playback import END
from searchlab.core.work import Progress
from searchlab.maze import fast
from searchlab.maze.builders.base import Source, UnclearFormat
from searchlab.maze.builders.graphs.heuristic_table import table_for
from searchlab.maze.builders.symbols import UnclearWalls
from searchlab.maze.document import Document, Origin
from searchlab.maze.generators import Recipe
from searchlab.maze.model import Point
from searchlab.maze.samples import SAMPLES
from searchlab.maze.session import MazeSession, Then
from searchlab.maze.session.commands import ShowResultCommand
from searchlab.maze.session.graph_commands import UseHeuristicsCommand
from searchlab.maze.session.memento import MazeMemento, source_of
from searchlab.maze.settings import Pane
from searchlab.ui.actions import add_action, allow, tooltip
from searchlab.ui.images import png_of
from searchlab.ui.maze import captions
from searchlab.ui.maze.alerts import Alerts
from searchlab.ui.maze.controls.cursor import CursorKeys
from searchlab.ui.maze.controls.graph_mouse import GraphMouse
from searchlab.ui.maze.controls.pointer import Pointer
from searchlab.ui.maze.controls.walking import WalkKeys
from searchlab.ui.maze.drawing.ground import DETAILED
from searchlab.ui.maze.exports import Exports
from searchlab.ui.maze.footer import Footer
from searchlab.ui.maze.panels.side import SidePanels
from searchlab.ui.maze.panes import Panes
from searchlab.ui.maze.popups.format_question import ask_about_format
from searchlab.ui.maze.popups.gallery import Gallery
from searchlab.ui.maze.popups.symbols_dialog import ask_about_walls, ask_again_about_walls
from searchlab.ui.maze.present import Presentation
from searchlab.ui.maze.saving import ask_to_save, save_as
from searchlab.ui.maze.toolbar import Toolbar
from searchlab.ui.maze.tools import Tools
from searchlab.ui.maze.viewport import Viewport
from searchlab.ui.tab import Memento, Tab
from searchlab.ui.widgets.buttons import Choice
from searchlab.ui.widgets.layout import Card, beside_panel, column
from searchlab.ui.widgets.playback_bar import PlaybackBar

_WALKING_SCALE = 12  # Screen pixels a cell.
_WIDER_THAN_ANY_SCREEN = 100_000  # So the panel beside the maze gets only what it needs.
_VISIBLE_SIDE = 24  # Screen pixels.
_FEWEST_PRESSES = 30  # From the first step of a search to the last.


class MazeTab(Tab):
    """Builds the views round one session, and passes the window's requests on to it."""

    key = icon = "maze"

    def __init__(self, old: "MazeTab | None" = None) -> None:
        super().__init__(old)
        self.title, self.new_label = _("Maze"), _("New maze")
        self.session: MazeSession = old.session if old else MazeSession(self.jobs)
        self.viewport: Viewport = old.viewport if old else Viewport()
        self.tools: Tools = old.tools if old else Tools(self.session)
        session, viewport, tools = self.session, self.viewport, self.tools
        for model in (session, viewport, tools, tools.quiz):
            model.forget_observers()
        tools.quiz.watch()
        self.history = session.history
        self._diagram = session.built.diagram if session.built else None  # The viewport's.
        self._returning: Memento | None = None  # The work that is on its way back.

        self.panes = Panes(session, viewport, tools, self.report)
        self.canvas = self.panes.canvases[0]
        self.pointers = [Pointer(canvas, self.say) for canvas in self.panes.canvases]
        self.graph_mice = [GraphMouse(pointer, self.say) for pointer in self.pointers]
        self._cursor_keys = CursorKeys(self.panes, self.pointers, self.say)
        self._walk_keys = [WalkKeys(canvas) for canvas in self.panes.canvases]
        self.exports = exports = Exports(self, session, tools, self.panes)
        self.save = add_action(self, "save_maze", partial(save_as, self, session, self.canvas))
        self.choose_walls = add_action(
            self, "choose_walls", partial(ask_again_about_walls, self, session)
        )
        add_action(self, "leave_maze", self._escape)

        self.side = SidePanels(self, session, tools, self.save, exports, self._reveal)
        self.toolbar = Toolbar(session, tools, self.side.own.files, self.say)
        footer = Footer(session, tools, viewport, self.jobs, self.toolbar.open_rules)
        self.footer = footer
        self.status, self.legend, self.rules_line = footer.status, footer.legend, footer.rules
        self.step_by, self.banner = footer.step_by, footer.banner
        self._alerts = Alerts(session, tools, self.banner)
        self.playback_bar = PlaybackBar(session.playback)

        self.predict = add_action(self, "predict", tools.toggle_quiz)
        self.predict_button = Choice(self.predict.iconText(), "predict", self.predict.trigger)
        self.predict_button.setToolTip(tooltip(self.predict))
        self.presentation = Presentation(self, session, tools)
        self.present = self.presentation.action
        self.playback_bar.add(self.predict_button, self.presentation.leave)

        above = self.toolbar, self.presentation.heading
        card = Card(column(*above, 4, self.panes, footer, gap=2, margins=(12, 12, 12, 6)))
        self.splitter = beside_panel(card, self.side)
        whole = column(self.splitter, self.playback_bar, margins=(12, 10, 12, 12))
        self.presentation.content.setLayout(whole)
        self.presenting.connect(lambda: self.splitter.setSizes([_WIDER_THAN_ANY_SCREEN, 1]))
        self.takes_keys = self.canvas
        events = session.events
        events.opened.subscribe(self._on_opened)
        events.edited.subscribe(self.changed.emit)
        events.built.subscribe(self._on_built)
        events.saved.subscribe(self.changed.emit)
        events.failed.subscribe(self.report)
        events.would_lose_painting.subscribe(self._ask_about_painting)
        session.playback.subscribe(self._on_step_changed)
        session.walk.subscribe(self._on_walked)
        for subject in (events.searched, viewport):
            subject.subscribe(self._set_stride)
        for subject in (events.searched, events.edited, tools, tools.quiz):
            subject.subscribe(self._show_mode)
        self._show_mode()
        self.side.show_open_panel()
        self._on_step_changed()

    @property
    def file_name(self) -> str:
        if self.session.opened and self.session.opened.saved_as:
            return self.session.opened.saved_as.name
        if self.session.document:
            return self.session.document.origin.name
        return str(self._returning.state["name"]) if self._returning else ""

    @property
    def is_modified(self) -> bool:
        return self.session.is_modified or bool(self._returning and self._returning.is_modified)

    @cached_property
    def gallery(self) -> Gallery:
        return Gallery(self, self.session.open_origin)

    def new(self, button: QWidget) -> None:
        self.gallery.open_under(button)

    def file_filter(self) -> str:
        suffixes = "txt csv tsv json map maze lay in dot gv graphml gml gr"
        suffixes += " png jpg jpeg gif bmp webp tif tiff heic heif pbm pgm ppm svg pdf"
        return _("Mazes and graphs") + " (*." + suffixes.replace(" ", " *.") + ")"

    def open(self, path: Path) -> None:
        if path.suffix.lower() == ".py":
            self.side.own.files.take(path, partial(self._take, Origin.of(path)))
        else:
            self._take(Origin.of(path))

    def paste(self, data: QMimeData) -> bool:
        image, text = data.imageData(), data.text().encode(errors="replace")
        # A spreadsheet copies its cells both as text and as a picture. A browser copies a picture
        # with its address, which is one line.
        has_rows = len(text.strip().splitlines()) > 1 or b"\t" in text.strip()
        if isinstance(image, QImage) and not image.isNull() and not has_rows:
            self.session.open_origin(Origin(lambda: _("Pasted picture"), lambda: png_of(image)))
        elif text:
            self._take(Origin(lambda: _("Pasted text"), lambda: text))
        return bool(text or image)

    def _take(self, origin: Origin) -> None:
        """A table of heuristics goes to the open graph. Anything else is opened."""
        session, source = self.session, origin.source
        graph = session.document.graph if session.document else None
        if not (graph and callable(source)):
            session.open_origin(origin)
            return

        def read(progress: Progress) -> dict[str, float]:
            with naming(origin.name):
                return table_for(graph, Source(source(), progress=progress))

        def done(table: dict[str, float]) -> None:
            if table and session.document and session.document.graph is graph:
                session.edits.run(UseHeuristicsCommand(session, table))
                self.say(
                    _("The heuristics are now from {name}.").format(name=html.escape(origin.name))
                )
            else:
                session.open_origin(origin)

        self.jobs.submit("table", read, done, self.report)

    def show_search(self, document: Document, algorithm: str) -> None:
        """Come to the front, with this search at its end."""
        session, now = self.session, self.session.document
        chosen = replace(document, panes=(Pane(algorithm, document.rules),), chosen=0)
        self.wanted.emit()
        if now and (now.blueprint, now.work) == (document.blueprint, document.work):
            session.edits.run(ShowResultCommand(session, chosen))
        else:
            session.load(lambda _progress: chosen, END)

    def ask_to_save(self, go_on: Then) -> None:
        self.session.when_restored(partial(self.session.unless_painting_is_lost, go_on))

    def _ask_about_painting(self, go_on: Then) -> None:
        self.wanted.emit()
        ask_to_save(self, self.session, self.canvas, go_on)

    def memento(self) -> Memento | None:
        document, playback = self.session.document, self.session.playback
        if not document:
            return self._returning
        state = MazeMemento.of(document, 0 if playback.playing else playback.position)
        state = replace(state, name=self.file_name)  # Saving may have renamed it.
        source = partial(source_of, document)
        return Memento(msgspec.to_builtins(state), self.session.is_modified, source)

    def describe(self, memento: Memento) -> str:
        name = MazeMemento.read(memento.state).name
        return _("unsaved changes to {name}").format(name=name) if memento.is_modified else ""

    def restore(self, memento: Memento, failed: Callable[[Exception], None]) -> None:
        def report(error: Exception) -> None:
            self._returning = None
            failed(error)
            self._show_something()

        state = MazeMemento.read(memento.state)
        self._returning = None if self.session.document else memento
        read = partial(state.document, memento.source)
        self.session.restore(read, state.position, memento.is_modified, report)

    def say(self, markup: str) -> None:
        self.status.say(markup)

    def report(self, error: Exception) -> None:
        unclear, origin = error.__cause__, self.session.last_origin
        if isinstance(unclear, UnclearWalls) and origin:
            ask_about_walls(self, self.session, origin, unclear.tokens, unclear.likely)
        elif isinstance(unclear, UnclearFormat) and origin:
            ask_about_format(self, self.session, origin)
        else:
            super().report(error)
        if isinstance(error, InputError):
            self._show_something()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_something()

    def _show_something(self) -> None:
        sample = next(iter(SAMPLES))
        if not (self.session.document or self.session.is_opening) and sample.exists():
            self.session.open(sample)

    def _on_opened(self) -> None:
        opened, document, tools = self.session.opened, self.session.document, self.tools
        assert opened and document
        self._returning = None
        blueprint, source = document.blueprint, document.origin.source
        if not document.graph and blueprint.width * blueprint.height > fast.SMALLEST_SPACE:
            self.jobs.submit("warm-up", lambda _p: fast.warm_up(), lambda _r: None, self.report)
        tools.put_away()
        self._diagram = None
        if not document.graph:  # A graph's size is known once it is laid out.
            self.viewport.show_maze(blueprint.width, blueprint.height, not document.is_picture)
        self._show_diagram()
        if (path := document.origin.path) and path not in SAMPLES:
            self.used_file.emit(path)
        is_blank = isinstance(source, Recipe) and source.method == "blank"
        is_blank = is_blank or (document.graph is not None and not document.graph.size)
        panel = "edit" if is_blank and not tools.is_presenting else tools.panel
        # A brush a few pixels wide on screen is one that the hand can aim.
        radius = round(1.5 / self.viewport.view.scale) + 1 if document.is_picture else 0
        middle = blueprint.width // 2, blueprint.height // 2
        tools.set(brush="wall", radius=radius, last_cursor=document.start or middle)
        tools.set(is_checking=False)
        tools.open(panel if panel in tools.panels else None)
        if is_blank and document.graph:
            self.side.graph.text_box.setFocus()

    def _on_built(self) -> None:
        self._show_diagram()
        self._on_step_changed()

    def _show_diagram(self) -> None:
        diagram = self.session.built.diagram if self.session.built else None
        if diagram and diagram is not self._diagram:
            self.viewport.show_diagram(diagram, self._diagram)
            first = diagram.graph.point_of(0)
            self.tools.set(
                pinned=None, pointed=None, cursor=None, last_cursor=self.session.ends[0] or first
            )
        self._diagram = diagram
        self.tools.set(dragged=None)

    def _on_step_changed(self) -> None:
        session, document = self.session, self.session.document
        allow(
            self,
            document=document is not None,
            maze=session.built is not None,
            search=session.search is not None,
            symbols=bool(document and document.blueprint.tokens),
        )
        self.playback_bar.timeline.show_marks(captions.finishes(session))
        self.changed.emit()

    def end_presenting(self) -> None:
        self.presentation.end()

    def _show_mode(self) -> None:
        tools, quiz = self.tools, self.tools.quiz
        allow(self, quiz=quiz.is_possible and self.session.search is not None)
        self.predict_button.setEnabled(self.predict.isEnabled())
        self.predict_button.setChecked(quiz.is_on)
        self.playback_bar.show_mode(quiz.is_on, tools.is_presenting)
        self.toolbar.setVisible(not tools.is_presenting)

    def _set_stride(self) -> None:
        """One pixel more cannot be seen, so a key then takes as many as fill a small square."""
        document, playback = self.session.document, self.session.playback
        scale = self.viewport.view.scale
        by_pixel = document and document.is_picture and not document.steps_by_cell
        stride = round((_VISIBLE_SIDE / scale) ** 2) if by_pixel and scale < DETAILED else 1
        playback.stride = max(1, min(stride, playback.length // _FEWEST_PRESSES))

    def _on_walked(self) -> None:
        walk, scale = self.session.walk, self.viewport.view.scale
        if walk.maze:
            self.canvas.setFocus()
            if len(walk.trail) == 1 and scale < _WALKING_SCALE / 2 and not self.session.picture:
                self.viewport.zoom(_WALKING_SCALE / scale)
            self._reveal(walk.place)
        self.changed.emit()

    def _reveal(self, cell: Point) -> None:
        self.viewport.reveal(self.canvas.scene.box_of(cell).center())

    def _escape(self) -> None:
        if any(job.progress.label for job in self.jobs.running):
            self.jobs.cancel()
        elif self.tools.is_presenting:
            self.presentation.end()
        elif self.session.walk.maze:
            self.session.walk.end()
        elif self.tools.quiz.is_on:
            self.tools.quiz.end()
        elif self.side.inspector.check.isVisible():
            self.side.inspector.check.close_check()
        elif self.tools.panel:
            self.tools.open(None)
        else:
            self.banner.hide()
            self.tools.put_away()
