"""How a maze is read and searched."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from searchlab.core.i18n import N_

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

Heuristic = Literal["manhattan", "octile", "euclidean", "none"]
HEURISTICS: dict[Heuristic, str] = {
    "manhattan": N_("Manhattan"),
    "octile": N_("Octile"),
    "euclidean": N_("Euclidean"),
    "none": N_("No guess"),
}
MAX_WEIGHT = 100


@dataclass(frozen=True)
class Settings:
    costs: CostModel = "walls"
    # Above 0, fainter marks count as walls; below 0, only bolder ones.
    sensitivity: Annotated[int, Meta(ge=-MAX_SENSITIVITY, le=MAX_SENSITIVITY)] = 0
    stay_inside: bool = True
    diagonal: bool = False
    go_on: bool = False  # Past the exit, until every distance is known.
    heuristic: Heuristic | None = None  # None is the best one that keeps the shortest route.
    weight: Annotated[float, Meta(ge=0, le=MAX_WEIGHT)] = 1.0  # A* multiplies h by it.

    @property
    def reading(self) -> tuple[object, ...]:
        """The part that decides how a picture is read."""
        return self.costs, self.sensitivity, self.stay_inside


def usual_heuristic(diagonal: bool) -> Heuristic:
    return "octile" if diagonal else "manhattan"
