import pytest
from hypothesis import given
from hypothesis import strategies as st

from searchlab.core.playback import END
from searchlab.core.resources import resource
from searchlab.core.work import Cancelled, Progress
from searchlab.maze.document import Origin
from searchlab.maze.session import MazeSession
from searchlab.maze.session.commands import (
    ChangeReadingCommand,
    ChangeRulesCommand,
    ChooseAlgorithmCommand,
    ChooseStepCommand,
    PlaceEndCommand,
)
from searchlab.maze.settings import Settings
from searchlab.maze.strategies import CLASSIC
from tests.maze.drawing import draw
from tests.support import InlineRunner

TEXT = resource("mazes/simple.txt").read_bytes()
PICTURE = draw(rooms=(4, 4), corridor=4, wall=1, margin=0).encoded()
FLOOR = [(1, 1), (3, 1), (8, 1), (2, 3), (6, 7), (8, 8)]  # In both.


def opened(data, runner=None):
    session = MazeSession(runner or InlineRunner())
    session.events.failed.subscribe(pytest.fail)
    session.open_origin(Origin("maze", lambda: data))
    return session


def state(session):
    search = session.search
    return session.document, session.ends, session.playback.step, search.stats.path.tolist()


def act(session, action):
    match action:
        case "place", end, point, how:
            gesture = object()
            if how == "drop":
                session.edits.run(PlaceEndCommand(session, end, FLOOR[2], "drag"), gesture)
            session.edits.run(PlaceEndCommand(session, end, point, how), gesture)
        case "choose", algorithm:
            session.edits.run(ChooseAlgorithmCommand(session, algorithm))
        case "read", settings:
            session.edits.run(ChangeReadingCommand(session, "read", settings))
        case "rules", changes:
            session.edits.run(ChangeRulesCommand(session, changes))
        case "step", steps:
            session.playback.step_by(steps)
        case "seek", step:
            session.playback.seek(step)
        case "play":
            session.playback.toggle()
            session.playback.tick(3)
        case "undo" | "redo":
            getattr(session.history, action)()


edits = st.one_of(
    st.tuples(
        st.just("place"),
        st.sampled_from(["start", "exit"]),
        st.sampled_from(FLOOR),
        st.sampled_from(["click", "drop"]),
    ),
    st.tuples(st.just("choose"), st.sampled_from([*CLASSIC, "bidirectional"])),
    st.tuples(st.just("rules"), st.sampled_from([{"order": "ldru"}, {"ties": "h", "weight": 2}])),
    st.tuples(st.just("read"), st.sampled_from([Settings("colour"), Settings(stay_inside=False)])),
)
moves = st.one_of(
    st.tuples(st.just("step"), st.sampled_from([1, -1])),
    st.tuples(st.just("seek"), st.sampled_from([0, 7, END])),
    st.sampled_from(["play", "undo", "redo"]),
)


@pytest.mark.parametrize("data", [TEXT, PICTURE], ids=["text", "picture"])
@given(actions=st.lists(edits | moves, max_size=12))
def test_any_run_of_commands_is_undone_back_to_the_opened_maze(data, actions):
    session = opened(data)
    first = state(session)
    for action in actions:
        act(session, action)
    while session.history.undo_name:
        session.history.undo()
    assert state(session) == first


@pytest.mark.parametrize("data", [TEXT, PICTURE], ids=["text", "picture"])
@given(before=st.lists(edits | moves, max_size=5), edit=edits)
def test_undoing_an_edit_restores_the_maze_the_route_and_the_step(data, before, edit):
    session = opened(data)
    for action in before:
        act(session, action)
    old = state(session)
    act(session, edit)
    new = state(session)
    session.history.undo()
    assert state(session) == old
    session.history.redo()
    assert state(session) == new


class HeldRunner:
    """Work waits until the test lets it run."""

    def __init__(self):
        self.jobs, self.submitted = {}, 0

    def submit(self, kind, work, done, failed):
        self.jobs[kind] = work, done, failed
        self.submitted += 1

    def finish(self):
        while self.jobs:
            work, done, _failed = self.jobs.popitem()[1]
            done(work(Progress()))


def test_a_drag_queues_no_stale_searches_and_keeps_the_walls_until_the_drop():
    runner = HeldRunner()
    session = opened(PICTURE, runner)
    runner.finish()
    built, runner.submitted = session.built, 0
    for point in FLOOR:
        session.edits.run(PlaceEndCommand(session, "exit", point, "drag"), runner)
    runner.finish()
    assert (runner.submitted, session.built) == (2, built)
    assert tuple(session.search.stats.path[-1]) == FLOOR[-1]
    session.edits.run(PlaceEndCommand(session, "exit", FLOOR[-1], "drop"), runner)
    runner.finish()
    assert session.built is not built


def test_a_cancelled_search_leaves_no_outdated_route():
    runner, errors = HeldRunner(), []
    session = MazeSession(runner)
    session.events.failed.subscribe(errors.append)
    session.open_origin(Origin("maze", lambda: TEXT))
    runner.finish()
    session.playback.seek(END)
    session.edits.run(ChooseAlgorithmCommand(session, "dfs"))
    runner.jobs.pop("search")[2](Cancelled())
    assert (session.search, session.is_working, len(errors)) == (None, False, 1)


def test_a_drag_on_to_what_has_since_become_a_wall_reads_the_picture_again():
    session = opened(PICTURE)
    session.edits.run(ChooseStepCommand(session, "pixel"))
    session.edits.run(PlaceEndCommand(session, "exit", (0, 8), "drag"))
    assert session.ends[1] == (1, 8)
