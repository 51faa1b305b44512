from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from searchlab.battleship.game import Mode

SAMPLE = Path(__file__).parents[2] / "battleship" / "saved-v1.json"


def test_a_game_is_saved_and_opened(player, tmp_path, monkeypatch):
    path = tmp_path / "бой & мир.json"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_args: (str(path), ""))
    player.window.open(SAMPLE)
    player.settle()
    player.await_turn()
    game = player.game
    player.key(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    assert player.status == "Saved бой & мир.json."
    player.press(player.window.new_button)
    assert player.window.windowTitle() == "SearchLab"
    player.window.open(path)
    player.settle()
    assert player.game == game and len(game.moves) >= 24
    assert player.window.windowTitle() == "бой & мир.json – SearchLab"


def test_a_position_opens_as_a_game_on_paper(player, tmp_path):
    path = tmp_path / "position.txt"
    text = '{"Rules": "Russian", "Shots": [{"row": 0, "col": 0, "result": "sunk"}]}'
    path.write_text(text, encoding="utf-16")
    player.window.open(path)
    player.settle()
    assert player.game.mode == Mode.PAPER and player.game.moves[0].shot.length == 1


def test_a_bad_file_or_folder_gets_a_message_and_the_game_stays(player, tmp_path):
    game, path = player.game, tmp_path / "cut.json"
    path.write_bytes(SAMPLE.read_bytes()[:200])
    player.window.open(path)
    player.settle()
    assert player.tab.banner.label.text().startswith("cut.json: this is not valid JSON")
    player.tab.save(tmp_path / "missing" / "game.json")
    player.settle()
    assert "game.json: cannot be saved" in player.tab.banner.label.text()
    assert player.game == game
