"""Save as: asks for a name, warns of what that format would lose, and writes the file."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from searchlab.core.errors import naming
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.document import Document
from searchlab.maze.model import Bytes, Maze
from searchlab.maze.playable import Search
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
from searchlab.ui.images import pixels_of
from searchlab.ui.maze.canvas import MazeCanvas
from searchlab.ui.maze.handouts.view import ViewPicture, whole_graph
from searchlab.ui.maze.views.scene import Scene
from searchlab.ui.printing.actions import SHARPNESS
from searchlab.ui.printing.drawing import image_of_drawing
from searchlab.ui.tab import Tab

_Standard = QMessageBox.StandardButton


def suggested_name(session: MazeSession, pattern: str) -> Path:
    """Beside the open maze's file, and with no suffix."""
    assert session.opened and session.document
    origin = session.document.origin
    path = session.opened.saved_as or origin.path
    folder = path.parent if path and path not in SAMPLES else Path.home()
    stem = path.stem if path else origin.name
    return folder / pattern.format(name=stem.replace(".", "-"))


def save_as(tab: Tab, session: MazeSession, canvas: MazeCanvas, then: Then | None = None) -> None:
    """With `then`, the maze is about to close: it is called once nothing is lost unknowingly."""
    opened, document = session.opened, session.document
    if not (opened and document and (target := _ask_where(tab, session))):
        return
    path, suffix = target.path, target.path.suffix.lower()
    is_picture = suffix in PICTURE_SUFFIXES  # With a route over it, it is no maze to open again.
    search = _finished_search(session)
    route = search.stats.route if search else NO_ROUTE
    built = session.built
    scene = replace(canvas.scene, search=search)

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
            if document.graph:
                pixels = _graph_pixels(scene)
            else:
                pixels = draw_route(search.maze if search else maze, picture, route)
            return encode_picture(pixels, suffix), lost_in_picture(maze, document)

    def saved() -> None:
        if not is_picture:
            session.mark_saved(opened, document, path)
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


def _finished_search(session: MazeSession) -> Search | None:
    """While the session works, its search is that of the maze before the last edit."""
    return None if session.is_working else session.search


def _graph_pixels(scene: Scene) -> Bytes:
    """The whole graph at the end of the search, whichever step and part the screen shows."""
    last_step = scene.search.length if scene.search else 0
    picture = ViewPicture.of([whole_graph(scene)], columns=1, legend=())
    [drawing] = picture.drawings([last_step], SHARPNESS)
    return pixels_of(image_of_drawing(drawing, SHARPNESS))


def _painted(
    document: Document, built: Built | None, progress: Progress
) -> tuple[Maze, Bytes | None]:
    """The maze and its picture, if it has one, with all strokes on them."""
    if not document.is_picture:
        return document.build(progress), None
    return document.paint_picture(Built.reading_for(document, built, progress), progress)


def _ask_where(tab: Tab, session: MazeSession) -> Target | None:
    opened, document, search = session.opened, session.document, _finished_search(session)
    assert opened and document
    has_route = search is not None and search.stats.found
    if has_route:
        picture = {_("Picture with the route (*.png *.jpg *.bmp *.webp *.tif)"): ".png"}
    else:
        picture = {_("Picture (*.png *.jpg *.bmp *.webp *.tif)"): ".png"}
    own = {_("SearchLab maze, which keeps everything (*.json)"): ".json"}
    text = {_("Text (*.txt)"): ".txt"}

    # The dialog begins with the first kind.
    if path := opened.saved_as:
        kinds = (text if path.suffix.lower() == ".txt" else own) | own | text | picture
    elif document.strokes or document.is_edited:
        kinds, path = own | text | picture, suggested_name(session, _("{name}-edited"))
    elif has_route:
        kinds, path = picture | own | text, suggested_name(session, _("{name}-solved"))
    else:
        kinds, path = own | text | picture, suggested_name(session, "{name}")
    return ask_for_target(tab, _("Save as"), path, kinds)


def ask_to_save(tab: Tab, session: MazeSession, canvas: MazeCanvas, go_on: Then) -> None:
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
