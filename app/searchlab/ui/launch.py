"""Opens the window, or says why it could not. A windowed program has no terminal to say it in."""

import builtins
import ctypes
import gc
import logging
import os
import sys
from importlib import import_module
from pathlib import Path

from searchlab.core.errors import OUR_FAULT, InputError
from searchlab.core.i18n import _
from searchlab.core.log import start_log, versions

_ERROR_ICON = 0x10


def launch(file: Path | None) -> int:
    """This returns only after a fault, with the exit status for that."""
    log = start_log()
    try:
        gc.disable()  # Importing makes many objects and no garbage.
        import_qt()  # This may be what fails.
        from searchlab.ui.app import run

        gc.freeze()
        gc.enable()
        run(file)
    except InputError:
        raise
    except Exception as error:
        logging.exception(versions())
        message = _("SearchLab could not start: {cause}\n\nThe details are in {log}")
        if os.environ.get("QT_QPA_PLATFORM") != "offscreen":  # Nobody could close the message.
            alert(message.format(cause=f"{type(error).__name__}: {error}", log=log))
        return OUR_FAULT


def import_qt() -> None:
    """PySide would read the source of every module that is imported later, which is slow.

    It does that only for `from __feature__ import ...`, and we do not use this.
    """
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain_import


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
