"""Your own algorithm: change this breadth-first search, save the file, and watch it run.

maze.get_neighbors(cell)  the cells one move away. Each call is one step on the timeline.
maze.cost(a, b)           what the move from a to its neighbour b costs
cell.x, cell.y            where a cell is. Cells can go into sets, dicts and heaps.
"""

from collections import deque


class MySearch:
    def find_path(self, maze, start, exit):
        """Return the cells from the start to the exit, both included, or None for no route."""
        frontier = deque([start])  # The cells that wait for their turn.
        came_from = {start: None}  # Every cell reached so far, and the cell before it.
        while frontier:
            cell = frontier.popleft()  # Oldest first. What happens with pop()?
            if cell.is_exit:  # Like cell == exit, but a maze may have several exits.
                return route_to(cell, came_from)
            for neighbour in maze.get_neighbors(cell):
                if neighbour not in came_from:
                    came_from[neighbour] = cell
                    frontier.append(neighbour)
        return None


def route_to(cell, came_from):
    """Walk back to the start, then turn the list round."""
    route = []
    while cell is not None:
        route.append(cell)
        cell = came_from[cell]
    return route[::-1]
