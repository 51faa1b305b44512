from pathlib import Path

import pytest

from searchlab.core.work import Cancelled, Progress
from searchlab.experiments import comparison
from searchlab.experiments.comparison import compare
from searchlab.experiments.growth import measure_growth
from searchlab.experiments.names import own_names
from searchlab.experiments.results import Plan, Timing
from searchlab.experiments.subjects import STANDARD, Loaded, Subject, short_names
from searchlab.maze import MazeSolver, load_maze
from searchlab.maze.samples import SAMPLES
from searchlab.maze.strategies import STRATEGIES
from searchlab.maze.student import OwnAlgorithm

GRAPH = next(file for file in SAMPLES if file.name == "graph.txt")


def subject(file):
    return Subject(file.name, lambda _progress: Loaded(load_maze(file)), file)


def test_the_figures_are_the_solvers():
    files = [STANDARD[0], STANDARD[-1], GRAPH]
    measured = compare([*map(subject, files)], Plan(tuple(STRATEGIES), 1), Progress(), True)
    records = iter(measured.records())
    for file in files:
        lowest = MazeSolver(load_maze(file), STRATEGIES["dijkstra"]()).solve().cost
        for key, strategy in STRATEGIES.items():
            if objection := strategy().objection(load_maze(file)):
                assert f"{file.name}: {objection}" in measured.problems
                continue
            stats, record = MazeSolver(load_maze(file), strategy()).solve(), next(records)
            assert (record["maze"], record["algorithm"]) == (file.name, key)
            for field in ("found", "path_length", "cost", "visited_count"):
                assert record[field] == getattr(stats, field)
            assert record["max_frontier"] == stats.trace.frontier_sizes.max()
            assert record["is_shortest"] == (stats.cost == lowest if stats.found else None)
    assert len(measured.problems) == 2  # Jump points, on the terrain and on the graph.


def test_dijkstra_is_the_judge_even_when_it_is_not_chosen():
    (trial,) = compare([subject(STANDARD[-1])], Plan(("bfs",), 1), Progress()).trials
    assert trial.results[0].cost > trial.lowest_cost and trial.shortest == []


def test_the_algorithms_take_turns(monkeypatch):
    order = []
    monkeypatch.setattr(
        comparison, "timed", lambda run, *_: order.append(run().steps) or [len(order)]
    )
    (trial,) = compare([subject(STANDARD[0])], Plan(("bfs", "dfs"), 3), Progress()).trials
    assert order == [39, 22] * 3
    assert [result.time for result in trial.results] == [(3e3, 1e3, 5e3, 3), (4e3, 2e3, 6e3, 3)]


def test_the_spread_leaves_out_the_slowest_fifth():
    assert Timing.of([9, 0.001, 0.002, 0.003, 0.004]) == (3, 1, 4, 5)


def test_cancel_stops_it_all():
    progress = Progress()
    cancelling = Subject("", lambda _p: progress.cancel() or Loaded(load_maze(STANDARD[0])))
    with pytest.raises(Cancelled):
        compare([cancelling], Plan(), progress)


def test_growth_visits_more_as_the_maze_grows():
    trials = measure_growth("kruskal", Plan(("bfs",), 1), Progress()).trials
    visited = [trial.results[0].visits for trial in trials]
    assert visited == sorted(visited) and visited[-1] > 100 * visited[0]


def test_files_with_one_name_get_as_many_folders_as_tell_them_apart():
    files = map(Path, ["/a/x/m.txt", "/b/x/m.txt", "/b/y/m.txt", "/b/new\nline\udcff"])
    assert short_names(list(files)) == ["a/x/m.txt", "b/x/m.txt", "y/m.txt", "new line�"]


def test_a_students_algorithm_gets_its_file_only_if_its_name_is_taken():
    texts = "lab.py:BFS", "lab.py:dfs", "a/mine.py", "b/mine.py", "x.py:Search", "y.py:Search"
    names = own_names([OwnAlgorithm.parse(text) for text in texts], ["bfs"])
    assert names[:4] == ["BFS (lab.py)", "dfs", "a/mine.py", "b/mine.py"]
    assert names[4:] == ["Search (x.py)", "Search (y.py)"]
