"""Check my answer: holds a student's order of expansion, or their route, against the search."""

import html
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from searchlab.core.i18n import _, ngettext
from searchlab.core.work import Progress
from searchlab.maze.explain import name_in
from searchlab.maze.lesson.other_rules import is_same_order, rules_for
from searchlab.maze.lesson.reasons import why_not
from searchlab.maze.lesson.typed_answer import Word, words_in
from searchlab.maze.model import cost_text
from searchlab.maze.playable import Search
from searchlab.maze.titles import followed, phrase, preset_of
from searchlab.search.entry import Node
from searchlab.search.rules import Rules
from searchlab.search.trace import NEVER, NO_NODE, record_of


class Marking(NamedTuple):
    """What we say of an answer."""

    sentences: list[str]  # They may use <b>.
    step: int  # Where the timeline should go.
    is_right: bool | None = False  # None while it is right so far.
    wrong_word: Word | None = None
    other_rules: Rules | None = None  # Under these it would be right.


def check_answer(search: Search, text: str, progress: Progress) -> Marking | None:
    """None if the text names nothing yet."""
    progress.begin(_("Checking the answer…"))
    maze = search.maze
    words = words_in(text, maze.space, maze.graph, row_first=False)
    if not words:
        return None
    marking = _mark(search, words, text, progress)
    if maze.grid and marking.is_right is False and not marking.other_rules:
        swapped = words_in(text, maze.space, None, row_first=True)
        other = _mark(search, swapped, text, progress)
        is_longer_right = _right_count(other, swapped) > _right_count(marking, words) + 1
        if other.is_right is not False or other.other_rules or is_longer_right:
            note = _("Your cells were read as (row, column), since that fits better.")
            return other._replace(sentences=[*other.sentences, note])
    return marking


def _right_count(marking: Marking, words: list[Word]) -> int:
    return words.index(marking.wrong_word) if marking.wrong_word else len(words)


def _mark(search: Search, words: list[Word], text: str, progress: Progress) -> Marking:
    answer, exits = [word.node for word in words], search.maze.exit_nodes
    order = search.trace.order[: len(answer) + 2].tolist()
    route = search.stats.route[: len(answer) + 1].tolist()
    if answer == route:
        return Marking([_("<b>Right.</b> That is the route.")], search.finish, True)
    if len(order) == search.trace.steps and is_same_order(answer, order, exits):
        return Marking([_("<b>Right.</b> That is the order of expansion.")], search.length, True)
    in_order, in_route = _same_count(answer, order), _same_count(answer, route)
    if len(answer) in (in_order, in_route):
        message = ngettext(
            "<b>Right so far:</b> {count:,} item. The answer goes on.",
            "<b>Right so far:</b> {count:,} items. The answer goes on.",
            len(answer),
        )
        step = len(answer) if in_order == len(answer) else _step_taking(search, answer[-1])
        return Marking([message.format(count=len(answer))], step, None)

    jumps, reaches_exit = _jumps(search, answer), answer[-1] in exits
    is_whole_walk = not jumps and reaches_exit and answer[:1] == route[:1]
    if jumps:  # An order of expansion has many. A route that has one is a slip.
        is_route = len(jumps) == 1 and reaches_exit and in_route > in_order
    else:
        is_route = in_route > in_order or (is_whole_walk and not _may_be_order(search))
    right = in_route if is_route else in_order
    word = words[right]
    if word.node == NO_NODE:
        name = html.escape(text[word.first : word.last][:40])
        unknown = _("This maze has nothing called <b>{name}</b>.").format(name=name)
        return Marking([_first_are_right(right), unknown], right, False, word)
    marking = _mark_route(search, answer, right) if is_route else _mark_order(search, answer, right)
    rules = None
    if NO_NODE not in answer:
        rules = rules_for(search, answer, True, progress) if is_whole_walk else None
        rules = rules or rules_for(search, answer, False, progress)
    sentences = [_first_are_right(right), *marking.sentences]
    sentences += [_right_under(search, rules)] if rules else []
    return Marking([*filter(None, sentences)], marking.step, False, word, rules)


def _may_be_order(search: Search) -> bool:
    """If the search never jumps to another branch, an order of expansion looks like a route."""
    return search.trace.steps == len(search.stats.route)


def _mark_order(search: Search, answer: list[Node], right: int) -> Marking:
    if right >= search.trace.steps:
        return Marking([_("The search ends there, but your answer goes on.")], search.length)
    return Marking([why_not(search, right, answer[right])], right + 1)


def _mark_route(search: Search, answer: list[Node], right: int) -> Marking:
    space, stats = search.maze.space, search.stats
    step = _step_taking(search, answer[max(right - 1, 0)])
    if jumps := _jumps(search, answer):
        a, b = (name_in(search, node) if node != NO_NODE else "?" for node in jumps[0])
        return Marking([_("No move leads from {a} to <b>{b}</b>.").format(a=a, b=b)], step)
    if right >= len(stats.route):
        return Marking([_("The search ends there, but your answer goes on.")], search.finish)
    names = {
        "next": name_in(search, int(stats.route[right])),
        "guess": name_in(search, answer[right]),
    }
    sentences = [
        _("The search’s route goes on to <b>{next}</b>, and yours to {guess}.").format(**names)
    ]
    if answer[-1] in search.maze.exit_nodes:
        costs = space.route_cost(np.array(answer, np.int32)), stats.cost or 0
        yours, ours = map(cost_text, costs)
        sentences.append(
            _("Yours costs {yours}, and that one {ours}.").format(yours=yours, ours=ours)
        )
    # Where the two meet again, the search has chosen which of them is the parent.
    on_route = set(stats.route[right:].tolist())
    joint = next((node for node in answer[right:] if node in on_route), None)
    record = None if joint is None else record_of(search.trace, joint, search.finish)
    if record and record.parent != NO_NODE and not search.trace.has_two_sides:
        message = _("Step {step:,} reaches {node} from {parent}, and the route keeps that way.")
        names = {"node": name_in(search, record.node), "parent": name_in(search, record.parent)}
        sentences.append(message.format(step=record.added_at, **names))
        step = record.added_at
    return Marking(sentences, step)


def _first_are_right(count: int) -> str:
    if count == 0:
        return ""
    if count == 1:
        return _("<b>Your first item is right.</b>")
    message = ngettext(
        "<b>Your first {count:,} item is right.</b>",
        "<b>Your first {count:,} are right.</b>",
        count,
    )
    return message.format(count=count)


def _right_under(search: Search, rules: Rules) -> str:
    maze, now = search.maze, search.pane.rules
    changes = [phrase(name, rules, maze) for name in followed([search.pane])]
    kept = {phrase(name, now, maze) for name in followed([search.pane])}
    said = html.escape(", ".join(change for change in changes if change not in kept))
    if preset := preset_of(rules, maze):
        said = f"{_(preset)} ({said})"
    return _("Your answer fits other rules: <b>{rules}</b>.").format(rules=said)


def _same_count(a: list[Node], b: list[Node]) -> int:
    differences = (
        index for index, pair in enumerate(zip(a, b, strict=False)) if pair[0] != pair[1]
    )
    return next(differences, min(len(a), len(b)))


def _jumps(search: Search, nodes: list[Node]) -> list[tuple[Node, Node]]:
    """The pairs in a row that no move joins."""
    is_move = search.maze.space.is_move
    return [(a, b) for a, b in pairwise(nodes) if a == NO_NODE or not is_move(a, b)]


def _step_taking(search: Search, node: Node) -> int:
    step = int(search.trace.visits(search.finish)[node])
    return search.finish if step == NEVER else step
