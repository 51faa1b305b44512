"""Chooses the places for cells on the middle lines of the corridors."""

import numpy as np

from searchlab.maze.model import Mask, Nodes
from searchlab.maze.vision.middle_lines import Branches, MiddleLines

_ONE_PLACE = 0.6  # Corridors. Junctions that are closer together than this are one crossing.


def choose_centres(lines: MiddleLines, corridor: float) -> Nodes:
    """One at each junction and dead end, and along the corridors about one corridor apart."""
    degrees = lines.degrees
    is_end, branches = _all_branches(lines, degrees != 2)
    pixels, numbers, firsts, lasts = branches
    along = np.cumsum(abs(np.diff(lines.places[pixels], prepend=0)), dtype=np.float64)
    along -= along[firsts][numbers]
    lengths = along[lasts]

    # Of two ends that are close together, a junction in a wide place is the better centre.
    ranks = np.lexsort((lines.clearance, degrees > 1)).argsort()
    a, b = pixels[firsts], pixels[lasts]
    is_centre = is_end.copy()
    is_centre[a[(lengths < _ONE_PLACE * corridor) & (ranks[a] < ranks[b])]] = False

    # Each branch was followed from both its ends, and one way is enough.
    is_forward = (a < b) | ((a == b) & (pixels[firsts + 1] < pixels[lasts - 1]))
    counts = np.rint(lengths / corridor).clip(1)
    piece = (along * (counts / lengths.clip(1))[numbers]).astype(np.int32)
    is_cut = (np.diff(piece, prepend=0) > 0) & (piece < counts[numbers]) & is_forward[numbers]
    is_centre[pixels[is_cut]] = True
    return np.flatnonzero(is_centre).astype(np.int32)


def _all_branches(lines: MiddleLines, is_end: Mask) -> tuple[Mask, Branches]:
    """A ring has no junction or tip, so one of its pixels is made an end."""
    branches = lines.branches_from(lines.all[is_end], is_end)
    is_passed = is_end.copy()
    is_passed[branches.pixels] = True
    if is_passed.all():
        return is_end, branches
    while len(left := lines.all[~is_passed]):
        is_end[left[0]] = True
        is_passed[lines.branches_from(left[:1], is_end).pixels] = True
    return is_end, lines.branches_from(lines.all[is_end], is_end)
