"""Wipes out the lines between tiles, which would cut the floor into squares."""

import cv2
import numpy as np

from searchlab.maze.model import Bytes, Mask
from searchlab.maze.vision.colours import heart
from searchlab.maze.vision.large import as_rgb, is_grey
from searchlab.maze.vision.pixels import edge_length, extents, pieces, split_level, square

_FEWEST_TILES = 8
_WIDEST_LINE = 0.4  # Of a tile's side.
_EDGES_LEFT = 0.15  # If fewer of the edges than this are left, then the lines were the walls.


def without_grout(picture: Bytes) -> Bytes:
    """The picture itself, unless its light or its dark parts are tiles with thin lines between."""
    middle = np.ascontiguousarray(picture[heart(picture.shape, [])])
    grey = cv2.cvtColor(middle, cv2.COLOR_RGB2GRAY)
    is_light = grey > split_level(np.asarray(grey, np.uint8))
    for tiles, how in ((is_light, cv2.MORPH_CLOSE), (~is_light, cv2.MORPH_OPEN)):
        if reach := _reach_that_joins(tiles):
            window = square(reach + reach // 2)  # Some lines are wider than most.
            if is_grey(picture):
                return as_rgb(np.asarray(cv2.morphologyEx(picture[..., 0], how, window), np.uint8))
            return np.asarray(cv2.morphologyEx(picture, how, window), np.uint8)
    return picture


def _reach_that_joins(tiles: Mask) -> int:
    """Half the width of the lines between the tiles, or 0 if they are no tiles."""
    widest = _WIDEST_LINE * _tile_size(tiles)
    reach = 1
    while 2 * reach <= widest:
        joined = cv2.morphologyEx(tiles.view(np.uint8), cv2.MORPH_CLOSE, square(reach)) > 0
        if not _tile_size(joined):
            return reach if edge_length(joined) > _EDGES_LEFT * edge_length(tiles) else 0
        reach += 1 + reach // 4
    return 0


def _tile_size(tiles: Mask) -> float:
    """The side of a tile, if the mask is mostly solid pieces of one size. Otherwise 0."""
    _labels, stats = pieces(tiles)
    areas = stats[:, 4]
    in_order = np.sort(areas)
    usual = in_order[np.searchsorted(in_order.cumsum(), areas.sum() / 2)]
    is_tile = (areas > usual / 3) & (areas < usual * 1.5) & (areas > extents(stats) ** 2 / 2)
    if is_tile.sum() < _FEWEST_TILES or areas[is_tile].sum() < 0.6 * areas.sum():
        return 0
    return float(np.sqrt(usual))
