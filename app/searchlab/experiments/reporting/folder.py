"""A report is a folder. Its text is written once, as Markdown, and the web page is made of that."""

import base64
import html
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import Template

from searchlab.core.errors import InputError, cause_of, naming
from searchlab.core.files import write_bytes
from searchlab.core.i18n import _, language
from searchlab.core.resources import resource
from searchlab.core.work import Progress
from searchlab.experiments.reporting.drawing import Chart, Look
from searchlab.experiments.reporting.tables import Table
from searchlab.experiments.subjects import printable

_PAGE_WIDTH = 1032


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

    def table(self, table: Table) -> None:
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
        """Side by side; each is a file name, a caption and a PNG."""
        captions = [_escaped(caption) for _file, caption, _png in pictures]
        self._grid([captions, [":-:"] * len(pictures), [self._image(*each) for each in pictures]])

    def save(self, folder: Path, inputs: Iterable[Path], progress: Progress) -> Path:
        """Gives the path of the web page."""
        markdown = "\n\n".join(filter(None, self._blocks)) + "\n"
        texts = {"report.md": markdown, "report.html": self._page(markdown)}
        files = self.files | {name: text.encode() for name, text in texts.items()}
        prepare(folder)
        kept = {_identity(file) for file in inputs} - {None}
        if clash := next((name for name in files if _identity(folder / name) in kept), None):
            message = _("{file}: the report would overwrite this input. Choose another folder.")
            raise InputError(message.format(file=folder / clash))
        progress.begin(_("Saving the report…"), len(files))
        for name, data in files.items():
            with naming(folder / name):
                write_bytes(folder / name, data)
            progress.advance()
        return folder / "report.html"

    def _grid(self, rows: list[list[str]]) -> None:
        self._blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))

    def _image(self, file: str, description: str, png: bytes) -> str:
        self.files[file] = png
        return f"![{_escaped(description)}]({file})"

    def _page(self, markdown: str) -> str:
        from markdown_it import MarkdownIt

        def embedded(image: re.Match[str]) -> str:
            data = base64.b64encode(self.files[image[1]]).decode()
            return f'<img src="data:image/png;base64,{data}"'

        body = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
        page = Template(resource("resources/report.html").read_text(encoding="utf-8"))
        return page.substitute(
            language=language(),
            title=html.escape(self._title),
            body=re.sub('<img src="(.+?)"', embedded, body),
        )


def prepare(folder: Path) -> None:
    """Make the folder. Call this before long work too, which would otherwise be for nothing."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise InputError(
            _("{folder}: this is a file, not a folder.").format(folder=folder)
        ) from error
    except OSError as error:
        message = _("{folder}: the folder cannot be made: {cause}.")
        raise InputError(message.format(folder=folder, cause=cause_of(error))) from error
    if not os.access(folder, os.W_OK):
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
