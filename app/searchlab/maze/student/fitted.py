"""A student's function, in the shape that was found for it."""

from dataclasses import dataclass

from searchlab.core.i18n import _
from searchlab.maze.answers import shown
from searchlab.maze.model import Maze, MazeError
from searchlab.maze.model.directions import DIRECTIONS
from searchlab.maze.strategy import NO_ROUTE
from searchlab.maze.student.calls import Call, Result, Understanding
from searchlab.maze.student.fitting import STEPS_OF_A_ROUTE, TRIAL_GRAPHS, Fit, reading_site
from searchlab.maze.student.functions import Caller, Returned
from searchlab.maze.student.outline import Function
from searchlab.maze.student.recorder import CallRecorder
from searchlab.maze.student.roles import Role, role_of, sounds_like_a_search
from searchlab.maze.student.routes import means_no_route, route_in
from searchlab.maze.student.shapes.base import Given, Listener
from searchlab.search.entry import Node
from searchlab.search.trace import NO_NODE


@dataclass(frozen=True)
class FunctionSearch:
    """It was written for a course and not for SearchLab, so its answer may have many forms."""

    caller: Caller
    function: Function
    fit: Fit

    @property
    def is_usable(self) -> bool:
        """A search with a mistake in it counts too: watching it is how the mistake is found."""
        fewest_steps = 1 if sounds_like_a_search(self.function.name) else STEPS_OF_A_ROUTE
        return self.fit.route is not None or self.fit.steps >= fewest_steps

    @property
    def understanding(self) -> Understanding:
        fit, shape = self.fit, self.fit.shape
        given = _("{name} is given {shape}")
        sentences = [given.format(name=self.function.name, shape=shape.description)]
        if Role.HEURISTIC in {*self.function.roles, *map(role_of, fit.replaced_globals)}:
            sentences.append(_("Its heuristic is the one that our A* uses by default."))
        if fit.replaced_globals:
            message = _("These globals are set from the open maze: {names}.")
            sentences.append(message.format(names=", ".join(fit.replaced_globals)))
        if fit.route and fit.keeps_route:
            sentences.append(_("It returns no route, so the route is taken from its variables."))
        elif fit.route:
            sentences += [_(remark) for remark in fit.route.remarks]
        else:
            sentences.append(
                _(
                    "It returned no right route on a small trial maze in any form. "
                    "In this form it got furthest."
                )
            )
        takes_graphs = not shape.objection(TRIAL_GRAPHS[0])
        return Understanding(" ".join(sentences), shape.step_sentence, takes_graphs, shape.is_grid)

    def prepare(self, maze: Maze, recorder: CallRecorder | None) -> Call:
        shape = self.fit.shape
        if objection := shape.objection(maze):
            raise MazeError(objection)
        listener = None
        if recorder:
            listen = self._on_discovery if shape.is_grid else self._on_expansion
            listener = listen(maze, recorder)
        given = shape.give(maze, listener)
        bound = self.caller.bind(self.function, shape, given, self.fit.keeps_route)
        return Call(bound.run, lambda returned: self._read(returned, given))

    def _read(self, returned: Returned, given: Given) -> Result:
        route = route_in([returned.answer, *returned.variables], given)
        if route is None:
            if self.fit.route is None and not means_no_route(returned.answer):
                message = _(
                    "it returned {answer}, which holds no route. Return the route as a list."
                )
                raise MazeError(message.format(answer=shown(returned.answer)))
            return Result(NO_ROUTE)
        warning = ""
        if route.had_diagonals:
            warning = _(
                "{name} moves diagonally where the rules do not allow it. "
                "Each such move is counted as two."
            ).format(name=self.function.name)
        return Result(given.nodes_of(route.nodes), warning=warning)

    def _on_expansion(self, maze: Maze, recorder: CallRecorder) -> Listener:
        ignored, last = self.fit.ignored_sites, NO_NODE

        def on_read(node: Node) -> None:
            nonlocal last
            if node != last and reading_site() not in ignored:  # One step may read it many times.
                last = node
                recorder.expand(node)

        return on_read

    def _on_discovery(self, maze: Maze, recorder: CallRecorder) -> Listener:
        assert maze.start_at
        ignored, start = self.fit.ignored_sites, maze.space.node_at(maze.start_at)
        exit, (exit_x, exit_y) = maze.exit_nodes[0], maze.exits[0]
        beside_exit = [(exit_x + right, exit_y + down) for right, down in DIRECTIONS]
        around_exit = [maze.space.node_at(point) for point in beside_exit if maze.get_cell(*point)]

        def on_read(node: Node) -> None:
            if recorder.has_visited(node) or reading_site() in ignored:
                return
            if not recorder.calls:
                recorder.visit(start)  # The search begins there, though it need not look at it.
            # Many functions first make sure that the exit is no wall. That is not finding it.
            is_only_a_check = node == exit and not any(map(recorder.has_visited, around_exit))
            if node != start and not is_only_a_check:
                recorder.visit(node)

        return on_read
