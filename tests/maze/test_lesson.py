"""The quiz and Check my answer, held against searches under random rules."""

from dataclasses import asdict
from itertools import permutations
from random import Random

import pytest

from searchlab.core.work import Progress
from searchlab.maze.answer_lines import expanded_text, route_text
from searchlab.maze.document import Origin
from searchlab.maze.labels import label_in_force
from searchlab.maze.lesson.checking import check_answer
from searchlab.maze.lesson.reasons import why_not
from searchlab.maze.session import MazeSession
from searchlab.maze.session.commands import ChangeRulesCommand, ChooseAlgorithmCommand
from searchlab.maze.session.quiz import Quiz
from searchlab.maze.strategies import STRATEGIES
from searchlab.search.rules import Rules
from tests.support import InlineRunner, maze_of, search_of

GRID = b"S.....\n.##.#.\n...#..\n.#...#\n.#.#..\n...#.E\n"
GRAPH = b"""start S
goal G
S A 1
S B 2
S "Old Town" 1
A C 3
B C 1
"Old Town" B 1
C G 2
A G 9
h A 2
h B 2
h C 1
"""


def random_search(seed):
    rng = Random(seed)
    rules = Rules(
        order=rng.choice([*map("".join, permutations("urdl")), "name"]),
        ties=rng.choice(["newest", "oldest", "name", "h"]),
        dfs=rng.choice(["stack", "recursive", "once"]),
        goal_test=rng.choice(["expansion", "generation"]),
        reopen=rng.random() < 0.5,
    )
    algorithm = list(STRATEGIES)[seed % len(STRATEGIES)]
    return GRID if algorithm == "jps" else rng.choice([GRID, GRAPH]), algorithm, rules


def quiz_on(data, algorithm="astar", rules=Rules()):  # noqa: B008 - it is frozen.
    session = MazeSession(InlineRunner())
    session.open_origin(Origin("maze", lambda: data))
    session.edits.run(ChooseAlgorithmCommand(session, algorithm))
    session.edits.run(ChangeRulesCommand(session, asdict(rules)))
    quiz = Quiz(session)
    quiz.watch()
    quiz.begin()
    return session, quiz


def check(search, text):
    return check_answer(search, text, Progress())


def said(marking):
    return " ".join(marking.sentences).replace("<b>", "").replace("</b>", "")


@pytest.mark.parametrize("seed", range(36))
def test_at_every_step_only_the_next_node_is_right_and_the_reason_is_true(seed):
    session, quiz = quiz_on(*random_search(seed))
    search = session.search
    space, trace = search.maze.space, search.trace
    for step in range(1, trace.steps):
        waiting = {each.node: each for each in reversed(trace.frontier(step))}
        taken = trace.step(step + 1).expanded
        ranks = [space.name_rank(each.node) for each in quiz.waiting()]
        assert ranks == sorted(ranks)
        for node in set(range(space.size)) - {taken.node}:
            quiz.make_guess(node)
            reason = quiz.guess.objection
            assert reason and session.playback.step == step
            if node in waiting and trace.ordering in ("g", "h", "f"):
                figures = (getattr(each, trace.ordering) for each in (waiting[node], taken))
                assert ("ties with" in reason) == (next(figures) == next(figures))
            elif node in waiting:
                assert ("both" in reason) == (waiting[node].added_at == taken.added_at)
            else:
                assert any(word in reason for word in ("wall", "taken", "not waiting", "round"))
        quiz.make_guess(taken.node)
        assert (session.playback.step, quiz.guess.objection) == (step + 1, "")
    assert not any(quiz.score.values()) and len(quiz.score) == trace.steps - 1


def test_a_step_that_has_been_seen_scores_nothing():
    session, quiz = quiz_on(GRID)
    order = session.search.trace.order.tolist()
    quiz.make_guess(order[1])
    session.playback.step_by(1)  # Show me.
    session.playback.step_by(-2)
    for node in order[1:4]:
        quiz.make_guess(node)
    assert quiz.score == {1: True, 3: True}
    session.edits.run(ChooseAlgorithmCommand(session, "bfs"))
    assert quiz.score == {}


@pytest.mark.parametrize(
    ("ties", "ending"), [("newest", "the newest."), ("oldest", "the oldest."), ("name", "by name.")]
)
def test_a_tie_is_explained_by_the_rule_that_settles_it(ties, ending):
    search = search_of(maze_of(GRID), "astar", ties=ties)
    [other] = {1, 6} - {int(search.trace.order[1])}
    assert "at f = 10" in why_not(search, 1, other) and why_not(search, 1, other).endswith(ending)


