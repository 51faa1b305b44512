"""A report is a folder. Its text is written once, as Markdown, and the web page is made of that."""

import base64
import html
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from string import Template

from searchlab.core.errors import InputError, cause_of, naming
from searchlab.core.files import read_bytes, write_bytes
from searchlab.core.folders import can_write_in
from searchlab.core.i18n import _, language
from searchlab.core.resources import resource
from searchlab.core.work import Progress
from searchlab.experiments.reporting.drawing import Chart, Look
from searchlab.experiments.reporting.ownership import (
    MARKDOWN,
    PAGE,
    checksum,
    our_checksums,
    remember,
)
from searchlab.experiments.reporting.tables import Figures
from searchlab.experiments.subjects import printable

_PAGE_WIDTH = 1032
_PICTURES_TO_A_ROW = 4  # With more, the visited cells would be too small to see.


class Report:
    """A Builder. All the text that it is given is shown as it is, never read as markup."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._blocks = [f"# {_escaped(title)}"]
        self.files: dict[str, bytes] = {}

    def heading(self, text: str, level: int = 2) -> None:
        self._blocks.append(f"{'#' * level} {_escaped(text)}")

    def paragraph(self, text: str) -> None:
        self._blocks.append(_escaped(text))

    def bullets(self, lines: Iterable[str]) -> None:
        self._blocks.append("\n".join(f"- {_escaped(line)}" for line in lines))

    def table(self, table: Figures) -> None:
        rules = ["---"] * table.names + ["--:"] * (len(table.headings) - table.names)
        rows = [
            [f"**{_escaped(e.text)}**" if e.is_best else _escaped(e.text) for e in row]
            for row in table.rows
        ]
        self._grid([[*map(_escaped, table.headings)], rules, *rows])

    def charts(self, charts: Sequence[Chart], suffix: str = "") -> None:
        """Side by side."""
        width, height = _PAGE_WIDTH // len(charts), max(chart.height for chart in charts)
        images = (
            self._image(f"{c.file}{suffix}.png", c.description, c.png(width, height, Look()))
            for c in charts
        )
        self._blocks.append("\n".join(images))

    def pictures(self, pictures: Sequence[tuple[str, str, bytes]]) -> None:
        """Side by side, in rows. Each is a file name, a caption and a PNG."""
        columns = min(len(pictures), _PICTURES_TO_A_ROW)
        for first in range(0, len(pictures), _PICTURES_TO_A_ROW):
            some = pictures[first : first + columns]
            gaps = [""] * (columns - len(some))  # So that the last row's are no larger.
            captions = [_escaped(caption) for _file, caption, _png in some]
            images = [self._image(*each) for each in some]
            self._grid([captions + gaps, [":-:"] * columns, images + gaps])

    def save(self, folder: Path, inputs: Iterable[Path], progress: Progress) -> Path:
        """Gives the path of the web page."""
        markdown = "\n\n".join(filter(None, self._blocks)) + "\n"
        files = self.files | {MARKDOWN: markdown.encode(), PAGE: self._page(markdown).encode()}
        kept = {_identity(file) for file in inputs} - {None}
        if clash := next((name for name in files if _identity(folder / name) in kept), None):
            message = _("{file}: the report would overwrite this input. Choose another folder.")
            raise InputError(message.format(file=folder / clash))
        earlier = prepare(folder, files)
        progress.begin(_("Saving the report…"), len(files))
        with naming(folder):  # The list comes first, so that half a report is ours too.
            remember(folder, earlier | set(map(checksum, files.values())))
        for name, data in files.items():
            with naming(folder / name):
                write_bytes(folder / name, data)
            progress.advance()
        return folder / PAGE

    def _grid(self, rows: list[list[str]]) -> None:
        self._blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))

    def _image(self, file: str, description: str, png: bytes) -> str:
        self.files[file] = png
        return f"![{_escaped(description)}]({file})"

    def _page(self, markdown: str) -> str:
        page = Template(resource("resources/report.html").read_text(encoding="utf-8"))
        title, body = html.escape(self._title), _body_of(markdown, self.files)
        return page.substitute(language=language(), title=title, body=body)


def _body_of(markdown: str, pictures: Mapping[str, bytes]) -> str:
    from markdown_it import MarkdownIt

    def embedded(image: re.Match[str]) -> str:
        data = base64.b64encode(pictures[image[1]]).decode()
        return f'<img src="data:image/png;base64,{data}"'

    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
    return re.sub('<img src="(.+?)"', embedded, body)


def prepare(folder: Path, names: Iterable[str] = (PAGE, MARKDOWN, "results.csv")) -> set[str]:
    """Make sure that these files can be written, and give the checksums of our earlier reports.

    Call this before long work too, which would otherwise be for nothing.
    """
    make_folder(folder)
    ours = our_checksums(folder, _body_of)
    for name in names:
        if os.path.lexists(folder / name) and _checksum_of(folder / name) not in ours:
            message = _(
                "{file}: the report would overwrite this file, which you made or changed. "
                "Move it, or choose another folder."
            )
            raise InputError(message.format(file=folder / name))
    return ours


def _checksum_of(file: Path) -> str | None:
    try:
        return checksum(read_bytes(file))
    except InputError:
        return None


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise InputError(
            _("{folder}: this is a file, not a folder.").format(folder=folder)
        ) from error
    except OSError as error:
        message = _("{folder}: the folder cannot be made: {cause}.")
        raise InputError(message.format(folder=folder, cause=cause_of(error))) from error
    if not can_write_in(folder):
        raise InputError(_("{folder}: this folder is read-only.").format(folder=folder))


def _identity(file: Path) -> tuple[int, int] | None:
    """The same for every name that a file goes by."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>|&~#$]", r"\\\g<0>", printable(text).strip())
    return re.sub(r"^(\d*)([-+.)])(?=\s)", r"\1\\\2", text)  # Or it would begin a list.
