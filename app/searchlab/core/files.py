"""Reading and writing the user's files. Callers add the file's name with `errors.naming`."""

import io
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from searchlab.core.errors import InputError, cause_of
from searchlab.core.i18n import _

MB = 2**20
MAX_FILE_BYTES = 300 * MB
MAX_LINES = 5_000_000
MAX_JSON_DEPTH = 100
_PLAIN_BYTES = b"\t\n\r" + bytes(range(32, 127))


def read_bytes(path: Path) -> bytes:
    with reading():
        if path.is_dir():
            raise InputError(_("this is a folder, not a file."))
        check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            data = read_stream(file)
    if not data:
        raise InputError(_("the file is empty."))
    return data


def read_stream(stream: BinaryIO) -> bytes:
    """A pipe or a device has no size, and may have no end.

    It reads in pieces, because Windows must set aside all the memory that one read asks for.
    """
    data = io.BytesIO()
    with reading():
        while piece := stream.read(MB):
            check_bytes(data.tell() + len(piece))
            data.write(piece)
    return data.getvalue()


@contextmanager
def reading() -> Iterator[None]:
    """Turn the system's errors into messages."""
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(_("there is no such file.")) from error
    except OSError as error:
        raise InputError(_("cannot be read: {cause}.").format(cause=cause_of(error))) from error


def check_bytes(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise InputError(_("the file is over the limit of {limit} MB.").format(limit=limit // MB))


def open_text(data: bytes) -> TextIO | None:
    """The text in `data`, or None if it is not text."""
    is_plain = data.isascii() and not data[:MB].translate(None, _PLAIN_BYTES)
    encoding = "ascii" if is_plain else _encoding_of(data)  # Asking takes a tenth of a second.
    if not encoding:
        return None
    _check_lines(data)
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")


def _encoding_of(data: bytes) -> str | None:
    import chardet

    # Plain ASCII says nothing about the encoding, so we ask about the first piece that has more.
    telling = next((piece for piece in _pieces(data) if not piece.isascii()), data[:MB])
    return chardet.detect(
        telling,
        include_encodings=["utf-8", "utf-8-sig", "utf-16", "cp1251"],
        no_match_encoding="cp1251",
        max_bytes=MB,
    )["encoding"]


def _pieces(data: bytes) -> Iterator[bytes]:
    return (data[at : at + MB] for at in range(0, len(data), MB))


def _check_lines(data: bytes) -> None:
    """Before decoding: a string for each of millions of lines takes many times the file's size."""
    lines = 0
    for piece in _pieces(data):
        # JSON may be all on one line, so there the ends of lists and objects count as lines.
        breaks = next((piece.count(end) for end in b'\n\r}]"' if end in piece), 0)
        if (lines := lines + breaks) > MAX_LINES:
            raise InputError(
                _("the text is over the limit of {:,} lines or lists.").format(MAX_LINES)
            )
        is_saved_picture = data.startswith(b"{") and b"," not in piece
        if len(piece) == MB and not (breaks or is_saved_picture):
            raise InputError(_("a line is over the limit of 1 MB."))


def decode_json(text: str) -> Any:
    """Raises msgspec's DecodeError if this is not JSON."""
    with suppress(RecursionError):
        found = _in_pieces(text.encode(errors="replace"))
        level = [[found]]
        for _depth in range(MAX_JSON_DEPTH + 1):
            level = [inner for outer in level for inner in nested_in(outer)]
            if not level:
                return found
    message = _("the JSON is nested too deeply: the limit is {limit} levels.")
    raise InputError(message.format(limit=MAX_JSON_DEPTH))


def _in_pieces(data: Any, levels: int = 2) -> Any:
    """A large table is decoded row by row: during one call, no other thread can run."""
    from msgspec import Raw, json

    if len(data) < MB or not levels:
        return json.decode(data)
    whole = json.decode(data, type=list[Raw] | dict[str, Raw] | str | float)
    if isinstance(whole, dict):
        return {key: _in_pieces(each, levels - 1) for key, each in whole.items()}
    return [_in_pieces(each, levels - 1) for each in whole] if isinstance(whole, list) else whole


def nested_in(container: list[Any] | dict[str, Any]) -> list[Any]:
    """The lists and objects in a JSON list or object."""
    items = container.values() if isinstance(container, dict) else container
    if {list, dict}.isdisjoint(map(type, items)):  # The quick way past a long row of numbers.
        return []
    return [item for item in items if isinstance(item, list | dict)]


def is_same_file(path: Path, other: Path | None) -> bool:
    """By any name or link."""
    return other is not None and other.exists() and path.exists() and path.samefile(other)


def write_bytes(path: Path, data: bytes) -> None:
    """Write all or nothing: a full disk leaves the old file whole."""
    try:
        path = Path(os.path.realpath(path))  # A link stays a link.
        _check_replaceable(path)
        draft = path.parent / f".searchlab-{os.urandom(4).hex()}.part"
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # There may be no old file, or no permissions on this disk.
                    shutil.copymode(path, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _replace(path, draft)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(_("cannot be saved: {cause}.").format(cause=cause_of(error))) from error


def _replace(path: Path, draft: Path) -> None:
    try:
        draft.replace(path)
    except PermissionError as error:
        # We may write both the file and its folder. So on Windows, only a lock is left.
        if sys.platform == "win32":
            message = _(
                "cannot be saved: another program has this file open. "
                "Close it there, or choose another name."
            )
            raise InputError(message) from error
        raise


def _check_replaceable(path: Path) -> None:
    """Renaming would replace even a device, or a file that may not be written."""
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            raise InputError(_("cannot be saved: this is a folder or a device, not a file."))
        if not (mode & 0o222 and os.access(path, os.W_OK)):
            raise InputError(_("cannot be saved: the file is read-only."))
