"""The middle lines of the corridors, as a graph whose nodes are their pixels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searchlab.maze.model import Mask, Nodes
from searchlab.maze.model.directions import SIDES

_SHORTEST_DEAD_END = 0.5  # Corridors. A twig that reaches less far only points into a corner.
_MOST_SHIFT = 0.4  # Of a pixel's distance from the wall, so that no smoothed line touches one.


class Branches(NamedTuple):
    """Lines that each run from a junction or a tip to the next one, listed one after another."""

    pixels: Nodes
    numbers: Nodes  # The branch that each of those pixels is in.
    firsts: Nodes  # Where in `pixels` each branch begins,
    lasts: Nodes  # and where it ends.


class MiddleLines:
    """A pixel's place is the complex number x + iy, so that a distance is `abs(a - b)`."""

    def __init__(self, lines: Mask, clearance: NDArray[np.float32]) -> None:
        self.ys, self.xs = np.nonzero(lines)
        self.places = (self.xs + 1j * self.ys).astype(np.complex64)
        self.clearance = clearance[self.ys, self.xs]
        self.all = np.arange(len(self.xs), dtype=np.int32)
        numbers = np.zeros(lines.shape, np.int32)
        numbers[self.ys, self.xs] = self.all
        # links[side, pixel] is the pixel on that side, or the pixel itself if there is none.
        self.links = np.tile(self.all, (len(SIDES), 1))
        for side, (dx, dy) in enumerate(SIDES):
            is_joined = lines[self.ys + dy, self.xs + dx]
            if dx:  # A square of four pixels is no loop of the maze, so its bottom is left out.
                is_joined &= ~(lines[self.ys - 1, self.xs] & lines[self.ys - 1, self.xs + dx])
            self.links[side, is_joined] = numbers[self.ys + dy, self.xs + dx][is_joined]

    @property
    def degrees(self) -> Nodes:
        """How many pixels each is joined to: 1 at a tip, and over 2 at a junction."""
        return np.asarray((self.links != self.all).sum(axis=0))

    def branches_from(self, pixels: Nodes, is_end: Mask) -> Branches:
        """Follow every line from these pixels, all at once."""
        sides, which = np.nonzero(self.links[:, pixels] != pixels)
        before, here = pixels[which], self.links[sides, pixels[which]]
        numbers = np.arange(len(here), dtype=np.int32)
        steps = [(before, numbers)]
        # Of a pixel's four links, two are itself. So their sum tells the way on from the way back.
        both_ways = self.links.sum(axis=0) - 2 * self.all
        while len(here):
            steps.append((here, numbers))
            goes_on = ~is_end[here]
            before, here, numbers = before[goes_on], here[goes_on], numbers[goes_on]
            before, here = here, both_ways[here] - before
        passed, numbers = np.concatenate(steps, axis=1)
        counts, order = np.bincount(numbers), np.argsort(numbers, kind="stable")
        ends = np.cumsum(counts)
        firsts, lasts = np.array([ends - counts, ends - 1], np.int32)
        return Branches(passed[order], numbers[order], firsts, lasts)

    def cut_twigs(self, corridor: float) -> None:
        """Thinning leaves a twig for every corner and every dent in a wall."""
        while len(tips := self.all[(degrees := self.degrees) == 1]):
            pixels, numbers, firsts, lasts = self.branches_from(tips, degrees != 2)
            roots = pixels[lasts]
            reach = abs(self.places[pixels] - self.places[roots[numbers]]) + self.clearance[pixels]
            beyond_root = np.maximum.reduceat(reach, firsts) - self.clearance[roots]
            is_twig = (degrees[roots] > 2) & (beyond_root < _SHORTEST_DEAD_END * corridor)
            if not is_twig.any():
                return
            is_kept = np.ones(len(self.all), np.bool_)
            is_kept[pixels[is_twig[numbers]]] = False
            is_kept[roots] = True
            self._keep(is_kept)

    def smooth(self, corridor: float) -> None:
        """Move each pixel's place towards its neighbours', which takes out steps and wobbles."""
        places, is_tip = self.places, self.degrees == 1
        links = np.where(is_tip, self.all, self.links)
        for _round in range(round(2.5 * corridor)):
            places = places[links].sum(axis=0) / len(SIDES)
        shift, most = places - self.places, _MOST_SHIFT * self.clearance
        self.places = self.places + shift * (most / np.maximum(abs(shift), most))

    def _keep(self, is_kept: Mask) -> None:
        new_numbers = (np.cumsum(is_kept) - 1).astype(np.int32)
        links = np.where(is_kept[self.links], self.links, self.all)
        self.links = new_numbers[links[:, is_kept]]
        self.xs, self.ys = self.xs[is_kept], self.ys[is_kept]
        self.places, self.clearance = self.places[is_kept], self.clearance[is_kept]
        self.all = np.arange(len(self.xs), dtype=np.int32)
