"""Save as: asks for a name, warns of what that format would lose, and writes the file."""

import html
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from searchlab.core.errors import InputError, naming
from searchlab.core.files import write_bytes
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.builders.saved import write_saved
from searchlab.maze.document import Document
from searchlab.maze.export import PICTURE_SUFFIXES, check_target, draw_route, encode_picture
from searchlab.maze.samples import SAMPLES
from searchlab.maze.session import MazeSession
from searchlab.maze.writing import as_text, lost_in_picture
from searchlab.ui.tab import Tab


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG", 85)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def save_as(tab: Tab, session: MazeSession, canvas: QWidget, say: Callable[[str], object]) -> None:
    document, built = session.document, session.built
    if not (document and built and (chosen := _ask_for_path(tab, document))):
        return
    path, was_confirmed = chosen
    suffix = path.suffix.lower()
    maze = built.maze.with_ends(*session.ends, document.more_exits)
    route = session.search.stats.path if session.search else np.empty((0, 2), np.int32)
    diagram = canvas.grab().toImage() if document.builder.graph and suffix == ".png" else None

    def encode(progress: Progress) -> tuple[bytes, list[str]]:
        progress.begin(_("Saving {name}…").format(name=path.name))
        if path.exists() and not was_confirmed:
            message = _("{name} already exists. Type its whole name to replace it.")
            raise InputError(message.format(name=path.name))
        # Only our own format can be saved over itself with nothing lost.
        is_resaved = suffix == ".json" and document.builder.algorithm is not None
        check_target(
            path, None if is_resaved else document.origin.path, (".json", ".txt", *PICTURE_SUFFIXES)
        )
        with naming(path.name):
            if suffix == ".json":
                state = document.ends, document.more_exits, document.algorithm, document.settings
                return write_saved(document.builder, *state), []
            if suffix == ".txt":
                return as_text(maze, document)
            data = (
                png_of(diagram)
                if diagram
                else encode_picture(draw_route(maze, document.builder.picture, route), suffix)
            )
            return data, lost_in_picture(maze, document)

    def write(data: bytes) -> None:
        def work(_progress: Progress) -> None:
            with naming(path.name):
                write_bytes(path, data)

        def saved(_nothing: None) -> None:
            say(_("Saved as <b>{name}</b>.").format(name=html.escape(path.name)))

        tab.jobs.submit("save", work, saved, tab.report)

    def encoded(result: tuple[bytes, list[str]]) -> None:
        data, losses = result
        if losses:
            _warn(tab, path, losses, lambda: write(data))
        else:
            write(data)

    tab.jobs.submit("save", encode, encoded, tab.report)


def _ask_for_path(parent: QWidget, document: Document) -> tuple[Path, bool] | None:
    """The path, and whether it is the very one that the dialog would have warned about."""
    kinds = {
        _("Picture with the route (*.png *.jpg *.bmp *.webp *.tif)"): ".png",
        _("SearchLab maze, which keeps everything (*.json)"): ".json",
        _("Text (*.txt)"): ".txt",
    }
    origin = document.origin
    folder = origin.path.parent if origin.path and origin.path not in SAMPLES else Path.home()
    suggestion = folder / _("{name}-solved").format(name=Path(origin.name).stem.replace(".", "-"))
    name, kind = QFileDialog.getSaveFileName(
        parent, _("Save as"), str(suggestion), ";;".join(kinds)
    )
    if not name:
        return None
    return (
        (Path(name), True) if Path(name).suffix else (Path(name + kinds.get(kind, ".png")), False)
    )


def _warn(parent: QWidget, path: Path, losses: list[str], save: Callable[[], None]) -> None:
    message = _("{name} will not keep {losses}. A .json file keeps everything.")
    box = QMessageBox(parent)
    box.setWindowTitle(_("Save as"))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(message.format(name=path.name, losses="; ".join(losses)))
    box.setStandardButtons(QMessageBox.StandardButton.Save | QMessageBox.StandardButton.Cancel)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.accepted.connect(save)
    box.open()
