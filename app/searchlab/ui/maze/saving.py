"""Save as: asks for a name, warns of what that format would lose, and writes the file."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from searchlab.core.errors import naming
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.document import Origin
from searchlab.maze.samples import SAMPLES
from searchlab.maze.session import MazeSession, Then
from searchlab.maze.strokes import mended
from searchlab.maze.writers.picture import (
    PICTURE_SUFFIXES,
    check_target,
    draw_route,
    encode_picture,
)
from searchlab.maze.writers.saved import write_saved
from searchlab.maze.writers.text import as_text, lost_in_picture
from searchlab.ui.files import ask_for_target, save_file
from searchlab.ui.images import png_of
from searchlab.ui.tab import Tab

_Standard = QMessageBox.StandardButton


def beside(origin: Origin, pattern: str) -> Path:
    """A name to suggest, with no suffix."""
    folder = origin.path.parent if origin.path and origin.path not in SAMPLES else Path.home()
    stem = origin.path.stem if origin.path else origin.name
    return folder / pattern.format(name=stem.replace(".", "-"))


def save_as(tab: Tab, session: MazeSession, canvas: QWidget, then: Then = lambda: None) -> None:
    """`then` is called once the painting is safe in a file."""
    if not (document := session.document):
        return
    kinds = [
        (_("Picture with the route (*.png *.jpg *.bmp *.webp *.tif)"), ".png"),
        (_("SearchLab maze, which keeps everything (*.json)"), ".json"),
        (_("Text (*.txt)"), ".txt"),
    ]
    name = _("{name}-solved")
    if document.strokes:
        kinds, name = [*kinds[1:], kinds[0]], _("{name}-edited")
    if not (
        target := ask_for_target(tab, _("Save as"), beside(document.origin, name), dict(kinds))
    ):
        return
    path, suffix = target.path, target.path.suffix.lower()
    search = None if session.is_working else session.search
    route = search.stats.path if search else np.empty((0, 2), np.int32)
    diagram = canvas.grab().toImage() if document.builder.graph and suffix == ".png" else None

    def encode(progress: Progress) -> tuple[bytes, list[str]]:
        progress.begin(_("Saving {name}…").format(name=path.name))
        # Only our own format can be saved over itself with nothing lost.
        is_resaved = suffix == ".json" and document.builder.algorithm is not None
        original = None if is_resaved else document.origin.path
        check_target(path, original, (".json", ".txt", *PICTURE_SUFFIXES))
        with naming(path.name):
            if suffix == ".json":
                return write_saved(document), []
            maze, picture = document.build(progress), document.builder.picture
            if suffix == ".txt":
                return as_text(maze, document)
            if diagram:
                return png_of(diagram), lost_in_picture(maze, document)
            picture = None if picture is None else mended(picture, maze, document.strokes)
            return encode_picture(draw_route(maze, picture, route), suffix), lost_in_picture(
                maze, document
            )

    def saved() -> None:
        if suffix not in PICTURE_SUFFIXES:  # With a route over it, a picture is no maze to open.
            session.mark_saved(document)
            tab.used_file.emit(path)
        then()

    def encoded(result: tuple[bytes, list[str]]) -> None:
        data, losses = result

        def write() -> None:
            save_file(tab, target, lambda _progress: data, saved)

        if losses:
            message = _("{name} will not keep {losses}. A .json file keeps everything.")
            _ask(
                tab,
                message.format(name=path.name, losses="; ".join(losses)),
                {_Standard.Save: write},
            )
        else:
            write()

    tab.jobs.submit("save", encode, encoded, tab.report)


def ask_to_save(tab: Tab, session: MazeSession, canvas: QWidget, go_on: Then) -> None:
    question = _("Save what you painted on {name}?").format(name=tab.file_name)
    answers = {
        _Standard.Save: lambda: save_as(tab, session, canvas, go_on),
        _Standard.Discard: go_on,
    }
    _ask(tab, question, answers)


def _ask(parent: QWidget, text: str, answers: dict[_Standard, Callable[[], object]]) -> None:
    box = QMessageBox(parent)
    box.setWindowTitle("SearchLab")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    for button in (*answers, _Standard.Cancel):
        box.addButton(button)
    if discard := box.button(_Standard.Discard):
        discard.setText(_("Don’t save"))  # Qt's own Russian for it means "decline".
    box.setDefaultButton(_Standard.Save)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.finished.connect(lambda button: answers.get(_Standard(button), lambda: None)())
    box.open()
