"""The rules of one search in whole sentences, for a student who does it by hand.

They leave nothing open: whoever follows them takes the same steps as `search/algorithms.py`.
Sentences may use <b>, and names in them are escaped.
"""

import html

from searchlab.core.i18n import N_, _, number_text
from searchlab.maze.jump_points import jump_point_search
from searchlab.maze.model import Graph, Grid, Maze
from searchlab.maze.model.directions import letters_of
from searchlab.maze.model.heuristics import usual_heuristic
from searchlab.maze.strategy import SearchStrategy
from searchlab.search import algorithms
from searchlab.search.entry import Node
from searchlab.search.rules import Rules

NO_BREAK = "\N{NO-BREAK SPACE}"

_SIDES = {"u": N_("up"), "r": N_("right"), "d": N_("down"), "l": N_("left")}
_DIAGONALS = N_("up-right"), N_("down-right"), N_("down-left"), N_("up-left")
_DISTANCES = {
    "manhattan": "dx + dy",
    "octile": "max(dx, dy) + (√2 − 1) × min(dx, dy)",
    "euclidean": "√(dx² + dy²)",
}


def instructions(strategy: SearchStrategy, maze: Maze) -> list[str]:
    """One paragraph for each rule. Empty for an algorithm that has no sentences here."""
    steps = _steps(strategy, maze)
    if not steps:
        return []
    if grid := maze.grid:
        ground = [_grid_ends(maze), _grid_moves(grid)]
    else:
        assert maze.graph
        ground = [_graph_ends(maze), _graph_moves(maze.graph)]
    return [*ground, _figures(strategy, maze), *steps]


def name_of(maze: Maze, node: Node) -> str:
    """It is escaped, and it stays on one line."""
    return html.escape(maze.space.name(node)).replace(" ", NO_BREAK)


# The maze


def _ends(maze: Maze) -> dict[str, str]:
    assert maze.start_at
    start = name_of(maze, maze.space.node_at(maze.start_at))
    exits = [name_of(maze, node) for node in dict.fromkeys(maze.exit_nodes)]
    return {"start": start, "exits": ", ".join(exits)}


def _has_one_exit(maze: Maze) -> bool:
    return len(set(maze.exits)) == 1


def _grid_ends(maze: Maze) -> str:
    if _has_one_exit(maze):
        task = _("Search from the start S {start} to the exit E {exits}.")
    else:
        task = _("Search from the start S {start} to any of the exits E: {exits}.")
    naming = _("Each cell is a node, named (x,\xa0y): its column, then its row.")
    return f"{task.format(**_ends(maze))} {naming}"


def _graph_ends(maze: Maze) -> str:
    if _has_one_exit(maze):
        task = _("Search from the start <b>{start}</b> to the exit <b>{exits}</b>.")
    else:
        task = _("Search from the start <b>{start}</b> to any of the exits <b>{exits}</b>.")
    return task.format(**_ends(maze))


def _grid_moves(grid: Grid) -> str:
    said = []
    if grid.floor_size < grid.size:
        said.append(_("Dark cells are walls."))
    if grid.thin_walls is not None:
        said.append(_("Thick lines are walls."))
    if grid.highest_cost == 1:
        said.append(_("A move costs 1."))
    else:
        said.append(
            _("A move costs the number in the corner of the cell that it enters, or else 1.")
        )
    if grid.diagonal:
        said.append(
            _(
                "A diagonal move costs √2 times as much. It is allowed only if both ways round "
                "the corner are open."
            )
        )
    else:
        said.append(_("There are no diagonal moves."))
    return " ".join(said)


def _graph_moves(graph: Graph) -> str:
    said = _("A move costs the number on its edge.")
    if graph.edges.are_one_way.any():
        said += " " + _("An arrow can be followed only in its direction.")
    return said


def _figures(strategy: SearchStrategy, maze: Maze) -> str:
    if strategy.counts_moves:
        said = _("A node’s depth is the number of moves that led to it.")
        if maze.space.is_weighted:
            said += " " + _("The search ignores costs. Only the route’s cost needs them.")
        return said
    if not strategy.is_informed:
        return _("g is the cost so far.")
    if strategy.algorithm is algorithms.greedy:
        meaning = _("g is the cost so far, and h is the heuristic.")
    else:
        meaning = _("g is the cost so far, h is the heuristic, and f\xa0=\xa0g\xa0+\xa0h.")
    if maze.grid:
        return f"{meaning} {_grid_heuristic(maze, maze.grid, strategy.rules)}"
    return meaning + " " + _("The list of neighbours gives each node’s h.")


