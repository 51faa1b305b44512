"""The same comparison, on ever larger mazes of one kind."""

from dataclasses import replace

from searchlab.core.i18n import _
from searchlab.core.work import Progress
from searchlab.experiments.comparison import compare
from searchlab.experiments.results import Comparison, Plan
from searchlab.experiments.subjects import Subject
from searchlab.maze.document import Document, Origin, open_document
from searchlab.maze.fast import ORDERINGS
from searchlab.maze.generators import GENERATORS, Recipe
from searchlab.maze.settings import Pane
from searchlab.maze.strategies import STRATEGIES
from searchlab.search.rules import Rules

METHOD = "kruskal"
_SIDES = (15, 31, 63, 127, 255, 511)
_PLAIN_SIDES = _SIDES[:4]  # Plain Python is a hundred times slower.
_USUAL_RULES = Rules()
_LOOPS = 0.1  # With only one route, there would be little to choose between the algorithms.


def generated(method: str, width: int, height: int, rules: Rules = _USUAL_RULES) -> Subject:
    recipe = Recipe(method, width, height, seed=0, loops=_LOOPS)

    def name() -> str:
        return f"{_(GENERATORS[method].label)} {width}×{height}"

    def open(progress: Progress) -> Document:
        document = open_document(Origin(recipe.name, recipe), progress)
        return replace(document, panes=(Pane(rules=rules),))

    return Subject.of(name, open)


def measure_growth(
    method: str, plan: Plan, progress: Progress, rules: Rules = _USUAL_RULES
) -> Comparison:
    have_kernels = all(STRATEGIES[key].algorithm in ORDERINGS for key in plan.keys)
    sides = _SIDES if have_kernels and not plan.owns else _PLAIN_SIDES
    subjects = [generated(method, side, side, rules) for side in sides]
    return compare(subjects, replace(plan, keeps_order=False), progress)
