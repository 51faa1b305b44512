"""What is left of one fleet: its ships in small, how many are afloat, and how many layouts fit."""

from PySide6.QtWidgets import QWidget

from searchlab.battleship.game import Side
from searchlab.battleship.odds import Odds
from searchlab.battleship.position import Position, Result
from searchlab.battleship.rules import Announce
from searchlab.battleship.sessions.base import Session
from searchlab.core.i18n import N_, _, ngettext, number_text
from searchlab.ui.battleship.keys import FleetStrip
from searchlab.ui.widgets.layout import STRETCH, column, row
from searchlab.ui.widgets.text import Label

_LARGE_NUMBERS = {
    10**15: N_("{number} quadrillion"),
    10**12: N_("{number} trillion"),
    10**9: N_("{number} billion"),
    10**6: N_("{number} million"),
}


class FleetFigures(QWidget):
    """Under a board, or stacked beside it."""

    def __init__(self, is_stacked: bool = False) -> None:
        super().__init__()
        self._is_stacked = is_stacked
        self.fleet = FleetStrip()
        self.fleet.set_stacked(is_stacked)
        self.afloat = Label(pixels=13)
        self.layouts = Label(pixels=13)
        if is_stacked:
            heading = Label(_("Layouts left"), 13, "muted")
            parts = (22, self.fleet, self.afloat, STRETCH, heading, self.layouts)
            self.setLayout(column(*parts, gap=2))
        else:
            self.setLayout(column(self.fleet, row(self.afloat, STRETCH, self.layouts), gap=2))

    def show_side(self, session: Session, shooter: Side) -> None:
        position = session.shown.position(shooter)
        sunk = [shot.length or 0 for shot in position.shots if shot.result == Result.SUNK]
        self.fleet.show_fleet(
            position.rules.fleet, position.rules.fleet if position.all_sunk else sunk
        )
        self.afloat.set_text(_afloat(position))
        odds = session.odds(position)
        if position.all_sunk:
            self.layouts.set_text("")
        elif odds:
            self.layouts.set_text(_in_short(odds, self._is_stacked))
            self.layouts.explain(_in_full(odds))
        elif not session.is_counting_odds(position):  # Until then, the old figure stays.
            self.layouts.set_text(_("no odds"))
            self.layouts.explain("")


def short_number(number: int) -> str:
    """Two or three digits, and a word or a power of ten for the rest."""
    if number >= 999.5 * 10**15:
        mantissa, exponent = number_text(number, ".1e").split("e")
        return f"{mantissa}×{power_of_ten(int(exponent))}"
    for unit, text in _LARGE_NUMBERS.items():
        if number >= 0.9995 * unit:
            digits = number_text(number / unit, ".1f" if number < 9.95 * unit else ".0f")
            return _(text).format(number=digits)
    return number_text(number)


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _afloat(position: Position) -> str:
    fleet = position.rules.fleet
    if position.all_sunk:
        return _("<b>All sunk</b>")
    if position.rules.announce == Announce.NOTHING:
        return _("<b>{hits}</b> of {cells} hit").format(hits=len(position.struck), cells=sum(fleet))
    left = len(fleet) - len(position.cells(Result.SUNK))
    return _("<b>{left}</b> of {ships} afloat").format(left=left, ships=len(fleet))


def _in_short(odds: Odds, has_heading: bool) -> str:
    if odds.error is not None:
        if has_heading:
            return f"≈ <b>{short_number(odds.layouts)}</b>"
        return _("<b>Estimate</b>, ±{error:.1f} points").format(error=100 * odds.error)
    if has_heading:
        return f"<b>{short_number(odds.layouts)}</b>"
    text = ngettext("<b>{count}</b> layout left", "<b>{count}</b> layouts left", odds.layouts)
    return text.format(count=short_number(odds.layouts))


def _in_full(odds: Odds) -> str:
    if odds.error is not None:
        text = _(
            "About {count} layouts fit. They are too many to count, so the map is an estimate."
        )
        return text.format(count=short_number(odds.layouts))
    text = ngettext("{count:,} layout still fits", "{count:,} layouts still fit", odds.layouts)
    return text.format(count=odds.layouts)
