"""The toolbar over the current page, the finding under it, and saving the report."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLabel, QStackedWidget, QWidget

from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.experiments.reporting.folder import make_folder
from searchlab.ui.actions import add_action, allow, tooltip
from searchlab.ui.compare.bot_page import BotPage
from searchlab.ui.compare.growth_page import GrowthPage
from searchlab.ui.compare.lab import Lab
from searchlab.ui.compare.maze_page import MazePage
from searchlab.ui.compare.options import SearchOptions
from searchlab.ui.compare.page import Page, Writer
from searchlab.ui.files import ask_for_folder, submit_save
from searchlab.ui.jobs import SAVE
from searchlab.ui.maze.saving import suggested_name
from searchlab.ui.maze.tab import MazeTab
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.banner import Banner
from searchlab.ui.widgets.buttons import Button, Segmented
from searchlab.ui.widgets.layout import STRETCH, Card, column, row
from searchlab.ui.widgets.status import StatusLine

_FOLDER = "searchlab-report"
_FOOTER_HEIGHT = 46


class Bench(QWidget):
    """Shows one page at a time, runs it, and saves its report."""

    def __init__(self, tab: Tab, maze_tab: MazeTab, lab: Lab) -> None:
        super().__init__()
        self._tab, self._session, self._lab = tab, maze_tab.session, lab
        self._wanted_reports: list[tuple[Page, Path]] = []  # They wait for the running experiment.
        options = SearchOptions(lab, maze_tab.session, maze_tab.side.own.choose)
        self.mazes = MazePage(tab, maze_tab, options, lab)
        self.growth, self.bots = GrowthPage(tab, maze_tab, options, lab), BotPage(tab, lab)
        titles: dict[Page, str] = {
            self.mazes: _("Maze algorithms"),
            self.growth: _("Growth"),
            self.bots: _("Battleship bots"),
        }
        self.modes = Segmented(titles, self._on_page_chosen)
        self._pages = QStackedWidget()
        for page in titles:
            self._pages.addWidget(page)
            page.changed.connect(self._refresh)

        self._run = add_action(self, "run", self._start)
        add_action(self, "cancel_run", self._escape)
        add_action(self, "save_report", self.ask_to_save)
        self.run = Button(" ", "play", self._run.trigger, "filled")
        self.run.setToolTip(tooltip(self._run))
        self.finding = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.finding.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.finding.setMinimumHeight(34)
        self.status = StatusLine(tab.jobs)
        self.status.say(_("Running…"))

        toolbar = row(self.modes, STRETCH, options, self.bots.options, self.run)
        self._footer = Card(row(self.finding, self.status, margins=(16, 5, 16, 5)))
        # A message borrows the footer's row, so it covers nothing, and nothing moves.
        tab.banner = Banner()
        tab.banner.setMinimumHeight(_FOOTER_HEIGHT)
        self._footer.setMinimumHeight(_FOOTER_HEIGHT)
        self.setLayout(layout := column(self._pages, row(tab.banner, self._footer)))
        layout.insertLayout(0, toolbar)  # Last for the Tab key, which skips all before the page.
        layout.setStretch(1, 1)
        tab.banner.changed.connect(self._refresh)
        self.mazes.shelf.itemClicked.connect(tab.banner.hide)  # Its finding is wanted now.
        tab.jobs.changed.connect(self._refresh)
        tab.jobs.changed.connect(self._save_next_report)
        self.show_page(list(titles)[lab.setup.page])

    def show_page(self, page: Page) -> None:
        self.page = page
        self._lab.choose(page=self._pages.indexOf(page))
        for each in self.modes.buttons:
            each.options.setVisible(each.options is page.options)
        self.modes.show_value(page)
        self._pages.setCurrentWidget(page)
        self.setFocusProxy(page)
        if not self.modes.buttons[page].hasFocus():
            page.setFocus()
        self._refresh()

    def ask_to_save(self) -> None:
        title = _("Where should the report's folder go?")
        document = self._session.document
        folder = suggested_name(self._session, "report").parent if document else Path.home()
        if chosen := ask_for_folder(self, title, "save_folder", folder):
            self.save(chosen)

    def save(self, parent: Path) -> None:
        """The report is about the page that is shown."""
        self._wanted_reports.append((self.page, parent))
        self._save_next_report()

    def _save_next_report(self) -> None:
        if not self._wanted_reports or self._tab.jobs.has("run", SAVE):
            return
        page, parent = self._wanted_reports.pop(0)
        self._tab.banner.hide()
        self.mazes.mazes.look_for_changes()
        self._bring_up_to_date(self._parts_of(page), partial(self._write, page, parent))

    def _parts_of(self, page: Page) -> list[Page]:
        """The pages whose results go into the report of this one."""
        has_growth = page is self.mazes and self._lab.setup.reports_growth
        return [page, self.growth] if has_growth else [page]

    def _bring_up_to_date(self, pages: Sequence[Page], then: Callable[[], object]) -> None:
        """Run those that need it, one after another."""
        if not pages:
            then()
        elif pages[0].is_up_to_date:
            self._bring_up_to_date(pages[1:], then)
        else:
            pages[0].run(partial(self._bring_up_to_date, pages[1:], then))

    def _writer_of(self, page: Page) -> Writer:
        self.mazes.mazes.look_for_changes()
        if not all(part.is_up_to_date for part in self._parts_of(page)):
            raise InputError(_("The report was not saved: the settings changed during the run."))
        return page.writer()

    def _write(self, page: Page, parent: Path) -> None:
        """Into a new folder, so that nothing is overwritten."""
        try:
            write = self._writer_of(page)
        except InputError as error:
            self._tab.report(error)
            return

        def work(progress: Progress) -> Path:
            make_folder(parent)
            folders = (parent / f"{_FOLDER}-{n}".removesuffix("-1") for n in count(1))
            return write(next(folder for folder in folders if not folder.exists()), progress)

        def saved(file: Path) -> None:
            message = _("The report is in {folder}").format(folder=file.parent)
            open = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(file))
            self._tab.banner.show_good_news(message, _("Open"), open)

        submit_save(self._tab, _FOLDER, work, saved)

    def _on_page_chosen(self, page: Page) -> None:
        self._tab.banner.hide()
        self.show_page(page)

    def _start(self) -> None:
        self._tab.banner.hide()
        self.page.run()

    def _escape(self) -> None:
        self._tab.jobs.cancel()
        self._tab.banner.hide()

    def _refresh(self) -> None:
        is_running = self._tab.jobs.has("run", "open", SAVE)
        self.status.setVisible(is_running)
        self.finding.setVisible(not is_running)
        self._footer.setVisible(is_running or self._tab.banner.isHidden())
        self.finding.setText(self.page.sentence)
        self.run.setText(_("Run again") if self.page.has_results else _("Run"))
        self.run.setEnabled(not is_running)
        allow(self, idle=not is_running)
        self._tab.changed.emit()
