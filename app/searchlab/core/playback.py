"""A cursor over recorded steps, with play, pause and undo. It does not know what a step is."""

import sys

from searchlab.core.history import History
from searchlab.core.i18n import N_, _
from searchlab.core.observer import Observable

END = sys.maxsize  # A position that stays at the last step, however many there turn out to be.
AUTO_SECONDS = 10


class Playback(Observable):
    """Which step is shown, and whether the steps are playing."""

    def __init__(self) -> None:
        super().__init__()
        self.history = History()
        self.length = 0
        self.growing = False  # More steps are on the way, so playing waits for them.
        self.position = 0
        self.playing = False
        self.speed: int | None = None  # Steps a second; None plays all in AUTO_SECONDS.
        self.stride = 1  # Steps for one press of a key.
        self._run: object = None  # The gesture of this run of Play; None if it began by itself.
        self._part_step = 0.0

    @property
    def step(self) -> int:
        return min(self.position, self.length)

    @property
    def finished(self) -> bool:
        return self.length > 0 and self.step == self.length and not self.growing

    @property
    def steps_per_second(self) -> float:
        return self.speed or max(1.0, self.length / AUTO_SECONDS)

    def set_length(self, length: int, growing: bool = False) -> None:
        self.length, self.growing = length, growing
        self.notify()

    def set_speed(self, speed: int | None) -> None:
        self.speed = speed
        self.notify()

    def jump(self, position: int, playing: bool = False) -> None:
        """Move without a command. Playing that starts here leaves nothing to undo."""
        self.position, self.playing, self._run = position, playing, None
        self.notify()

    def seek(self, step: int, gesture: object = None) -> None:
        self._move(step, N_("jump on the timeline"), gesture)

    def step_by(self, steps: int) -> None:
        now = self.step if self.length else self.position  # Keys count before the steps arrive.
        self._move(min(now + steps, END), N_("step forward") if steps > 0 else N_("step back"))

    def toggle(self) -> None:
        """Pause, play, or replay from the start."""
        if self.playing:
            self.jump(self.position)
        else:
            self._part_step = 0.0
            self._play_to(0 if self.position == END else self.position, run=object())

    def tick(self, seconds: float) -> None:
        """Let time pass. The view's clock calls this once a frame."""
        if self.playing and self.length:
            steps, self._part_step = divmod(self._part_step + seconds * self.steps_per_second, 1)
            if steps:
                self._play_to(self.step + int(steps), self._run)

    def _play_to(self, step: int, run: object) -> None:
        position = self._position_of(step)
        if run is None:
            self.jump(position, playing=position != END)
            return
        self.history.run(SeekCommand(self, position, N_("play")), run)
        self.playing, self._run = position != END, run
        self.notify()

    def _move(self, step: int, name: str, gesture: object = None) -> None:
        position = self._position_of(step)
        if position == self.position:
            self.jump(position)
        else:
            self.history.run(SeekCommand(self, position, name), gesture)

    def _position_of(self, step: int) -> int:
        if self.growing and self.length:
            return max(0, min(step, self.length))
        return END if 0 < self.length <= step else max(step, 0)


class SeekCommand:
    """Moves the cursor of a Playback to another step."""

    def __init__(self, playback: Playback, position: int, name: str) -> None:
        self.name = lambda: _(name)
        self._playback = playback
        self._before, self._after = playback.position, position

    def execute(self) -> None:
        self._playback.jump(self._after)

    def undo(self) -> None:
        self._playback.jump(self._before)
