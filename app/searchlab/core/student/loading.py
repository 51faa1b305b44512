"""Imports a student's file as if it were run from its own folder."""

import os
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from io import StringIO
from pathlib import Path
from types import ModuleType
from typing import Any

_STANDARD = getattr(sys, "_MEIPASS", sysconfig.get_path("stdlib"))  # The first is a bundle's.
_LIBRARIES = (Path(__file__).resolve().parents[2], Path(_STANDARD))


def split_name(text: str) -> tuple[Path, str | None]:
    """The two parts of `FILE.py:NAME`. The name may be missing."""
    file, _colon, name = text.rpartition(":")
    is_named = len(file) > 1 and name.isidentifier()  # One letter would be a drive.
    return (Path(file), name) if is_named else (Path(text), None)


def is_students(path: Path, file: Path) -> bool:
    """Whether `path` belongs with the student's `file`, rather than to a library or to us."""
    is_library = "site-packages" in path.parts or any(map(path.is_relative_to, _LIBRARIES))
    return path == file or (path.is_relative_to(_root(file)) and not is_library)


@contextmanager
def silenced() -> Iterator[None]:
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        yield


class Importer:
    """It changes how Python finds modules, so it is for the student's process only."""

    def __init__(self, file: Path, execute: Callable[[ModuleType], None] | None = None) -> None:
        """`execute` fills the file's module. Without it, the whole file is run."""
        self.file, self.execute = file, execute
        self._root = _root(file)
        self._loader: Any = partial(_FreshLoader, importer=self)
        os.chdir(file.parent)
        sys.argv = [str(file)]
        sys.dont_write_bytecode = True
        sys.path[:0] = [str(file.parent), str(self._root)]
        sys.path_hooks.insert(0, self._finder)
        sys.path_importer_cache.clear()
        for neighbour in file.parent.glob("[!_]*.py"):  # Their queue.py wins, as it does at home.
            sys.modules.pop(neighbour.stem, None)

    def new_module(self) -> ModuleType:
        """Each call runs the file again, and the student's other files that it imports."""
        for name, module in list(sys.modules.items()):
            if isinstance(getattr(module, "__dict__", {}).get("__loader__"), _FreshLoader):
                del sys.modules[name]
        file = self.file
        if self._root != file.parent:
            return import_module(".".join(file.relative_to(self._root).with_suffix("").parts))
        name = file.stem.strip("_").replace(".", "_")
        spec = spec_from_loader(name, self._loader(name, str(file)))
        assert spec and spec.loader
        module = sys.modules[name] = module_from_spec(spec)  # Dataclasses look for it there.
        spec.loader.exec_module(module)
        return module

    def _finder(self, folder: str) -> FileFinder:
        if not is_students(Path(folder).absolute(), self.file):
            raise ImportError
        return FileFinder(folder, (self._loader, [".py"]))


def _root(file: Path) -> Path:
    """The file's folder, or the one above the package that it is in."""
    return next((up for up in file.parents if not (up / "__init__.py").exists()), file.parent)


class _FreshLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, importer: Importer) -> None:
        super().__init__(name, path)
        self._importer = importer

    def path_stats(self, path: str) -> dict[str, Any]:
        raise OSError  # With no date to compare, Python trusts no .pyc file.

    def exec_module(self, module: ModuleType) -> None:
        if self._importer.execute and Path(self.path) == self._importer.file:
            self._importer.execute(module)
        else:
            super().exec_module(module)
