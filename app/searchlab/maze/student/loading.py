"""Names a student's algorithm, and imports its file."""

import ast
import time
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, ModuleType
from typing import Self

from searchlab.core.student.loading import Importer, silenced, split_name
from searchlab.maze.student.outline import Outline


@dataclass(frozen=True)
class OwnAlgorithm:
    """Only a name: making one runs no code."""

    path: Path
    class_name: str | None = None  # Or a function's. None stands for the file's only search.
    is_alone: bool = False  # The only search of a file goes by the file's name.

    @classmethod
    def parse(cls, text: str) -> Self:
        """`FILE.py` or `FILE.py:NAME`."""
        return cls(*split_name(text))

    @property
    def label(self) -> str:
        return self.class_name if self.class_name and not self.is_alone else self.path.stem


class Script:
    """A student's file, imported as if from its own folder. This is for their process only."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.outline = Outline(file.read_bytes(), str(file))
        # The statements of the top level that failed and were passed over, each with its error.
        self.failures: list[tuple[ast.stmt, BaseException]] = []
        self.module = Importer(file, self.execute).new_module()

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
