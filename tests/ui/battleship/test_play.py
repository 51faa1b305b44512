import subprocess
import sys

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from searchlab.battleship.game import Fleet, Game, Mode, Side
from searchlab.battleship.rules import CLASSIC, Cell, Rules, Ship
from searchlab.ui import theme

Key = Qt.Key


def open_small_game(player):
    """Both fleets: A1-C1 and E5."""
    fleets = dict.fromkeys(Side, Fleet((Ship(0, 0, 3), Ship(4, 4, 1)), "uniform"))
    player.tab.session.open(Game(Mode.PLAY, Rules(6, 6, (3, 1), extra_shot=True), fleets=fleets))
    player.settle()


def test_the_tab_opens_ready_with_both_maps(player):
    for shooter in Side:
        assert player.card(shooter).layouts.text() == "1,855,545,978,831,780 layouts still fit"
    assert player.card(Side.BOT).board.scene.ships and not player.card().board.scene.ships
    assert "C1, at 26%" in player.status


def test_a_whole_game_by_the_hints(player):
    while not player.game.winner:
        scene = player.card().board.scene
        player.click(scene.odds.best(scene.position)[0])
        player.await_turn()
    won = player.game.winner == Side.PLAYER
    assert player.status.startswith("You won" if won else "The bot won")
    assert player.card().board.scene.ships == player.game.fleets[Side.BOT].ships
    assert player.tab.page.log.list.model().rowCount() == len(player.game.moves)
    player.press(player.tab.page.status.action)
    assert player.game.moves == ()
    assert player.tab.toolbar.score.text() == f"You {int(won)} : {int(not won)} Bot"


def test_undo_and_redo_take_a_whole_turn(player):
    open_small_game(player)
    player.click("A1")
    assert player.status.startswith("Hit! Fire again.")
    player.click("A6")
    player.await_turn()
    played = player.game
    assert "the turn from A1" in player.window.undo_button.toolTip()
    player.press(player.window.undo_button)
    assert player.game.moves == ()
    player.press(player.window.redo_button)
    assert player.game == played


def test_marked_water_cannot_be_shot(player):
    open_small_game(player)
    player.click("E5")
    player.click("D4")
    assert len(player.game.moves) == 1 and "D4 is known" in player.status
    assert player.card().afloat.text() == "1 of 2 ships afloat"


def test_without_hints_nothing_gives_the_odds_away(player):
    player.press(player.card().hints)
    board = player.card().board
    assert board.scene.odds is None and "best" not in player.status
    assert board.scene.ground(Cell(0, 2)) == board.scene.ground(Cell(1, 1))


def test_the_heat_is_painted_in_either_theme(player):
    open_small_game(player)
    player.click("A1")
    player.click("B1")
    board = player.card().board
    corner = board.box(0, 2).center().toPoint() + QPoint(0, board.pitch // 3)
    for dark in True, False:
        player.window.set_theme(dark)
        certain = theme.colour("heat_100")
        player.qtbot.waitUntil(lambda c=certain: board.grab().toImage().pixelColor(corner) == c)


def test_ships_are_dragged_turned_and_shuffled_until_the_first_shot(player):
    def ships():
        return player.game.fleets[Side.PLAYER].ships

    open_small_game(player)
    player.drag("B1", "B3", Side.BOT)
    assert ships()[0] == Ship(2, 0, 3)
    player.click("B3", Side.BOT)
    assert ships()[0] == Ship(1, 1, 3, vertical=True)
    player.drag("B3", "D4", Side.BOT)
    assert ships()[0] == Ship(1, 1, 3, vertical=True) and "No room" in player.status
    player.press(player.card(Side.BOT).shuffle)
    assert "shuffle" in player.window.undo.text()
    player.click("A1")
    assert not player.card(Side.BOT).shuffle.isVisible()
    assert not player.card(Side.BOT).board.arranging


def test_the_bots_fleet_can_be_placed_by_hand_and_hidden(player):
    open_small_game(player)
    player.choose(player.card().placement, "hand")
    player.drag("E5", "F6", Side.PLAYER)
    player.press(player.card().hide_ships)
    assert player.card().board.scene.ships == () and player.game.moves == ()
    player.click("F6")
    assert player.status.startswith("Sunk!")


def test_rules_bot_and_placement_are_chosen_from_menus(player):
    player.choose(player.tab.toolbar.rules, "classic")
    player.choose(player.tab.toolbar.bot, "hunt")
    player.choose(player.card().placement, "edges")
    game = player.game
    assert (game.rules, game.bot, game.fleets[Side.BOT].placement) == (CLASSIC, "hunt", "edges")


def test_custom_rules(player):
    def start(fleet):
        popover.fleet.selectAll()
        player.qtbot.keyClicks(popover.fleet, fleet)
        player.press(popover.start)

    popover = player.tab.toolbar.custom
    player.choose(player.tab.toolbar.rules, None)
    start("three")
    assert popover.problem.isVisible()
    for slider in popover.rows, popover.cols:
        player.qtbot.keyClick(slider, Key.Key_Home)
        player.qtbot.keyClick(slider, Key.Key_Right)
    start("1 " * 10)
    assert "No way was found" in player.tab.banner.label.text() and player.game.rules.name
    player.choose(player.tab.toolbar.rules, None)
    player.press(popover.may_touch.buttons[True])
    start("2, 7")
    assert player.game.rules == Rules(10, 10, (7, 2), may_touch=True, extra_shot=True)
    assert not player.tab.banner.isVisible()


def test_shots_are_typed_in_either_alphabet_or_aimed_with_the_arrows(player):
    open_small_game(player)
    for key in "a", "1", Key.Key_Return, Key.Key_Right, Key.Key_Space:
        player.key(key)
    for text in "в-1":  # QTest types only ASCII.
        event = QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, text)
        QApplication.sendEvent(player.window.focusWidget(), event)
    player.key(Key.Key_Enter)
    assert [shot.cell for _side, shot in player.game.moves] == [(0, 0), (0, 1), (0, 2)]
    for key in "z", "1", Key.Key_Return:
        player.key(key)
    assert player.status == "There is no cell Z1."


def test_a_click_in_the_log_reviews_that_shot(player):
    open_small_game(player)
    player.click("A1")
    player.click("B1")
    log = player.tab.page.log
    first_shot = log.list.visualRect(log.list.model().index(1)).center()
    player.qtbot.mouseClick(log.list.viewport(), Qt.MouseButton.LeftButton, pos=first_shot)
    assert player.card().board.scene.position.shots == () and log.caveat.isVisible()
    assert (
        player.status.startswith("Shot 1: A1 hit. Its chance") and "Layouts fell" in player.status
    )
    player.click("C1")
    assert len(player.game.moves) == 2
    player.key(Key.Key_PageDown)
    assert "50.0%; the best, C1, had 51.8%. Layouts fell by 50.0%" in player.status
    player.key(Key.Key_Escape)
    assert len(player.card().board.scene.position.shots) == 2


def test_building_the_tab_does_not_import_numba():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([]);"
        "from searchlab.ui.battleship.tab import BattleshipTab; tab = BattleshipTab();"
        "sys.exit('numba' in sys.modules or bool(tab.jobs.running))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
