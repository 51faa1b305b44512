"""Names a student's algorithm, and imports its file."""

import ast
import os
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from io import StringIO
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Self

from searchlab.maze.student.outline import Outline

_STANDARD = getattr(sys, "_MEIPASS", sysconfig.get_path("stdlib"))  # The first is a bundle's.
_LIBRARIES = (Path(__file__).resolve().parents[2], Path(_STANDARD))


@dataclass(frozen=True)
class OwnAlgorithm:
    """Only a name: making one runs no code."""

    path: Path
    class_name: str | None = None  # Or a function's. None stands for the file's only search.
    is_alone: bool = False  # The only search of a file goes by the file's name.

    @classmethod
    def parse(cls, text: str) -> Self:
        """`FILE.py` or `FILE.py:NAME`."""
        file, _colon, name = text.rpartition(":")
        is_named = len(file) > 1 and name.isidentifier()  # One letter would be a drive.
        return cls(Path(file), name) if is_named else cls(Path(text))

    @property
    def label(self) -> str:
        return self.class_name if self.class_name and not self.is_alone else self.path.stem


def is_students(path: Path, file: Path) -> bool:
    """Whether `path` belongs with the student's `file`, rather than to a library or to us."""
    is_library = "site-packages" in path.parts or any(map(path.is_relative_to, _LIBRARIES))
    return path == file or (path.is_relative_to(_root(file)) and not is_library)


@contextmanager
def silenced() -> Iterator[None]:
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        yield


class Script:
    """A student's file, imported as if from its own folder. This is for their process only."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.outline = Outline(file.read_bytes(), str(file))
        # The statements of the top level that failed and were passed over, each with its error.
        self.failures: list[tuple[ast.stmt, BaseException]] = []
        self.module = self._import()

    def execute(self, module: ModuleType) -> None:
        """A file with a find_path runs whole. Other files were not written to be imported."""
        outline = self.outline
        if outline.has_find_path_method or not outline.candidates:
            exec(self._compiled(outline.tree.body), vars(module))
            return
        time.sleep = lambda _seconds: None  # It would only slow down an animation in the console.
        body = outline.tree.body
        futures = [each for each in body if getattr(each, "module", "") == "__future__"]
        for statement in body:
            if outline.is_demo(statement):
                continue
            try:
                with silenced():
                    exec(self._compiled([*futures, statement]), vars(module))
            except (Exception, SystemExit) as error:  # The search may well do without it.
                self.failures.append((statement, error))

    def cause_of(self, error: BaseException) -> BaseException:
        """A name may be missing because the statement that would have made it failed."""
        for statement, failure in reversed(self.failures):
            if isinstance(error, NameError) and _names_made_by(statement) & {error.name, "*"}:
                error = failure
        return error

    def _compiled(self, statements: list[ast.stmt]) -> CodeType:
        return compile(ast.Module(statements, []), str(self.file), "exec", dont_inherit=True)

    def _import(self) -> ModuleType:
        file, root = self.file, _root(self.file)
        loader: Any = partial(_FreshLoader, script=self)

        def find_afresh(folder: str) -> FileFinder:
            if not is_students(Path(folder).absolute(), file):
                raise ImportError
            return FileFinder(folder, (loader, [".py"]))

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
        spec = spec_from_loader(name, loader(name, str(file)))
        assert spec and spec.loader
        module = sys.modules[name] = module_from_spec(spec)  # Dataclasses look for it there.
        spec.loader.exec_module(module)
        return module


def _names_made_by(statement: ast.stmt) -> set[str | None]:
    names: set[str | None] = set()
    for part in ast.walk(statement):
        if isinstance(part, ast.alias):
            names.add(part.asname or part.name.partition(".")[0])
        elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
            names.add(part.id)
        elif isinstance(part, ast.FunctionDef | ast.ClassDef):
            return {part.name}
    return names


def _root(file: Path) -> Path:
    """The file's folder, or the one above the package that it is in."""
    return next((up for up in file.parents if not (up / "__init__.py").exists()), file.parent)


class _FreshLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, script: Script) -> None:
        super().__init__(name, path)
        self._script = script

    def path_stats(self, path: str) -> dict[str, Any]:
        raise OSError  # With no date to compare, Python trusts no .pyc file.

    def exec_module(self, module: ModuleType) -> None:
        if Path(self.path) == self._script.file:
            self._script.execute(module)
        else:
            super().exec_module(module)
