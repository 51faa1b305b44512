"""Names a student's algorithm, imports its file and finds its class."""

import inspect
import os
import sys
import sysconfig
from dataclasses import dataclass
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from searchlab.core.errors import InputError
from searchlab.core.files import read_bytes
from searchlab.core.i18n import _
from searchlab.maze.model import MazeError

_STANDARD = getattr(sys, "_MEIPASS", sysconfig.get_path("stdlib"))  # The first is a bundle's.
_LIBRARIES = (Path(__file__).resolve().parents[2], Path(_STANDARD))


@dataclass(frozen=True)
class OwnAlgorithm:
    """Only a name: making one runs no code."""

    path: Path
    class_name: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """`FILE.py` or `FILE.py:CLASS`."""
        file, _colon, name = text.rpartition(":")
        is_named = len(file) > 1 and name.isidentifier()  # One letter would be a drive.
        return cls(Path(file), name) if is_named else cls(Path(text))

    @property
    def label(self) -> str:
        return self.class_name or self.path.stem


def is_algorithm(path: Path) -> bool:
    """A Python file may also hold a maze, and then it must not be run."""
    try:
        return path.suffix.lower() == ".py" and b"find_path" in read_bytes(path)
    except InputError:
        return False


def is_students(path: Path, file: Path) -> bool:
    """Whether `path` belongs with the student's `file`, rather than to a library or to us."""
    is_library = "site-packages" in path.parts or any(map(path.is_relative_to, _LIBRARIES))
    return path == file or (path.is_relative_to(_root(file)) and not is_library)


def load(file: Path) -> ModuleType:
    """Import the file as if from its own folder. This is for the student's process only."""

    def find_afresh(folder: str) -> FileFinder:
        if not is_students(Path(folder).absolute(), file):
            raise ImportError
        return FileFinder(folder, (_FreshLoader, [".py"]))

    root = _root(file)
    os.chdir(file.parent)
    sys.argv = [str(file)]
    sys.dont_write_bytecode = True
    sys.path[:0] = [str(file.parent), str(root)]
    sys.path_hooks.insert(0, find_afresh)
    sys.path_importer_cache.clear()
    for neighbour in file.parent.glob("[!_]*.py"):  # Their queue.py wins, as it does at home.
        sys.modules.pop(neighbour.stem, None)
    if root != file.parent:
        return import_module(".".join(file.relative_to(root).with_suffix("").parts))
    name = file.stem.strip("_").replace(".", "_")
    spec = spec_from_loader(name, _FreshLoader(name, str(file)))
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)  # Dataclasses look for it there.
    spec.loader.exec_module(module)
    return module


def usable_classes(module: ModuleType) -> list[str]:
    """The classes of this module that can search, in the file's order."""
    classes = {
        name: value
        for name, value in vars(module).items()
        if _has_find_path(value) and (value.__module__, value.__name__) == (module.__name__, name)
    }
    return [name for name, each in classes.items() if not _is_only_a_base(each)]


def choose_class(module: ModuleType, name: str | None) -> type:
    names = usable_classes(module)
    chosen: type = getattr(module, name or (names[0] if len(names) == 1 else ""), object)
    if _has_find_path(chosen):
        return chosen
    if not names:
        message = _(
            "no class here has a method find_path(self, maze, start, exit). "
            "The template, under More, shows how to write one."
        )
    elif name:
        message = _("there is no class {name} with a find_path. Choose from: {names}.")
    else:
        message = _("several classes have a find_path. Choose one of them: {names}.")
    raise MazeError(message.format(name=name, names=", ".join(names)))


def _has_find_path(value: object) -> bool:
    return isinstance(value, type) and callable(getattr(value, "find_path", None))


def _is_only_a_base(kind: Any) -> bool:
    if inspect.isabstract(kind) or getattr(kind, "_is_protocol", False):
        return True
    names_used = {
        name: method.__code__.co_names
        for name, method in inspect.getmembers(kind, inspect.isfunction)
    }
    has_gaps = any("NotImplementedError" in names for names in names_used.values())
    return bool(kind.__subclasses__()) and (has_gaps or names_used.get("find_path") == ())


def _root(file: Path) -> Path:
    """The file's folder, or the one above the package that it is in."""
    return next((up for up in file.parents if not (up / "__init__.py").exists()), file.parent)


class _FreshLoader(SourceFileLoader):
    def path_stats(self, path: str) -> dict[str, Any]:
        raise OSError  # With no date to compare, Python trusts no .pyc file.
