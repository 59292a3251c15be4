"""The shortest way round the furniture: a graph of the corners that can see each other, searched by A*."""

import heapq
from collections.abc import Sequence

import numpy as np

from ...animations.quat import Array
from .floor import BERTH, Floor

_TIGHT = BERTH - 0.005
_WIDE_BERTHS = np.array([BERTH, 0.225, 0.25, 0.3, 0.35, 0.42])  # a corner is rounded as widely as there is room for
_NEIGHBOURS = 64  # each corner is linked to at most this many, which bounds the work on a crowded stage
_PERSON = 0.5  # half the side of the square that is kept round someone who stands in the way
_CORNERS = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])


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
            lengths = np.abs(self._nodes - at)
            near = np.argsort(lengths)[1 : _NEIGHBOURS + 1]
            for other in near[np.isinf(boxes.hits(at, self._nodes[near], _TIGHT)).all(axis=-1)].tolist():
                self._links[node][other] = self._links[other][node] = float(lengths[other])

    def find(self, start: complex, goal: complex, people: Sequence[complex] = ()) -> list[complex] | None:
        """The turning points after `start`, ending with `goal`, or None if there is no way. It avoids `people`."""
        floor, boxes = self._floor, self._floor.boxes
        leaving, arriving = floor.berths(start, _TIGHT), boxes.berths(goal, _TIGHT)
        if np.isinf(boxes.hits(start, goal, np.minimum(leaving, arriving))).all() and not people:
            return [goal]
        nodes, links = self._nodes, self._links
        if people:
            nodes, links = self._round(np.array(people))
        first, last = (
            np.isinf(boxes.hits(end, nodes, margin)).all(axis=-1) & _passes(end, nodes, people)
            for end, margin in ((start, leaving), (goal, arriving))
        )
        if people and floor.clear(start, goal, _TIGHT) and _passes(start, np.array(goal), people):
            return [goal]
        return _search(nodes, links, np.where(first, np.abs(nodes - start), np.inf), last, goal)

    def _round(self, people: Array) -> tuple[Array, list[dict[int, float]]]:
        """The graph with corners round these people, and without the links that they stand on."""
        boxes = self._floor.boxes
        added = (people[:, None] + _PERSON * 1.15 * np.exp(0.25j * np.pi * np.arange(8))).ravel()
        added = added[(boxes.margins(added).min(axis=-1, initial=np.inf) > _TIGHT) & self._floor.contains(added)]
        nodes = np.concatenate([self._nodes, added])
        free = _passes(nodes[:, None], nodes, people.tolist())
        links = [{n: far for n, far in old.items() if row[n]} for old, row in zip(self._links, free.tolist())]
        links += [{} for _ in added]
        for node in range(len(self._nodes), len(nodes)):
            others = np.flatnonzero(free[node])
            for other in others[np.isinf(boxes.hits(nodes[node], nodes[others], _TIGHT)).all(axis=-1)].tolist():
                links[node][other] = links[other][node] = float(abs(nodes[other] - nodes[node]))
        return nodes, links


def distances(starts: Array | complex, ends: Array | complex, points: Array | complex) -> Array:
    """From points to straight lines."""
    way, offset = np.asarray(ends) - starts, np.asarray(points) - starts
    share = np.clip((offset * way.conj()).real / (np.abs(way) ** 2 + 1e-12), 0.0, 1.0)
    return np.abs(offset - share * way)


def length(start: complex, route: Sequence[complex]) -> float:
    return sum(abs(end - begin) for begin, end in zip([start, *route], route))


def _passes(starts: Array | complex, ends: Array, people: Sequence[complex]) -> Array:
    free = np.ones(np.broadcast(starts, ends).shape, bool)
    for person in people:
        free &= distances(starts, ends, person) > _PERSON - 0.03
    return free


def _search(
    nodes: Array, links: list[dict[int, float]], first: Array, last: Array, goal: complex
) -> list[complex] | None:
    remaining, best = np.abs(nodes - goal).tolist(), first.tolist()
    queue = [(best[node] + remaining[node], node) for node in np.flatnonzero(np.isfinite(first)).tolist()]
    heapq.heapify(queue)
    came_from: dict[int, int] = {}
    while queue:
        estimate, node = heapq.heappop(queue)
        if estimate > best[node] + remaining[node]:
            continue
        if last[node]:
            route = [goal, complex(nodes[node])]
            while node in came_from:
                node = came_from[node]
                route.append(complex(nodes[node]))
            return route[::-1]
        for other, far in links[node].items():
            if (cost := best[node] + far) < best[other] - 1e-9:
                best[other], came_from[other] = cost, node
                heapq.heappush(queue, (cost + remaining[other], other))
    return None
