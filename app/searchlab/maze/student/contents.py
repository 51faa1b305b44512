"""Tells whether a Python file holds a maze or an algorithm, without running it."""

import ast
import re
from pathlib import Path
from typing import Literal

from searchlab.core.errors import InputError, naming
from searchlab.core.files import read_bytes
from searchlab.core.work import Progress
from searchlab.maze.builders import read_blueprint
from searchlab.maze.builders.base import Source, UnclearFormat
from searchlab.maze.builders.symbols import UnclearWalls
from searchlab.maze.student.outline import Outline

Contents = Literal["maze", "algorithm", "both", "unclear"]
_LITERALS = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Call)


def contents_of(path: Path, progress: Progress) -> Contents:
    with naming(path.name):
        source = read_bytes(path)
    if not re.search(rb"^\s*(def|class) ", source, re.MULTILINE):
        return "maze"
    try:
        outline = Outline(source, path.name)
    except (SyntaxError, ValueError, RecursionError):
        return "algorithm"  # Running it will only show the line of the mistake.
    # A Builder would take even a list of four directions for a maze, so we look for a table first.
    has_maze = any(map(_is_table, ast.walk(outline.tree))) and _holds_a_maze(source, progress)
    if b"find_path" in source or outline.candidates:
        return "both" if has_maze else "algorithm"
    return "maze" if has_maze else "unclear"


def _is_table(code: ast.AST) -> bool:
    """Rows of a grid, the edges of a graph, or a text that may be either."""
    if isinstance(code, ast.Dict):
        return len(code.values) > 1 and all(isinstance(each, _LITERALS) for each in code.values)
    if isinstance(code, ast.List | ast.Tuple):
        return len(code.elts) > 1 and all(_length_of(row) > 2 for row in code.elts)
    if isinstance(code, ast.Assign) and isinstance(code.value, ast.Constant):
        return str(code.value.value).count("\n") > 1
    return False


def _length_of(row: ast.expr) -> int:
    if isinstance(row, ast.Call) and row.args:  # Like list("#  #").
        return _length_of(row.args[0])
    if isinstance(row, ast.Constant) and isinstance(row.value, str):
        return len(row.value)
    return len(row.elts) if isinstance(row, ast.List | ast.Tuple) else 0


def _holds_a_maze(source: bytes, progress: Progress) -> bool:
    try:
        read_blueprint(Source(source, progress=progress))
    except (UnclearWalls, UnclearFormat):
        return True
    except InputError:
        return False
    return True
