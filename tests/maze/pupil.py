"""Does a worksheet as a student would: from its English sentences and its drawing alone.

It shares no code with the algorithms, and is never told which one the sheet is for.
"""

import html
import re
from dataclasses import dataclass
from itertools import count
from math import hypot, inf, sqrt

WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
WAYS |= {"up-right": (1, -1), "down-right": (1, 1), "down-left": (-1, 1), "up-left": (-1, -1)}
CELL = r"\(\d+, \d+\)"


def plain(markup):
    return html.unescape(re.sub("</?b>", "", markup)).replace("\xa0", " ")


def exact(value):
    """On paper, 0.1 + 0.2 is 0.3."""
    return round(value, 7)


@dataclass
class Entry:
    name: str
    g: float
    h: float
    way: list
    turn: int
    star: str = ""

    @property
    def f(self):
        return self.g + self.h


class GridReader:
    def __init__(self, text, grid):
        self.text, self.grid = text, grid
        self.start, *self.exits = re.findall(CELL, text)
        self.ways = [WAYS[word] for word in re.search("order: (.*?)[.]", text)[1].split(", ")]

    def point(self, name):
        return tuple(map(int, re.findall(r"\d+", name)))

    def rank(self, name):
        return self.point(name)[::-1]

    def can_move(self, at, way):
        (x, y), (dx, dy), grid = at, way, self.grid
        if dx and dy:
            assert "both ways round the corner are open" in self.text
            corners = [(dx, 0), (0, dy)], [(0, dy), (dx, 0)]
            return all(self.can_move_twice(at, *corner) for corner in corners)
        is_inside = 0 <= x + dx < grid.width and 0 <= y + dy < grid.height
        return is_inside and grid.is_move(grid.node_at(at), grid.node_at((x + dx, y + dy)))

    def can_move_twice(self, at, first, then):
        beside = at[0] + first[0], at[1] + first[1]
        return self.can_move(at, first) and self.can_move(beside, then)

    def cost(self, at, way):
        cost = 1 if "A move costs 1." in self.text else int(self.grid.costs[at[::-1]])
        return cost * sqrt(2) if all(way) else cost

    def neighbours(self, entry):
        at = self.point(entry.name)
        if "where a jump ends" in self.text:
            yield from self.jumps(at, entry.way)
            return
        for way in self.ways:
            if self.can_move(at, way):
                to = at[0] + way[0], at[1] + way[1]
                yield str(to), self.cost(at if entry.star else to, way)

    def h(self, name):
        found = re.search(r"Here h = (?:([\d.]+) × \()?(dx \+ dy|max|√)", self.text)
        if not found:
            return 0
        (x, y), (xs, ys) = self.point(name), zip(*map(self.point, self.exits), strict=True)
        dx, dy = max(min(xs) - x, x - max(xs), 0), max(min(ys) - y, y - max(ys), 0)
        octile = max(dx, dy) + (sqrt(2) - 1) * min(dx, dy)
        distance = {"dx + dy": dx + dy, "max": octile, "√": hypot(dx, dy)}[found[2]]
        return float(found[1] or 1) * distance

    def parts(self, way):
        """The ways that a jump looks along, and that may follow it."""
        if all(way):
            return [(way[0], 0), (0, way[1])]
        return [(-1, 0), (1, 0)] if way[1] and "along a column" in self.text else []

    def forced_sides(self, at, way):
        earlier = at[0] - way[0], at[1] - way[1]
        sides = [] if self.parts(way) else [(way[1], way[0]), (-way[1], -way[0])]
        return [
            side
            for side in sides
            if self.can_move(at, side) and not self.can_move_twice(earlier, side, way)
        ]

    def jump(self, at, way):
        cost = 0
        while self.can_move(at, way):
            at = at[0] + way[0], at[1] + way[1]
            cost += self.cost(at, way)
            finds = any(self.jump(at, part) for part in self.parts(way))
            if str(at) in self.exits or self.forced_sides(at, way) or finds:
                return str(at), cost
        return None

    def jumps(self, at, way_so_far):
        allowed = self.ways
        if len(way_so_far) > 1:
            before = self.point(way_so_far[-2])
            came = tuple((a > b) - (a < b) for a, b in zip(at, before, strict=True))
            sides = self.forced_sides(at, came)
            forward = [(side[0] + came[0], side[1] + came[1]) for side in sides]
            allowed = [came, *self.parts(came), *sides, *forward]
        return filter(None, (self.jump(at, way) for way in self.ways if way in allowed))


class GraphReader:
    def __init__(self, text, lines):
        self.start, exits = re.search(r"start (\w+) to .*?exits? (.*?)[.]", text).groups()
        self.exits, self.lists, self.heuristics = exits.split(", "), {}, {}
        for line in map(plain, lines):
            name, h, rest = re.fullmatch(r"(\w+)(?:, h = ([\d.]+))?: (.*)", line).groups()
            forward, _star, backward = rest.partition("*:")
            self.heuristics[name] = float(h or 0)
            for star, moves in (("", forward), ("*", backward or forward)):
                pairs = re.findall(r"(\w+) \(([\d.]+)\)", moves)
                self.lists[name, star] = [(to, float(cost)) for to, cost in pairs]

    def rank(self, name):
        return name

    def neighbours(self, entry):
        return self.lists[entry.name, entry.star]

    def h(self, name):
        return self.heuristics[name]


