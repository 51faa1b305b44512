"""Looks for the rules under which a student's answer would be the right one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product
from typing import Any, get_args

from searchlab.core.work import Progress
from searchlab.maze.model import Maze
from searchlab.maze.model.directions import LETTERS
from searchlab.maze.playable import Search
from searchlab.maze.strategies import strategy_for
from searchlab.maze.titles import PRESET_RULES, PRESETS
from searchlab.search.entry import Entry, Node
from searchlab.search.recorder import Log
from searchlab.search.rules import DfsKind, GoalTest, Rules, Ties

_MOST_STEPS = 300_000  # Over all the searches that are tried. They take a few seconds.
_FEWEST_TO_TELL = 3  # Steps. So short a beginning fits too many rules to say anything.


class _Enough(Exception):
    """The search has left the answer or come to its end, so there is no need to go on."""


class _Follower(Log):
    """Keeps the order of expansion, for as long as that follows `answer`."""

    def __init__(self, answer: Sequence[Node], most_steps: int, progress: Progress) -> None:
        super().__init__(progress.check)
        self.order: list[Node] = []
        self._answer, self._most_steps = answer, most_steps

    def take(self, entry: Entry) -> None:
        super().take(entry)
        self.order.append(entry.node)
        # One step more than the answer may be the exit, which some courses leave out.
        is_past_end = self._answer and self.steps > len(self._answer) + 1
        expected = self._answer[self.steps - 1 : self.steps]
        if is_past_end or (expected and expected[0] != entry.node) or self.steps > self._most_steps:
            raise _Enough


def is_same_order(answer: list[Node], order: list[Node], exits: Sequence[Node]) -> bool:
    """Courses differ on whether the exit is listed, so both are right."""

    def without_exit(nodes: list[Node]) -> list[Node]:
        return nodes[:-1] if nodes and nodes[-1] in exits else nodes

    return without_exit(answer) == without_exit(order)


def rules_for(
    search: Search, answer: list[Node], is_route: bool, progress: Progress
) -> Rules | None:
    """A course's rules if they fit, and otherwise those with the fewest changes."""
    maze, steps_left = search.maze, _MOST_STEPS
    begins_so = None  # If no search is the whole answer, one that begins with it will do.
    if len(answer) < _FEWEST_TO_TELL:
        return None
    for rules in _candidates(search):
        strategy = strategy_for(search.pane.algorithm, rules)
        log = _Follower([] if is_route else answer, steps_left, progress)
        try:
            route = strategy.algorithm(replace(strategy.problem(maze), log=log))
        except _Enough:
            route = None
        if is_route and route and maze.space.filled(route).tolist() == answer:
            return rules
        if not is_route and route is not None and is_same_order(answer, log.order, maze.exit_nodes):
            return rules
        if not is_route and log.order[: len(answer)] == answer:
            begins_so = begins_so or rules
        if (steps_left := steps_left - log.steps) <= 0:
            break
    return begins_so


def _candidates(search: Search) -> Iterator[Rules]:
    assert search.strategy
    now, follows = search.pane.rules, search.strategy.follows
    for preset in PRESETS.values():
        yield replace(now, **{name: getattr(preset, name) for name in PRESET_RULES})
    choices = {name: values for name, values in _choices(search.maze).items() if name in follows}
    changes = [dict(zip(choices, each, strict=True)) for each in product(*choices.values())]
    changes.sort(key=lambda each: sum(value != getattr(now, name) for name, value in each.items()))
    for each in changes:
        yield replace(now, **each)


def _choices(maze: Maze) -> dict[str, Sequence[Any]]:
    return {
        "order": [*map("".join, permutations(LETTERS))] if maze.grid else [Rules.order, "name"],
        "ties": get_args(Ties),
        "dfs": get_args(DfsKind),
        "goal_test": get_args(GoalTest),
        "reopen": (False, True),
        "heuristic": [*maze.space.heuristic_choices()] or [None],
    }
