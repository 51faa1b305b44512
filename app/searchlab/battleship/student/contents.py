"""Finds the bots in a student's file."""

import ast
import inspect
import re
import warnings
from types import ModuleType
from typing import Any

from searchlab.core.errors import InputError
from searchlab.core.i18n import _

CHOOSE = "choose"
_ONLY_A_GAME_HAS = {"open_cells", "shots", "odds"}


def looks_like_bot(source: bytes) -> bool:
    """This only reads the source, and runs none of it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # Loading it will show the line of the mistake.
        return bool(re.search(rb"def choose\((self, *)?game\b", source))
    functions = [each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef)]
    if any(function.name == "find_path" for function in functions):
        return False
    return any(map(_chooses_shots, functions))


def _chooses_shots(function: ast.FunctionDef) -> bool:
    """One sign is not enough, since a maze search may have a helper called `choose` too."""
    names = [each.arg for each in function.args.args if each.arg not in ("self", "cls")]
    if not names:
        return False
    attributes = {
        each.attr
        for each in ast.walk(function)
        if isinstance(each, ast.Attribute) and getattr(each.value, "id", "") == names[0]
    }
    signs = [function.name == CHOOSE, names[0] == "game", bool(attributes & _ONLY_A_GAME_HAS)]
    return signs.count(True) >= 2


def bots_in(module: ModuleType) -> list[str]:
    """The names, in the order of the file. If there is none, an InputError says so."""
    own = {
        name: value
        for name, value in vars(module).items()
        if getattr(value, "__module__", None) == module.__name__ or name == CHOOSE
    }
    names = [name for name, value in own.items() if _is_a_bot(name, value)]
    # Helpers take the game too, so other functions count only where nothing is called choose.
    names = names or [name for name, value in own.items() if _takes_only_the_game(value)]
    if not names:
        raise InputError(
            _("there is no function choose(game) here, and no class with that method.")
        )
    return names


def bot_named(module: ModuleType, name: str) -> Any:
    """Any function can be named, and any class that has the method."""
    value = getattr(module, name, None)
    if callable(getattr(value, CHOOSE, None) if isinstance(value, type) else value):
        return value
    message = _("there is no bot called {name}. Choose from: {names}.")
    raise InputError(message.format(name=name, names=", ".join(bots_in(module))))


def _is_a_bot(name: str, value: object) -> bool:
    if not isinstance(value, type):
        return name == CHOOSE and callable(value)
    method = getattr(value, CHOOSE, None)
    names_used = getattr(getattr(method, "__code__", None), "co_names", ())
    is_only_a_base = inspect.isabstract(value) or names_used == ("NotImplementedError",)
    return callable(method) and value.__name__ == name and not is_only_a_base


def _takes_only_the_game(value: object) -> bool:
    return inspect.isfunction(value) and list(inspect.signature(value).parameters) == ["game"]
