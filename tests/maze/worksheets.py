"""Dresses a drawn maze up as worksheets and games do: pages, characters, solutions and tiles."""

from collections import deque
from dataclasses import replace

import cv2
import numpy as np

from tests.maze.drawing import draw, perfect_maze

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
GREEN, ORANGE, RED = (140, 200, 60), (250, 150, 30), (230, 30, 30)


class Worksheet:
    """A maze from `draw`, which knows where its rooms are. Its methods draw on it in place."""

    def __init__(self, rooms=(12, 10), corridor=20, wall=4, margin=130, seed=1, **options):
        self.rooms, self.corridor, self.wall = rooms, corridor, wall
        self.margin, self.seed = margin, seed
        self.drawing = draw(rooms, corridor, wall, margin, seed, **options)
        self.pixels = self.drawing.pixels
        self.start, self.exit = self.drawing.start, self.drawing.exit

    def middle(self, column, row):
        """The middle of a room. Rooms beyond the maze lie in the margin."""
        first, pitch = self.margin + self.wall + self.corridor // 2, self.corridor + self.wall
        return round(first + column * pitch), round(first + row * pitch)

    def corner_rooms(self):
        return self.middle(0, 0), self.middle(self.rooms[0] - 1, self.rooms[1] - 1)

    def colour_page(self, colour, strip, touching=False):
        """Leave only a strip of paper round the maze. The colour may reach the wall twice."""
        edge = self.margin - strip
        is_page = np.ones(self.pixels.shape[:2], bool)
        is_page[edge:-edge, edge:-edge] = False
        if touching:
            x, y = self.middle(self.rooms[0] // 2, self.rooms[1] // 2)
            is_page[y : y + self.corridor, : self.margin] = True
            is_page[: self.margin, x : x + self.corridor] = True
        self.pixels[is_page] = colour

    def add_character(self, centre, radius, colour, outline=BLACK):
        """A face with ears, whose outline traps a click on it."""
        x, y = centre
        for side in (-1, 1):
            ear = x + side * radius * 2 // 3, y - radius * 2 // 3
            cv2.circle(self.pixels, ear, radius // 3, colour, -1, cv2.LINE_AA)
            cv2.circle(self.pixels, ear, radius // 3, outline, 2, cv2.LINE_AA)
        cv2.circle(self.pixels, centre, radius, colour, -1, cv2.LINE_AA)
        cv2.circle(self.pixels, centre, radius, outline, 2, cv2.LINE_AA)
        for side in (-1, 1):
            eye = x + side * radius // 2, y - radius // 3
            cv2.circle(self.pixels, eye, radius // 7, outline, -1, cv2.LINE_AA)

    def solution(self):
        """The middles of the rooms on the way from door to door, as if nothing were blocked."""
        walls = perfect_maze(*self.rooms, self.seed)
        ways, queue = {(0, 0): [(0, 0)]}, deque([(0, 0)])
        while queue:
            x, y = queue.popleft()
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                room = x + dx, y + dy
                if not walls[2 * y + 1 + dy, 2 * x + 1 + dx] and room not in ways:
                    ways[room] = [*ways[x, y], room]
                    queue.append(room)
        return [self.middle(*room) for room in ways[self.rooms[0] - 1, self.rooms[1] - 1]]

    def draw_solution(self, colour, width):
        """The line passes under any wall that blocks the maze."""
        line = np.zeros(self.pixels.shape[:2], np.uint8)
        cv2.polylines(line, [np.int32([self.start, *self.solution(), self.exit])], False, 1)
        line = cv2.dilate(line, np.ones((width, width), np.uint8))
        self.pixels[(line > 0) & ~self.drawing.forbidden] = colour

    def scatter_coins(self, colour, radius):
        for centre in self.solution()[3:-3:5]:
            cv2.circle(self.pixels, centre, radius, colour, -1, cv2.LINE_AA)

    def rule(self, colour, width):
        """A line between all the rows and columns. The blocks must be square."""
        for offset in range(width):
            lines = slice(self.margin + offset, -self.margin, self.corridor)
            across = slice(self.margin, -self.margin)
            self.pixels[lines, across] = self.pixels[across, lines] = colour

    def thin_outer_wall(self, paper=WHITE):
        """Leave only its innermost pixel."""
        edge = self.margin + self.wall - 1
        inside = self.pixels[edge:-edge, edge:-edge].copy()
        self.pixels[:] = paper
        self.pixels[edge:-edge, edge:-edge] = inside

    def clicked(self, start=None, exit=None):
        return replace(self.drawing, start=start or self.start, exit=exit or self.exit)
