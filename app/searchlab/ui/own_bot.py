"""Choosing a student's bot in the window. Its code runs only once the user has chosen its file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from searchlab.battleship.student import OwnBot, load_bots
from searchlab.core.i18n import _, translated
from searchlab.ui.files import ask_for_files, ask_for_target, save_file
from searchlab.ui.tab import Tab

Then = Callable[[OwnBot], object]
_PYTHON = "Python (*.py)"


def ask_for_bot(tab: Tab, then: Then) -> None:
    """`then` is not called if the user cancels, or if the file cannot be loaded."""
    for path in ask_for_files(tab, _("Your own bot"), _PYTHON):
        open_bot(tab, path, then)


def open_bot(tab: Tab, path: Path, then: Then) -> None:
    """If the file has several bots, the user chooses one."""

    def loaded(bots: list[OwnBot]) -> None:
        if len(bots) == 1:
            then(bots[0])
            return
        menu = QMenu(tab)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction(_("Which bot?")).setEnabled(False)
        for bot in bots:
            menu.addAction(bot.title.replace("&", "&&"), partial(then, bot))
        menu.popup(QCursor.pos())

    tab.jobs.submit("own-bot", partial(load_bots, path.absolute()), loaded, tab.report)


def save_bot_template(tab: Tab, then: Then | None = None) -> None:
    """With `then`, the new file is opened too."""
    target = ask_for_target(tab, _("Your own bot"), Path.home() / "my_bot", {_PYTHON: ".py"})
    if target is None:
        return

    def saved() -> None:
        if then:
            open_bot(tab, target.path, then)

    template = translated("bot_template.py").read_bytes()
    save_file(tab, target, lambda _progress: template, saved)