def _grid_heuristic(maze: Maze, grid: Grid, rules: Rules) -> str:
    name = rules.heuristic or usual_heuristic(grid.diagonal)
    factor = rules.weight * grid.lowest_cost
    if name == "none" or factor == 0:
        return _("Here h is always 0.")
    formula = _DISTANCES[name]
    if factor != 1:
        formula = f"{number_text(factor, '.10g')} × ({formula})"
    if _has_one_exit(maze):
        message = _("Here {formula}, where the exit is dx columns and dy rows away.")
    else:
        message = _(
            "Here {formula}, where the smallest rectangle that holds all the exits is dx columns "
            "and dy rows away."
        )
    return message.format(formula=f"h = {formula}".replace(" ", NO_BREAK))


def _order(maze: Maze, rules: Rules) -> str:
    if not maze.grid:
        return _("Look at its neighbours in the order of the list.")
    words = [_SIDES[letter] for letter in letters_of(rules.order)]
    if maze.grid.diagonal:
        words.extend(_DIAGONALS)
    message = _("Look at its neighbours in this order: <b>{directions}</b>.")
    return message.format(directions=", ".join(_(word) for word in words))


# The algorithms


def _steps(strategy: SearchStrategy, maze: Maze) -> list[str]:
    rules = strategy.rules
    match strategy.algorithm:
        case algorithms.breadth_first:
            return _breadth_first(maze, rules)
        case algorithms.depth_first:
            return _depth_first(maze, rules)
        case algorithms.dijkstra:
            return _best_first(maze, rules, "g")
        case algorithms.greedy:
            return _best_first(maze, rules, "h")
        case algorithms.a_star:
            return _best_first(maze, rules, "f")
        case algorithms.bidirectional:
            return _bidirectional(maze, rules)
        case algorithms.iterative_deepening:
            return _iterative_deepening(maze, rules, strategy.is_informed)
    if strategy.algorithm is jump_point_search and maze.grid:
        return [*_best_first(maze, rules, "f"), *_jumps(maze.grid)]
    return []


def _breadth_first(maze: Maze, rules: Rules) -> list[str]:
    take = _("The queue begins with the start. At each step, take the node that waited longest.")
    add = _("Add those that have never been in the queue.")
    return [take, f"{_order(maze, rules)} {add}", _stop(rules)]


def _depth_first(maze: Maze, rules: Rules) -> list[str]:
    take = _("The stack begins with the start. At each step, take the node on top.")
    if rules.dfs == "once":
        push = _("Push those that have never been on the stack.")
    else:
        push = _("Push those that have not been taken. One that is waiting moves to the top.")
    return [take, f"{_order(maze, rules)} {push} {_pushing(rules)}", _stop(rules)]


def _pushing(rules: Rules) -> str:
    if rules.dfs == "recursive":
        return _("Push them in reverse, so that the first is on top.")
    return _("Push them in that order, so that the last is on top.")


def _best_first(maze: Maze, rules: Rules, by: str) -> list[str]:
    take = _("The queue begins with the start. At each step, take the node with the lowest {by}.")
    if rules.reopen:
        add = _(
            "Add the new ones. Add any other again if its g is now lower, even if it was taken."
        )
    else:
        add = _("Add the new ones. Add a waiting one again if its g is now lower. Skip the rest.")
    replace = _("The new entry replaces the old one.")
    return [
        f"{take.format(by=by)} {_ties(maze, rules, by)}",
        f"{_order(maze, rules)} {add} {replace}",
        _stop(rules),
    ]


def _ties(maze: Maze, rules: Rules, by: str) -> str:
    if rules.ties == "newest":
        return _("Of equals, take the one that was added last.")
    if rules.ties == "name" and maze.grid:
        return _("Of equals, take the one with the lowest y, and then the lowest x.")
    if rules.ties == "name":
        return _("Of equals, take the first in alphabetical order, in which A2 is before A10.")
    if rules.ties == "h" and by == "f":
        return _("Of equals, take the one with the lowest h, and then the one that waited longest.")
    return _("Of equals, take the one that waited longest.")


