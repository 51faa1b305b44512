"""Asks whether a Python file is to be read as a maze or run as an algorithm."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from searchlab.core.i18n import _

Answer = Callable[[], object]


def ask_about_code(
    parent: QWidget, name: str, open_maze: Answer, run: Answer, do_both: Answer | None
) -> None:
    box = QMessageBox(parent)
    box.setWindowTitle("SearchLab")
    box.setTextFormat(Qt.TextFormat.PlainText)
    question = _("{name} may hold a maze or an algorithm. What do you want to do?")
    warning = _("Opening the maze runs no code. Run only files that you trust.")
    box.setText(f"{question.format(name=name)}\n\n{warning}")
    answers = {_("Open the maze"): open_maze, _("Run the algorithm"): run}
    if do_both:
        answers[_("Run it on its maze")] = do_both
    for text, answer in answers.items():
        button = box.addButton(text, QMessageBox.ButtonRole.AcceptRole)
        button.clicked.connect(lambda _checked=False, answer=answer: answer())
        if answer is open_maze:
            box.setDefaultButton(button)  # Enter must not run code.
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
