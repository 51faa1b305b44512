"""Brings every language's catalogue up to date with the source, and compiles it.

python packaging/translate.py
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

import docstring_parser
from babel.messages import Catalog, Message, mofile, pofile

from searchlab.core.i18n import LANGUAGES

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "app/searchlab"
TRANSLATED = [code for code in LANGUAGES if code != "en"]


def po_file(code: str) -> Path:
    return ROOT / f"resources/translations/{code}/LC_MESSAGES/searchlab.po"


def read(code: str) -> Catalog:
    if not po_file(code).exists():
        return Catalog(code, project="SearchLab", header_comment="", fuzzy=False)
    with po_file(code).open("rb") as file:
        return pofile.read_po(file)


def source_messages() -> Catalog:
    """Babel's own extractor would miss docstrings, and calls inside f-strings."""
    messages = Catalog()
    for file in sorted(SOURCE.rglob("*.py")):
        for text in _texts(ast.parse(file.read_bytes()), is_command=file.parent.name == "cli"):
            messages.add(text)
    return messages


def _texts(node: ast.AST, is_command: bool) -> Iterator[str | tuple[str, str]]:
    match node:
        case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(text))]):
            yield text
        case ast.Call(ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), _]):
            yield one, many
        case ast.FunctionDef() | ast.ClassDef() if is_command:  # `--help` quotes the docstring.
            parameters = docstring_parser.parse(ast.get_docstring(node) or "").params
            yield from (each.description for each in parameters if each.description)
    for child in ast.iter_child_nodes(node):
        yield from _texts(child, is_command)


def forms(text: str | list[str] | tuple[str, ...] | None) -> list[str]:
    """A message has one form, or one for each plural."""
    return list(text) if isinstance(text, list | tuple) else [text or ""]


def untranslated(catalogue: Catalog) -> list[Message]:
    return [each for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))]


def update(code: str, messages: Catalog) -> Catalog:
    catalogue, path = read(code), po_file(code)
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes "5% loops" for a placeholder.
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as po, path.with_suffix(".mo").open("wb") as mo:
        pofile.write_po(po, catalogue, width=0, ignore_obsolete=True)
        mofile.write_mo(mo, catalogue)
    return catalogue


def main() -> int:
    messages, status = source_messages(), 0
    for code in TRANSLATED:
        for message in untranslated(update(code, messages)):
            print(f"{po_file(code).relative_to(ROOT)}: translate {message.id!r}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
