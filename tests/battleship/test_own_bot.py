import multiprocessing
import os
import pickle
import subprocess
import sys
from dataclasses import replace
from random import Random
from textwrap import dedent
from threading import Timer

import pytest

from searchlab.battleship.bots import play_alone
from searchlab.battleship.odds import odds_for
from searchlab.battleship.placement import uniform
from searchlab.battleship.position import Position, fire_at
from searchlab.battleship.rules import Announce, Cell, Rules, Ship
from searchlab.battleship.student import OwnBot, load_bots, looks_like_bot, runner, stop_bots
from searchlab.core.errors import InputError
from searchlab.core.resources import resource
from searchlab.core.work import Cancelled, Progress

SMALL = Rules(5, 6, (3, 2, 1))
LAYOUT = (Ship(0, 0, 3), Ship(2, 2, 2, vertical=True), Ship(4, 5, 1))
START = Position(SMALL)
LATER = fire_at(LAYOUT, START, [Cell(4, 5), Cell(0, 1), Cell(4, 0)])
TEMPLATE = resource("resources/bot_template.py")
# It remembers in an instance and in a global, and would repeat a shot if either were stale.
SHUFFLER = """
    import random
    calls = []
    class Mine:
        def __init__(self):
            self.plan = [(row, col) for row in range(5) for col in range(6)]
            random.shuffle(self.plan)
        def choose(self, game):
            assert len(calls) == len(game.shots) + len(game.aimed)
            calls.append(1)
            while (cell := self.plan.pop(random.randrange(len(self.plan)))) not in game.open_cells:
                pass
            return cell
"""


@pytest.fixture(autouse=True)
def no_process_is_left():
    yield
    stop_bots()


@pytest.fixture
def write(tmp_path):
    def write(source, member="choose"):
        (tmp_path / "mine.py").write_text(dedent(source).lstrip(), encoding="utf-8")
        return OwnBot(tmp_path / "mine.py", member)

    return write


def shot(bot, position, seed=0, shots=1):
    return bot.aim(position, shots, Random(seed), Progress())


def after_a_shot(bot, position, seed=0):
    return fire_at(LAYOUT, position, shot(bot, position, f"{seed} {len(position.shots)}"))


def test_a_bot_is_only_a_name(tmp_path):
    bot = OwnBot(tmp_path / "missing.py", "choose")
    assert (bot.name, bot.title) == (f"{bot.path}:choose", "missing")
    assert {pickle.loads(pickle.dumps(bot))} == {bot}
    with pytest.raises(InputError, match=r"^missing\.py: "):
        shot(bot, START)


def test_the_template_plays_under_any_rules_and_a_seed_gives_its_game():
    (bot,) = load_bots(TEMPLATE, Progress())
    for announce in Announce:
        for salvo in (False, True):
            rules = replace(SMALL, announce=announce, salvo=salvo, may_touch=salvo)
            layout = uniform(rules, Random(1), Progress())
            games = [play_alone(bot, rules, layout, Random(n), Progress()) for n in (1, 2, 1)]
            assert games[0] == games[2] != games[1]
    assert len(multiprocessing.active_children()) == 1


def test_the_game_is_forgiving(write, capsys):
    bot = write("""
        import numpy
        def choose(game):
            if not game.shots:
                return 0, 0
            row, col, result = last = game.shots[0]
            print(game.rows, game.cols, game.fleet, row, col, result, last.length, last["row"])
            print((0, 1) in game.shots, (1, 0) in game.shots, len(game.open_cells), game.aimed)
            odds = game.odds()
            print(odds[0][2], odds[0, 2] == odds[0][2] == odds[game.open_cells[0]._replace(col=2)])
            cell = game.open_cells.pop()
            return numpy.array(cell) if game.aimed else [numpy.int8(cell.row), cell.col]
    """)
    position = LATER._replace(rules=replace(SMALL, salvo=True))
    assert shot(bot, position, shots=2) == [(4, 3), (4, 2)]
    lines = capsys.readouterr().err.splitlines()
    assert lines[0] == "5 6 [3, 2, 1] 4 5 sunk 1 4"
    assert (lines[1], lines[4]) == ("True False 24 []", "True False 23 [Cell(row=4, col=3)]")
    assert lines[2] == f"{odds_for(position).chance(Cell(0, 2))} True"


def test_two_games_and_undo_each_get_the_state_that_they_would_have_had(write):
    bot = write(SHUFFLER, "Mine")
    games = {seed: [START] for seed in (1, 2)}
    for _shot in range(6):
        for seed, positions in games.items():
            positions.append(after_a_shot(bot, positions[-1], seed))
    assert games[1] != games[2]
    for undone in (4, 2, 5):
        assert after_a_shot(bot, games[1][undone], 1) == games[1][undone + 1]


