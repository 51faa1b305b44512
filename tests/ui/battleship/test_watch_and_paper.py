from dataclasses import replace

from PySide6.QtCore import Qt

from searchlab.battleship.game import Mode, Side
from searchlab.battleship.position import Result
from searchlab.battleship.rules import CLASSIC, RUSSIAN
from searchlab.ui.battleship.sentences import shot_name
from tests.battleship.reference import written

Mouse = Qt.MouseButton


def switch_to(player, mode):
    player.press(player.tab.toolbar.modes.buttons[mode])


def answer(player, text):
    menu = player.tab.page.question
    player.pick(menu, next(a for a in menu.actions() if a.text().replace("&", "") == text))


def type_answer(player, cell, *texts):
    for key in *cell.lower(), Qt.Key.Key_Return:
        player.key(key)
    for text in texts:
        answer(player, text)


def gesture(player, cell, times=1, button=Mouse.LeftButton, held=Qt.KeyboardModifier.NoModifier):
    for _click in range(times):
        player.qtbot.mouseClick(player.card().board, button, held, player.spot(cell))
    player.qtbot.waitUntil(lambda: not player.tab.page.click_timer.isActive())
    player.settle()


def marks_are(player, text, rules=RUSSIAN):
    return set(player.game.position(Side.PLAYER).shots) == set(written(rules, text).shots)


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


def test_a_watched_bot_fires_where_its_own_map_says(player):
    switch_to(player, Mode.WATCH)
    player.choose_bot(player.tab.page.bot_button, "density")
    for _shot in range(8):
        best = player.card(Side.BOT).board.scene.best
        player.key(Qt.Key.Key_Right)
        assert player.game.moves[-1].shot.cell in best


def test_a_step_of_a_watched_bot_is_a_whole_salvo(player):
    player.choose_rules("salvo")
    switch_to(player, Mode.WATCH)
    player.key(Qt.Key.Key_Right)
    assert len(player.game.moves) == 5


def test_each_mode_keeps_its_game(player):
    player.click("A1")
    player.await_turn()
    played, opponent = player.game, player.tab.page.opponent
    switch_to(player, Mode.PAPER)
    assert player.game.moves == () and not opponent.isVisible()
    switch_to(player, Mode.PLAY)
    assert player.game == played


def test_a_position_is_marked_by_gestures_and_each_is_one_undo(player):
    switch_to(player, Mode.PAPER)
    gesture(player, "J1")
    gesture(player, "E5", times=2)
    gesture(player, "E6", button=Mouse.RightButton)
    assert marks_are(player, "J1 miss, E5 hit, E6 hit")
    gesture(player, "E6")
    player.drag("A10", "C10", Side.PLAYER)
    gesture(player, "J1", held=Qt.KeyboardModifier.ShiftModifier)
    gesture(player, "A1", times=3)
    assert marks_are(player, "E5 hit, E6 sunk 2, A10 hit, B10 hit, C10 sunk 3, A1 sunk 1")
    for _gesture in range(6):
        player.press(player.window.undo_button)
    assert marks_are(player, "J1 miss")


def test_answers_are_typed_refused_and_corrected(player):
    switch_to(player, Mode.PAPER)
    type_answer(player, "E5", "Hit")
    type_answer(player, "E6", "Miss")
    assert "F5, at 46%" in player.status
    type_answer(player, "F6", "Hit")
    assert "F6 would touch another" in player.tab.banner.message
    type_answer(player, "E6", "Sunk")
    assert marks_are(player, "E5 hit, E6 sunk 2")
    assert not player.tab.banner.isVisible() and not player.tab.page.question.isVisible()
    type_answer(player, "E5", "Erase")
    assert marks_are(player, "E6 sunk 1")


def test_on_a_large_board_no_answer_is_lost_while_it_counts(player):
    switch_to(player, Mode.PAPER)
    player.tab.session.new_game(replace(RUSSIAN, rows=15, cols=15))
    player.settle()
    for cell in "A1", "C3", "E5":
        player.qtbot.mouseClick(player.card().board, Mouse.LeftButton, pos=player.spot(cell))
    for cell in "g7", "i9", "k1":
        player.qtbot.keyClicks(player.tab.page, cell)
        player.qtbot.keyClick(player.tab.page, Qt.Key.Key_Return)
        player.qtbot.keyClick(player.tab.page.question, Qt.Key.Key_M)
    player.settle()
    assert len(player.game.position(Side.PLAYER).cells(Result.MISS)) == 6


def test_an_open_length_is_asked_for(player):
    player.choose_rules("classic")
    switch_to(player, Mode.PAPER)
    type_answer(player, "A1", "Hit")
    type_answer(player, "B1", "Hit")
    type_answer(player, "C1", "Sunk", "3 cells")
    assert marks_are(player, "A1 hit, B1 hit, C1 sunk 3", CLASSIC)


def test_ones_own_board_says_what_to_answer(player):
    switch_to(player, Mode.PAPER)
    player.click("A1", Side.BOT)
    assert player.status.startswith("Place your fleet first.")
    player.press(player.card(Side.BOT).shuffle.shuffle)
    single = player.game.fleets[Side.PLAYER].ships[-1]
    player.click(single.cells()[0], Side.BOT)
    assert ": Sunk, length 1." in player.status
