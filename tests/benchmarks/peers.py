"""Corner to corner, against other searches that a Python user can install.

Every contestant gets its input ready made, and gives back the route. Ours records every step too.
"""

from statistics import median
from time import perf_counter

import numpy as np

from searchlab.maze import AStarStrategy, BFSStrategy, DijkstraStrategy, Maze, MazeSolver
from searchlab.maze.generators import Recipe, generate
from searchlab.maze.model.directions import SIDES
from tests.benchmarks.reporting import report

ROUNDS, SIDE = 9, 2000


def perfect_maze():
    maze = generate(Recipe("backtracker", SIDE + 1, SIDE + 1))
    return Maze.from_array(maze.grid.costs, (1, 1), (SIDE - 1, SIDE - 1))


def random_walls():
    costs = np.random.default_rng(0).random((SIDE, SIDE)) >= 0.25
    costs[:5, :5] = costs[-5:, -5:] = True  # So that neither corner is walled in.
    return Maze.from_array(costs, (0, 0), (SIDE - 1, SIDE - 1))


def random_costs():
    costs = np.random.default_rng(0).integers(1, 256, (SIDE, SIDE))
    return Maze.from_array(costs, (0, 0), (SIDE - 1, SIDE - 1))


def ours(maze, strategy):
    return lambda: MazeSolver(maze, strategy).solve().path


def with_pyastar2d(maze):
    import pyastar2d

    weights = np.where(maze.grid.costs, maze.grid.costs, np.inf).astype(np.float32)
    return lambda: pyastar2d.astar_path(weights, maze.start_at[::-1], maze.exit_at[::-1])[:, ::-1]


def matrix_of(maze):
    from scipy.sparse import csr_array

    froms = [np.flatnonzero(maze.grid.moves >> bit & 1).astype(np.int32) for bit in range(4)]
    offsets = map(maze.grid.node_at, SIDES)
    tos = np.concatenate([nodes + way for nodes, way in zip(froms, offsets, strict=True)])
    weights = maze.grid.costs.ravel()[tos].astype(float)
    return csr_array((weights, (np.concatenate(froms), tos)), shape=(maze.grid.costs.size,) * 2)


def with_scipy(maze):
    from scipy.sparse.csgraph import dijkstra

    matrix, start = matrix_of(maze), maze.grid.node_at(maze.start_at)

    def solve():
        _distances, parents = dijkstra(matrix, indices=start, return_predecessors=True)
        route = [maze.grid.node_at(maze.exit_at)]
        while route[-1] != start:
            route.append(parents[route[-1]])
        return maze.grid.path_of(np.array(route[::-1]))

    return solve


def with_networkx(maze):
    import networkx

    graph = networkx.from_scipy_sparse_array(matrix_of(maze), create_using=networkx.DiGraph)
    ends = maze.grid.node_at(maze.start_at), maze.grid.node_at(maze.exit_at)
    return lambda: maze.grid.path_of(np.array(networkx.shortest_path(graph, *ends, "weight")))


def cost_of(maze, path):
    x, y = path.T
    return maze.grid.route_cost(y * maze.width + x)


def race(maze, contestants, rounds):
    """Median seconds. The contestants take turns, so a busy moment slows all alike."""
    seconds, cheapest = {name: [] for name in contestants}, ours(maze, DijkstraStrategy())()
    for _round in range(rounds):
        for name, solve in contestants.items():
            began = perf_counter()
            route = solve()
            seconds[name].append(perf_counter() - began)
            assert cost_of(maze, route) == cost_of(maze, cheapest), name
    return {name: median(times) for name, times in seconds.items()}


def main():
    for make, target in ((perfect_maze, 3), (random_walls, 3), (random_costs, 5)):
        maze, what = make(), make.__name__.replace("_", " ")
        strategies = BFSStrategy(), DijkstraStrategy(), AStarStrategy()
        contestants = {s.name: ours(maze, s) for s in strategies if not s.caveat(maze)}
        seconds = race(maze, contestants | {"pyastar2d": with_pyastar2d(maze)}, ROUNDS)
        seconds |= race(maze, {"scipy": with_scipy(maze)}, rounds=3)
        seconds |= race(maze, {"networkx": with_networkx(maze)}, rounds=1)
        for name, each in seconds.items():
            report(f"{what}, {name}", each * 1000, "ms")
        best, theirs = min(contestants, key=seconds.get), seconds["pyastar2d"]
        report(f"{what}, our {best} against pyastar2d", theirs / seconds[best], "×", least=target)
        report(f"{what}, A* against A*", theirs / seconds["A*"], "×", least=2.5)
