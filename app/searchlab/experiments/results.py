"""What a comparison of search algorithms measures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import isclose
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple, Self

from searchlab.core.i18n import Words, spoken
from searchlab.experiments.subjects import Subject
from searchlab.maze.strategies import CLASSIC
from searchlab.maze.student import OwnAlgorithm

FEWEST_TO_JUDGE = 3  # Fewer runs than this say nothing about the noise.


@dataclass(frozen=True)
class Plan:
    """What is compared, and how."""

    keys: tuple[str, ...] = CLASSIC  # Of STRATEGIES.
    repeats: int = 5
    owns: tuple[OwnAlgorithm, ...] = ()  # With any, ours are timed in plain Python too.
    keeps_order: bool = False  # Of expansion, for each search.

    def is_same_as(self, other: "Plan") -> bool:
        """When a student saves their file, its searches become new objects with the old names."""
        return self == other and all(a is b for a, b in zip(self.owns, other.owns, strict=True))


class Timing(NamedTuple):
    """In milliseconds. From `low` to `high` is the spread."""

    median: float
    low: float
    high: float
    runs: int

    @classmethod
    def of(cls, seconds: Sequence[float]) -> Self:
        times = sorted(1000 * each for each in seconds)
        stray = len(times) // 5  # Other programs can slow a run down, but never speed it up.
        return cls(median(times), times[0], times[-1 - stray], len(times))

    def beats(self, other: "Timing") -> bool:
        """Faster by more than the noise: the two spreads do not even touch."""
        return self.runs >= FEWEST_TO_JUDGE and self.high < other.low


@dataclass(frozen=True, eq=False)
class Measurement:
    """One algorithm on one maze."""

    key: str
    title: Words
    time: Timing
    path_length: int | None  # None, like `cost`, if it found no route.
    cost: float | None
    visits: int | None  # None, like `max_frontier`, if a student's code shows us no steps.
    max_frontier: int | None
    visited_count: int | None = None  # Only for JSON. A student's code may give its own count.
    picture: bytes | None = None  # The visited cells and the route, as a small PNG.
    expanded: list[Any] | None = None  # The order of expansion, if the plan keeps it.
    own: OwnAlgorithm | None = None  # None for an algorithm of ours.

    @property
    def name(self) -> str:
        return spoken(self.title)


@dataclass(frozen=True, eq=False)
class Trial:
    """Every algorithm on one maze."""

    subject: Subject
    cells: int
    lowest_cost: float | None  # By Dijkstra; None if there is no route.
    is_weighted: bool  # Whether a route's cost can differ from its length.
    results: list[Measurement]
    is_compiled: bool = True  # Otherwise all were timed in plain Python.
    rules: str = ""  # In words.

    @property
    def name(self) -> str:
        return self.subject.name

    def is_shortest(self, result: Measurement) -> bool | None:
        """None if the maze has no route."""
        if self.lowest_cost is None:
            return None
        cost = result.cost
        return cost is not None and (cost < self.lowest_cost or isclose(cost, self.lowest_cost))

    @property
    def shortest(self) -> list[Measurement]:
        return [result for result in self.results if self.is_shortest(result)]

    @property
    def fastest(self) -> list[Measurement]:
        """From the lowest median up to the last that it does not clearly beat."""
        best = min(result.time for result in self.results)
        last = max(result.time.median for result in self.results if not best.beats(result.time))
        return [result for result in self.results if result.time.median <= last]

    @property
    def thriftiest(self) -> list[Measurement]:
        return self.lowest(lambda result: result.visits)

    def lowest(self, figure: Callable[[Measurement], float | None]) -> list[Measurement]:
        known = {result: value for result in self.results if (value := figure(result)) is not None}
        return [result for result, value in known.items() if isclose(value, min(known.values()))]


@dataclass(frozen=True, eq=False)
class Comparison:
    """Every algorithm on every maze."""

    plan: Plan
    subjects: Sequence[Subject] = ()  # All that were tried. One that failed has no Trial.
    trials: list[Trial] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # What failed, a line each.
    warnings: list[str] = field(default_factory=list)

    @property
    def inputs(self) -> list[Path]:
        """No report may overwrite these files."""
        mazes = [subject.file for subject in self.subjects if subject.file]
        return mazes + [own.path for own in self.plan.owns]

    @property
    def rows(self) -> list[tuple[Trial, Measurement]]:
        return [(trial, result) for trial in self.trials for result in trial.results]

    def records(self) -> list[dict[str, Any]]:
        """For JSON. Scripts rely on these names and on their meanings."""
        records = []
        for trial, result in self.rows:
            record = _record(trial, result)
            if result.own and len(self.plan.owns) == 1:
                record["algorithm"] = result.own.label  # Even if one of ours has that name.
            records.append(record)
        return records

    def sheet(self) -> list[list[Any]]:
        """The headings and the rows. Like all of a report, it counts visits as the window does."""
        records = [
            _record(trial, result) | {"visited_count": result.visits} for trial, result in self.rows
        ]
        return [list(records[0]), *(list(record.values()) for record in records)]


def _record(trial: Trial, result: Measurement) -> dict[str, Any]:
    record: dict[str, Any] = {
        "maze": trial.name,
        "algorithm": result.name if result.own else result.key,
        "found": result.cost is not None,
        "path_length": result.path_length,
        "cost": result.cost,
        "visited_count": result.visited_count,
        "time_ms": round(result.time.median, 6),
        "time_low_ms": round(result.time.low, 6),
        "time_high_ms": round(result.time.high, 6),
        "max_frontier": result.max_frontier,
        "is_shortest": trial.is_shortest(result),
    }
    if result.expanded is not None:
        record["expanded"] = result.expanded
    return record
