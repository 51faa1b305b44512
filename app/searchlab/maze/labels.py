"""Which figure a reached cell or vertex shows, and its text."""

from typing import Literal

from searchlab.core.i18n import number_text
from searchlab.maze.explain import figure_names, figures
from searchlab.maze.playable import Search
from searchlab.search.trace import Record

LabelKind = Literal["f", "g", "h", "order", "none"]
LABEL_KINDS: tuple[LabelKind, ...] = ("f", "g", "h", "order", "none")


def label_choices(search: Search) -> list[LabelKind]:
    """Those that mean something in this search. A student's code shows only its order."""
    names = figure_names(search) if search.strategy else ()
    return [kind for kind in LABEL_KINDS if kind in (*names, "order", "none")]


def label_in_force(search: Search, wanted: LabelKind | None) -> LabelKind:
    """Unless another is wanted, it is what the algorithm chooses by."""
    choices = label_choices(search)
    if wanted and wanted in choices:
        return wanted
    if search.trace.ordering == "h":
        return "h"
    is_plain_stack = search.trace.ordering == "newest" and search.trace.rounds[0].limit is None
    return "order" if is_plain_stack else choices[0]


def label_text(search: Search, record: Record, kind: LabelKind, step: int) -> str:
    """Empty for the order of a node that has not been taken."""
    if kind == "none" or (kind == "order" and record.expanded_at > step):
        return ""
    return number_text(record.expanded_at) if kind == "order" else figures(search, record)[kind]
