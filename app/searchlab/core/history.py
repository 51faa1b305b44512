"""The Command pattern: every change is an object that can be taken back."""

from collections import deque
from typing import NamedTuple, Protocol

from searchlab.core.i18n import Words, spoken

MAX_UNDO = 1000


class Command(Protocol):
    """`execute` sets a state outright, whatever came before, and `undo` restores the old one."""

    @property
    def name(self) -> Words:
        """What follows "Undo" or "Redo": "move the start"."""

    def execute(self) -> None: ...

    def undo(self) -> None: ...


class Undoable(Protocol):
    """What the window's Undo and Redo need from a tab. A name is None if there is nothing."""

    @property
    def undo_name(self) -> str | None: ...

    @property
    def redo_name(self) -> str | None: ...

    def undo(self) -> None: ...

    def redo(self) -> None: ...


class _Entry(NamedTuple):
    first: Command  # Undoing the first command of a gesture takes all of it back,
    last: Command  # and executing the last one redoes all of it.
    gesture: object


class History:
    """The lists change before a command acts, so its observers already see the new names."""

    def __init__(self) -> None:
        self._done: deque[_Entry] = deque(maxlen=MAX_UNDO)
        self._undone: list[_Entry] = []

    def run(self, command: Command, gesture: object = None) -> None:
        """Commands in a row with the same `gesture` (a drag, a turn) are undone as one."""
        self.add(command, gesture)
        command.execute()

    def add(self, command: Command, gesture: object = None) -> None:
        """For a command whose effect is there already, as in a game that is resumed."""
        continues = gesture is not None and self._done and self._done[-1].gesture is gesture
        first = self._done.pop().first if continues else command
        self._done.append(_Entry(first, command, gesture))
        self._undone.clear()

    @property
    def undo_name(self) -> str | None:
        return spoken(self._done[-1].first.name) if self._done else None

    @property
    def redo_name(self) -> str | None:
        return spoken(self._undone[-1].first.name) if self._undone else None

    def undo(self) -> None:
        if self._done:
            self._undone.append(self._done.pop())
            self._undone[-1].first.undo()

    def redo(self) -> None:
        if self._undone:
            self._done.append(self._undone.pop())
            self._done[-1].last.execute()

    @property
    def done(self) -> list[Command]:
        """The commands that can be undone, the latest first."""
        return [entry.first for entry in reversed(self._done)]

    def forget_up_to(self, command: Command) -> None:
        """Undo will no longer reach this command, or any before it."""
        while self._done.popleft().first is not command:
            pass

    def clear(self) -> None:
        self._done.clear()
        self._undone.clear()


class Layered:
    """Two histories as one: Undo and Redo act on playback first, and then on the edits."""

    def __init__(self, playback: Undoable, edits: Undoable) -> None:
        self._playback, self._edits = playback, edits

    @property
    def undo_name(self) -> str | None:
        return self._playback.undo_name or self._edits.undo_name

    @property
    def redo_name(self) -> str | None:
        return self._playback.redo_name or self._edits.redo_name

    def undo(self) -> None:
        (self._playback if self._playback.undo_name else self._edits).undo()

    def redo(self) -> None:
        (self._playback if self._playback.redo_name else self._edits).redo()
