"""The words for the moves on a grid."""

from searchlab.maze.model.directions import Direction

COMPASS: dict[Direction, str] = {
    (0, -1): "North",
    (1, 0): "East",
    (0, 1): "South",
    (-1, 0): "West",
    (1, -1): "NorthEast",
    (1, 1): "SouthEast",
    (-1, 1): "SouthWest",
    (-1, -1): "NorthWest",
}
_SIDES = {(0, -1): "up u n", (1, 0): "right r e", (0, 1): "down d s", (-1, 0): "left l w"}
_BY_WORD = {word.lower(): direction for direction, word in COMPASS.items()}
_BY_WORD |= {word: direction for direction, words in _SIDES.items() for word in words.split()}


def direction_of(word: object) -> Direction | None:
    """It knows "North", "N", "up" and "U", and their like."""
    return _BY_WORD.get(word.lower()) if isinstance(word, str) else None
