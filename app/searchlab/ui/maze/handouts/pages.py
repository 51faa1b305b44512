"""Lays a worksheet or its key out on pages. The page is built from blocks, top to bottom."""

import html
from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QLineF, QPointF, QSizeF
from PySide6.QtGui import QPainter, QPen

from searchlab.core.i18n import _
from searchlab.maze.diagram import Diagram
from searchlab.maze.writers.worksheet import Worksheet
from searchlab.ui.maze.handouts.graph import graph_drawing, graph_scale
from searchlab.ui.maze.handouts.grid import cell_side, grid_drawing
from searchlab.ui.maze.handouts.table import StepTable
from searchlab.ui.printing.drawing import Drawing
from searchlab.ui.printing.paper import MARGIN
from searchlab.ui.printing.text import BLACK, RIGHT, Text

_GAP, _INDENT, _FOOTER = 12, 14, 24
_BESIDE_RULES = QSizeF(320, 420)  # The room for a maze that is small enough to stand there.
_SMALLEST_CELL, _SMALLEST_CELL_WITH_COST, _SMALLEST_SCALE = 27, 34, 9  # For a pencil.
_TALLEST_GRID, _TALLEST_GRAPH = 680, 400
_FEWEST_SPARE_ROWS = 2
_WRITING_LINE = 30  # The height of a line that a student writes on.


def worksheet_pages(sheet: Worksheet, file_name: str, is_key: bool, size: QSizeF) -> list[Drawing]:
    flow = _Flow(size)
    width, table = flow.width, StepTable(sheet, flow.width)
    flow.add(_title(sheet, width, is_key))
    for block in (*_maze_and_rules(sheet, width, is_key), *_neighbours(sheet, width)):
        flow.add(block)
    remarks = " ".join(sheet.remarks) if is_key else f"<b>{sheet.task}</b>"
    flow.add(_paragraph(remarks, width, above=6, below=8))
    if is_key:
        _add_answers(flow, table, sheet)
    else:
        _add_blanks(flow, table, len(sheet.rows))
    return flow.pages(
        f"SearchLab  ·  {html.escape(file_name)}", _("Key") if is_key else _("Worksheet")
    )


class _Flow:
    """Puts each block under the one before, or on a new page."""

    def __init__(self, size: QSizeF) -> None:
        self._size = size
        self.width = size.width() - 2 * MARGIN
        self._pages: list[list[Drawing]] = [[]]

    @property
    def room(self) -> float:
        """The height that is left on the last page."""
        used = sum(block.size.height() for block in self._pages[-1])
        return self._size.height() - 2 * MARGIN - _FOOTER - used

    def add(self, block: Drawing, heading: Drawing | None = None) -> None:
        """If the block begins a page, the heading is repeated above it."""
        if block.size.height() > self.room:
            self._pages.append([heading] if heading else [])
        self._pages[-1].append(block)

    def begin_table(self, heading: Drawing, first_row: Drawing) -> None:
        self.add(_stacked([heading, first_row]))

    def pages(self, source: str, kind: str) -> list[Drawing]:
        def paint(number: int, painter: QPainter) -> None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            _paint_at(painter, _stacked(self._pages[number]), MARGIN, MARGIN)
            label = kind
            if len(self._pages) > 1:
                label += f"  ·  {number + 1} / {len(self._pages)}"
            top = self._size.height() - MARGIN - _FOOTER / 2
            Text(source, self.width * 0.7, 11, most_lines=1).paint(painter, MARGIN, top)
            Text(label, self.width, 11, RIGHT).paint(painter, MARGIN, top)

        return [Drawing(self._size, partial(paint, number)) for number in range(len(self._pages))]


def _add_answers(flow: _Flow, table: StepTable, sheet: Worksheet) -> None:
    flow.begin_table(table.heading, table.answers[0])
    for row in table.answers[1:]:
        flow.add(row, table.heading)
    route = f"<b>{_('Route')}</b>   {sheet.route_text}"
    cost = f"<b>{_('Cost')}</b>   {sheet.cost_text}"
    flow.add(_stacked([_paragraph(route, flow.width, above=_GAP), _paragraph(cost, flow.width)]))


def _add_blanks(flow: _Flow, table: StepTable, steps: int) -> None:
    """The rows fill the last page, so their number says little about the answer."""
    ending = _route_lines(flow.width)
    # If there is only one step, an example would be the whole answer.
    flow.begin_table(table.heading, table.example() if steps > 1 else table.blank(1))
    step = 1
    while True:
        is_enough = step >= steps + _FEWEST_SPARE_ROWS
        spare = flow.room - ending.size.height()
        if is_enough and 0 <= spare < table.blank_height:
            break
        step += 1
        flow.add(table.blank(step), table.heading)
    flow.add(ending)


