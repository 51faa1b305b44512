"""The terminal's view of a search. Like the canvas, it observes a Playback."""

import os
import sys
from collections.abc import Callable
from time import monotonic, sleep

from searchlab.core.i18n import _
from searchlab.core.playback import END, Playback
from searchlab.maze.model import Maze
from searchlab.maze.solver import SearchStats
from searchlab.maze.writers.text import cell_symbols, draw_text
from searchlab.search.trace import round_of

_STYLES = {"[#+|-]": "dim", r"\.": "blue", "o": "yellow", "[*@]": "bold red", "[SE]": "bold green"}
_FRAME_SECONDS = 1 / 20


class ConsoleView:
    """Draws a grid as text each time that its Playback moves."""

    def __init__(
        self, maze: Maze, stats: SearchStats, playback: Playback, show: Callable[[str], object]
    ) -> None:
        self._maze, self._stats, self._playback, self._show = maze, stats, playback, show
        playback.subscribe(self._on_step)

    def _on_step(self) -> None:
        maze, trace = self._maze, self._stats.trace
        assert maze.grid
        symbols, route = cell_symbols(maze.grid), self._stats.path
        if not (self._playback.finished and self._stats.found):
            step = min(self._playback.step, trace.steps)
            symbols.flat[trace.order[round_of(trace, step).after_step : step]] = "."
            for is_backward in (False, True):
                symbols.flat[trace.waiting(step, is_backward)] = "o"
            if step and not self._playback.finished:
                route = maze.grid.path_of(maze.grid.drawn_line(trace.way_of(step)))
            else:
                route = route[:0]
        symbols[route[:, 1], route[:, 0]] = "*"
        symbols[route[-1:, 1], route[-1:, 0]] = "@"
        self._show("\n".join(draw_text(maze, symbols)))


def text_size(maze: Maze) -> tuple[int, int]:
    """Columns and lines."""
    is_thin = maze.grid is not None and maze.grid.thin_walls is not None
    return (4 * maze.width + 1, 2 * maze.height + 1) if is_thin else (maze.width, maze.height)


def show_search(maze: Maze, stats: SearchStats, watch: bool) -> None:
    playback = Playback()
    playback.set_length(max(stats.trace.steps, 1))
    if sys.stdout.isatty() or "FORCE_COLOR" in os.environ:
        _show_in_colour(maze, stats, playback, watch)
    else:
        ConsoleView(maze, stats, playback, print)
        playback.jump(END)


def _show_in_colour(maze: Maze, stats: SearchStats, playback: Playback, watch: bool) -> None:
    from rich.console import Console  # Not at the top: a script starts sooner without rich.
    from rich.live import Live
    from rich.text import Text

    def coloured(drawing: str) -> Text:
        text = Text(drawing, no_wrap=True, overflow="ignore")
        for pattern, style in _STYLES.items():
            text.highlight_regex(f"{pattern}+", style)
        return text

    console = Console()
    if not watch:
        ConsoleView(maze, stats, playback, lambda now: console.print(coloured(now), soft_wrap=True))
        playback.jump(END)
        return
    with Live(console=console, auto_refresh=False) as live:

        def show(drawing: str) -> None:
            legend = _("Step {step} of {steps}:  . visited  o waiting  @ current  * route")
            legend = legend.format(step=playback.step, steps=playback.length)
            live.update(coloured(drawing) + "\n" + legend, refresh=True)

        ConsoleView(maze, stats, playback, show)
        playback.jump(0, playing=True)
        then = monotonic()
        while playback.playing:
            sleep(_FRAME_SECONDS)
            now = monotonic()
            playback.tick(now - then)
            then = now
