"""The model of the Compare tab: what the user has chosen, and what was measured."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from searchlab.battleship.bots import BOTS
from searchlab.battleship.bots.base import Bot
from searchlab.battleship.rules import NAMED_RULES
from searchlab.battleship.student import OwnBot
from searchlab.core.history import History
from searchlab.core.observer import Observable
from searchlab.experiments.growth import METHOD
from searchlab.experiments.results import Comparison, Plan
from searchlab.experiments.tournament import Results, Tournament
from searchlab.maze.session import MazeSession
from searchlab.maze.strategies import CLASSIC
from searchlab.maze.student import OwnAlgorithm
from searchlab.search.rules import Rules
from searchlab.ui.compare.maze_list import MazeList
from searchlab.ui.compare.versions import compared_rules


@dataclass(frozen=True)
class Setup:
    """The choices on all three pages."""

    page: int = 0
    algorithms: tuple[str, ...] = CLASSIC
    declined: tuple[OwnAlgorithm, ...] = ()  # Those of the student's that were switched off.
    repeats: int = Plan.repeats
    method: str = METHOD  # How the mazes of Growth are generated.
    reports_growth: bool = False  # Whether Growth joins the report on the mazes.
    bots: tuple[str, ...] = ("exact", "density", "hunt", "random")  # On at first. They are quick.
    own_bots: tuple[OwnBot, ...] = ()
    rules: str = "russian"
    placement: str = "uniform"
    games: int = 30
    seed: int = 0


class Lab(Observable):
    """It outlasts its pages, so a change of language loses no result.

    It gives out a result only while that matches the settings. So nobody can show or save an old
    result by mistake, and going back to the old settings brings it back.
    """

    def __init__(self, session: MazeSession, history: History) -> None:
        super().__init__()
        self._session = session
        self.setup = Setup()
        self.mazes = MazeList(session, history)
        self._measured: Comparison | None = None
        self._grown: dict[str, tuple[Rules, Comparison]] = {}  # By the method of generating.
        self._played: Results | None = None
        self._dates_when_played: list[int] = []

    @property
    def plan(self) -> Plan:
        setup = self.setup
        owns = tuple(own for own in self._session.owns if own not in setup.declined)
        # If only the student's were chosen, and those are gone, there must still be something.
        keys = setup.algorithms if setup.algorithms or owns else CLASSIC
        return Plan(keys, setup.repeats, owns)

    @property
    def rules(self) -> Rules:
        """Those of the Maze tab."""
        return compared_rules(self._session.document)

    @property
    def bots(self) -> dict[str, Bot]:
        """All that can enter a tournament, by name. The student's come first."""
        return {bot.name: bot for bot in self.setup.own_bots} | dict(reversed(BOTS.items()))

    @property
    def contest(self) -> Tournament:
        setup = self.setup
        bots = tuple(bot for name, bot in self.bots.items() if name in setup.bots)
        return Tournament(NAMED_RULES[setup.rules], bots, setup.games, setup.placement, setup.seed)

    @property
    def measured(self) -> Comparison | None:
        """The results on those mazes that are still listed, and have not changed."""
        measured = self._measured
        if not (measured and measured.plan.is_same_as(self.plan)):
            return None
        listed = self.mazes.subjects.values()
        return replace(measured, trials=[t for t in measured.trials if t.subject in listed])

    @property
    def grown(self) -> Comparison | None:
        rules, grown = self._grown.get(self.setup.method, (None, None))
        return grown if grown and rules == self.rules and grown.plan.is_same_as(self.plan) else None

    @property
    def played(self) -> Results | None:
        if not (self._played and self._played.contest == self.contest):
            return None
        return self._played if self._dates_when_played == self.dates_of_bots() else None

    @property
    def was_measured(self) -> bool:
        """Even with other settings, like the next two."""
        return self._measured is not None

    @property
    def was_grown(self) -> bool:
        return self.setup.method in self._grown

    @property
    def was_played(self) -> bool:
        return self._played is not None

    def choose(self, **changes: Any) -> None:
        self.setup = replace(self.setup, **changes)
        self.notify()

    def keep_comparison(self, comparison: Comparison) -> None:
        self._measured = comparison

    def keep_growth(self, method: str, rules: Rules, comparison: Comparison) -> None:
        self._grown[method] = rules, comparison

    def keep_games(self, results: Results, dates_of_bots: list[int]) -> None:
        self._played, self._dates_when_played = results, dates_of_bots
        self.setup = replace(self.setup, seed=results.contest.seed)

    def dates_of_bots(self) -> list[int]:
        """When the files of the student's bots were last saved."""
        return [_date_of(bot.path) for bot in self.contest.bots if isinstance(bot, OwnBot)]

    def add_bot(self, bot: OwnBot) -> None:
        own_bots = tuple(dict.fromkeys([*self.setup.own_bots, bot]))
        self.choose(own_bots=own_bots, bots=(*self.setup.bots, bot.name))

    def remove_own_bots(self) -> None:
        ours = tuple(name for name in self.setup.bots if name in BOTS)
        self.choose(own_bots=(), bots=ours or Setup.bots)

    def forget_observers(self) -> None:
        super().forget_observers()
        self.mazes.forget_observers()


def _date_of(file: Path) -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return 0