def _stop(rules: Rules) -> str:
    if rules.past_goal:
        return _("Go on until nothing waits. The route is the way to the first exit that you took.")
    if rules.goal_test == "generation":
        stop = _("Stop as soon as the node that you took has an exit as a neighbour. Add nothing.")
    else:
        stop = _("Stop when you take an exit.")
    route = _("The way that led there is the route. If nothing waits before that, there is none.")
    return f"{stop} {route}"


def _bidirectional(maze: Maze, rules: Rules) -> list[str]:
    begin = _(
        "Two searches share the queue: one from the start, and one from the exit, whose nodes "
        "have a *. First add the start, and then each exit*, all with g\xa0=\xa00."
    )
    take = [_("At each step, take the node with the lowest g."), _ties(maze, rules, "g")]
    if rules.ties == "name":
        take.append(_("If a node waits for both searches, the older entry comes first."))
    add = [
        _order(maze, rules),
        _("Add those that are new to its search, or whose g in that search is now lower."),
        _("The new entry replaces the old one."),
    ]
    if maze.grid:
        add.append(_("The * search goes backward, so it pays for the cell that it leaves."))
    else:
        add.append(_("The * search goes backward, and uses a node’s * list if it has one."))
    meet = _(
        "When you add a node that the other search has reached, its two g add up to the cost of "
        "a route. Keep that route if it is the cheapest so far."
    )
    stop = _(
        "Stop when one search has nothing waiting, or when the lowest waiting g of the two "
        "searches add up to at least the cost of the route that you keep."
    )
    return [begin, " ".join(take), " ".join(add), meet, stop]


def _iterative_deepening(maze: Maze, rules: Rules, is_informed: bool) -> list[str]:
    take = _("Each round’s stack begins with the start. At each step, take the node on top.")
    if is_informed:
        limit = _("Search in rounds, each with a limit on f. The first limit is the start’s f.")
        push = _(
            "Skip one if you have seen it with a lower g, in any round, even over the limit. Push "
            "the others if f is within the limit, unless this round pushed them with the same g."
        )
        again = _(
            "When the stack is empty, begin a new round. Its limit is the lowest f that was over "
            "the limit and not skipped. If there was none, there is no route."
        )
    else:
        limit = _("Search in rounds, each with a limit on the depth. The first limit is 0.")
        push = _(
            "Skip one if you have seen it at a lower depth, in any round, even over the limit. "
            "Push the others if they are within the limit, unless this round pushed them at the "
            "same depth."
        )
        again = _(
            "When the stack is empty, begin a new round with the limit raised by 1. But if all "
            "that was over the limit was skipped, there is no route."
        )
    replace = _("The new entry replaces the old one.")
    add = f"{_order(maze, rules)} {push} {_pushing(rules)} {replace}"
    return [f"{limit} {take}", add, again, _("Stop when you take an exit.")]


def _jumps(grid: Grid) -> list[str]:
    meaning = _(
        "Here a neighbour is the cell where a jump ends. A jump repeats one move, and costs as "
        "much as all its moves. It ends at an exit. If a wall stops it first, it finds nothing."
    )
    if grid.diagonal:
        ends = _(
            "A straight jump also ends at a forced turn. A diagonal jump also ends where a jump "
            "along one of its two straight parts would find a cell."
        )
        directions = _(
            "From the start, jump every way. After a diagonal jump, jump onward and along its two "
            "straight parts. After a straight jump, jump onward, and at a forced turn also to "
            "that side and diagonally forward to that side."
        )
    else:
        ends = _(
            "A jump along a row also ends at a forced turn. A jump along a column also ends where "
            "a jump to the left or the right would find a cell."
        )
        directions = _(
            "From the start, jump every way. After a jump along a column, jump onward, left and "
            "right. After a jump along a row, jump onward, and at a forced turn also to that side."
        )
    forced = _(
        "A turn is forced if you can move to the side here, but one cell earlier you could not "
        "move to that side and then forward."
    )
    return [meaning, f"{ends} {forced}", directions]
