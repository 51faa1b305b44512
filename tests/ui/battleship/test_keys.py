from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from searchlab.battleship.game import Mode, Side
from searchlab.battleship.position import Result
from searchlab.battleship.rules import Rules, Ship

Key = Qt.Key


def test_ships_are_carried_and_turned_by_keys(player):
    def ship():
        return player.game.fleets[Side.PLAYER].ships[0]

    player.tab.session.new_game(Rules(5, 5, (2,), False, True))
    player.settle()
    player.key(Key.Key_F2)
    assert player.status.startswith("Enter takes a ship")
    for key in (Key.Key_Return, *[Key.Key_Up, Key.Key_Left] * 4, Key.Key_Return):
        player.key(key)
    first = ship()
    assert (first.row, first.col) == (0, 0)
    player.key(Key.Key_Space)
    assert ship() == first._replace(vertical=not first.vertical)
    for key in (Key.Key_Return, Key.Key_Space, Key.Key_Down, Key.Key_Return):
        player.key(key)
    assert ship() == first._replace(row=1)

    player.key(Key.Key_Delete)
    assert player.tab.page.dock.isVisible()
    for key in (Key.Key_Return, *[Key.Key_Down, Key.Key_Right] * 4, Key.Key_Return):
        player.key(key)
    assert ship() == Ship(4, 3, 2)
    assert not player.game.moves
    player.press(player.tab.page.status.action)
    for key in (Key.Key_Escape, Key.Key_Right, Key.Key_Return):
        player.key(key)
    assert player.game.moves


def test_an_answers_letter_works_in_the_other_layout(player):
    player.press(player.tab.toolbar.modes.buttons[Mode.PAPER])
    for key in "a", "1", Key.Key_Return:
        player.key(key)
    on_the_h_key = QKeyEvent(QKeyEvent.Type.KeyPress, ord("Р"), Qt.KeyboardModifier.NoModifier, "р")
    QApplication.sendEvent(player.tab.page.question, on_the_h_key)
    player.settle()
    assert [move.shot.result for move in player.game.moves] == [Result.HIT]
