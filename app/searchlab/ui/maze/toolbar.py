"""The row above the maze: the algorithms, a PDF's pages, and the Walls button."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QMenu, QWidget

from searchlab.core.i18n import _
from searchlab.maze.commands import ChangeSettingsCommand, ChooseAlgorithmCommand
from searchlab.maze.search.strategies import STRATEGIES
from searchlab.maze.session import MazeSession
from searchlab.ui.actions import add_action
from searchlab.ui.widgets.buttons import Button, Choice, Segmented, open_menu
from searchlab.ui.widgets.layout import STRETCH, row
from searchlab.ui.widgets.text import Label


class Toolbar(QWidget):
    def __init__(self, session: MazeSession, toggle_walls: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        labels = {name: _(strategy.label) for name, strategy in STRATEGIES.items()}
        self.algorithms = Segmented(labels, self._choose)
        for name, button in self.algorithms.buttons.items():
            button.setToolTip(_(STRATEGIES[name].summary))

        menu = QMenu(self)
        self.diagonal = menu.addAction(_("Diagonal moves"), lambda: self._toggle("diagonal"))
        self.go_on = menu.addAction(_("Go on past the exit"), lambda: self._toggle("go_on"))
        for option in menu.actions():
            option.setCheckable(True)
        self.options: Button = Button(
            _("Options"), "down", lambda: open_menu(menu, self.options), "menu"
        )

        self.pages = QWidget()
        self._previous = add_action(
            self.pages, _("Previous page"), ["PgUp"], lambda: self._turn(-1)
        )
        self._next = add_action(self.pages, _("Next page"), ["PgDown"], lambda: self._turn(1))
        self._page = Label()
        self.pages.setLayout(
            row(
                Button.of(self._previous, "back"),
                self._page,
                Button.of(self._next, "forward"),
                gap=4,
            )
        )
        self.walls = Choice(_("Walls"), "walls", toggle_walls)
        self.walls.setToolTip(_("Show what was taken for a wall, and change it"))
        self.setLayout(row(self.algorithms, self.options, STRETCH, self.pages, self.walls))
        session.subscribe(self._on_changed)
        self._on_changed()

    def _on_changed(self) -> None:
        document = self._session.document
        self.walls.setVisible(bool(document and document.is_picture))
        self.pages.setVisible(bool(document and document.builder.pages > 1))
        if document:
            self.algorithms.show_value(document.algorithm)
            self.diagonal.setVisible(document.builder.graph is None)
            self.diagonal.setChecked(document.settings.diagonal)
            self.go_on.setChecked(document.settings.go_on)
            chosen = [option.text() for option in (self.diagonal, self.go_on) if option.isChecked()]
            self.options.setText(", ".join(chosen) or _("Options"))
            page, pages = document.origin.page, document.builder.pages
            self._page.set_text(_("Page <b>{page}</b> of {pages}").format(page=page, pages=pages))
            self._previous.setEnabled(page > 1)
            self._next.setEnabled(page < pages)

    def _choose(self, algorithm: str) -> None:
        session = self._session
        if session.document and not (session.search and algorithm == session.document.algorithm):
            session.edits.run(ChooseAlgorithmCommand(session, algorithm))

    def _toggle(self, option: str) -> None:
        if document := self._session.document:
            settings = document.settings
            changed = replace(settings, **{option: not getattr(settings, option)})  # type: ignore[arg-type]
            command = ChangeSettingsCommand(self._session, _("change an option"), changed, False)
            self._session.edits.run(command)

    def _turn(self, pages: int) -> None:
        if document := self._session.document:
            self._session.open_origin(replace(document.origin, page=document.origin.page + pages))
