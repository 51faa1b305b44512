"""Two kinds of chart, bars and lines, drawn by matplotlib into a PNG. It needs no display."""

import io
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_DPI = 72  # So that a point is a pixel.
_LONGEST_NAME = 20
_DASHES: list[Any] = ["-", (0, (5, 2)), (0, (1, 1.5)), (0, (6, 2, 1, 2))]
_MARKERS = "osD^vP"
_one_at_a_time = Lock()  # matplotlib's settings are global.


class Inks(NamedTuple):
    card: str = "#FFFFFF"
    text: str = "#1D2433"
    muted: str = "#586072"
    line: str = "#DDD9D0"
    explored_new: str = "#86B2F2"
    accent: str = "#2456C9"
    route: str = "#B32D08"
    ends: str = "#0A6E5C"
    terrain: str = "#8A6F45"
    hit: str = "#B3124F"


class Look(NamedTuple):
    inks: Inks = Inks()
    font: str = ""
    density: float = 2  # Dots to a pixel.


class Bar(NamedTuple):
    name: str
    value: float | None  # None draws no bar, only the text.
    text: str
    is_best: bool
    spread: tuple[float, float] | None = None


@dataclass(frozen=True)
class Chart:
    file: str  # Its name in a report, without the suffix.
    title: str
    unit: str

    @property
    def height(self) -> int:
        """On a page, where there is room."""
        return 300

    @property
    def description(self) -> str:
        """For those who cannot see it."""
        return f"{self.title}, {self.unit}".removesuffix(", ")

    def draw(self, axes: "Axes", inks: Inks) -> None:
        raise NotImplementedError

    def png(self, width: int, height: int, look: Look) -> bytes:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        inks, output = look.inks, io.BytesIO()
        with _one_at_a_time, rc_context(_style(look)), warnings.catch_warnings():
            # A name may have letters that the font lacks, and the window may be tiny.
            warnings.filterwarnings("ignore", "Glyph|Matplotlib currently|constrained_layout")
            figure = Figure((width / _DPI, height / _DPI), _DPI * look.density)
            figure.set_layout_engine("constrained", rect=(0, 0, 1, 1 - 26 / height))
            title = figure.text(3 / width, 1 - 17 / height, self.title, size=14, weight="bold")
            axes = figure.add_subplot()
            unit = axes.annotate(self.unit, (1, 0), (8, 0), title, "offset points", va="bottom")
            unit.set(color=inks.muted, in_layout=False)
            self.draw(axes, inks)
            figure.savefig(output, format="png")
        return output.getvalue()


@dataclass(frozen=True)
class Bars(Chart):
    """Groups of bars, one under another. Each has its own scale, which starts at 0."""

    groups: Sequence[tuple[str, Sequence[Bar]]]

    @property
    def height(self) -> int:
        return 40 + 23 * sum(len(bars) + 1 for _heading, bars in self.groups)

    @property
    def description(self) -> str:
        bars = (f"{bar.name} {bar.text}" for _heading, bars in self.groups for bar in bars)
        return f"{super().description}: {'; '.join(bars)}"

    def draw(self, axes: "Axes", inks: Inks) -> None:
        y, page = 0.0, axes.figure.transSubfigure
        for heading, bars in self.groups:
            if heading:
                text = axes.annotate(_shortened(heading, 36), (0.01, y + 0.3), None, (page, "data"))
                text.set(weight="bold", in_layout=False)
                y += 1
            longest = max(bar.spread[1] if bar.spread else bar.value or 0 for bar in bars) or 1
            for bar in bars:
                _draw_bar(axes, inks, bar, y, longest)
                y += 1
            y += 0.3
        axes.set(xlim=(0, 1), ylim=(max(y - 0.8, 2.5), -0.5))
        axes.set_axis_off()


def _draw_bar(axes: "Axes", inks: Inks, bar: Bar, y: float, longest: float) -> None:
    end = (bar.value or 0) / longest
    axes.barh(y, end, 0.6, color=inks.accent if bar.is_best else inks.explored_new)
    if bar.spread:
        low, end = (each / longest for each in bar.spread)
        axes.plot([low, end], [y, y], "|-", color=inks.text, lw=1, ms=7, clip_on=False)
    beside: dict[str, Any] = {"textcoords": "offset points", "va": "center_baseline"}
    axes.annotate(_shortened(bar.name), (0, y), (-8, 0), ha="right", **beside)
    ink = inks.muted if bar.value is None else inks.text
    weight = "bold" if bar.is_best else "normal"
    axes.annotate(bar.text, (end, y), (5, 0), color=ink, weight=weight, **beside)


@dataclass(frozen=True)
class Lines(Chart):
    """Lines differ in dashes or marks, as well as in colour."""

    across: str
    lines: Sequence[tuple[str, Sequence[float], Sequence[float]]]
    is_log: bool = False  # Otherwise it is a distribution, drawn in steps.

    def draw(self, axes: "Axes", inks: Inks) -> None:
        from matplotlib.ticker import NullLocator, StrMethodFormatter

        colours = inks.accent, inks.route, inks.ends, inks.terrain, inks.hit, inks.muted
        drawn = []
        for index, (_name, xs, ys) in enumerate(self.lines):
            colour, dashes = colours[index % len(colours)], _DASHES[index % len(_DASHES)]
            if self.is_log:
                drawn += axes.loglog(xs, ys, c=colour, ls=dashes, marker=_MARKERS[index % 6], ms=4)
            else:
                drawn += axes.step(xs, ys, where="mid", c=colour, ls=dashes)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
            axis.set_minor_locator(NullLocator())
        axes.set_xlabel(self.across, color=inks.muted)
        axes.legend(drawn, [_shortened(name) for name, _xs, _ys in self.lines], loc="upper left")
        axes.grid()


def _shortened(name: str, most: int = _LONGEST_NAME) -> str:
    """Both ends stay, since names tend to differ there."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


def _style(look: Look) -> Any:
    from matplotlib.font_manager import get_font_names

    inks = look.inks
    return {
        "font.family": [*{look.font} & set(get_font_names()), "DejaVu Sans"],
        "font.size": 13 if look.font else 12,
        "text.parse_math": False,  # A $ in a name is a $.
        "text.usetex": False,
        "text.color": inks.text,
        "figure.facecolor": inks.card,
        "axes.facecolor": inks.card,
        "axes.edgecolor": inks.line,
        "axes.labelsize": 12,
        "grid.color": inks.line,
        "legend.fontsize": 12,
        "legend.edgecolor": "none",
        "legend.labelspacing": 0.15,
        "legend.borderaxespad": 0.2,
        "xtick.color": inks.line,
        "ytick.color": inks.line,
        "xtick.labelcolor": inks.muted,
        "ytick.labelcolor": inks.muted,
        "xtick.labelsize": 12,
        "ytick.labelsize": 12,
    }
