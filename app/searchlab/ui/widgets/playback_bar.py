"""Play, pause, step, scrub and speed: a view of a Playback, and the clock that drives it."""

from PySide6.QtCore import QElapsedTimer, Qt, QTimer
from PySide6.QtGui import QFontMetrics, QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from searchlab.core.i18n import _, ngettext
from searchlab.core.playback import AUTO_SECONDS, END, Playback
from searchlab.ui import theme
from searchlab.ui.actions import add_action, allow, tooltip
from searchlab.ui.widgets.buttons import Button, DropDown
from searchlab.ui.widgets.layout import Card, row
from searchlab.ui.widgets.slider import Timeline
from searchlab.ui.widgets.text import Label

SPEEDS = (1, 3, 10, 30, 100, 1_000, 10_000, 100_000, 1_000_000)
_FRAME_MS = 16


class PlaybackBar(Card):
    """The buttons, the timeline and the speed."""

    def __init__(self, playback: Playback, speeds: tuple[int, ...] = SPEEDS) -> None:
        super().__init__()
        self._playback = playback
        self._is_quiz = self._is_plain = False
        first = add_action(self, "first_step", lambda: playback.seek(0))
        back = add_action(self, "step_back", lambda: playback.step_by(-playback.stride))
        toggle = add_action(self, "play", self._toggle)
        forward = add_action(self, "step_forward", lambda: playback.step_by(playback.stride))
        last = add_action(self, "last_step", lambda: playback.seek(END))

        self.first, self.back = Button.of(first, "first"), Button.of(back, "back")
        self.forward, self.last = Button.of(forward, "forward"), Button.of(last, "last")
        self.play = Button(_("Replay"), "play", toggle.trigger, "filled")
        self.play.setToolTip(tooltip(toggle))
        self.play.setMinimumWidth(self.play.sizeHint().width())
        self.timeline = Timeline(_("Timeline"), playback.seek)
        self.counter = Label()
        auto = _("Automatic: all in {seconds} seconds").format(seconds=AUTO_SECONDS)
        labels: dict[int | None, str] = {None: auto} | {s: _per_second(s) for s in speeds}
        self.speed = DropDown(labels, playback.set_speed)
        self.speed.setToolTip(_("Speed"))

        buttons = (self.first, self.back, self.play, self.forward, self.last)
        self._gap = QWidget()  # It takes the place of the timeline while that is hidden.
        layout = row(*buttons, 8, self.timeline, 12, self.counter, self._gap, self.speed, gap=6)
        layout.setStretchFactor(self._gap, 1)
        self.setFixedHeight(60)
        layout.setContentsMargins(12, 1, 10, 1)
        layout.setStretchFactor(self.timeline, 1)
        self.setLayout(layout)
        self._row = layout

        self._stopwatch = QElapsedTimer()
        self._clock = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(lambda: playback.tick(self._stopwatch.restart() / 1000))
        playback.subscribe(self._on_changed)
        self._on_changed()

    def add(self, *buttons: QWidget) -> None:
        for button in buttons:
            self._row.addWidget(button)

    def show_mode(self, is_quiz: bool, is_plain: bool) -> None:
        """In a quiz nothing tells how long the search is. A plain bar has no choice of speed."""
        if (is_quiz, is_plain) != (self._is_quiz, self._is_plain):
            self._is_quiz, self._is_plain = is_quiz, is_plain
            self._on_changed()

    def _toggle(self) -> None:
        if self._is_quiz:
            self._playback.step_by(1)
        else:
            self._playback.toggle()

    def showEvent(self, event: QShowEvent) -> None:
        self._on_changed()

    def hideEvent(self, event: QHideEvent) -> None:
        self._clock.stop()  # Playing waits while its tab is hidden.

    def _on_changed(self) -> None:
        playback = self._playback
        has_steps = playback.length > 0 or playback.growing
        allow(self, steps=has_steps, known_end=has_steps and not self._is_quiz)
        for each in (self.forward, self.last, self.timeline):
            each.setVisible(not self._is_quiz)
        self._gap.setVisible(self._is_quiz)
        self.speed.setVisible(not (self._is_quiz or self._is_plain))
        self.play.setEnabled(has_steps)
        self.timeline.setEnabled(has_steps)
        self.play.icon_name, text = self._play_look()
        self.play.setText(text)
        self.timeline.show_value(playback.step, 0, playback.length)
        if self._is_quiz:
            self.counter.set_text(_("Step <b>{step:,}</b>").format(step=playback.step))
        else:
            self.counter.set_text(_counter(playback.step, playback.length))
        # As wide as it will ever be, so that the timeline does not move under the pointer.
        widest = _counter(playback.length, playback.length).replace("<b>", "").replace("</b>", "")
        self.counter.setFixedWidth(QFontMetrics(theme.font(bold=True)).horizontalAdvance(widest))
        self.speed.show_value(playback.speed, _per_second(round(playback.steps_per_second)))
        if not (playback.playing and playback.length and self.isVisible()):
            self._clock.stop()
        elif not self._clock.isActive():
            self._stopwatch.start()
            self._clock.start()

    def _play_look(self) -> tuple[str, str]:
        """Its icon and its text."""
        if self._is_quiz:
            return "forward", _("Show me")
        if self._playback.playing:
            return "pause", _("Pause")
        return "play", _("Replay") if self._playback.finished else _("Play")


def _counter(step: int, length: int) -> str:
    return _("Step <b>{step:,}</b> of {length:,}").format(step=step, length=length)


def _per_second(steps: int) -> str:
    return ngettext("{steps:,} step/s", "{steps:,} steps/s", steps).format(steps=steps)