def _title(sheet: Worksheet, width: float, is_key: bool) -> Drawing:
    message = _("{algorithm} by hand: key") if is_key else _("{algorithm} by hand")
    room = width * (0.75 if is_key else 0.5)
    title = Text(f"<b>{message.format(algorithm=sheet.algorithm)}</b>", room, 22)
    bottom = title.height + 6

    def paint(painter: QPainter) -> None:
        title.paint(painter, 0, 0)
        if is_key:
            summary = Text(sheet.summary, width, alignment=RIGHT)
            summary.paint(painter, 0, title.height - summary.height - 2)
        else:
            _paint_blank(painter, _("Name"), width * 0.52, width * 0.82, title.height - 4)
            _paint_blank(painter, _("Date"), width * 0.84, width, title.height - 4)
        painter.setPen(QPen(BLACK, 1.6))
        painter.drawLine(QLineF(0, bottom, width, bottom))

    return Drawing(QSizeF(width, bottom + _GAP), paint)


def _route_lines(width: float) -> Drawing:
    def paint(painter: QPainter) -> None:
        _paint_blank(painter, f"<b>{_('Route')}</b>", 0, width, _WRITING_LINE)
        _paint_blank(painter, "", 0, width * 0.76, 2 * _WRITING_LINE)
        _paint_blank(painter, f"<b>{_('Cost')}</b>", width * 0.78, width, 2 * _WRITING_LINE)

    return Drawing(QSizeF(width, 2 * _WRITING_LINE), paint)


def _paint_blank(painter: QPainter, label: str, left: float, right: float, bottom: float) -> None:
    """A word, and a line to write on."""
    text = Text(label)
    text.paint(painter, left, bottom - text.height + 2)
    painter.setPen(QPen(BLACK, 0.7))
    painter.drawLine(QLineF(left + text.width + (6 if label else 0), bottom, right, bottom))


def _maze_and_rules(sheet: Worksheet, width: float, is_key: bool) -> list[Drawing]:
    """A small maze stands beside the rules, and a larger one above them."""
    grid, graph = sheet.maze.grid, sheet.maze.graph
    if grid:
        needed = _SMALLEST_CELL if grid.highest_cost == 1 else _SMALLEST_CELL_WITH_COST
        is_small = cell_side(grid, _BESIDE_RULES) >= needed
        height = min((grid.height + 2) * needed, _TALLEST_GRID)
        room = _BESIDE_RULES if is_small else QSizeF(width, height)
        maze = grid_drawing(sheet, grid, room, is_key)
    else:
        assert graph
        diagram = Diagram.of(graph)
        is_small = diagram.has_circles and graph_scale(diagram, _BESIDE_RULES) >= _SMALLEST_SCALE
        room = _BESIDE_RULES if is_small else QSizeF(width, _TALLEST_GRAPH)
        maze = graph_drawing(sheet, diagram, room, is_key)
    if not is_small:
        centred = _side_by_side(_paragraph("", width), maze, (width - maze.size.width()) / 2)
        return [centred, *_rules(sheet, width)]
    rules_left = maze.size.width() + _GAP
    return [_side_by_side(maze, _stacked(_rules(sheet, width - rules_left)), rules_left)]


def _rules(sheet: Worksheet, width: float) -> list[Drawing]:
    bullet = _paragraph("•", _INDENT)
    rules = [
        _side_by_side(bullet, _paragraph(rule, width - _INDENT), _INDENT) for rule in sheet.rules
    ]
    heading = _paragraph(f"<b>{_('Rules')}</b>", width, above=2)
    return [_stacked([heading, rules[0]]), *rules[1:]]


def _neighbours(sheet: Worksheet, width: float) -> list[Drawing]:
    """In two columns, which leaves more of the first page to the table."""
    if not sheet.neighbours:
        return []
    title = _("List of neighbours, each with the cost of the move")
    heading = _paragraph(f"<b>{title}</b>", width, above=6)
    lines = [_paragraph(line, width / 2 - _GAP, below=1) for line in sheet.neighbours]
    half, nothing = (len(lines) + 1) // 2, _paragraph("", width / 2)
    pairs = zip_longest(lines[:half], lines[half:], fillvalue=nothing)
    rows = [_side_by_side(left, right, width / 2) for left, right in pairs]
    return [_stacked([heading, rows[0]]), *rows[1:]]


def _paragraph(markup: str, width: float, above: float = 0, below: float = 3) -> Drawing:
    text = Text(markup, width, 12)
    size = QSizeF(width, above + text.height + below)
    return Drawing(size, lambda painter: text.paint(painter, 0, above))


def _stacked(blocks: Sequence[Drawing]) -> Drawing:
    def paint(painter: QPainter) -> None:
        top = 0.0
        for block in blocks:
            _paint_at(painter, block, 0, top)
            top += block.size.height()

    width = max(block.size.width() for block in blocks)
    return Drawing(QSizeF(width, sum(block.size.height() for block in blocks)), paint)


def _side_by_side(first: Drawing, second: Drawing, second_left: float) -> Drawing:
    def paint(painter: QPainter) -> None:
        _paint_at(painter, first, 0, 0)
        _paint_at(painter, second, second_left, 0)

    height = max(first.size.height(), second.size.height())
    return Drawing(QSizeF(second_left + second.size.width(), height), paint)


def _paint_at(painter: QPainter, block: Drawing, left: float, top: float) -> None:
    painter.save()
    painter.translate(QPointF(left, top))
    block.paint(painter)
    painter.restore()