@pytest.mark.parametrize("seed", range(36))
def test_the_searchs_own_answers_are_right_and_other_rules_are_found(seed):
    data, algorithm, rules = random_search(seed)
    maze = maze_of(data)
    theirs, ours = search_of(maze, algorithm, **asdict(rules)), search_of(maze, algorithm)
    for text in (expanded_text(theirs, theirs.length), route_text(theirs, theirs.stats.route)):
        assert check(theirs, text).is_right
        marking = check(ours, text)
        if marking.is_right is False:
            assert check(search_of(maze, algorithm, **asdict(marking.other_rules)), text).is_right


@pytest.mark.parametrize(
    "text",
    [
        "S, B, C, G",
        "s b c g",
        "SBCG",
        "S->B->C->G",
        "S → B → C → G",
        "S-B-C-G",
        "['S', 'B', 'C', 'G']",
        "Route: S, B, C, G, cost 5",
        "1. S\n2. B\n3. C\n4. G\n",
        "S;\tB;\tC;\tG.",
    ],
)
def test_a_route_may_be_typed_in_many_ways(text):
    assert said(check(search_of(maze_of(GRAPH), "dijkstra"), text)) == "Right. That is the route."


def test_names_may_have_spaces_and_the_exit_may_be_left_out():
    search = search_of(maze_of(GRAPH), "bfs")
    assert check(search, "S A B old town C G").is_right
    assert check(search, "S A B Old Town C").is_right
    assert check(search, "S A B").is_right is None


def test_the_first_difference_is_found_and_explained():
    search = search_of(maze_of(GRID), "astar")
    text = "(0,0) (0,1) (0,2) (0,3) (5,5) (1,2)"
    marking = check(search, text)
    assert said(marking) == "Your first 4 are right. (5, 5) is not waiting: no step has added it."
    assert marking.step == 5 and text[marking.wrong_word.first : marking.wrong_word.last] == "5,5"


def test_a_courses_rules_are_named():
    maze = maze_of(GRID)
    theirs = search_of(maze, "astar", order="udrl", ties="oldest")
    marking = check(search_of(maze, "astar"), expanded_text(theirs, theirs.length))
    assert "fits other rules: Berkeley CS188 (" in said(marking)


def test_cells_given_row_first_are_said_to_be_so():
    search = search_of(maze_of(b"S..#\n##..\n###E\n"), "bfs")
    marking = check(search, "[(0, 0), (0, 1), (0, 2), (1, 2), (1, 3), (2, 3)]")
    assert marking.is_right and "(row, column)" in said(marking)


def test_a_dearer_route_is_set_against_the_searchs():
    marking = check(search_of(maze_of(GRAPH), "dijkstra"), "S A G")
    assert "goes on to B, and yours to A. Yours costs 10, and that one 5." in said(marking)


def test_an_unknown_name_stays_text():
    marking = check(search_of(maze_of(GRAPH), "bfs"), "S A <i&")
    assert marking.sentences[-1] == "This maze has nothing called <b>&lt;i&amp;</b>."


@pytest.mark.parametrize("seed", range(20))
def test_any_text_gets_a_marking_or_none(seed):
    rng = Random(seed)
    pieces = [*"SABCG0123459(),:->. \n|", "Old Town", "cost", "99", "𝔸", "(0,0)"]
    for data in (GRID, GRAPH, b"S#E"):
        search = search_of(maze_of(data), rng.choice(["bfs", "astar", "iddfs", "bidirectional"]))
        for _text in range(15):
            marking = check(search, "".join(rng.choices(pieces, k=rng.randint(0, 25))))
            assert marking is None or (marking.sentences and 0 <= marking.step <= search.length)


def test_by_default_a_cell_shows_what_the_algorithm_chooses_by():
    maze = maze_of(GRID)
    kinds = {key: label_in_force(search_of(maze, key), None) for key in STRATEGIES}
    assert [kinds[key] for key in ("bfs", "dfs", "dijkstra", "astar", "greedy", "idastar")] == [
        *("g", "order", "g", "f", "h", "f")
    ]
    assert label_in_force(search_of(maze, "bfs"), "h") == "g"
