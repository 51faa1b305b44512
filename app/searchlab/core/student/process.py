"""Starts the student's process, hands it jobs, and kills it."""

from collections.abc import Callable
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Any, Self, TypeVar

from searchlab.core.errors import InputError
from searchlab.core.i18n import _, language
from searchlab.core.student import faults
from searchlab.core.student.child import DUMP, MAX_PRINTS, PRINTS, Child, Limits, Request
from searchlab.core.work import Progress

T = TypeVar("T")


class StudentProcess(ExitStack):
    """Lives for one `with` block."""

    fault_type = InputError

    def __init__(self, child: Child, limits: Limits, progress: Progress) -> None:
        super().__init__()
        self._child, self.limits, self.progress = child, limits, progress
        self.has_died = False

    def __enter__(self) -> Self:
        # At exit, a TemporaryDirectory would go before the process, which Windows does not allow.
        self._folder = Path(mkdtemp(prefix="searchlab-"))
        self.callback(rmtree, self._folder, ignore_errors=True)
        for name in (PRINTS, DUMP):
            (self._folder / name).touch()
        context = get_context("spawn")  # Forking a process that has threads is unsafe.
        self._pipe, far_end = context.Pipe()
        self.enter_context(self._pipe)
        arguments = far_end, self._folder, self.limits
        self._process = context.Process(target=self._child.main, args=arguments, daemon=True)
        with far_end:  # With our copy closed, the pipe ends when the child does.
            self._process.start()
        self.callback(self._process.join)
        self.callback(self._process.kill)
        return self

    def ask(
        self,
        method: Callable[..., T],
        *arguments: object,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> T:
        """Call a method of the Child. A fault of the student's is raised as a `fault_type`."""
        reply = self._exchange((method, arguments, self.limits, language()), meanwhile)
        while isinstance(reply, Request):
            reply = self._exchange(reply.function(*reply.arguments), meanwhile)
        result: T
        result, fault = reply
        if fault:
            raise self.fault_type(fault)
        return result

    def printed_bytes(self, start: int = 0) -> bytes:
        """There is one byte over the limit if more was printed."""
        with (self._folder / PRINTS).open("rb") as file:
            file.seek(start)
            return file.read(MAX_PRINTS + 1 - start)

    def _when_stalled(self) -> str:
        message = _("stopped after {seconds:g} s, in what looks like an endless loop")
        return message.format(seconds=self.limits.seconds)

    def _exchange(self, message: object, meanwhile: Callable[[], object]) -> Any:
        try:
            self._pipe.send(message)
            while not self._pipe.poll(0.02):
                self.progress.check()
                meanwhile()
            return self._pipe.recv()
        except (EOFError, OSError):
            self.has_died = True
            self._process.join(1)
            dump = (self._folder / DUMP).read_text("ascii", "replace")
            status = self._process.exitcode
            fault = faults.of_death(dump, status, self._child.file, self._when_stalled())
            raise self.fault_type(fault) from None
