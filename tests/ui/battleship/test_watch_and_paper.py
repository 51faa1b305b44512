from PySide6.QtCore import Qt

from searchlab.battleship.game import Mode, Side
from searchlab.battleship.rules import CLASSIC, RUSSIAN
from searchlab.ui.battleship.sentences import shot_name
from tests.battleship.reference import written


def switch_to(player, mode):
    player.press(player.tab.toolbar.modes.buttons[mode])


def answer(player, text):
    menu = player.tab.page.question
    player.pick(menu, next(a for a in menu.actions() if a.text().replace("&", "") == text))


def enter(player, cell, *texts):
    player.click(cell)
    for text in texts:
        answer(player, text)


def test_watching_steps_plays_and_pauses(player):
    switch_to(player, Mode.WATCH)
    player.key(Qt.Key.Key_Right)
    player.key(Qt.Key.Key_Right)
    assert len(player.card(Side.BOT).board.scene.position.shots) == 2
    assert player.status.startswith(shot_name(player.game.moves[1].shot))
    player.choose(player.tab.page.bar.speed, 10)
    player.key(Qt.Key.Key_Space)
    player.qtbot.waitUntil(lambda: len(player.game.moves) > 3)
    player.press(player.tab.page.bar.play)
    assert not player.tab.session.playback.playing
    player.key(Qt.Key.Key_End)
    assert player.status.startswith("All sunk")


def test_each_mode_keeps_its_game(player):
    player.click("A1")
    player.await_turn()
    played = player.game
    switch_to(player, Mode.PAPER)
    assert player.game.moves == () and not player.tab.toolbar.bot.isVisible()
    switch_to(player, Mode.PLAY)
    assert player.game == played


def test_answers_are_entered_refused_and_corrected(player):
    switch_to(player, Mode.PAPER)
    enter(player, "E5", "Hit")
    enter(player, "E6", "Miss")
    assert "F5, at 46%" in player.status
    enter(player, "F6", "Hit")
    assert "F6 would touch another" in player.tab.banner.label.text()
    enter(player, "E6", "Sunk")
    assert player.game.position(Side.PLAYER) == written(RUSSIAN, "E5 hit, E6 sunk 2")
    assert not player.tab.banner.isVisible() and not player.tab.page.question.isVisible()
    enter(player, "E5", "Erase")
    assert player.game.position(Side.PLAYER) == written(RUSSIAN, "E6 sunk 1")


def test_an_open_length_is_asked_for(player):
    player.choose(player.tab.toolbar.rules, "classic")
    switch_to(player, Mode.PAPER)
    enter(player, "A1", "Hit")
    enter(player, "B1", "Hit")
    enter(player, "C1", "Sunk", "3 cells")
    assert player.game.position(Side.PLAYER) == written(CLASSIC, "A1 hit, B1 hit, C1 sunk 3")
