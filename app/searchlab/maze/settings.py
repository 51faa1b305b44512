"""How a maze is read and searched."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from msgspec import Meta

from searchlab.core.i18n import N_
from searchlab.maze.model.directions import is_order
from searchlab.search.rules import Rules

StepKind = Literal["pixel", "cell"]
CostModel = Literal["walls", "brightness", "colour"]

COST_MODELS: dict[CostModel, tuple[str, str]] = {  # name: (label, formula)
    "walls": (
        N_("Walls"),
        N_("A pixel costs 1 in the middle of a corridor, rising to 16 beside a wall."),
    ),
    "brightness": (
        N_("Brightness"),
        N_("No walls. A pixel costs its brightness, 0.299 R + 0.587 G + 0.114 B, and at least 1."),
    ),
    "colour": (
        N_("Colour"),
        N_("No walls. A step costs 1 + |ΔR| + |ΔG| + |ΔB|, the change of colour across it."),
    ),
}
MAX_SENSITIVITY = 10
MAX_PANES = 4
OWN = "own"  # Beside the keys of STRATEGIES: a student's first search. "own-2" is the next.


def is_own(algorithm: str) -> bool:
    return algorithm.partition("-")[0] == OWN


@dataclass(frozen=True)
class Settings:
    """How a file becomes the space that is searched."""

    costs: CostModel = "walls"
    # Above 0, fainter marks count as walls; below 0, only bolder ones.
    sensitivity: Annotated[int, Meta(ge=-MAX_SENSITIVITY, le=MAX_SENSITIVITY)] = 0
    stay_inside: bool = True
    diagonal: bool = False
    step: StepKind = "pixel"  # What one step of a search in a picture takes.

    @property
    def reading(self) -> tuple[object, ...]:
        """The part that decides how a picture is read."""
        return self.costs, self.sensitivity, self.stay_inside


@dataclass(frozen=True)
class Pane:
    """One search on the screen. A race has several."""

    algorithm: str = "astar"
    rules: Rules = field(default_factory=Rules)

    def __post_init__(self) -> None:
        if not is_order(self.rules.order):
            raise ValueError(f"{self.rules.order!r} is no order of neighbours")


Panes = Annotated[tuple[Pane, ...], Meta(min_length=1, max_length=MAX_PANES)]


def with_panes(old: dict[str, Any]) -> dict[str, Any]:
    """Upgrade version 1 of a saved maze or of recovered work, which had no `panes`."""
    settings, algorithm, race = old.get("settings"), old.get("algorithm"), old.get("race")
    if not isinstance(settings, dict):
        return old  # It is damaged, and whoever reads it will say so.
    moved = {"heuristic": "heuristic", "weight": "weight", "go_on": "past_goal"}
    rules = {new: settings[name] for name, new in moved.items() if name in settings}
    algorithms = race if isinstance(race, list) and algorithm in race else [algorithm]
    panes = [{"algorithm": each, "rules": rules} for each in algorithms]
    return old | {"panes": panes, "chosen": algorithms.index(algorithm)}
