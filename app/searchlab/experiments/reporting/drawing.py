"""A chart, drawn by matplotlib into a PNG. It needs no display."""

import ctypes
import io
import sys
import warnings
from dataclasses import dataclass
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_DPI = 72  # So that a point is a pixel.
_one_at_a_time = Lock()  # matplotlib's settings are global.


class Inks(NamedTuple):
    """The colours of a chart."""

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
    """The colours, the font and the pixel density with which a chart is drawn."""

    inks: Inks = Inks()
    font: str = ""
    density: float = 2  # Dots to a pixel.


@dataclass(frozen=True)
class Chart:
    """What a chart shows. It can be drawn at any size and in any Look."""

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
        _load_font_library()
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


@cache
def _load_font_library() -> None:
    """On Windows, importing matplotlib on a worker could freeze the window for good.

    Its font library asks for the GIL while it holds the lock of Windows' loader. The UI thread
    takes the two in the other order. So we load that library first, and hold the GIL meanwhile.
    """
    if sys.platform == "win32" and (package := find_spec("matplotlib")):
        library = PathFinder.find_spec("ft2font", package.submodule_search_locations)
        if library:
            ctypes.PyDLL("kernel32").LoadLibraryW(library.origin)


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
