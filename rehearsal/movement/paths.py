"""The shortest way round the furniture: a graph of the corners that can see each other, searched by A*."""

import heapq
from collections.abc import Sequence

import numpy as np

from ...animations.quat import Array
from .floor import BERTH, Boxes, Floor

_TIGHT, _ROOMY = BERTH - 0.005, 0.34
_CRAMPED = 0.5  # metres of detour that are worth it, not to brush past something
_WIDE_BERTHS = np.array([BERTH, 0.225, 0.25, 0.3, 0.35, 0.42])  # a corner is rounded as widely as there is room for
_NEIGHBOURS = 64  # each corner is linked to at most this many, which bounds the work on a crowded stage
_PERSON = 0.5  # half the side of the square that is kept round someone who stands in the way
_CORNERS = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
_BOTH_BERTHS = np.array([[_TIGHT], [np.inf]])


class Paths:
    def __init__(self, floor: Floor) -> None:
        self._floor = floor
        boxes = floor.boxes
        corners = boxes.width[:, None] * _CORNERS.real + 1j * boxes.depth[:, None] * _CORNERS.imag
        tried = boxes.centre[:, None, None] + boxes.axis[:, None, None] * (
            corners[..., None] + _CORNERS[:, None] * _WIDE_BERTHS
        )
        tried = tried.reshape(-1, len(_WIDE_BERTHS))
        room = boxes.margins(tried).min(axis=-1, initial=np.inf) * floor.contains(tried)
        # A wider berth must not jump a thin wall.
        room *= np.isinf(boxes.hits(tried[:, :1], tried, 0.0)).all(axis=-1)
        self._nodes = tried[np.arange(len(tried)), room.argmax(axis=1)][room.max(axis=1) > _TIGHT]
        self._links: list[dict[int, float]] = [{} for _ in self._nodes]
        for node, at in enumerate(self._nodes):
            near = np.argsort(np.abs(self._nodes - at))[1 : _NEIGHBOURS + 1]
            self._link(self._links, self._nodes, node, near)

    def find(self, start: complex, goal: complex, people: Sequence[complex] = ()) -> list[complex] | None:
        """The turning points after `start`, ending with `goal`, or None if there is no way. It avoids `people`."""
        boxes = self._floor.boxes
        leaving, arriving = self._floor.berths(start, _ROOMY), boxes.berths(goal, _ROOMY)
        direct = float(_costs(boxes, start, np.array(goal), np.minimum(leaving, arriving), people))
        if direct < abs(goal - start) + _CRAMPED / 2:
            return [goal]
        nodes, links = self._round(np.array(people)) if people else (self._nodes, self._links)
        first, last = _costs(boxes, start, nodes, leaving, people), _costs(boxes, goal, nodes, arriving, people)
        return _search(nodes, links, first, last, goal, direct)

    def _link(self, links: list[dict[int, float]], nodes: Array, node: int, others: Array) -> None:
        at, ends = nodes[node], nodes[others]
        boxes = self._floor.boxes.near(at, np.abs(ends - at).max(initial=0.0) + _ROOMY)
        for other, cost in zip(others.tolist(), _costs(boxes, at, ends, _ROOMY).tolist()):
            if cost < np.inf:
                links[node][other] = links[other][node] = cost

    def _round(self, people: Array) -> tuple[Array, list[dict[int, float]]]:
        """The graph with corners round these people, and without the links that they stand on."""
        boxes = self._floor.boxes
        added = (people[:, None] + _PERSON * 1.2 * np.exp(0.25j * np.pi * np.arange(8))).ravel()
        added = added[(boxes.margins(added).min(axis=-1, initial=np.inf) > _TIGHT) & self._floor.contains(added)]
        nodes, persons = np.concatenate([self._nodes, added]), people.tolist()
        pairs = [(node, other) for node, linked in enumerate(self._links) for other in linked]
        starts, ends = self._nodes[np.array(pairs, int).reshape(-1, 2).T]
        links = [*map(dict, self._links), *({} for _ in added)]
        for cut in np.flatnonzero(~_passes(starts, ends, persons)).tolist():
            del links[pairs[cut][0]][pairs[cut][1]]
        for node in range(len(self._nodes), len(nodes)):
            near = np.argsort(np.abs(nodes - nodes[node]))[1 : _NEIGHBOURS // 2]
            self._link(links, nodes, node, near[_passes(nodes[node], nodes[near], persons)])
        return nodes, links


def distances(starts: Array | complex, ends: Array | complex, points: Array | complex) -> Array:
    """From points to straight lines."""
    way, offset = np.asarray(ends) - starts, np.asarray(points) - starts
    share = np.clip((offset * way.conj()).real / (np.abs(way) ** 2 + 1e-12), 0.0, 1.0)
    return np.abs(offset - share * way)


def length(start: complex, route: Sequence[complex]) -> float:
    return sum(abs(end - begin) for begin, end in zip([start, *route], route))


def _costs(boxes: Boxes, start: complex, ends: Array, berths: Array | float, people: Sequence[complex] = ()) -> Array:
    """The length of each straight walk, and more if it brushes past something. Infinite if it is blocked."""
    margins = np.minimum(berths, _BOTH_BERTHS)
    met = boxes.hits(start, ends[..., None], margins).min(-1, initial=1.0) < 1
    return np.where(met[..., 0] | ~_passes(start, ends, people), np.inf, np.abs(ends - start) + _CRAMPED * met[..., 1])


def _passes(starts: Array | complex, ends: Array, people: Sequence[complex]) -> Array:
    free = np.ones(np.broadcast(starts, ends).shape, bool)
    for person in people:
        free &= distances(starts, ends, person) > _PERSON - 0.03
    return free


def _search(
    nodes: Array, links: list[dict[int, float]], first: Array, last: Array, goal: complex, direct: float
) -> list[complex] | None:
    """`first`, `last` and `direct` are costs: from the start to each node, on to the goal, and straight there."""
    remaining, best, finish = np.abs(nodes - goal).tolist(), first.tolist(), last.tolist()
    queue = [(best[node] + remaining[node], node) for node in np.flatnonzero(np.isfinite(first)).tolist()]
    heapq.heapify(queue)
    came_from: dict[int, int] = {}
    shortest, final = direct, -1
    while queue and queue[0][0] < shortest:
        estimate, node = heapq.heappop(queue)
        if estimate > best[node] + remaining[node]:
            continue
        if best[node] + finish[node] < shortest:
            shortest, final = best[node] + finish[node], node
        for other, far in links[node].items():
            if (cost := best[node] + far) < best[other] - 1e-9:
                best[other], came_from[other] = cost, node
                heapq.heappush(queue, (cost + remaining[other], other))
    route = [goal]
    while final >= 0:
        route.insert(0, complex(nodes[final]))
        final = came_from.get(final, -1)
    return route if shortest < np.inf else None
