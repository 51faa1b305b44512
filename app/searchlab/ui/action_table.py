"""Every action of the window. The keys, the ☰ menu, what is enabled, and F1 all come from here.

The menu and F1 list the actions in this order.
"""

import sys
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

from searchlab.core.i18n import N_

Key = str | QKeySequence.StandardKey
_Standard = QKeySequence.StandardKey
_IS_MAC = sys.platform == "darwin"  # There Qt calls the ⌘ key Ctrl, and the Control key Meta.


class Action(NamedTuple):
    """What an action is. The widget that adds it says what it does."""

    text: str
    keys: tuple[Key, ...] = ()
    needs: str = ""  # A fact that must hold for it to be enabled: see `actions.allow`.
    in_menu: bool = False
    hides: bool = False  # Where the fact does not hold, it is hidden and not only disabled.
    short_text: str = ""  # For a button.


ACTIONS = {
    # Playback
    "first_step": Action(N_("Go to the start"), ("Home",), needs="steps"),
    "step_back": Action(N_("Step back"), ("Left",), needs="steps"),
    "play": Action(N_("Play or pause"), ("Space",), needs="steps"),
    "step_forward": Action(N_("Step forward"), ("Right",), needs="steps"),
    "last_step": Action(N_("Go to the end"), ("End",), needs="known_end"),
    # The Maze tab. For the actions on arrows, the key is what is held with the arrow.
    "zoom_out": Action(N_("Zoom out"), ("-", "Ctrl+-")),
    "fit": Action(N_("Fit the maze"), ("0", "Ctrl+0")),
    "zoom_in": Action(N_("Zoom in"), ("+", "=", "Ctrl++", "Ctrl+=")),
    "labels": Action(N_("Show the next kind of figure"), ("L", "Д")),
    "predict": Action(
        N_("Predict the next step"), ("P", "З"), needs="quiz", short_text=N_("Predict")
    ),
    "present": Action(N_("Present on the whole screen"), ("F5",), short_text=N_("Present")),
    "clicker_back": Action(N_("Step back"), ("PgUp",)),
    "clicker_forward": Action(N_("Step forward"), ("PgDown",)),
    "move_cursor": Action(N_("Move the cursor"), ("Shift+",)),
    "click": Action(N_("Click at the cursor"), ("Return", "Enter")),
    "right_click": Action(
        N_("Right-click at the cursor"), ("Shift+Return", "Shift+Enter", "Menu", "Shift+F10")
    ),
    "paint": Action(N_("Paint, while Edit is open"), ("Ctrl+",)),
    "previous_page": Action(N_("Previous page"), ("PgUp",), needs="earlier_page"),
    "next_page": Action(N_("Next page"), ("PgDown",), needs="later_page"),
    "save_maze": Action(N_("Save as…"), (_Standard.Save,), needs="document", in_menu=True),
    # The other tabs have these two as well.
    "print": Action(N_("Print…"), ("Ctrl+P",), needs="maze", in_menu=True),
    "copy_picture": Action(N_("Copy picture"), (_Standard.Copy,), needs="maze", in_menu=True),
    "export_view": Action(N_("Export a picture or a GIF…"), needs="maze", in_menu=True),
    "export_steps": Action(N_("Export the steps as a table…"), needs="search", in_menu=True),
    "own_algorithm": Action(N_("Your own algorithm…"), short_text=N_("Your own…")),
    "own_template": Action(N_("From a template…")),
    "choose_walls": Action(
        N_("Choose the wall symbols…"), needs="symbols", in_menu=True, hides=True
    ),
    "leave_maze": Action(N_("Cancel, or close the panel"), ("Esc",)),
    # The Battleship tab
    "aim": Action(N_("Aim"), ("",)),
    "choose_cell": Action(
        N_("Choose the cell aimed at, or one typed, such as D2"), ("Return", "Enter", "Space")
    ),
    "arrange": Action(N_("Arrange the ships"), ("F2",)),
    "review_back": Action(N_("Review the shot before"), ("PgUp",), needs="earlier_shot"),
    "review_forward": Action(N_("Review the next shot"), ("PgDown",), needs="later_shot"),
    "review_first": Action(N_("Review the first shot"), ("Home",), needs="earlier_shot"),
    "review_end": Action(N_("Go to the end of the log"), ("End",), needs="later_shot"),
    "save_game": Action(N_("Save the game…"), (_Standard.Save,), in_menu=True),
    "leave_review": Action(N_("Cancel the work, or go back to the game"), ("Esc",)),
    # The Compare tab
    "run": Action(N_("Run"), ("Ctrl+R", "F5"), needs="idle"),
    "remove_maze": Action(N_("Remove this maze"), ("Backspace", "Del") if _IS_MAC else ("Del",)),
    "remove_all": Action(N_("Remove all")),
    "save_report": Action(N_("Save report…"), (_Standard.Save,), in_menu=True),
    "cancel_run": Action(N_("Cancel"), ("Esc",)),
    # The window
    "open": Action(N_("Open a file"), (_Standard.Open,)),
    "paste": Action(N_("Paste a picture or a text maze"), (_Standard.Paste,)),
    "undo": Action(N_("Undo"), (_Standard.Undo,), needs="undo"),
    "redo": Action(N_("Redo"), (_Standard.Redo, "Ctrl+Y"), needs="redo"),
    "full_screen": Action(N_("Fill the screen"), ("Ctrl+Meta+F",) if _IS_MAC else ("F11",)),
    "tab_1": Action(N_("Maze"), ("Ctrl+1",)),
    "tab_2": Action(N_("Battleship"), ("Ctrl+2",)),
    "tab_3": Action(N_("Compare"), ("Ctrl+3",)),
    "other_window": Action(
        N_("Reopen the other window"), needs="other_window", in_menu=True, hides=True
    ),
    "keys": Action(N_("Keys"), ("F1",)),
    "manual": Action(N_("Manual")),
    "quit": Action(N_("Quit"), ("Ctrl+Q",)),
    # A dialog
    "accept": Action(N_("Open"), ("Return", "Enter")),
}
