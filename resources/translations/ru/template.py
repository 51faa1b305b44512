"""Свой алгоритм: измените этот поиск в ширину, сохраните файл и смотрите, как он работает.

maze.get_neighbors(cell)  клетки в одном ходе от cell. Каждый вызов — один шаг на шкале.
maze.cost(a, b)           стоимость хода из a в соседнюю клетку b
cell.x, cell.y            координаты клетки. Клетки можно класть в множества, словари и кучи.
"""

from collections import deque


class MySearch:
    def find_path(self, maze, start, exit):
        """Верните клетки от старта до выхода включительно или None, если пути нет."""
        frontier = deque([start])  # Клетки, которые ждут своей очереди.
        came_from = {start: None}  # Для каждой достигнутой клетки — откуда мы в неё пришли.
        while frontier:
            cell = frontier.popleft()  # Сначала старые. А что будет с pop()?
            if cell.is_exit:  # Как cell == exit, но выходов может быть несколько.
                return route_to(cell, came_from)
            for neighbour in maze.get_neighbors(cell):
                if neighbour not in came_from:
                    came_from[neighbour] = cell
                    frontier.append(neighbour)
        return None


def route_to(cell, came_from):
    """Идём назад до старта, затем разворачиваем список."""
    route = []
    while cell is not None:
        route.append(cell)
        cell = came_from[cell]
    return route[::-1]
