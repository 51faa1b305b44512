import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from searchlab.battleship.bots import BOTS
from searchlab.battleship.game import Side
from searchlab.battleship.notation import cell_name
from searchlab.battleship.position import Result
from searchlab.battleship.rules import CLASSIC, Announce, Cell, Rules
from searchlab.ui.battleship.figures import short_number
from searchlab.ui.battleship.heat import heat

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton


def fired(player):
    return [cell_name(cell) for cell in player.game.position(Side.PLAYER).cells(*Result)]


def test_the_tab_opens_ready_with_both_maps_against_hard(player):
    for shooter in Side:
        assert player.card(shooter).figures.layouts.text() == "1.9 quadrillion layouts left"
        assert player.card(shooter).board.scene.odds
    assert player.card().figures.layouts.toolTip() == "1,855,545,978,831,780 layouts still fit"
    assert player.card(Side.BOT).board.scene.ships and not player.card().board.scene.ships
    assert "C1, at 26%" in player.status
    assert player.tab.page.opponent.score.text() == "You 0 : 0 Hard"


@pytest.mark.parametrize(
    ("number", "text"),
    [(6, "6"), (999_499, "999,499"), (999_999, "1.0 million"), (43 * 10**9, "43 billion")],
)
def test_large_numbers_are_told_in_words(number, text):
    assert short_number(number) == text


def test_a_whole_game_by_the_hints(player):
    player.choose_rules("sea-8")
    while not player.game.winner:
        player.click(player.card().board.scene.best[0])
        player.await_turn()
    ending, won = player.tab.page.ending, player.game.winner == Side.PLAYER
    assert ending.isVisible() and ending.headline.title == ("You won" if won else "You lost")
    assert ending.scorecard.figures(Side.PLAYER)[0] == "100%" and ending.costly.note.isVisible()
    assert player.card().board.scene.ships == player.game.fleets[Side.BOT].ships
    fleet = player.game.fleets[Side.PLAYER]
    player.press(ending.keep)
    assert player.game.moves == () and player.game.fleets[Side.PLAYER] == fleet
    assert player.tab.page.opponent.score.text() == f"You {int(won)} : {int(not won)} Hard"
    player.choose_bot(player.tab.page.opponent.more, "reset")
    assert player.tab.page.opponent.score.text() == "You 0 : 0 Hard"


def test_a_costly_shot_opens_its_review(player):
    player.open_small_game()
    for cell in "A1", "E5", "B1", "C1":
        player.click(cell)
    page = player.tab.page
    worst = page.ending.costly.entries[0]
    assert worst.accessibleName() == "E5. Turn 1: you left the hit at A1"
    assert player.card().board.scene.badges[0] == Cell(4, 4)
    worst.setFocus()
    assert player.card().board.scene.callout.badge == Cell(4, 4)
    for open_review in (lambda: player.press(worst), lambda: player.click("E5")):
        open_review()
        assert player.status.startswith("E5 sunk. Its chance was") and page.side.isVisible()
        player.press(page.status.action)
        assert page.ending.isVisible()


def test_the_status_tells_the_bots_whole_turn(player):
    player.open_small_game()
    game = player.game.fire(Cell(5, 0))
    for cell in Cell(4, 4), Cell(0, 0), Cell(2, 2):
        game = game.fire(cell)
    player.tab.session.open(game)
    player.settle()
    told = "Your turn. The bot sank your ship of length 1, hit A1 and missed at C3."
    assert player.status.startswith(told)
    assert player.card(Side.BOT).board.scene.outlined == (Cell(4, 4), Cell(0, 0), Cell(2, 2))


def test_quick_clicks_are_queued_and_none_is_dropped(player):
    player.open_small_game()
    player.tab.session.change("easy", replace(player.game, bot=BOTS["random"]))
    cells = ["A6", "C6", "A4", "F1"]
    for cell in cells:
        player.qtbot.mouseClick(player.card().board, LEFT, pos=player.spot(cell))
    assert len(player.card().board.scene.aimed) == 4
    player.qtbot.waitUntil(lambda: fired(player) == cells, timeout=60_000)


def test_a_salvo_is_fired_with_its_last_cell(player):
    player.open_small_game(salvo=True, extra_shot=False)
    assert player.status.startswith("Choose 2 cells.") and len(player.card().board.scene.best) == 2
    player.click("A1")
    assert player.status.startswith("Choose 1 cell.") and not player.game.moves
    player.click("F1")
    player.await_turn()
    assert [move.shooter for move in player.game.moves] == ["player", "player", "bot", "bot"]


def test_without_announcements_no_sinking_is_given_away(player):
    player.open_small_game(announce=Announce.NOTHING)
    player.click("E5")
    assert player.status.startswith("E5 hit.") and not player.card().board.scene.wrecks
    assert player.card().figures.afloat.text() == "1 of 4 hit"


def test_undo_and_redo_take_a_whole_turn(player):
    player.open_small_game()
    player.click("A1")
    assert player.status.startswith("A1 hit. Fire again.")
    player.click("A6")
    player.await_turn()
    played = player.game
    assert "the turn from A1" in player.window.undo_button.toolTip()
    player.press(player.window.undo_button)
    assert player.game.moves == ()
    player.press(player.window.redo_button)
    assert player.game == played


