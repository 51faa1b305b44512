from PySide6.QtCore import Qt

from searchlab.battleship.game import Side
from searchlab.battleship.rules import Cell, Ship

LEFT = Qt.MouseButton.LeftButton


def ships(player, owner=Side.PLAYER):
    return player.game.fleets[owner].ships


def drag_from_dock(player, length, cell):
    dock, board = player.tab.page.dock.dock, player.card(Side.BOT).board
    start = dock.waiting_boxes(length)[0].center().toPoint()
    end = dock.mapFromGlobal(board.mapToGlobal(player.spot(cell, Side.BOT)))
    player.qtbot.mousePress(dock, LEFT, pos=start)
    player.qtbot.mouseMove(dock, end)
    player.qtbot.mouseRelease(dock, LEFT, pos=end)
    player.settle()


def test_ships_are_dragged_turned_and_shuffled_until_the_first_shot(player):
    player.open_small_game()
    own = player.card(Side.BOT)
    player.drag("B1", "B3", Side.BOT)
    assert ships(player)[0] == Ship(2, 0, 3)
    player.click("B3", Side.BOT)
    assert ships(player)[0] == Ship(1, 1, 3, vertical=True)
    player.drag("B3", "D4", Side.BOT)
    assert ships(player)[0] == Ship(1, 1, 3, vertical=True) and "No room" in player.status
    player.press(own.shuffle.more)
    player.pick(own.shuffle.menu, own.shuffle.ways["packed"])
    player.press(own.shuffle.shuffle)
    assert "shuffle" in player.window.undo.text()
    assert player.game.fleets[Side.PLAYER].placement == "packed"
    player.click("A1")
    assert not own.shuffle.isVisible() and not own.hand.is_active


def test_a_fleet_is_placed_from_the_dock_and_kept_for_the_next_game(player):
    player.open_small_game()
    page, own = player.tab.page, player.card(Side.BOT)
    player.press(own.by_hand)
    player.press(own.clear)
    assert player.status.startswith("2 ships to place.") and player.card().isHidden()
    drag_from_dock(player, 3, "B6")
    assert ships(player) == (Ship(5, 0, 3),) and Cell(4, 3) in own.board.scene.ruled_out
    player.qtbot.mouseClick(own.board, LEFT, pos=own.board.turn_button().center().toPoint())
    assert ships(player)[0].vertical
    dock = page.dock.dock
    player.qtbot.mouseClick(dock, LEFT, pos=dock.waiting_boxes(1)[0].center().toPoint())
    player.click("F1", Side.BOT)
    assert Ship(0, 5, 1) in ships(player) and page.status.action.text() == "Start the game"
    player.drag("F1", Cell(0, 7), Side.BOT)
    assert len(ships(player)) == 1 and page.status.action.text() == "Place the rest and play"
    player.press(page.status.action)
    placed = ships(player)
    assert len(placed) == 2 and page.dock.isHidden()
    player.press(player.window.new_button)
    assert ships(player) == placed


def test_a_fleet_is_tested_and_the_report_goes_when_it_changes(player):
    player.open_small_game()
    player.press(player.card(Side.BOT).by_hand)
    test = player.tab.page.dock.test
    player.press(test.button)
    assert test.result.text().startswith("The Hard bot needs") and "%" in test.rank.text()
    player.drag("B1", "B3", Side.BOT)
    assert test.result.text().startswith("How many shots")


def test_a_friend_can_place_the_enemys_fleet_and_then_a_win_is_not_scored(player):
    player.open_small_game()
    shuffle = player.card(Side.BOT).shuffle
    player.press(shuffle.more)
    player.pick(shuffle.menu, shuffle.for_friend)
    player.drag("E5", "F6", Side.PLAYER)
    player.press(player.tab.page.status.action)
    assert player.card().board.scene.ships == () and player.game.moves == ()
    for cell in "F6", "A1", "B1", "C1":
        player.click(cell)
    headline = player.tab.page.ending.headline
    assert (headline.title, headline.score) == ("You won", "You <b>0 : 0</b> Hard")
    assert "not scored" in headline.detail


def test_after_a_game_a_handmade_fleet_can_be_moved(player):
    player.open_small_game()
    player.drag("B1", "B3", Side.BOT)
    moved = ships(player)
    for cell in "A1", "B1", "C1", "E5":
        player.click(cell)
    page = player.tab.page
    assert page.ending.keep.text() == "Move my ships" and not player.card().board.scene.possible
    player.press(page.ending.keep)
    assert page.dock.isVisible() and ships(player) == moved and not player.game.moves
