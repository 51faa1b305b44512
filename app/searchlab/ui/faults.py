"""Our own faults: each goes to the log and gets one short message, and the app goes on."""

import logging
import sys
import threading
import traceback
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from searchlab.core.i18n import _
from searchlab.core.log import versions
from searchlab.ui.widgets.banner import Banner


class Faults(QObject):
    """Catches every exception that nothing else does, on any thread."""

    _caught = Signal(object)

    def __init__(self, banner: Callable[[], Banner]) -> None:
        super().__init__()
        self._banner = banner
        self._seen: set[object] = set()
        # Queued, since it may come from another thread, or from the middle of painting.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def catch_all(self) -> None:
        """PySide sends what a slot or an event handler raises to `sys.excepthook`."""
        sys.excepthook = lambda _kind, error, _trace: self._catch(error)
        sys.unraisablehook = lambda raised: self._catch(raised.exc_value)
        threading.excepthook = lambda raised: self._catch(raised.exc_value)

    def _catch(self, error: BaseException | None) -> None:
        if error is None:
            return
        frames = traceback.extract_tb(error.__traceback__)
        place = type(error), *((frame.filename, frame.lineno) for frame in frames[-1:])
        if place not in self._seen:
            self._seen.add(place)
            logging.error(versions(), exc_info=error)
        elif any(frame.name in ("paintEvent", "_show") for frame in frames):
            return  # Showing or closing the message would only set it off again.
        self._caught.emit("".join([versions(), "\n", *traceback.format_exception(error)]))

    def _show(self, details: str) -> None:
        banner = self._banner()

        def copy() -> None:
            QGuiApplication.clipboard().setText(details)
            banner.show_good_news(_("The details are copied. Paste them into your report."))

        message = _("That was a fault in SearchLab, not in what you did. You can go on.")
        banner.show_message(message, _("Copy details"), copy)
