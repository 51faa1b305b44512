"""The rules menu and the pop-over for custom rules, in a window of their own."""

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QApplication, QWidget

from searchlab.battleship.rules import CLASSIC, NAMED_RULES, RUSSIAN, Announce, Rules
from searchlab.ui import theme
from searchlab.ui.battleship.rule_names import rules_in_words, rules_title
from searchlab.ui.battleship.rules_menu import RulesMenu
from searchlab.ui.widgets.layout import STRETCH, column, row

CUSTOM = Rules(9, 12, (5, 4, 4, 3, 2), may_touch=True, salvo=True, announce=Announce.NOTHING)


@pytest.fixture
def chosen():
    return []


@pytest.fixture
def menu(qtbot, chosen):
    """Where the toolbar has it, in the smallest window."""
    theme.apply(False)
    window, menu = QWidget(), RulesMenu(chosen.append, chosen.append)
    qtbot.addWidget(window)
    window.setLayout(column(row(STRETCH, menu), STRETCH, margins=(12, 63, 12, 12)))
    window.setGeometry(0, 0, 960, 540)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    yield menu
    menu.popover.hide()
    menu.custom.hide()


def press(qtbot, *keys):
    for key in keys:
        qtbot.keyClick(QApplication.activePopupWidget().focusWidget(), key)


def fits(popover):
    window = popover.parentWidget().window()
    corner = window.mapFromGlobal(popover.pos())
    return window.rect().contains(QRect(corner, popover.size()))


def test_every_preset_has_its_own_title_and_words():
    assert len({rules_title(rules) for rules in NAMED_RULES.values()}) == len(NAMED_RULES)
    assert rules_title(CUSTOM) == "Custom rules, 12×9"
    assert rules_in_words(CUSTOM) == (
        "Ships may touch. You fire one shot for each of your ships afloat, and then hear the "
        "answers. Sinkings are not announced."
    )


def test_the_arrows_start_from_the_present_rules(qtbot, menu, chosen):
    menu.show_rules(CLASSIC, None, False)
    menu.click()
    press(qtbot, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return)
    assert chosen == [NAMED_RULES["salvo"]]
    assert not menu.popover.isVisible()
    assert menu.text() == "Classic rules"  # Until the game says otherwise.


def test_the_present_rules_start_no_new_game(qtbot, menu, chosen):
    menu.click()
    press(qtbot, Qt.Key.Key_Return)
    assert chosen == []


@pytest.mark.parametrize("lettered", [False, True])
def test_the_last_entry_moves_the_letters(qtbot, menu, chosen, lettered):
    menu.show_rules(RUSSIAN, None, lettered)
    menu.click()
    press(qtbot, Qt.Key.Key_Up, Qt.Key.Key_Space)
    assert chosen == [not lettered]


def test_the_last_custom_rules_are_offered_when_there_are_some(menu, chosen):
    assert menu.last_custom.isHidden()
    menu.show_rules(RUSSIAN, CUSTOM, False)
    menu.click()
    assert menu.last_custom.isVisible()
    menu.last_custom.click()
    assert chosen == [CUSTOM]


@pytest.mark.parametrize("rules", [*NAMED_RULES.values(), CUSTOM])
def test_the_custom_pop_over_gives_back_what_it_shows(menu, chosen, rules):
    menu.show_rules(rules, None, False)
    menu.make_custom.click()
    menu.custom.start.click()
    assert chosen == [rules]


def test_each_custom_choice_reaches_the_rules(menu, chosen):
    menu.make_custom.click()
    custom = menu.custom
    custom.rows.slider.setValue(9)
    custom.cols.slider.setValue(12)
    custom.fleet.setText("2, 3, 4 4 5")
    custom.may_touch.buttons[True].click()
    custom.turns.buttons["salvo"].click()
    custom.announce.buttons[Announce.NOTHING].click()
    custom.start.click()
    assert chosen == [CUSTOM]


def test_both_fit_the_smallest_window_in_russian(qtbot, russian, menu, chosen):
    menu.show_rules(RUSSIAN, CUSTOM, False)
    menu.click()
    assert fits(menu.popover)
    menu.make_custom.click()
    menu.custom.fleet.setText("44")
    menu.custom.start.click()
    menu.custom.layout().activate()
    assert menu.custom.problem.isVisible()
    assert fits(menu.custom)
    assert chosen == []