def test_state_lasts_through_salvos_and_starts_fresh_in_the_next_game(write):
    bot, rules = write(SHUFFLER, "Mine"), replace(SMALL, salvo=True)
    one, other = (play_alone(bot, rules, LAYOUT, Random(3), Progress()) for _game in range(2))
    assert one == other


def test_an_edit_is_picked_up_in_the_middle_of_a_game(write):
    position = after_a_shot(write("choose = lambda game: game.open_cells[+0]"), START)
    position = after_a_shot(write("choose = lambda game: game.open_cells[-1]"), position)
    assert [each.cell for each in position.shots] == [(0, 0), (4, 5)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("return 0, 1", "(0, 1), which was shot before"),
        ("return -1, 0", "off the board"),
        ("return 3, 4", "next to a sunk ship"),
        ("return 'B2'", "it returned 'B2', but"),
        ("return 1.0, 2", "two whole numbers"),
        ("game.rows", "it returned None"),
        ("return game.open_cells[99]", "IndexError"),
        ("input()", "input() cannot be used"),
        ("raise SystemExit", "instead of returning a shot"),
        ("while game.odds().any(): pass", "endless loop"),
    ],
)
def test_a_mistake_names_its_line(write, monkeypatch, line, cause):
    monkeypatch.setattr(runner, "LIMITS", runner.LIMITS._replace(seconds=0.3))
    bot = write(f"def choose(game):\n    if len(game.shots) < 3: return 0, 0\n    {line}\n")
    with pytest.raises(InputError) as fault:
        shot(bot, LATER)
    assert str(fault.value).startswith("mine.py, line 3: ") and cause in str(fault.value)


def test_a_salvo_may_not_name_one_cell_twice(write):
    with pytest.raises(InputError, match=r"line 1: .* twice in one salvo"):
        shot(write("def choose(game): return 1, 1"), START, shots=2)


def test_a_forgotten_self_names_the_method(write):
    with pytest.raises(InputError, match="line 2: it must take one argument"):
        shot(write("class Mine:\n    def choose(game):\n        pass", "Mine"), START)


def test_cancelling_ends_the_process_and_the_bot_plays_on(write):
    bot = write("def choose(game):\n    while game.rows == 6: pass\n    return 0, 0")
    progress = Progress()
    Timer(0.5, progress.cancel).start()
    with pytest.raises(Cancelled):
        bot.aim(Position(replace(SMALL, rows=6)), 1, Random(0), progress)
    assert multiprocessing.active_children() == []
    assert shot(bot, START) == [(0, 0)]


def test_a_file_lists_its_bots(write):
    source = """
        class Base:
            def choose(self, game): raise NotImplementedError
        class Mine(Base):
            def choose(self, game): pass
        def helper(game): pass
        def choose(game): pass
    """
    path = write(source).path
    assert [bot.title for bot in load_bots(path, Progress())] == ["Mine", "mine"]
    assert load_bots(path, Progress(), "helper") == [OwnBot(path, "helper")]
    with pytest.raises(InputError, match=r"no bot called other\. Choose from: Mine, choose"):
        load_bots(path, Progress(), "other")
    with pytest.raises(InputError, match=r"mine\.py: there is no function choose"):
        load_bots(write("x = 1").path, Progress())


@pytest.mark.parametrize(
    ("source", "is_a_bot"),
    [
        (TEMPLATE.read_text("utf-8"), True),
        (dedent(SHUFFLER), True),
        ("def choose(g): return g.open_cells[0]", True),
        ("def choose(game) return", True),
        (resource("resources/template.py").read_text("utf-8"), False),
        ("def choose(frontier): return frontier.pop()", False),
        ("def choose(self, open_cells): return self.open_cells.pop()", False),
        ("def bfs(game, start, goal): return game.walls", False),
        ("\0", False),
    ],
)
def test_a_bot_is_told_from_a_search_without_running_it(source, is_a_bot):
    assert looks_like_bot(source.encode()) == is_a_bot


def test_a_script_that_ends_with_a_bot_still_running_leaves_nothing_behind(tmp_path):
    script = (
        "import random, sys; from pathlib import Path\n"
        "from searchlab.battleship.position import Position\n"
        "from searchlab.battleship.rules import RUSSIAN\n"
        "from searchlab.battleship.student import load_bots\n"
        "from searchlab.core.work import Progress\n"
        "[bot] = load_bots(Path(sys.argv[1]), Progress())\n"
        "bot.aim(Position(RUSSIAN), 1, random.Random(0), Progress())"
    )
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, "-c", script, TEMPLATE]
    ended = subprocess.run(command, env=environment, capture_output=True)
    assert (ended.returncode, ended.stderr, [*tmp_path.iterdir()]) == (0, b"", [])
