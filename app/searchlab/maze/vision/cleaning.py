"""Makes a sketch's walls whole, and takes out the marks that are no walls."""

import numpy as np

from searchlab.maze.model import Mask
from searchlab.maze.vision.box import walled_box
from searchlab.maze.vision.contrast import (
    BOLD,
    STRONG,
    even_out,
    join_dashes,
    soften,
)
from searchlab.maze.vision.markers import marker_at
from searchlab.maze.vision.paint import in_corridors
from searchlab.maze.vision.pixels import box_around, grown, long_pieces, pieces_touching
from searchlab.maze.vision.sketch import Sketch

_THIN_LINE = 38  # A strong thin line among thick walls keeps this much contrast.


def cleaned(sketch: Sketch) -> Sketch:
    if sketch.paint is not None:
        sketch = _without_paint(sketch, sketch.paint)

    walled = walled_box(sketch.contrast > BOLD, sketch.corridor) if sketch.is_crisp else None
    whole = None if walled else join_dashes(sketch.contrast, sketch.heart, sketch.corridor)
    if whole is not None:
        sketch = sketch.with_contrast(whole)._replace(is_dashed=True)

    for click in sketch.clicks:
        box, marker = marker_at(
            sketch.picture, sketch.contrast, click, sketch.palette, sketch.corridor
        )
        sketch.contrast[box][marker] = 0
    return sketch._replace(walled=walled) if sketch.is_crisp else _without_noise(sketch)


def _without_paint(sketch: Sketch, paint: Mask) -> Sketch:
    """The sketch without a drawn solution and the things that lie in its corridors."""
    corridor = sketch.corridor
    walls = long_pieces((sketch.contrast > BOLD) & ~paint, corridor)
    solution, items = in_corridors(paint, walls, sketch.clicks, corridor, sketch.thickness)
    if not (solution.any() or items.any()):
        return sketch
    # The blurred rim of a mark has lost its colour, and only the long walls beside it must stay.
    # A letter of a word, or a patch on a larger drawing, is not a thing by itself.
    other_ink = (sketch.contrast > BOLD) & ~grown(paint | walls, 2)
    crowd = long_pieces(grown(items, 2), 2 * corridor) | grown(other_ink, 4)
    items &= ~pieces_touching(items, crowd)
    erased = solution | items
    erased |= grown(erased, 2) & ~walls & ~(grown(walls, 1) & ~grown(paint, 1))
    sketch = sketch.with_contrast(sketch.contrast * ~erased)

    at_clicks = np.zeros_like(items)
    for click in sketch.clicks:
        at_clicks[box_around(click, corridor / 2)] = True
    against_wall = pieces_touching(items, grown(walls, 1)) & ~pieces_touching(items, at_clicks)
    return sketch._replace(solution=solution, items=against_wall if against_wall.any() else None)


def _without_noise(sketch: Sketch) -> Sketch:
    """The sketch with all that is much thinner than a wall faded, and its walls evened out."""
    sharp = sketch.contrast
    lines = long_pieces(sharp > STRONG, 2 * sketch.corridor)
    thickness = min(sketch.thickness, sketch.corridor / 2)
    sketch = sketch.with_contrast(soften(sketch.contrast, sketch.heart, thickness))
    contrast = even_out(sketch.contrast, sketch.corridor)
    contrast = np.maximum(contrast, lines * np.uint8(_THIN_LINE))
    return sketch._replace(contrast=contrast, sharp=sharp)
