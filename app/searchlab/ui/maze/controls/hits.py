"""What lies under a point of the canvas."""

from PySide6.QtCore import QPointF

from searchlab.maze.document import End
from searchlab.maze.model import Point, nearest
from searchlab.ui.maze.drawing.scene import Scene

_SNAP = 12  # Screen pixels.


def is_within(scene: Scene, at: QPointF, pixels: int) -> bool:
    builder = scene.document.builder
    bounds = scene.view.rect_of(0, 0, builder.width, builder.height)
    return bounds.adjusted(-pixels, -pixels, pixels, pixels).contains(at)


def place_at(scene: Scene, at: QPointF, beyond: int) -> tuple[float, float]:
    """Measured in cells, and at most that many beyond the maze."""
    view, builder = scene.view, scene.document.builder
    x = min(max((at.x() - view.left) / view.scale, -beyond), builder.width + beyond)
    y = min(max((at.y() - view.top) / view.scale, -beyond), builder.height + beyond)
    return round(x, 2), round(y, 2)


def cell_at(scene: Scene, at: QPointF) -> Point | None:
    builder = scene.document.builder
    if builder.graph:
        cells = [] if scene.places is None else [(v, 0) for v in builder.graph.vertices]
        near = (cell for cell in cells if scene.cell_box(cell).adjusted(-8, -8, 8, 8).contains(at))
        return next(near, None)
    x, y = scene.view.cell_at(at)
    return (x, y) if 0 <= x < builder.width and 0 <= y < builder.height else None


def floor_near(scene: Scene, at: QPointF) -> Point | None:
    if not ((cell := cell_at(scene, at)) and scene.built):
        return None
    (x, y), floor = place_at(scene, at, 0), scene.built.maze.costs
    reach = _SNAP / scene.view.scale + 0.5
    return cell if floor[cell[::-1]] else nearest(floor, (x - 0.5, y - 0.5), reach)


def target(scene: Scene, at: QPointF) -> Point | None:
    """Where an end would go. A picture takes any pixel: its floor follows from the clicks."""
    return cell_at(scene, at) if scene.document.is_picture else floor_near(scene, at)


def marker_at(scene: Scene, at: QPointF) -> End | None:
    ends: dict[End, Point | None] = {"exit": scene.ends[1], "start": scene.ends[0]}  # Top first.
    if scene.document.builder.graph and scene.places is None:
        return None
    return next(
        (end for end, cell in ends.items() if cell and scene.marker_box(cell).contains(at)), None
    )
