"""Opens the window, or says why it could not. A windowed program has no terminal to say it in."""

import ctypes
import logging
import os
import sys
from pathlib import Path

from searchlab.core.errors import OUR_FAULT, InputError
from searchlab.core.i18n import _
from searchlab.core.log import start_log, versions

_ERROR_ICON = 0x10


def launch(file: Path | None) -> int:
    """This returns only after a fault, with the exit status for that."""
    log = start_log()
    try:
        from searchlab.ui.app import run  # Importing Qt may be what fails.

        run(file)
    except InputError:
        raise
    except Exception as error:
        logging.exception(versions())
        message = _("SearchLab could not start: {cause}\n\nThe details are in {log}")
        if os.environ.get("QT_QPA_PLATFORM") != "offscreen":  # Nobody could close the message.
            alert(message.format(cause=f"{type(error).__name__}: {error}", log=log))
        return OUR_FAULT


def alert(message: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, "SearchLab", _ERROR_ICON)
    elif "PySide6.QtWidgets" in sys.modules:
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QApplication, QMessageBox

        _application = QApplication.instance() or QApplication(["SearchLab"])
        box = QMessageBox(QMessageBox.Icon.Critical, "SearchLab", message)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
