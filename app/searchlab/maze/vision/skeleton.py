"""Turns a floor of any shape into cells that are about one corridor apart."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searchlab.core.work import Progress
from searchlab.maze.model import WALL, Grid, Mask, Nodes, Point
from searchlab.maze.model.corridors import Corridors
from searchlab.maze.model.graph import Edges
from searchlab.maze.model.skeleton import Skeleton
from searchlab.maze.vision.centres import choose_centres
from searchlab.maze.vision.middle_lines import MiddleLines
from searchlab.maze.vision.pixels import (
    any_in_blocks,
    distance_to,
    extents,
    grown,
    piece_at,
    pieces,
)
from searchlab.maze.vision.thinning import thinned
from searchlab.maze.vision.waves import spread, way_to
from searchlab.search.trace import NO_NODE

STAGES = 3
_WORKING_CORRIDOR = 8  # Blocks of pixels. Wider corridors would only take longer to thin.
_LEAST_SPACING = 3  # Pixels.
# In corridors:
_SPECK = 0.5  # A wall that is smaller than this makes no loop.
_NARROWEST_ROOM = 0.4  # A piece of floor that is nowhere this wide is a hole in a drawing.


class _Ways(NamedTuple):
    """From each pixel of the middle lines to the nearest centre."""

    nodes: Nodes  # The centre's number.
    parents: Nodes  # The next pixel. A centre has itself.
    lengths: NDArray[np.float64]


def find_skeleton(pixels: Grid, ends: Sequence[Point], progress: Progress) -> Skeleton:
    """The cells join the ends if the pixels do, and each end can reach a cell."""
    spacing = max(pixels.corridor, _LEAST_SPACING)
    block, floor, entries = _working_floor(pixels.costs != WALL, ends, spacing)
    corridor = spacing / block
    floor = _tidied(floor, entries, corridor)
    clearance = distance_to(~floor)
    progress.advance()
    lines = MiddleLines(thinned(floor, clearance, progress), clearance)
    progress.advance()
    lines.cut_twigs(corridor)
    lines.smooth(min(corridor, 2 * _WORKING_CORRIDOR))
    centres = choose_centres(lines, corridor)
    progress.advance()

    # The working floor has a frame of one block round it.
    points = (np.column_stack((lines.places.real, lines.places.imag)) - 0.5) * block - 0.5
    points = points.astype(np.float64).clip(0, (pixels.width - 1, pixels.height - 1))
    points[centres] = points[centres].round()
    centres = centres[np.lexsort(points[centres].T)]
    ways = _ways_to_centres(lines, points, centres)
    pairs, meetings, lengths = _edges(lines, points, ways)
    owners = _owners(floor, lines, ways.nodes)
    return Skeleton(points, ways.parents, centres, pairs, meetings, lengths, owners, block, spacing)


def corridors_of(skeleton: Skeleton, pixels: Grid) -> Corridors:
    """The graph to search. Terrain under the cells multiplies the length of a move."""
    centres, (tails, heads) = skeleton.centres, skeleton.pairs.T
    terrain = pixels.costs[centres[:, 1], centres[:, 0]].clip(1).astype(np.float64)
    costs = np.ceil(skeleton.lengths * (terrain[tails] + terrain[heads]) / 2).astype(np.int64)
    edges = Edges(tails, heads, costs.tolist(), np.zeros(len(costs), np.bool_))
    size = pixels.width, pixels.height
    points = [(x, y) for x, y in centres.tolist()]
    return Corridors(range(len(points)), edges, centres=points, picture_size=size)


def _working_floor(
    floor: Mask, ends: Sequence[Point], spacing: float
) -> tuple[int, Mask, list[Point]]:
    """The size of a block, the blocks that are all floor, and the block nearest to each end.

    A narrow passage may hold no whole block. If the ends need one, the blocks are made smaller.
    """
    block = max(1, int(spacing / _WORKING_CORRIDOR))
    while True:
        small = np.pad(~any_in_blocks(~floor, block), 1)
        ways = [way_to(floor, end, partial(_is_in_block, small, block)) for end in ends]
        entries = [(way[-1][0] // block + 1, way[-1][1] // block + 1) for way in ways if way]
        is_route_kept = _are_joined(small, entries) or not _are_joined(floor, ends)
        if block == 1 or (all(ways) and is_route_kept):
            return block, small, entries
        block //= 2


def _is_in_block(small: Mask, block: int, xs: Nodes, ys: Nodes) -> Mask:
    return small[ys // block + 1, xs // block + 1]


def _are_joined(floor: Mask, points: Sequence[Point]) -> bool:
    if len(points) < 2:
        return True
    piece = piece_at(floor, points[0])
    return all(piece[y, x] for x, y in points)


def _tidied(floor: Mask, entries: Sequence[Point], corridor: float) -> Mask:
    """Without specks of wall, and without the scraps of floor that lie in drawings and letters."""
    labels, stats = pieces(~floor, diagonal=True)
    is_speck = extents(stats) < _SPECK * corridor
    is_speck[labels[0, 0]] = False
    floor = is_speck[labels] | floor
    labels, stats = pieces(floor)
    is_room = np.zeros(len(stats), np.bool_)
    is_room[labels[2 * distance_to(~floor) > _NARROWEST_ROOM * corridor]] = True
    is_room &= stats[:, 4] > corridor**2 / 2
    is_room[[labels[y, x] for x, y in entries]] = True
    return np.asarray(is_room[labels] & floor)


def _ways_to_centres(lines: MiddleLines, points: NDArray[np.float64], centres: Nodes) -> _Ways:
    nodes, parents = np.full(len(points), NO_NODE, np.int32), lines.all.copy()
    lengths = np.zeros(len(points))
    nodes[centres] = np.arange(len(centres))
    wave = centres
    while len(wave):
        reached = []
        for links in lines.links:
            sources = wave[nodes[links[wave]] == NO_NODE]
            targets = links[sources]
            nodes[targets], parents[targets] = nodes[sources], sources
            lengths[targets] = lengths[sources] + np.hypot(*(points[targets] - points[sources]).T)
            reached.append(targets)
        wave = np.concatenate(reached)
    return _Ways(nodes, parents, lengths)


def _edges(
    lines: MiddleLines, points: NDArray[np.float64], ways: _Ways
) -> tuple[Nodes, Nodes, NDArray[np.float64]]:
    """Two cells are neighbours where their pieces of the lines meet. The shortest line counts."""
    sides, a = np.nonzero(ways.nodes < ways.nodes[lines.links])
    b = lines.links[sides, a]
    lengths = ways.lengths[a] + np.hypot(*(points[a] - points[b]).T) + ways.lengths[b]
    order = np.lexsort((lengths, ways.nodes[b], ways.nodes[a]))
    meetings = np.column_stack((a, b)).astype(np.int32)[order]
    pairs = ways.nodes[meetings]
    is_first = np.diff(pairs, axis=0, prepend=NO_NODE).any(axis=1)
    return pairs[is_first], meetings[is_first], lengths[order][is_first]


def _owners(floor: Mask, lines: MiddleLines, nodes: Nodes) -> Nodes:
    """Each block goes to the cell whose line is nearest, and so does the edge of a wall."""
    owners = np.full(floor.shape, NO_NODE, np.int32)
    owners[lines.ys, lines.xs] = nodes
    spread(owners, floor)
    edges = grown(floor, 1)
    edges[[0, -1]] = edges[:, [0, -1]] = False
    spread(owners, edges)
    return owners[1:-1, 1:-1]
