"""Predict: the class says which node the search takes next, and a score is kept."""

from typing import NamedTuple

from searchlab.core.observer import Observable
from searchlab.maze.lesson.reasons import why_not
from searchlab.maze.playable import Search
from searchlab.maze.session.session import MazeSession
from searchlab.maze.strategies import STRATEGIES
from searchlab.search.entry import Node
from searchlab.search.trace import Record

MOST_LISTED = 1000


class Guess(NamedTuple):
    """The last guess, and the step at which it is shown."""

    node: Node
    step: int
    objection: str  # Empty if it was right.


class Quiz(Observable):
    """Only the first guess at each step counts, and none counts once that step has been seen."""

    def __init__(self, session: MazeSession) -> None:
        super().__init__()
        self._session = session
        self.is_on = False
        self.score: dict[int, bool] = {}  # For each step that was guessed, whether rightly.
        self.chosen: Node | None = None  # With the arrow keys.
        self._guess: Guess | None = None
        self._search: Search | None = None  # The one that the score is for.
        self._furthest = 0  # The last step that the class has seen.

    def watch(self) -> None:
        """Call this whenever the session has forgotten its observers."""
        self._session.playback.subscribe(self._on_changed)
        self._session.events.searched.subscribe(self._on_changed)
        self._session.events.opened.subscribe(self.end)

    @property
    def is_possible(self) -> bool:
        """The queue of a student's own code cannot be seen, and a race has no one next step."""
        document, search = self._session.document, self._session.search
        if not document or document.is_race or not document.is_drawn:
            return False
        if search is None:  # After a change, the new one is on its way.
            return all(document.ends) and document.algorithm in STRATEGIES
        return bool(search.strategy and search.trace.steps)

    @property
    def guess(self) -> Guess | None:
        is_shown = self.is_on and self._guess and self._guess.step == self._session.playback.step
        return self._guess if is_shown else None

    def begin(self) -> None:
        playback = self._session.playback
        self._session.walk.end()
        playback.jump(1 if playback.finished else max(playback.step, 1))  # Step 1 is no puzzle.
        self.is_on, self._search = True, None
        self._on_changed()

    def end(self) -> None:
        if self.is_on:
            self.is_on = False
            self.notify()

    def waiting(self) -> list[Record]:
        """The frontier by name, which gives nothing away."""
        search, step = self._session.search, self._session.playback.step
        if search is None:
            return []
        return by_name(search, search.trace.frontier(min(step, search.length), MOST_LISTED))

    def choose(self, down: int) -> None:
        """Move the choice up or down the list of those that wait."""
        if nodes := [record.node for record in self.waiting()]:
            index = nodes.index(self.chosen) + down if self.chosen in nodes else min(down, 0)
            self.chosen = nodes[index % len(nodes)]
            self.notify()

    def make_guess(self, node: Node) -> None:
        search, playback = self._session.search, self._session.playback
        step = playback.step
        if search is None or step >= search.trace.steps:
            return
        is_right = node == search.trace.order[step]
        if step >= self._furthest:
            self.score.setdefault(step, bool(is_right))
        if is_right:
            self._guess = Guess(node, step + 1, "")
            playback.step_by(1)
        else:
            self._guess = Guess(node, step, why_not(search, step, node))
            self.notify()

    def _on_changed(self) -> None:
        session = self._session
        if not self.is_on:
            return
        if not self.is_possible:
            self.end()
            return
        if session.search is not self._search:
            self._search, self.score, self._furthest, self._guess = session.search, {}, 0, None
        if not self.guess:
            self._guess = None
        self._furthest = max(self._furthest, session.playback.step)
        self.chosen = None
        self.notify()


def by_name(search: Search, frontier: list[Record]) -> list[Record]:
    return sorted(frontier, key=lambda record: search.maze.space.name_rank(record.node))
