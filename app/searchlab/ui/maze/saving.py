"""Save as: asks for a name, warns of what that format would lose, and writes the file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from searchlab.core.errors import naming
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.document import Document, Origin
from searchlab.maze.model import Bytes, Maze
from searchlab.maze.samples import SAMPLES
from searchlab.maze.session import Built, MazeSession, Then
from searchlab.maze.strategy import NO_ROUTE
from searchlab.maze.writers.picture import (
    PICTURE_SUFFIXES,
    check_target,
    draw_route,
    encode_picture,
)
from searchlab.maze.writers.saved import write_saved
from searchlab.maze.writers.text import as_text, lost_in_picture
from searchlab.ui.files import Target, ask_for_target, save_file, submit_save
from searchlab.ui.images import png_of
from searchlab.ui.tab import Tab

_Standard = QMessageBox.StandardButton


def beside(origin: Origin, pattern: str) -> Path:
    """A name to suggest, with no suffix."""
    folder = origin.path.parent if origin.path and origin.path not in SAMPLES else Path.home()
    stem = origin.path.stem if origin.path else origin.name
    return folder / pattern.format(name=stem.replace(".", "-"))


def save_as(tab: Tab, session: MazeSession, canvas: QWidget, then: Then | None = None) -> None:
    """With `then`, the maze is about to close: it is called once nothing is lost unknowingly."""
    opened, document = session.opened, session.document
    if not (opened and document and (target := _ask_where(tab, document))):
        return
    path, suffix = target.path, target.path.suffix.lower()
    is_picture = suffix in PICTURE_SUFFIXES  # With a route over it, it is no maze to open again.
    search = None if session.is_working else session.search
    route = search.stats.route if search else NO_ROUTE
    built = session.built
    diagram = canvas.grab().toImage() if suffix == ".png" and document.graph else None

    def encode(progress: Progress) -> tuple[bytes, list[str]]:
        # Only our own format can be saved over itself with nothing lost.
        is_resaved = suffix == ".json" and document.blueprint.choices is not None
        original = None if is_resaved else document.origin.path
        check_target(path, original, (".json", ".txt", *PICTURE_SUFFIXES))
        with naming(path.name):
            if suffix == ".json":
                return write_saved(document, progress), []
            maze, picture = _painted(document, built, progress)
            if suffix == ".txt":
                return as_text(maze, document, progress)
            if diagram:
                return png_of(diagram), lost_in_picture(maze, document)
            pixels = draw_route(search.maze if search else maze, picture, route)
            return encode_picture(pixels, suffix), lost_in_picture(maze, document)

    def saved() -> None:
        if not is_picture:
            session.mark_saved(opened, document)
            tab.used_file.emit(path)
        if then:
            then()

    def encoded(result: tuple[bytes, list[str]]) -> None:
        data, losses = result
        if is_picture and then:
            losses = [_("the maze in a form that you can edit again"), *losses]

        def write() -> None:
            save_file(tab, target, lambda _progress: data, saved)

        if losses:
            message = _("{name} will not keep {losses}. A .json file keeps everything.")
            question = message.format(name=path.name, losses="; ".join(losses))
            _ask(tab, question, {_Standard.Save: write})
        else:
            write()

    submit_save(tab, path.name, encode, encoded)


def _painted(
    document: Document, built: Built | None, progress: Progress
) -> tuple[Maze, Bytes | None]:
    """The maze and its picture, if it has one, with all strokes on them."""
    if not document.is_picture:
        return document.build(progress), None
    return document.paint_picture(Built.reading_for(document, built, progress), progress)


def _ask_where(tab: Tab, document: Document) -> Target | None:
    picture = {_("Picture with the route (*.png *.jpg *.bmp *.webp *.tif)"): ".png"}
    mazes = {
        _("SearchLab maze, which keeps everything (*.json)"): ".json",
        _("Text (*.txt)"): ".txt",
    }
    if document.strokes or document.is_edited:
        kinds, name = mazes | picture, _("{name}-edited")
    else:
        kinds, name = picture | mazes, _("{name}-solved")
    return ask_for_target(tab, _("Save as"), beside(document.origin, name), kinds)


def ask_to_save(tab: Tab, session: MazeSession, canvas: QWidget, go_on: Then) -> None:
    question = _("Save your changes to {name}?").format(name=tab.file_name)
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
