"""Reading and writing the user's files. Callers add the file's name with `errors.naming`."""

import os
import secrets
from pathlib import Path

from searchlab.core.errors import InputError
from searchlab.core.i18n import _

MAX_FILE_BYTES = 512 * 2**20


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError(_("this is a folder, not a file."))
        if path.stat().st_size > MAX_FILE_BYTES:
            limit = MAX_FILE_BYTES // 2**20
            raise InputError(_("the file is over the limit of {limit} MB.").format(limit=limit))
        data = path.read_bytes()
    except FileNotFoundError as error:
        raise InputError(_("there is no such file.")) from error
    except OSError as error:
        raise InputError(_("cannot be read: {cause}.").format(cause=error.strerror)) from error
    if not data:
        raise InputError(_("the file is empty."))
    return data


def decode_text(data: bytes) -> str | None:
    """The text in `data`, or None if it is not text."""
    import chardet

    encoding = chardet.detect(
        data,
        include_encodings=["utf-8", "utf-8-sig", "utf-16", "cp1251"],
        no_match_encoding="cp1251",
        max_bytes=MAX_FILE_BYTES,
    )["encoding"]
    return data.decode(encoding, errors="replace") if encoding else None


def write_bytes(path: Path, data: bytes) -> None:
    """Write all or nothing: a full disk leaves the old file whole."""
    draft = path.parent / f".searchlab-{secrets.token_hex(4)}.part"
    try:
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(_("cannot be saved: {cause}.").format(cause=error.strerror)) from error
