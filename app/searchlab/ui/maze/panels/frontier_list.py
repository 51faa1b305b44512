"""The inspector's list of the entries that wait."""

from collections.abc import Callable, Collection

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QWidget

from searchlab.core.i18n import _, number_text
from searchlab.maze import explain
from searchlab.maze.model import Point
from searchlab.maze.playable import Search
from searchlab.maze.session.quiz import by_name
from searchlab.search.entry import Node
from searchlab.search.trace import Record
from searchlab.ui.maze.tools import Tools
from searchlab.ui.widgets.buttons import Button
from searchlab.ui.widgets.layout import STRETCH, column, row
from searchlab.ui.widgets.table import ROW_HEIGHT, Bold, Column, Table
from searchlab.ui.widgets.text import Label


class FrontierList(QWidget):
    """In the order of serving. In a quiz it is by name, and a click on a row is a guess."""

    def __init__(self, tools: Tools, export: QAction, reveal: Callable[[Point], object]) -> None:
        super().__init__()
        self._tools, self._reveal = tools, reveal
        self._search: Search | None = None
        self._nodes: list[Node] = []  # Of the rows.
        self.table = Table(_("Frontier"))
        self.heading, self._order = Label(), Label(pixels=13, ink="muted")
        self._key, self._export = Label(pixels=13, ink="muted"), Button.of(export, "save")
        self.table.setMinimumHeight(3 * ROW_HEIGHT)
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        heading = row(self.heading, self._order, STRETCH, self._export, gap=8)
        layout = column(heading, self.table, self._key, gap=2)
        layout.setStretchFactor(self.table, 1)
        self.setLayout(layout)
        self.table.pointed.connect(self._on_row_pointed)
        self.table.chosen.connect(self._on_row_chosen)

    def show_nothing(self) -> None:
        self._search, self._nodes = None, []
        self.table.show_rows(0, lambda _row: ())
        for label in (self.heading, self._order, self._key):
            label.set_text("")

    def show_frontier(
        self, search: Search, step: int, frontier: list[Record], improved: Collection[Node]
    ) -> None:
        assert search.strategy
        quiz, space, names = self._tools.quiz, search.maze.space, explain.figure_names(search)
        is_quiz, guess = quiz.is_on, quiz.guess
        frontier = by_name(search, frontier) if is_quiz else frontier
        self._search, self._nodes = search, [record.node for record in frontier]
        self._show_heading(search, step, len(frontier))
        # In a quiz the canvas has the keys. Here, an arrow key would be taken for a guess.
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus if is_quiz else Qt.FocusPolicy.TabFocus)
        titles = [_("Moves")] if search.strategy.counts_moves else names
        has_long_figures = space.size > 10_000 or space.unit > 1 or len(titles) == 1
        figure_columns = [Column(title, True, 66 if has_long_figures else 50) for title in titles]
        self.table.show_columns([Column(space.node_word), *figure_columns])

        def texts(row: int) -> list[str]:
            record = frontier[row]
            tags = [_("next")] if row == 0 and step < search.trace.steps and not is_quiz else []
            if guess and guess.objection and guess.node == record.node:
                tags.append("×")
            elif record.node in improved and record.added_at == step:
                tags.append(_("moved") if explain.uses_stack(search) else _("cheaper"))
            elif 0 < step == record.added_at:
                tags.append(_("new"))
            if record.is_backward:
                tags.append(_("from the exit"))
            figures = explain.figures(search, record)
            shown = [
                Bold(figures[name]) if name == search.trace.ordering else figures[name]
                for name in names
            ]
            return [f"{space.name(record.node)}   {', '.join(tags)}", *shown]

        self.table.show_rows(len(frontier), texts)

    def show_marks(self) -> None:
        """Tint the rows of the cells that are pointed at or chosen."""
        tools, search = self._tools, self._search
        spots = dict.fromkeys(filter(None, (tools.pointed, tools.pinned)))
        nodes = [*map(search.maze.node_under, spots)] if search else []
        if tools.quiz.is_on and tools.quiz.chosen is not None:
            nodes.insert(0, tools.quiz.chosen)
        rows = [self._nodes.index(node) for node in nodes if node in self._nodes]
        self.table.mark(rows, reveal=not self.table.underMouse())
        self._export.setVisible(not (tools.is_presenting or tools.quiz.is_on))

    def _show_heading(self, search: Search, step: int, listed: int) -> None:
        assert search.strategy
        ordering, waiting = search.trace.ordering, search.waiting_at(step)
        name = _(explain.WORDS[ordering].name) if ordering else _("Frontier")
        self.heading.set_text(f"<b>{name}:</b> {number_text(waiting)}")
        if step >= search.length:
            self._order.set_text(_("left over at the end") if waiting else "")
        elif self._tools.quiz.is_on:
            self._order.set_text(_("listed by name"))
        else:
            self._order.set_text(explain.serving_order(search, step) if ordering else "")
        key = [_("The first {count:,}").format(count=listed)] if waiting > listed else []
        if not (search.strategy.counts_moves or self._tools.is_presenting):
            meanings = {"g": _("g cost so far"), "h": _("h heuristic"), "f": _("f their sum")}
            key += [meanings[name] for name in explain.figure_names(search)]
        self._key.set_text(" · ".join(key))
        self._key.setVisible(bool(key))

    def _on_row_pointed(self, row: int) -> None:
        if self._search:
            spot = self._search.maze.spot_of(self._nodes[row]) if row >= 0 else None
            self._tools.set(pointed=spot)

    def _on_row_chosen(self, row: int) -> None:
        assert self._search
        node = self._nodes[row]
        if self._tools.quiz.is_on:
            self._tools.quiz.make_guess(node)
        else:
            self._tools.pin(spot := self._search.maze.spot_of(node))
            self._reveal(spot)
