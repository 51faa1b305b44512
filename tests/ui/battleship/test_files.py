import json
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from searchlab.battleship.game import Mode, Side
from searchlab.battleship.rules import RUSSIAN
from tests.battleship.reference import written

SAMPLE = Path(__file__).parents[2] / "battleship" / "saved-v1.json"


def test_a_game_is_saved_and_opened(player, tmp_path):
    path = tmp_path / "бой & мир.json"
    player.window.open(SAMPLE)
    player.settle()
    player.await_turn()
    game = player.tab.session.to_save
    player.save(path)
    assert player.status == "Saved as бой & мир.json."
    player.press(player.window.new_button)
    assert player.window.windowTitle() == "SearchLab"
    player.window.open(path)
    player.settle()
    assert player.tab.session.to_save == game and len(game.moves) >= 24
    assert player.window.windowTitle() == "бой & мир.json – SearchLab"
    player.save(path)
    assert player.tab.banner.isHidden()


def test_a_position_opens_as_a_game_on_paper(player, tmp_path):
    path = tmp_path / "position.txt"
    text = '{"Rules": "Russian", "Shots": [{"row": 0, "col": 0, "result": "sunk"}]}'
    path.write_text(text, encoding="utf-16")
    player.window.open(path)
    player.settle()
    assert player.game.mode == Mode.PAPER and player.game.moves[0].shot.length == 1
    player.save(path)
    assert "position's own file" in player.tab.banner.label.text()
    assert path.read_text(encoding="utf-16") == text


def test_a_bad_file_or_folder_gets_a_message_and_the_game_stays(player, tmp_path):
    game, path = player.game, tmp_path / "cut.json"
    path.write_bytes(SAMPLE.read_bytes()[:200])
    player.window.open(path)
    player.settle()
    assert player.tab.banner.label.text().startswith("cut.json: this is not valid JSON")
    player.save(tmp_path / "missing" / "game.json")
    assert "game.json: cannot be saved" in player.tab.banner.label.text()
    assert player.game == game


def test_a_saved_game_shows_its_own_score_and_can_be_undone_turn_by_turn(player):
    player.window.open(SAMPLE)
    player.settle()
    wins = json.loads(SAMPLE.read_text())["earlier_wins"]
    score = f"You {wins.get('player', 0)} : {wins.get('bot', 0)} "
    assert player.tab.page.opponent.score.text().startswith(score)
    player.press(player.window.undo_button)
    assert 0 < len(player.game.moves) < 24 and player.game.turn == Side.PLAYER


def test_a_text_board_is_pasted_or_opened_as_a_game_on_paper(player, tmp_path):
    rows = ["o . . . . . . . . .", ". . x . . . . . . .", *[". " * 10] * 8]
    lines = ["   A B C D E F G H I J", *(f"{n:2} {row}" for n, row in enumerate(rows, 1))]
    expected = set(written(RUSSIAN, "A1 miss, C2 hit").shots)
    player.window.show_tab(player.window.tabs[0])
    QApplication.clipboard().setText("\n".join(lines))
    player.key(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert player.window.tab is player.tab and player.game.mode == Mode.PAPER
    assert set(player.game.position(Side.PLAYER).shots) == expected
    player.press(player.window.new_button)
    (tmp_path / "board.txt").write_text("\r\n".join(lines))
    player.window.open(tmp_path / "board.txt")
    player.settle()
    assert set(player.game.position(Side.PLAYER).shots) == expected


def test_a_students_bot_plays_and_its_mistake_names_the_line(player, tmp_path):
    file = tmp_path / "Corner.py"
    file.write_text("def choose(game):\n    return 1 / 0\n")
    player.window.open(file)
    player.settle()
    assert player.tab.page.opponent.score.text() == "You 0 : 0 Corner"
    water = {cell for ship in player.game.fleets[Side.BOT].ships for cell in ship.cells()}
    player.click(min(set(RUSSIAN.cells()) - water))
    player.qtbot.waitUntil(lambda: bool(player.tab.banner.message), timeout=60_000)
    assert player.tab.banner.message.startswith("Corner.py") and "2" in player.tab.banner.message
    file.write_text("def choose(game):\n    return game.open_cells[0]\n")
    player.press(player.tab.page.status.action)
    player.await_turn()
    assert player.game.position(Side.BOT).shots[0].cell == (0, 0)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("game.json", '{"rules": "russian", "shots": [{"row": 0, "col": 0, "result": "miss"}]}'),
        ("board.txt", "o.........\n" + "..........\n" * 9),
        ("bot.py", "def choose(game):\n    return game.open_cells[0]"),
    ],
)
def test_a_file_can_be_opened_at_launch(name, text, launch, tmp_path):
    (tmp_path / name).write_text(text)
    tab = launch(tmp_path / name).window.tab
    game = tab.session.game
    assert tab.key == "battleship" and (len(game.moves) == 1 or game.bot.title == "bot")
