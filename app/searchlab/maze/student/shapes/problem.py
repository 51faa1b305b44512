"""A search problem, with the method names of both Berkeley's CS188 and AIMA."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from searchlab.core.i18n import _
from searchlab.maze.model import Maze
from searchlab.maze.student.moves import COMPASS
from searchlab.maze.student.shapes.base import Estimates, Given, Listener, Shape, true_cost
from searchlab.maze.student.shapes.naming import Names, Naming
from searchlab.search.rules import Rules


@dataclass(frozen=True)
class ProblemShape(Shape):
    """Any maze can be given so."""

    naming: Naming

    def give(self, maze: Maze, listener: Listener | None) -> Given:
        names = Names(maze, self.naming)
        size = len(names.nodes), len(names.nodes)
        return Given(maze, _Problem(maze, names, listener), names.name_of, names.point_of, size)

    def objection(self, maze: Maze) -> str:
        return self.naming.objection(maze)

    @property
    def description(self) -> str:
        problem = _("a problem with the methods of Berkeley’s course and of AIMA.")
        return f"{problem} {self.naming.description}"

    @property
    def step_sentence(self) -> str:
        return _("Asking for the successors or the actions of a state is a step.")


def problem_shapes() -> list[Shape]:
    return [ProblemShape(naming) for naming in (Naming.NATURAL, Naming.PAIRS)]


class _Problem:
    """On a grid an action is a word like "North". Elsewhere it is the state that it leads to."""

    def __init__(self, maze: Maze, names: Names, listener: Listener | None) -> None:
        assert maze.start_at and maze.exit_at
        self._maze, self._names, self._listener = maze, names, listener
        self._goals = {names.name_of(exit) for exit in maze.exits}
        self.initial, self.goal = names.name_of(maze.start_at), names.name_of(maze.exit_at)
        self.initial_state, self.goal_state = self.initial, self.goal
        self.h = Estimates(maze, names.point_of)

    # AIMA, in its third and fourth editions.

    def actions(self, state: Any) -> list[Any]:
        return [action for _next, action, _cost in self.successors(state)]

    def result(self, state: Any, action: Any) -> Any:
        if not self._maze.grid:
            return action
        right, down = _OFFSETS[action]
        return state[0] + right, state[1] + down

    def is_goal(self, state: Any) -> bool:
        return state in self._goals

    def action_cost(self, state: Any, action: Any, next_state: Any) -> float:
        nodes = self._names.nodes
        return self._maze.space.cost(nodes[state], nodes[next_state])

    def path_cost(self, so_far: float, state: Any, action: Any, next_state: Any) -> float:
        return so_far + self.action_cost(state, action, next_state)

    goal_test = is_goal
    step_cost = action_cost

    # Berkeley, whose names have changed over the years.

    def start_state(self) -> Any:
        return self.initial

    def successors(self, state: Any) -> list[tuple[Any, Any, float]]:
        space, node = self._maze.space, self._names.nodes[state]
        if self._listener:
            self._listener(node)
        successors = []
        for near, cost in space.neighbours(node, Rules.order):
            action = name = self._names.of_node[near]
            if self._maze.grid:
                action = COMPASS[name[0] - state[0], name[1] - state[1]]
            successors.append((name, action, true_cost(cost, space.unit)))
        return successors

    def cost_of_actions(self, actions: Iterable[Any]) -> float:
        state, total = self.initial, 0.0
        for action in actions:
            next_state = self.result(state, action)
            total += self.action_cost(state, action, next_state)
            state = next_state
        return total

    getStartState = get_start_state = start_state
    isGoalState = is_goal_state = is_goal
    getSuccessors = get_successors = expand = successors
    getCostOfActions = get_cost_of_actions = getCostOfActionSequence = cost_of_actions
    getActions, getNextState, getActionCost = actions, result, action_cost


_OFFSETS = {word: direction for direction, word in COMPASS.items()}
