"""The button that names the rules, and the list that it opens."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QEnterEvent, QKeyEvent, QPainter, QPaintEvent

from searchlab.battleship.rules import NAMED_RULES, RUSSIAN, Rules
from searchlab.core.i18n import N_, _
from searchlab.ui import theme
from searchlab.ui.battleship import marks
from searchlab.ui.battleship.custom_rules import CustomGamePopover
from searchlab.ui.battleship.rule_names import rules_title
from searchlab.ui.icons import ICON_SIZE, draw_icon
from searchlab.ui.widgets.buttons import Button, Choice
from searchlab.ui.widgets.layout import Divider, Popover, column
from searchlab.ui.widgets.text import markup_width, paint_markup

_SUMMARIES = {
    "russian": N_("Ten ships kept apart; a hit fires again"),
    "classic": N_("Five ships that may touch; one shot each"),
    "named-hits": N_("Classic, and every hit names its ship"),
    "salvo": N_("Classic, with a shot for each ship afloat"),
    "sea-8": N_("Seven ships kept apart; a quick game"),
    "sea-9": N_("Eight long ships kept apart"),
}
_TALLEST, _LOWEST, _ONE_LINE = 54, 40, 32  # The heights of an entry.
_TEXT_LEFT, _TEXT_RIGHT = 34, 12
_SHIPS_LISTED = 8


class RulesMenu(Button):
    """Offers the presets, custom rules, and the choice of which side has the letters."""

    def __init__(
        self, choose: Callable[[Rules], object], letter_rows: Callable[[bool], object]
    ) -> None:
        super().__init__(rules_title(RUSSIAN), "down", self._open, "menu")
        self._choose, self._letter_rows = choose, letter_rows
        self._rules = RUSSIAN
        self._last_custom: Rules | None = None
        self.popover = Popover(self)
        self.custom = CustomGamePopover(self, choose)
        self.presets = {name: self._preset(name) for name in NAMED_RULES}
        self.last_custom = _Entry(_("My last custom rules"), self._choose_last_custom)
        self.make_custom = _Entry(_("Custom…"), self._open_custom, "edit")
        self.make_custom.describe(_("Choose the board, ships and turns"))
        self.lettered = _Entry(_("Letters on the rows"), self._toggle_letters)
        self.lettered.setFixedHeight(_ONE_LINE)
        presets = column(*self.presets.values(), gap=0)
        own = column(self.last_custom, self.make_custom, gap=0)
        self.popover.setLayout(
            column(presets, Divider(), own, Divider(), self.lettered, gap=3, margins=(6, 6, 6, 6))
        )
        self.show_rules(RUSSIAN, None, False)

    def show_rules(self, rules: Rules, last_custom: Rules | None, rows_lettered: bool) -> None:
        self._rules = rules
        self._last_custom = last_custom if rules.name else rules
        self.setText(rules_title(rules))
        for name, entry in self.presets.items():
            entry.setChecked(name == rules.name)
        self.last_custom.setVisible(self._last_custom is not None)
        self.last_custom.setChecked(rules.name is None)
        if self._last_custom:
            self.last_custom.describe(_summary(self._last_custom), _size(self._last_custom))
        self.lettered.setChecked(rows_lettered)

    def _preset(self, name: str) -> "_Entry":
        rules = NAMED_RULES[name]
        entry = _Entry(rules_title(rules), partial(self._choose_rules, rules))
        entry.describe(_(_SUMMARIES[name]), "" if _size(rules) in entry.text() else _size(rules))
        return entry

    def _open(self) -> None:
        entries = [*self.presets.values(), self.last_custom, self.make_custom]
        entries = [entry for entry in entries if not entry.isHidden()]
        top = self.mapTo(self.window(), QPoint(0, self.height())).y()
        room = self.window().height() - top - _ONE_LINE - 40  # Less the margins and dividers.
        for entry in entries:
            entry.setFixedHeight(max(_LOWEST, min(_TALLEST, room // len(entries))))
        self.popover.open_under(self)
        next(entry for entry in entries if entry.isChecked()).setFocus()

    def _choose_rules(self, rules: Rules) -> None:
        self.popover.hide()
        if rules != self._rules:
            self._choose(rules)

    def _choose_last_custom(self) -> None:
        if self._last_custom:
            self._choose_rules(self._last_custom)

    def _open_custom(self) -> None:
        self.popover.hide()
        self.custom.show_rules(self._rules)
        self.custom.open_under(self)

    def _toggle_letters(self) -> None:
        self.popover.hide()
        self._letter_rows(not self.lettered.isChecked())


def _size(rules: Rules) -> str:
    return f"{rules.cols}×{rules.rows}"


def _summary(rules: Rules) -> str:
    lengths = ", ".join(map(str, rules.fleet[:_SHIPS_LISTED]))
    if len(rules.fleet) > _SHIPS_LISTED:
        lengths += "…"
    if rules.may_touch:
        return _("Ships {lengths}; they may touch").format(lengths=lengths)
    return _("Ships {lengths}; kept apart").format(lengths=lengths)


class _Entry(Choice):
    """A title over a line of small print. As in a menu, the mouse and the arrows move one light."""

    def __init__(self, title: str, run: Callable[[], object], icon: str = "") -> None:
        super().__init__(title, icon, run)
        self._summary = self._corner = ""

    def describe(self, summary: str, corner: str = "") -> None:
        self._summary, self._corner = summary, corner
        self.setAccessibleDescription(f"{summary} {corner}")
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        first = markup_width(self._title(), 14) + 12 + markup_width(self._corner, 12)
        text = max(first, markup_width(self._summary, 12), 254)
        return QSize(_TEXT_LEFT + text + _TEXT_RIGHT, _TALLEST)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.focusNextPrevChild(event.key() == Qt.Key.Key_Down)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        top = (self.height() - (38 if self._summary else 20)) // 2
        first = QRect(_TEXT_LEFT, top, self.width() - _TEXT_LEFT, 20)
        corner = QRect(first)
        corner.setLeft(self.width() - _TEXT_RIGHT - markup_width(self._corner, 12))
        icon = marks.square(QPointF(_TEXT_LEFT / 2, top + 10), ICON_SIZE)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                marks.fill(painter, QRectF(self.rect()), theme.colour("tint"), 8)
            if self.isChecked():
                draw_icon(painter, "check", icon, theme.colour("accent"))
            elif self.icon_name:
                draw_icon(painter, self.icon_name, icon, theme.colour("muted"))
            paint_markup(painter, first, self._title(), 14, self._ink())
            paint_markup(painter, corner, self._corner, 12, "muted")
            paint_markup(painter, first.translated(0, 19), self._summary, 12, "muted")

    def _title(self) -> str:
        title = html.escape(self.text())
        return f"<b>{title}</b>" if self._summary else title
