"""Keeps a session supplied with maps, counted in the background."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.candidates import open_cells
from searchlab.battleship.odds import Odds, odds_for
from searchlab.battleship.odds.counting import prepare
from searchlab.battleship.position import Position
from searchlab.battleship.rules import Cell, Rules
from searchlab.core.i18n import _
from searchlab.core.observer import Observable
from searchlab.core.work import Progress, Runner


class Viewpoint(NamedTuple):
    """A position as a bot sees it. Without a bot, as the exact odds have it."""

    position: Position
    bot: Bot | None = None


class Forecast(NamedTuple):
    """The map from one viewpoint."""

    odds: Odds
    favourites: Sequence[Cell] | None = None  # Of the bot, if this is its own map.


class Analyst(Observable):
    """Counts the maps that the views want, and remembers them."""

    def __init__(self, runner: Runner, name: str, failed: Callable[[Exception], None]) -> None:
        super().__init__()
        self._runner, self._name, self._failed = runner, name, failed
        self._known: dict[Viewpoint, Forecast] = {}
        self._counting: Viewpoint | None = None
        self._prepared: dict[bool, bool] = {}  # By `may_touch`, which decides the counter.

    def knows(self, viewpoint: Viewpoint) -> bool:
        return viewpoint in self._known

    def forecast(self, viewpoint: Viewpoint) -> Forecast | None:
        """None until it has been counted, or if an estimate found no layout."""
        forecast = self._known.get(viewpoint)
        return forecast if forecast and forecast.odds.layouts else None

    def want(self, shown: Sequence[Viewpoint], for_later: Sequence[Viewpoint]) -> None:
        """Count the first of these that is not known yet, and forget all others."""
        viewpoints = [*shown, *for_later]
        self._known = {each: self._known[each] for each in viewpoints if each in self._known}
        viewpoint = next((each for each in viewpoints if each not in self._known), None)
        if viewpoint is None:
            self._counting = None
            self._runner.drop(f"{self._name} odds")
        elif viewpoint != self._counting:
            self._counting = viewpoint
            self._prepare(viewpoint.position.rules)
            work = partial(self._count, viewpoint, viewpoint in shown)
            done = partial(self._on_counted, viewpoint)
            self._runner.submit(f"{self._name} odds", work, done, self._on_failed)

    def label(self, rules: Rules) -> str:
        if self._prepared.get(rules.may_touch):
            return _("Counting layouts…")
        return _("Preparing the odds…")

    def _prepare(self, rules: Rules) -> None:
        """While the opening book gives the first maps, get ready for the later ones."""

        def work(progress: Progress) -> None:
            progress.begin(self.label(rules))
            prepare(rules)
            self._prepared[rules.may_touch] = True

        if rules.may_touch not in self._prepared:
            self._prepared[rules.may_touch] = False
            self._runner.submit(f"{self._name} prepare", work, lambda _none: None, self._on_failed)

    def _count(self, viewpoint: Viewpoint, is_shown: bool, progress: Progress) -> Forecast:
        position, bot = viewpoint
        if is_shown:  # A progress bar would hide the status line, so the rest is counted quietly.
            progress.begin(self.label(position.rules))
        if bot and not position.all_sunk and (own := bot.own_map(position)):
            return Forecast(own, bot.favourites(position, open_cells(position)))
        return Forecast(odds_for(position))

    def _on_counted(self, viewpoint: Viewpoint, forecast: Forecast) -> None:
        self._known[viewpoint], self._counting = forecast, None
        self.notify()

    def _on_failed(self, error: Exception) -> None:
        self._counting = None
        self._prepared = {key: True for key, done in self._prepared.items() if done}
        self._failed(error)
