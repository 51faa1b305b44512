from searchlab.maze import MazeSolver
from searchlab.maze.strategies import CLASSIC, STRATEGIES
from searchlab.ui import theme


def titles(person):
    return [title.text() for title in person.tab.panes.titles if title.isVisible()]


def test_four_panes_share_one_timeline_and_one_view(person, marsh):
    person.press(person.tab.toolbar.race)
    maze = person.session.built.maze
    steps = {k: MazeSolver(maze, STRATEGIES[k]()).solve().visited_count for k in CLASSIC}
    assert person.session.playback.length == max(steps.values())
    person.key("Right")
    assert titles(person)[0] == "BFS   1 visited, 2 waiting"
    person.key("End")
    assert titles(person)[2] == f"Dijkstra   6 moves, cost 6 · at step {steps['dijkstra']}"
    assert person.tab.playback_bar.timeline.marks["A*"] == steps["astar"]
    assert person.status.endswith("Cheapest route: DFS, Dijkstra, A*.")

    person.key("+")
    canvases = person.tab.panes.canvases
    assert len({(c.width() // 2, c.scene.view) for c in canvases}) == 1
    person.press(person.tab.footer.labels.buttons["none"])
    on_the_marsh = [c.grab().toImage().pixelColor(person.at((3, 1))) for c in canvases]
    assert [ink == theme.colour("route") for ink in on_the_marsh] == [True, False, False, False]


def test_racers_are_ticked_in_and_out_and_that_is_undone(person, marsh):
    person.press(person.tab.toolbar.race)
    person.choose("dfs")
    person.choose("astar")
    assert [title.split()[0] for title in titles(person)] == ["BFS", "Dijkstra"]
    person.choose("bfs")
    assert (titles(person), person.session.document.algorithm) == ([], "dijkstra")
    person.key("Ctrl+Z", "Ctrl+Z")
    assert len(titles(person)) == 3


def test_the_inspector_explains_the_pane_under_the_pointer(person, marsh):
    person.press(person.tab.toolbar.race)
    person.show_panel("inspector")
    person.qtbot.mouseMove(person.tab.panes.canvases[1], person.at((2, 2)))
    assert person.tab.side.inspector.heading.text() == "Stack: 1"
