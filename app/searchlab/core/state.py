"""The files that the app writes for itself. Each says which format and version it is."""

import json
from datetime import date
from pathlib import Path
from tempfile import mkdtemp
from typing import ClassVar, Self

import msgspec

from searchlab.core.errors import InputError
from searchlab.core.files import read_bytes, write_bytes
from searchlab.core.i18n import _


class NewerVersion(InputError):
    """The file is not damaged, and a later SearchLab will want it: leave it alone."""


class State(msgspec.Struct):
    """Python's json, unlike msgspec's, can keep a file name that is not valid Unicode."""

    FORMAT: ClassVar[str]
    VERSION: ClassVar[int]

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            found = json.loads(read_bytes(path))
            if found["format"] != cls.FORMAT:
                raise ValueError(found["format"])
            if found["version"] <= cls.VERSION:
                return msgspec.convert(found, cls)
        except (ValueError, TypeError, KeyError, RecursionError, msgspec.ValidationError) as error:
            raise InputError(_("the file is damaged.")) from error
        message = _(
            "{file} is version {version} of {format}, and this SearchLab reads version {ours}. "
            "It was left as it is."
        )
        raise NewerVersion(
            message.format(file=path, version=found["version"], format=cls.FORMAT, ours=cls.VERSION)
        )

    def write(self, path: Path) -> None:
        whole = {"format": self.FORMAT, "version": self.VERSION, **msgspec.to_builtins(self)}
        write_bytes(path, json.dumps(whole).encode())


def set_aside(path: Path) -> Path:
    """Move a file or a folder out of the way, and say where it is now."""
    shelf = path.parent / "set-aside"
    try:
        shelf.mkdir(exist_ok=True)
        return path.rename(Path(mkdtemp(prefix=f"{date.today()}-", dir=shelf), path.name))
    except OSError:
        return path
