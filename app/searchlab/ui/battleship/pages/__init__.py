"""One page for each way to play. Its parts observe the session, each for itself."""

from collections.abc import Callable
from typing import Any

from searchlab.battleship.game import Mode
from searchlab.ui.battleship.pages.base import GamePage
from searchlab.ui.battleship.pages.paper import PaperPage
from searchlab.ui.battleship.pages.play import PlayPage
from searchlab.ui.battleship.pages.watch import WatchPage
from searchlab.ui.tab import Tab

PAGES: dict[Mode, Callable[[Any, Tab], GamePage]] = {
    Mode.PLAY: PlayPage,
    Mode.WATCH: WatchPage,
    Mode.PAPER: PaperPage,
}
