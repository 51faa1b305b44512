"""Inside the student's process: finds their bots, calls them, and checks what they return."""

import inspect
import operator
import random
import reprlib
import sys
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from searchlab.battleship.odds import odds_for
from searchlab.battleship.position import Position, Result
from searchlab.battleship.rules import Cell
from searchlab.battleship.student.contents import bot_named, bots_in
from searchlab.battleship.student.view import Chances, GameView, Question
from searchlab.core.i18n import _
from searchlab.core.student import faults
from searchlab.core.student.child import Child
from searchlab.core.student.faults import Place, WrongAnswer
from searchlab.core.student.loading import Importer, silenced

Choose = Callable[[GameView], object]


class BotChild(Child):
    """Each game runs the file again, so that even its global variables start fresh."""

    def __init__(self, file: Path) -> None:
        super().__init__(file)
        self._players: dict[int, Choose] = {}  # By the number of the game.

    def names(self, wanted: str | None) -> list[str]:
        module = self._importer.new_module()
        if wanted:
            bot_named(module, wanted)
        return [wanted] if wanted else bots_in(module)

    def begin(self, game: int, member: str, seed: int, others: list[int]) -> None:
        """Start a game, and forget all the rest but `others`."""
        self._players = {each: self._players[each] for each in others}
        _seed(seed + 1)  # Not the same numbers as the first shot will get.
        bot = bot_named(self._importer.new_module(), member)
        if isinstance(bot, type):
            _check_call(bot, [], _("{name}() must work without arguments").format(name=member))
            bot = bot().choose
        _check_call(bot, ["game"], _("it must take one argument, the game"))
        self._players[game] = bot

    def choose(self, game: int, question: Question, open_cells: list[Cell]) -> Cell:
        answer, place = _call(self._players[game], self._view(question, open_cells))
        cell = _cell_of(answer)
        if cell is None:
            message = _("it returned {answer}, but a shot is two whole numbers, (row, col)")
            raise WrongAnswer(message.format(answer=" ".join(reprlib.repr(answer).split())), place)
        if cell not in open_cells:
            raise WrongAnswer(_why_closed(cell, question).format(cell=tuple(cell)), place)
        return cell

    def replay(self, game: int, question: Question, open_cells: list[Cell]) -> None:
        """Let the bot see a shot that is past, so that what it remembers is up to date."""
        with silenced():
            self._players[game](self._view(question, open_cells))

    @cached_property
    def _importer(self) -> Importer:
        return Importer(self.file)

    def _view(self, question: Question, open_cells: list[Cell]) -> GameView:
        _seed(question.seed)
        count_odds = partial(self._ask_parent, _chances, question.position)
        return GameView(question, open_cells, count_odds)

    def _fault_of(self, error: BaseException) -> str:
        has_left = isinstance(error, SystemExit)
        what = _("it ended the program instead of returning a shot") if has_left else ""
        return faults.of_exception(error, self.file, what)


def _seed(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)


def _chances(position: Position) -> Chances:
    """This runs in the parent, which has often counted them already."""
    odds = odds_for(position)
    return np.array([[count / max(1, odds.layouts) for count in row] for row in odds.counts])


def _check_call(function: Any, arguments: list[str], message: str) -> None:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        raise WrongAnswer(message, _first_line(function)) from None
    except ValueError:
        pass  # Python knows no signature for it, so only the call will tell.


def _first_line(function: Any) -> Place:
    if inspect.isclass(function):
        function = function.__init__
    code = getattr(inspect.unwrap(function), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else ("", 0)


def _call(choose: Choose, game: GameView) -> tuple[object, Place]:
    """The answer, and the line that returned it. A frame still knows that after its call."""
    code = getattr(inspect.unwrap(choose), "__code__", None)
    frames = []

    def catch_frame(frame: FrameType, _event: str, _value: object) -> None:
        if frame.f_code is code:
            frames.append(frame)
            sys.setprofile(None)  # Watching the rest would slow it down.

    sys.setprofile(catch_frame)
    try:
        answer = choose(game)
    finally:
        sys.setprofile(None)
    if not frames:
        return answer, _first_line(choose)
    return answer, (frames[0].f_code.co_filename, frames[0].f_lineno)


def _cell_of(answer: Any) -> Cell | None:
    """A tuple, a list or a numpy array will do."""
    if not isinstance(answer, tuple | list | np.ndarray):
        return None
    try:
        row, col = answer
        return Cell(operator.index(row), operator.index(col))
    except (TypeError, ValueError):
        return None


def _why_closed(cell: Cell, question: Question) -> str:
    if not question.position.rules.on_board(cell):
        return _("it fired at {cell}, which is off the board (rows and columns count from 0)")
    if cell in question.aimed:
        return _("it fired at {cell} twice in one salvo")
    if cell in question.position.cells(*Result):
        return _("it fired at {cell}, which was shot before")
    return _("it fired at {cell}, which is next to a sunk ship and so not in game.open_cells")
