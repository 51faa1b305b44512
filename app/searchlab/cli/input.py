"""The kinds of argument that commands share. A FILE may be `-`, standard input."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from searchlab.core.errors import InputError
from searchlab.core.files import read_bytes, read_stream
from searchlab.core.i18n import _

InputFile = Annotated[Path, Parameter(allow_leading_hyphen=True)]
Flag = Annotated[bool, Parameter(negative=(), show_default=False)]


def name_of(file: Path) -> str:
    return _("standard input") if str(file) == "-" else str(file)


def read_input(file: Path) -> bytes:
    if str(file) != "-":
        return read_bytes(file)
    if not (sys.stdin and (data := read_stream(sys.stdin.buffer))):
        raise InputError(_("it is empty."))
    return data
