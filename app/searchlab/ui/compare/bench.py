"""The toolbar over the current page, the finding under it, and saving the report."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLabel, QStackedWidget, QWidget

from searchlab.core.errors import InputError
from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.experiments.growth import growth
from searchlab.experiments.reporting.folder import make_folder
from searchlab.experiments.reporting.report import save_bot_report, save_maze_report
from searchlab.ui.actions import add_action, allow, tooltip
from searchlab.ui.compare.bot_page import BotPage
from searchlab.ui.compare.growth_page import GrowthPage
from searchlab.ui.compare.lab import Lab
from searchlab.ui.compare.maze_page import MazePage
from searchlab.ui.compare.options import SearchOptions
from searchlab.ui.compare.page import Page
from searchlab.ui.files import ask_for_folder, submit_save
from searchlab.ui.jobs import SAVE
from searchlab.ui.maze.saving import suggested_name
from searchlab.ui.maze.tab import MazeTab
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.banner import FloatingBanner
from searchlab.ui.widgets.buttons import Button, Segmented
from searchlab.ui.widgets.layout import STRETCH, Card, column, row
from searchlab.ui.widgets.status import StatusLine

Writer = Callable[[Path, Progress], Path]
_FOLDER = "searchlab-report"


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
        self.modes = Segmented(titles, self.show_page)
        self._pages = QStackedWidget()
        for page in titles:
            self._pages.addWidget(page)
            page.changed.connect(self._refresh)
        tab.banner = FloatingBanner(self._pages)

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
        footer = Card(row(self.finding, self.status, margins=(16, 5, 16, 5)))
        self.setLayout(layout := column(self._pages, footer))
        layout.insertLayout(0, toolbar)  # Last for the Tab key, which skips all before the page.
        layout.setStretch(1, 1)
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
        self._tab.banner.raise_()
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
        page = self.bots if self.page is self.bots else self.mazes
        self._wanted_reports.append((page, parent))
        self._save_next_report()

    def _save_next_report(self) -> None:
        """What was not run yet is run first."""
        if not self._wanted_reports or self._tab.jobs.has("run", SAVE):
            return
        page, parent = self._wanted_reports.pop(0)
        writer = self._bot_writer if page is self.bots else self._maze_writer
        if page.has_results:
            self._write(writer(), parent)
        else:
            page.run(lambda: self._write(writer(), parent))

    def _write(self, write: Writer, parent: Path) -> None:
        """Into a new folder, so that nothing is overwritten."""

        def work(progress: Progress) -> Path:
            make_folder(parent)
            folders = (parent / f"{_FOLDER}-{n}".removesuffix("-1") for n in count(1))
            return write(next(folder for folder in folders if not folder.exists()), progress)

        def saved(page: Path) -> None:
            message, url = _("The report is in {folder}"), QUrl.fromLocalFile(page)
            self._tab.banner.show_message(
                message.format(folder=page.parent), _("Open"), lambda: QDesktopServices.openUrl(url)
            )

        self._tab.banner.hide()
        submit_save(self._tab, _FOLDER, work, saved)

    def _maze_writer(self) -> Writer:
        measured, method = self._lab.measured, self._lab.setup.method
        grown, rules = self._lab.grown.get(method), self._lab.rules

        def write(folder: Path, progress: Progress) -> Path:
            if not (measured and measured.trials):
                problems = measured.problems if measured else []
                raise InputError(next(iter(problems), _("Add some mazes first.")))
            plan = measured.plan
            sizes = grown if grown and grown.plan == plan else growth(method, plan, progress, rules)
            return save_maze_report(measured, sizes, folder, progress)

        return write

    def _bot_writer(self) -> Writer:
        assert self._lab.played
        return partial(save_bot_report, *self._lab.played)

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
        self.finding.setText(self.page.sentence)
        self.run.setText(_("Run again") if self.page.has_results else _("Run"))
        self.run.setEnabled(not is_running)
        allow(self, idle=not is_running)
        self._tab.changed.emit()
