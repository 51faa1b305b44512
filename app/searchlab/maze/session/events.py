"""The news that a MazeSession has for its observers."""

from collections.abc import Callable

from searchlab.core.observer import Event

Then = Callable[[], object]  # What to do next, once a question is answered.


class Events:
    """What can happen in a session. A view subscribes only to what concerns it."""

    def __init__(self) -> None:
        self.opened = Event[()]()  # Another maze is in front. It follows an `edited`.
        self.edited = Event[()]()  # There is a new `document`.
        self.built = Event[()]()  # There is a new `built`.
        self.searched = Event[()]()  # `searches` has changed, or the work on them has ended.
        self.saved = Event[()]()
        self.own_changed = Event[()]()  # The student's searches, or what a test found.
        self.failed = Event[Exception]()
        self.would_lose_painting = Event[Then]()  # Call the function to go on all the same.

    def forget_observers(self) -> None:
        for event in vars(self).values():
            event.forget_observers()
