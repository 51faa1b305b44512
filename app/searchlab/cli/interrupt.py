"""Makes Ctrl+C prompt. Python itself heeds it only between two calls, and a search is one call."""

import os
import signal
import socket
import sys
from threading import Thread
from time import sleep
from typing import TextIO

INTERRUPTED = 130
_GRACE_MOMENTS = 15  # For KeyboardInterrupt to tidy up, where it can.


def watch_for_ctrl_c() -> None:
    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.detach())
    Thread(target=_end_on_ctrl_c, args=(heard,), daemon=True).start()


def silence(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _end_on_ctrl_c(heard: socket.socket) -> None:
    while heard.recv(1)[0] != signal.SIGINT:
        continue
    if sys.stderr.isatty():
        print("\x1b[?25h", file=sys.stderr)  # A progress bar hides the cursor.
    silence(sys.stderr)  # Work that is cut short may complain.
    for _moment in range(_GRACE_MOMENTS):
        for worker in getattr(sys.modules.get("multiprocessing"), "active_children", list)():
            worker.kill()
        sleep(0.05)
    os._exit(INTERRUPTED)
