"""The student's searches that are loaded, each under the key that a pane knows it by."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from searchlab.maze.settings import OWN
from searchlab.maze.student import OwnAlgorithm

Owns = Mapping[str, OwnAlgorithm]


def with_file(owns: Owns, path: Path, names: Sequence[str], in_use: Collection[str]) -> Owns:
    """The searches of `path` are now these. One that was there before keeps its key.

    With no names, the file has a mistake. Running it shows the mistake, so it stays loaded.
    """
    keys = {own.class_name: key for key, own in owns.items() if own.path == path}
    wanted: list[str | None] = list(names) or list(keys) or [None]
    gone = [name for name in keys if name not in wanted]
    for name in wanted:
        if name not in keys and gone:  # It was renamed.
            keys[name] = keys.pop(gone.pop(0))
    wanted += [name for name in gone if keys[name] in in_use]
    result = {key: own for key, own in owns.items() if own.path != path}
    for name in wanted:
        key = keys.get(name) or _free_key({*result, *keys.values()})
        result[key] = OwnAlgorithm(path, name, is_alone=len(wanted) == 1)
    return dict(sorted(result.items(), key=lambda item: (len(item[0]), item[0])))


def renewed(owns: Owns) -> Owns:
    """Equal copies, by which Compare can tell that its figures are of older code."""
    return {key: replace(own) for key, own in owns.items()}


def _free_key(taken: Collection[str]) -> str:
    keys = (OWN if number == 1 else f"{OWN}-{number}" for number in count(1))
    return next(key for key in keys if key not in taken)
