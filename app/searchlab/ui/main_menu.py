"""The ☰ menu: recent files, the current tab's actions, theme, language and help."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from searchlab.core.i18n import LANGUAGES, _
from searchlab.ui.actions import add_action, available_actions
from searchlab.ui.help import about_popover, keys_popover
from searchlab.ui.manual import Manual
from searchlab.ui.state.preferences import Preferences
from searchlab.ui.widgets.buttons import Button, ChoiceMenu, open_menu
from searchlab.ui.widgets.layout import Popover


class MainMenu(QMenu):
    """It is filled anew each time that it opens."""

    language_chosen = Signal(object)

    def __init__(
        self,
        window: QWidget,
        button: Button,
        preferences: Preferences,
        open_file: Callable[[Path], object],
        set_theme: Callable[[bool | None], object],
    ) -> None:
        super().__init__(window)
        self._button, self._preferences, self._open_file = button, preferences, open_file
        self._keys = add_action(window, "keys", lambda: self._pop(keys_popover))
        self._manual = add_action(window, "manual", lambda: self.manual.show())
        self.recent = QMenu(self)
        system = _("As the system")
        self.themes = ChoiceMenu({None: system, False: _("Light"), True: _("Dark")}, set_theme)
        self.languages: ChoiceMenu[str | None] = ChoiceMenu(
            {None: system} | LANGUAGES, self.language_chosen.emit
        )
        menus: list[QMenu] = [self.recent, self.themes, self.languages]
        titles = _("Recent files"), _("Theme"), _("Language")
        for menu, title in zip(menus, titles, strict=True):
            menu.setParent(self, Qt.WindowType.Popup)
            menu.setTitle(title)

    @cached_property
    def manual(self) -> Manual:
        return Manual(self._button.window())

    def open(self) -> None:
        choices = self._preferences.now
        self.themes.show_value(choices.dark)
        self.languages.show_value(choices.language)
        self.recent.clear()
        for path in map(Path, choices.recent):
            text = f"{path.name}\t{path.parent.name}".replace("&", "&&")  # The tab makes a column.
            self.recent.addAction(text, partial(self._open_file, path))
        self.clear()
        if choices.recent:
            self.addMenu(self.recent)
        actions = available_actions(self._button.window())
        self.addActions([action for action in actions if action.row.in_menu])
        self.addSeparator()
        self.addMenu(self.themes)
        self.addMenu(self.languages)
        self.addActions([self._manual, self._keys])
        self.addAction(_("About SearchLab"), lambda: self._pop(about_popover))
        open_menu(self, self._button)

    def _pop(self, make: Callable[[QWidget], Popover]) -> None:
        popover = make(self._button.window())
        popover.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        popover.open_under(self._button)