def test_marked_water_cannot_be_shot(player):
    player.open_small_game()
    player.click("E5")
    player.click("D4")
    assert len(player.game.moves) == 1 and "D4 is known" in player.status
    assert player.card().figures.afloat.text() == "1 of 2 afloat"


def test_without_hints_not_even_a_review_gives_the_odds_away(player):
    player.open_small_game()
    player.press(player.tab.page.hints)
    player.click("A6")
    player.await_turn()
    assert player.card().board.scene.odds is None and "best" not in player.status
    for _move in player.game.moves:
        player.key(Key.Key_PageUp)
        assert player.card().board.scene.odds is None and not player.card().board.scene.best
    assert "%" not in player.status


def test_easy_shows_the_exact_odds_and_does_not_call_them_its_own(player):
    assert player.card(Side.BOT).subtitle.text() == "where the bot will look"
    player.press(player.tab.page.opponent.levels.buttons["random"])
    assert player.card(Side.BOT).subtitle.text() == "the exact odds"
    assert player.card(Side.BOT).board.scene.odds.exact


def test_the_heat_is_painted_in_either_theme(player):
    player.open_small_game()
    board = player.card(Side.BOT).board
    corner = player.spot("F1", Side.BOT) + QPoint(0, board.pitch // 3)
    for dark in True, False:
        player.window.set_theme(dark)
        colour = heat(board.scene.odds.chance(Cell(0, 5)))
        player.qtbot.waitUntil(lambda c=colour: board.grab().toImage().pixelColor(corner) == c)


def test_in_a_small_window_the_opponent_is_a_drop_down(player):
    player.window.resize(960, 540)
    page = player.tab.page
    player.qtbot.waitUntil(page.side.isHidden)
    player.choose_bot(page.bot_button, "hunt")
    player.choose_rules("classic")
    assert (page.bot_button.text(), player.game.rules) == ("Opponent: Normal", CLASSIC)
    player.press(page.turns_button)
    assert page.side.isVisible() and player.window.width() == 960


def test_custom_rules_are_tried_and_remembered(player):
    def start(fleet):
        popover.fleet.selectAll()
        player.qtbot.keyClicks(popover.fleet, fleet)
        player.press(popover.start)

    def open_popover():
        player.press(menu)
        player.press(menu.make_custom)

    menu = player.tab.toolbar.rules
    popover = menu.custom
    open_popover()
    for slider in popover.rows.slider, popover.cols.slider:
        player.qtbot.keyClick(slider, Key.Key_Home)
        player.qtbot.keyClick(slider, Key.Key_Right)
    start("1 " * 10)
    assert player.tab.banner.message and player.game.rules.name
    open_popover()
    player.press(popover.may_touch.buttons[True])
    start("2, 7")
    custom = Rules(10, 10, (7, 2), may_touch=True, extra_shot=True)
    assert player.game.rules == custom and not player.tab.banner.isVisible()
    player.choose_rules("russian")
    player.press(menu)
    player.press(menu.last_custom)
    assert player.game.rules == custom


def test_shots_are_typed_in_either_alphabet_or_aimed_with_the_arrows(player):
    player.open_small_game()
    for key in "a", "1", Key.Key_Return, Key.Key_Right, Key.Key_Space:
        player.key(key)
    for key in "z", "1", Key.Key_Return:
        player.key(key)
    assert player.status == "There is no cell Z1."
    for text in "в-1":  # QTest types only ASCII.
        event = QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, text)
        QApplication.sendEvent(player.window.focusWidget(), event)
    player.key(Key.Key_Enter)
    assert fired(player) == ["A1", "B1", "C1"]


def test_the_rows_can_have_the_letters(player):
    player.open_small_game()
    player.press(player.tab.toolbar.rules)
    player.press(player.tab.toolbar.rules.lettered)
    for key in "a", "3", Key.Key_Return:
        player.key(key)
    assert player.game.moves[0].shot.cell == Cell(0, 2) and player.status.startswith("A3 hit")


def test_a_click_in_the_turns_reviews_that_shot(player):
    player.open_small_game()
    player.click("A1")
    player.click("B1")
    turns = player.tab.page.side.turns
    player.qtbot.mouseClick(turns, LEFT, pos=turns.box_of(0).center())
    assert player.card().board.scene.position.shots == ()
    assert player.status.startswith("A1 hit. Its chance") and "Layouts fell" in player.status
    player.click("C1")
    assert len(player.game.moves) == 2
    player.key(Key.Key_PageDown)
    assert "50.0%, and C1 had 51.8%." in player.status
    assert turns.rows[0][0][1].chance == "50%"
    player.key(Key.Key_Escape)
    assert len(player.card().board.scene.position.shots) == 2


def test_building_the_tab_does_not_import_numba():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([]);"
        "from searchlab.ui.battleship.tab import BattleshipTab, Preferences;"
        "tab = BattleshipTab(Preferences());"
        "sys.exit('numba' in sys.modules or bool(tab.jobs.running))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
