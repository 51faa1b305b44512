"""The colour of a chance. The scale is fixed, so that a colour always means one chance."""

from functools import cache
from itertools import pairwise

from PySide6.QtGui import QColor

from searchlab.ui import theme

HEAT_STOPS = (0, 10, 15, 20, 25, 30, 50, 100)  # In per cent. Most chances are from 10 to 30.


def heat(chance: float) -> QColor:
    return _heat(round(200 * chance) / 2, theme.is_dark())


@cache
def _heat(percent: float, dark: bool) -> QColor:
    low, high = next(stops for stops in pairwise(HEAT_STOPS) if percent <= stops[1])
    below, above = (theme.colour(f"heat_{stop}", dark=dark) for stop in (low, high))
    return mix(below, above, (percent - low) / (high - low))


def mix(one: QColor, other: QColor, share: float) -> QColor:
    """The colour that lies `share` of the way from one to the other."""
    return QColor(
        round(one.red() + (other.red() - one.red()) * share),
        round(one.green() + (other.green() - one.green()) * share),
        round(one.blue() + (other.blue() - one.blue()) * share),
    )


def ink_on(ground: QColor) -> QColor:
    """Black or white, whichever contrasts more."""
    red, green, blue = ground.redF(), ground.greenF(), ground.blueF()
    luminance = 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2
    return QColor("black" if luminance > 0.18 else "white")
