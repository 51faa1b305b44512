from pathlib import Path

from searchlab.battleship.game import Mode

SAMPLE = Path(__file__).parents[2] / "battleship" / "saved-v1.json"


def test_a_game_is_saved_and_opened(player, tmp_path):
    path = tmp_path / "бой & мир.json"
    player.window.open(SAMPLE)
    player.settle()
    player.await_turn()
    game = player.game
    player.save(path)
    assert player.status == "Saved as бой & мир.json."
    player.press(player.window.new_button)
    assert player.window.windowTitle() == "SearchLab"
    player.window.open(path)
    player.settle()
    assert player.game == game and len(game.moves) >= 24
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
