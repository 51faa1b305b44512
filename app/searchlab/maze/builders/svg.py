"""Draws an SVG as a PNG, by the resvg library. An SVG cannot make it open any other file."""

import re
import threading
from multiprocessing import get_context
from multiprocessing.connection import Connection
from xml.etree import ElementTree

from searchlab.core.files import MB, check_bytes
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.maze.model import MazeError

MAX_SVG_BYTES = 20 * MB
MAX_SVG_DEPTH = 100
_INSIDE_THE_FILE = re.compile(r"#|data:image/(png|jpeg|gif|webp);")
_PIECE = 2**16  # Bytes that are parsed between two checks for Cancel.


def png_of_svg(data: bytes, long_side: int, progress: Progress) -> bytes:
    check_bytes(len(data), MAX_SVG_BYTES)
    svg = _without_links(data, progress)
    if threading.current_thread() is threading.main_thread():
        png = _draw(svg, long_side)
    else:  # No other thread can run while resvg draws, so the window would freeze.
        png = _draw_in_another_process(svg, long_side, progress)
    if not png:
        raise _damaged()
    return png


def _without_links(data: bytes, progress: Progress) -> str:
    parser = ElementTree.XMLParser()
    data = data.lstrip()
    try:
        for at in range(0, len(data), _PIECE):
            progress.check()
            parser.feed(data[at : at + _PIECE])
        root: ElementTree.Element = parser.close()
    except (ElementTree.ParseError, LookupError, ValueError) as error:  # Or an unknown encoding.
        raise _damaged() from error
    level = [root]
    for _depth in range(MAX_SVG_DEPTH):
        for element in level:
            _remove_links(element)
        level = [child for element in level for child in element]
    if level:
        message = _("the SVG is nested too deeply: the limit is {limit} levels.")
        raise MazeError(message.format(limit=MAX_SVG_DEPTH))
    return ElementTree.tostring(root, encoding="unicode")


def _remove_links(element: ElementTree.Element) -> None:
    for name, value in list(element.attrib.items()):
        if name.endswith("href") and not _INSIDE_THE_FILE.match(value):
            del element.attrib[name]


def _draw(svg: str, long_side: int) -> bytes | None:
    """None if it cannot be drawn. There are no fonts, so text is left out and is never a wall."""
    from resvg_py import svg_to_bytes

    try:
        return svg_to_bytes(svg, width=long_side, height=long_side, dpi=96, skip_system_fonts=True)
    except ValueError:
        return None


def _draw_in_another_process(svg: str, long_side: int, progress: Progress) -> bytes | None:
    context = get_context("spawn")  # Forking a process that has threads is unsafe.
    pipe, far_end = context.Pipe()
    process = context.Process(target=_send_drawing, args=(far_end, svg, long_side), daemon=True)
    with far_end:  # With our copy closed, the pipe ends when the process does.
        process.start()
    try:
        while not pipe.poll(0.02):
            progress.check()
        return pipe.recv_bytes()
    except EOFError:
        return None
    finally:
        process.kill()
        process.join()
        pipe.close()


def _send_drawing(pipe: Connection, svg: str, long_side: int) -> None:
    pipe.send_bytes(_draw(svg, long_side) or b"")


def _damaged() -> MazeError:
    return MazeError(_("the picture is damaged or cut short."))
