"""The three ways to keep the nodes that wait. A node that is added again loses its old place."""

from collections import deque
from heapq import heappop, heappush
from itertools import count
from typing import Generic, Protocol, TypeVar

N = TypeVar("N")


class Frontier(Protocol[N]):
    def __len__(self) -> int: ...

    def add(self, node: N, priority: float = 0) -> None: ...

    def pop(self) -> N: ...


class Queue(Generic[N]):
    """The oldest comes out first."""

    def __init__(self) -> None:
        self._nodes: deque[N] = deque()

    def __len__(self) -> int:
        return len(self._nodes)

    def add(self, node: N, priority: float = 0) -> None:
        self._nodes.append(node)

    def pop(self) -> N:
        return self._nodes.popleft()


class Stack(Generic[N]):
    """The newest comes out first."""

    def __init__(self) -> None:
        self._nodes: dict[N, None] = {}  # A dict keeps its order, and can drop from the middle.

    def __len__(self) -> int:
        return len(self._nodes)

    def add(self, node: N, priority: float = 0) -> None:
        self._nodes.pop(node, None)
        self._nodes[node] = None

    def pop(self) -> N:
        return self._nodes.popitem()[0]


class Heap(Generic[N]):
    """The lowest priority comes out first, and of equals the newest."""

    def __init__(self) -> None:
        self._entries: list[tuple[float, int, N]] = []
        self._tickets = count(0, -1)
        self._valid_ticket: dict[N, int] = {}

    def __len__(self) -> int:
        return len(self._valid_ticket)

    def add(self, node: N, priority: float = 0) -> None:
        ticket = self._valid_ticket[node] = next(self._tickets)
        heappush(self._entries, (priority, ticket, node))

    def pop(self) -> N:
        while True:
            _priority, ticket, node = heappop(self._entries)
            if self._valid_ticket.get(node) == ticket:
                del self._valid_ticket[node]
                return node
