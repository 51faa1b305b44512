import re
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from searchlab.battleship.bots import BOTS
from searchlab.battleship.rules import CLASSIC
from searchlab.experiments.reporting.charts import maze_charts
from searchlab.experiments.reporting.conclusions import advice, conclusions
from searchlab.experiments.reporting.findings import bot_finding, finding, growth_finding
from searchlab.experiments.reporting.tables import maze_table
from searchlab.experiments.results import Measurement, Timing, Trial
from searchlab.experiments.subjects import Subject
from searchlab.experiments.tournament import Results, Tournament


def trial(lowest, *figures, cells=100, runs=5, maze="maze"):
    """Each algorithm has a cost, a visited count and a time, which varies by 1 either way."""
    results = [
        Measurement(name, name, Timing(ms, ms - 1, ms + 1, runs), cost, cost, visited, 1)
        for name, (cost, visited, ms) in zip("PQR", figures, strict=False)
    ]
    return Trial(Subject(maze, None), cells, lowest, False, results)


def test_clear_winners():
    assert finding(trial(8, (8, 30, 10), (9, 20, 25))) == (
        "P found the shortest route. Q visited the fewest cells (20). "
        "P was the fastest, and Q took 2.5 times as long."
    )


def test_ties_have_no_winner():
    assert finding(trial(8, (8, 30, 10), (8, 30, 12))) == (
        "Every algorithm found the shortest route. Each visited 30 cells. "
        "The times were too close to name a winner."
    )


def test_two_runs_say_nothing_about_speed():
    assert "too few runs" in finding(trial(8, (8, 30, 10), (8, 30, 99), runs=2))


def test_one_algorithm_beats_nobody():
    trials = [trial(8, (12, 30, 10), maze="a"), trial(None, (None, 30, 10), maze="b")]
    assert conclusions(trials[:1]) == ["P missed the shortest route."]
    assert conclusions(trials) == [
        "P missed the shortest route on “a”. On “a”, P took a route that was 1.5 times as long. "
        "There is no route on “b”."
    ]
    assert [entry.text for entry in advice(trials).rows[0][1:]] == ["0 of 1", "–", "–"]


def test_the_conclusions_read_as_a_person_would_write_them():
    usual = [trial(8, (8, 30, 20), (9, 40, 10), (8, 20, 20)) for _ in range(5)]
    winding = trial(8, (8, 30, 10), (24, 40, 10), (8, 20, 10), maze="Winding")
    assert conclusions([*usual, winding]) == [
        "P and R always found the shortest route. Q missed it on all 6 mazes. "
        "On “Winding”, Q took a route that was 3.0 times as long.",
        "R visited the fewest cells on all 6 mazes.",
        "Q was the fastest on 5 of the 6 mazes. "
        "The best times were too close to name a winner on “Winding”.",
    ]


def test_winners_of_different_mazes_do_not_read_as_a_tie():
    first = trial(8, (8, 30, 10), (8, 30, 20), maze="a")
    second = trial(8, (8, 30, 20), (8, 30, 10), maze="b")
    assert conclusions([first, second]) == [
        "Every algorithm always found the shortest route.",
        "Every algorithm visited the same number of cells on both mazes.",
        "P was the fastest on “a”. Q was the fastest on “b”.",
    ]


def test_an_algorithm_that_failed_somewhere_is_not_said_to_be_always_right():
    whole = trial(8, (8, 30, 10), (8, 20, 10), maze="a")
    partial = replace(whole, subject=Subject("b", None), results=whole.results[:1])
    routes, *_others, gaps = conclusions([whole, partial])
    assert routes == "P always found the shortest route. Q found the shortest route on “a”."
    assert gaps == "Q has no result on “b”."


def test_no_route_is_never_zero():
    closed = trial(None, (None, 30, 10), (None, 30, 10))
    assert finding(closed).startswith("There is no route.")
    row = maze_table([closed]).rows[0]
    assert [(e.text, e.is_best) for e in (row[5], row[6], row[8])] == [
        ("–", False),
        ("–", False),
        ("no route", False),
    ]
    ((_heading, bars),) = maze_charts([closed])[2].groups
    assert {(bar.value, bar.text) for bar in bars} == {(None, "no route")}


FIGURES = st.tuples(st.integers(8, 9), st.integers(20, 21), st.integers(5, 12))


@given(st.lists(st.tuples(st.booleans(), FIGURES, FIGURES, FIGURES), min_size=2, max_size=5))
def test_the_conclusions_are_true_of_the_figures(mazes):
    trials = []
    for number, (has_route, *three) in enumerate(mazes):
        figures = three if has_route else [(None, *rest) for _cost, *rest in three]
        trials.append(trial(8 if has_route else None, *figures, maze=f"m{number}"))
    sentences = " ".join(conclusions(trials)).split(". ")

    def said(name, claim):
        """On how many mazes the sentences claim this of the algorithm."""
        count = 0
        for sentence in sentences:
            subject, found, where = sentence.partition(claim)
            if found and name in subject:
                number = re.search(r"on (?:all )?(\d+)", where)
                count += int(number[1]) if number else where.count("“") or 2
        return count

    for index, name in enumerate("PQR"):
        missed = fewest = fastest = 0
        for has_route, *three in mazes:
            (cost, visits, time), rest = three[index], three[:index] + three[index + 1 :]
            missed += has_route and cost > 8
            fewest += all(visits <= r[1] for r in rest) and any(visits < r[1] for r in rest)
            fastest += all(time + 2 < r[2] for r in rest)
        assert said(name, " missed ") == missed
        assert said(name, " visited the fewest cells ") == fewest
        assert said(name, " was the fastest ") == fastest
        assert advice(trials).rows[index][2].value == fewest


def test_growth_gives_the_factor():
    trials = [trial(8, (8, 1, n * 2), (8, 1, n * n), cells=n) for n in (10, 100, 1000)]
    assert growth_finding(trials) == (
        "The maze grew 10 times, from 100 to 1,000 cells. "
        "The time grew 10 times for P and 100 times for Q."
    )
    assert growth_finding(trials[:1]).startswith("Too few sizes")


def on_bots(*shots, exact_wins=(True, False)):
    contest = Tournament(CLASSIC, (BOTS["hunt"], BOTS["exact"])[: len(shots)], len(shots[0]))
    wins = (list(exact_wins) * contest.games)[: contest.games]
    matches = {(1, 0): wins, (0, 1): [not has_won for has_won in wins]}
    return bot_finding(Results(contest, list(shots), matches, []))


def test_a_bot_is_called_better_only_if_its_lead_is_more_than_luck():
    assert "exact bot needed the fewest" in on_bots([60, 41] * 5, [50, 30] * 5)
    assert on_bots([60, 41] * 5, [50, 50] * 5).endswith("too few to tell them apart.")
    assert "too few to tell" in on_bots([60], [50])
    assert on_bots([60, 41]) == "The hunt bot needed 50.5 shots on average."
    finding = on_bots([50] * 10, [50] * 10, exact_wins=[False] + [True] * 9)
    assert finding.endswith("exact beat hunt 90% of the time.")
