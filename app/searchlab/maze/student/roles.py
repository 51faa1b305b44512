"""Tells from its name what a parameter or a global variable stands for."""

import re
from enum import Enum, auto


class Role(Enum):
    """Something that we can give to a student's function."""

    SPACE = auto()  # The grid, the graph or the problem.
    START = auto()
    GOAL = auto()
    HEURISTIC = auto()
    ROWS = auto()
    COLUMNS = auto()
    # A recursive function often gets these from its caller:
    VISITED = auto()
    PATH = auto()
    PARENTS = auto()
    DEPTH_LIMIT = auto()


GRAPH_WORDS = frozenset(["graph", "adj", "adjacency", "neighbors", "neighbours", "tree", "romania"])
_GRID_WORDS = frozenset(["maze", "grid", "board", "labyrinth", "matrix", "field", "world"])

# The first role that fits wins, so start_row is a start, and maze_width is a number of columns.
_WORDS = {
    Role.HEURISTIC: "heuristic heuristics heur hn h",
    Role.START: "start source src origin begin initial root",
    Role.GOAL: "goal end target exit dest destination dst finish stop",
    Role.ROWS: "rows nrows height size",
    Role.COLUMNS: "cols ncols columns width",
    Role.VISITED: "visited seen explored closed",
    Role.PATH: "path route",
    Role.PARENTS: "parent parents came prev previous predecessors",
    Role.DEPTH_LIMIT: "limit depth",
    Role.SPACE: " ".join(["problem", *GRAPH_WORDS, *_GRID_WORDS]),
}
# These mean something only as the whole name: n is a size, but n_steps is not.
_WHOLE_NAMES = {
    Role.ROWS: "n ROW R V",
    Role.COLUMNS: "m w COL C",
    Role.SPACE: "g map",
}
_SEARCH = re.compile(
    "bfs|dfs|ucs|ids|dls|star|dijk|search|solve|greedy|breadth|depth|uniform|"
    "shortest|find_?path|pathfind|wave|flood|^lee$",
    re.IGNORECASE,
)
_OTHER_WORK = re.compile(
    "main|print|draw|show|plot|display|render|animate|visuali[sz]e|save|write|"
    "test|generate|create|make|is"
)
_COORDINATE = re.compile(r"(.|.*_|start|end|goal)?(x|y|r|c|i|j|row|col)\d?", re.IGNORECASE)


def words_of(name: str) -> list[str]:
    """Both start_node and startNode give "start" and "node"."""
    return [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def role_of(name: str) -> Role | None:
    for role, names in _WHOLE_NAMES.items():
        if name in names.split() or name.lower() in names.split():
            return role
    words = set(words_of(name))
    return next((role for role, known in _WORDS.items() if words & set(known.split())), None)


def is_coordinate(name: str) -> bool:
    """Like x, row, sx or start_col: one half of a cell."""
    return name != "src" and bool(_COORDINATE.fullmatch(name))


def sounds_like_a_search(name: str) -> bool:
    return bool(_SEARCH.search(name.lower().replace("start", "")))


def sounds_like_other_work(name: str) -> bool:
    """We never call such a function unasked, since it may open a window or write a file."""
    return name.startswith("_") or any(map(_OTHER_WORK.fullmatch, words_of(name)[:1]))
