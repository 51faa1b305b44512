"""A warning about how a picture was read, with the spot that it concerns."""

from typing import Literal, NamedTuple

from searchlab.maze.model.basics import Point

# What the window offers: to paint a wall at the spot, to show what was taken for wall, or to let
# the route go outside.
Remedy = Literal["close_gap", "show_walls", "allow_outside"]


class Notice(NamedTuple):
    """The text gives no coordinates, since the window marks the spot on the picture."""

    text: str
    spot: Point | None = None
    remedy: Remedy = "show_walls"
