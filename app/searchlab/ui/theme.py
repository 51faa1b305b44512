"""The colours, light and dark. Painted widgets ask `colour` for them every time they paint."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from string import Template

from PySide6.QtGui import QColor, QFont, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from searchlab.core.resources import resource

GAP = 10
CORNER = 12

_TOKENS = {  # name: (light, dark)
    "window": ("#F3F1EC", "#11151D"),
    "card": ("#FFFFFF", "#1A202C"),
    "well": ("#E8E5DE", "#283040"),
    "line": ("#DDD9D0", "#2F384A"),
    "text": ("#1D2433", "#E9EDF5"),
    "muted": ("#586072", "#A0AABD"),
    "disabled": ("#A5A9B2", "#5A6478"),
    "accent": ("#2456C9", "#86AEFF"),
    "on_fill": ("#FFFFFF", "#0E1420"),
    "tint": ("#E6EDFC", "#24334F"),
    "alert": ("#FFF3CC", "#46362E"),
    "floor": ("#FFFFFF", "#131823"),
    "wall": ("#46526E", "#7C88A1"),
    "terrain": ("#8A6F45", "#C4A877"),
    "explored_old": ("#CADEFA", "#1C345F"),
    "explored_new": ("#86B2F2", "#27519A"),
    "explored_back_old": ("#E9D8F6", "#3B2757"),
    "explored_back_new": ("#C9A0EB", "#633C96"),
    "accent_back": ("#7B35B8", "#CFA6FF"),
    "queue_back": ("#F29BD0", "#F29BD0"),
    "queue": ("#FFBE3D", "#FFBE3D"),
    "queue_edge": ("#7A4B00", "#3D2600"),
    "route": ("#B32D08", "#FF9A62"),
    "ends": ("#0A6E5C", "#5FE0C0"),
    "water": ("#EEF2F7", "#222A39"),
    "miss": ("#586072", "#A0AABD"),
    "hit": ("#B3124F", "#FF8FB8"),
    "burst": ("#D3164F", "#E11D55"),
    "sea": ("#2B72BD", "#15466F"),
    "sea_deep": ("#1B5499", "#0F3358"),
    "sea_cleared": ("#D9E8F8", "#131D2C"),
    "foam": ("#FFFFFF", "#FFFFFF"),
    "ship": ("#2E3850", "#DCE3F0"),
    "cabin": ("#55638A", "#A3B0C9"),
    "turret": ("#DCE3F0", "#2E3850"),
    "wreck": ("#8F9BB1", "#5D6A85"),
    "wreck_deck": ("#B9C2D2", "#414C63"),
    "wreck_cross": ("#2E3850", "#F1F4FA"),
    "badge": ("#FFBE3D", "#FFBE3D"),
    "on_badge": ("#1D2433", "#1D2433"),
    "won": ("#0A6E5C", "#0B5F51"),
    "lost": ("#46526E", "#364158"),
    "on_ending": ("#FFFFFF", "#FFFFFF"),
    "heat_0": ("#FFFEF5", "#252A4D"),
    "heat_10": ("#FFF6CF", "#2F3070"),
    "heat_15": ("#FFE699", "#4D3896"),
    "heat_20": ("#FFC670", "#8440A8"),
    "heat_25": ("#FD9D5C", "#C44C92"),
    "heat_30": ("#F4735A", "#F4726C"),
    "heat_50": ("#C22D63", "#FDBA68"),
    "heat_100": ("#5C1466", "#FFF7C9"),
}

_Role = QPalette.ColorRole
_ROLES = {
    "window": [_Role.Window],
    "card": [_Role.Base, _Role.Button, _Role.ToolTipBase],
    "well": [_Role.AlternateBase],
    "text": [_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText],
    "muted": [_Role.PlaceholderText],
    "accent": [_Role.Highlight, _Role.Link, _Role.Accent],
    "on_fill": [_Role.HighlightedText],
}

_dark = False
_is_for_paper = ContextVar("is_for_paper", default=False)


def is_dark() -> bool:
    return _dark and not _is_for_paper.get()


@contextmanager
def light_colours() -> Iterator[None]:
    """Paper is white in both themes. This holds only on the calling thread."""
    token = _is_for_paper.set(True)
    try:
        yield
    finally:
        _is_for_paper.reset(token)


def colour(token: str, alpha: float = 1.0, dark: bool | None = None) -> QColor:
    """The token's colour in today's theme, or in the one that `dark` names."""
    result = QColor(_TOKENS[token][is_dark() if dark is None else dark])
    result.setAlphaF(alpha)
    return result


def font(pixels: int = 14, bold: bool = False) -> QFont:
    result = QApplication.font()
    result.setPixelSize(max(pixels, 1))  # A tiny board asks for 0, which Qt refuses.
    result.setBold(bold)
    result.setStretch(_stretch(result.family()))
    return result


@cache
def _stretch(family: str) -> int:
    """In per cent. The layout is made for fonts like Noto Sans. DejaVu Sans is a tenth wider."""
    plain = QFont(family)
    plain.setPixelSize(100)
    is_wide = QFontMetrics(plain).horizontalAdvance("Осталось расстановок") > 1140
    return 89 if is_wide else QFont.Stretch.AnyStretch


def apply(dark: bool) -> None:
    """Set the whole palette: without a desktop, Qt's own colour schemes change nothing."""
    global _dark
    _dark = dark
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    palette = QPalette(colour("card"), colour("window"))
    for token, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, colour(token))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, colour("disabled"))
    app.setPalette(palette)
    app.setFont(font())


def style_sheet() -> str:
    """It is for the window. On the application, it would make every widget slow to build."""
    sheet = Template(resource("resources/style.qss").read_text(encoding="utf-8"))
    return sheet.substitute({name: pair[_dark] for name, pair in _TOKENS.items()})