class Pupil:
    """`table` gets the node taken, its g, and the nodes that wait afterwards, for each step."""

    def __init__(self, sheet):
        self.text = text = plain(" ".join(sheet.rules))
        grid = sheet.maze.grid
        self.maze = GridReader(text, grid) if grid else GraphReader(text, sheet.neighbours)
        self.table, self.turns = [], count()
        self.waiting, self.reached, self.taken = {}, {}, set()
        if "Search in rounds" in text:
            self.route = self.search_in_rounds()
        elif "Two searches" in text:
            self.route = self.search_from_both_ends()
        else:
            self.route = self.search()

    def says(self, words):
        return words in self.text

    def key(self, entry):
        if self.says("take the node on top"):
            return (-entry.turn,)
        if self.says("take the node that waited longest"):
            return (entry.turn,)
        letter = re.search(r"take the node with the lowest (\w)", self.text)[1]
        figure = exact(getattr(entry, letter))
        if self.says("the one that was added last"):
            return figure, -entry.turn
        if self.says("the lowest y") or self.says("alphabetical"):
            return figure, self.maze.rank(entry.name), entry.turn
        if self.says("the one with the lowest h"):
            return figure, exact(entry.h), entry.turn
        return figure, entry.turn

    def entry(self, name, g=0, way=(), star=""):
        return Entry(name, g, self.maze.h(name), [*way, name], 0, star)

    def add(self, entry):
        entry.turn = next(self.turns)
        self.waiting[entry.name + entry.star] = self.reached[entry.name + entry.star] = entry

    def best_g(self, name):
        return self.reached[name].g if name in self.reached else inf

    def is_cheaper(self, entry):
        return entry.g < self.best_g(entry.name + entry.star) - 1e-6

    def take(self):
        entry = min(self.waiting.values(), key=self.key)
        del self.waiting[entry.name + entry.star]
        self.taken.add(entry.name)
        children = []
        for name, cost in self.maze.neighbours(entry):
            g = entry.g + (1 if self.says("depth is the number of moves") else cost)
            children.append(self.entry(name, g, entry.way, entry.star))
        return entry, children

    def write_row(self, entry):
        waiting = sorted(self.waiting, key=lambda name: self.key(self.waiting[name]))
        self.table.append((entry.name + entry.star, entry.g, waiting))

    def in_pushing_order(self, children):
        return children[::-1] if self.says("Push them in reverse") else children

    def is_added(self, child):
        if self.says("have never been"):
            return child.name not in self.reached
        if self.says("Push those that have not been taken"):
            return child.name not in self.taken
        is_skipped = child.name in self.taken and not self.says("even if it was taken")
        return self.is_cheaper(child) and not is_skipped

    def search(self):
        route = []
        self.add(self.entry(self.maze.start))
        while self.waiting:
            entry, children = self.take()
            tested = children if self.says("has an exit as a neighbour") else [entry]
            exits = [each for each in tested if each.name in self.maze.exits]
            if exits and not route:
                route = exits[0].way
            if route and not self.says("Go on until nothing waits"):
                self.write_row(entry)
                break
            for child in self.in_pushing_order(children):
                if self.is_added(child):
                    self.add(child)
            self.write_row(entry)
        return route

    def search_from_both_ends(self):
        self.add(self.entry(self.maze.start))
        for exit in self.maze.exits:
            self.add(self.entry(exit, star="*"))
        route, cost = [], inf
        while True:
            sides = [[e.g for e in self.waiting.values() if e.star == star] for star in ("", "*")]
            if not all(sides) or sum(map(min, sides)) >= cost - 1e-6:
                return route
            entry, children = self.take()
            for child in filter(self.is_cheaper, children):
                self.add(child)
                ahead, back = self.reached.get(child.name), self.reached.get(child.name + "*")
                if ahead and back and ahead.g + back.g < cost - 1e-6:
                    route, cost = ahead.way + back.way[-2::-1], ahead.g + back.g
            self.write_row(entry)

    def search_in_rounds(self):
        seen = {self.maze.start: 0}
        limit = self.entry(self.maze.start).f
        while True:
            self.reached, over = {}, []
            self.add(self.entry(self.maze.start))
            while self.waiting:
                entry, children = self.take()
                if entry.name in self.maze.exits:
                    self.write_row(entry)
                    return entry.way
                for child in self.in_pushing_order(children):
                    if child.g > seen.get(child.name, inf) + 1e-6:
                        continue
                    seen[child.name] = child.g
                    if child.f > limit + 1e-6:
                        over.append(child.f)
                    elif self.is_cheaper(child):
                        self.add(child)
                self.write_row(entry)
            if not over:
                return []
            limit = limit + 1 if self.says("raised by 1") else min(over)
