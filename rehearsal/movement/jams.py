"""Clears a jam, as in a doorway: whoever has least far to go presses on, and the others back out of the way."""

from collections.abc import Sequence

import numpy as np

from .crowd import APART
from .floor import BERTH, Floor
from .mover import Mover

_LANE = complex(1.0, APART + 0.1)  # ahead of one who presses on, and to each side
_WAITING = 1.35  # others this near let it pass first
_NUDGE = APART + 0.12
_RETREAT = 0.6  # metres a second
PRESSING = 30  # steps for which an actor presses on after the last person was in its way


def untangle(movers: Sequence[Mover], floor: Floor) -> None:
    """Changes the wishes of those who are following a route."""
    pressing = sorted((mover for mover in movers if mover.pressing and mover.wish), key=lambda mover: mover.room)
    if not pressing:
        return
    undecided = {mover: None for mover in movers if mover.route and not mover.held}
    for leader in pressing:
        if leader not in undecided:
            continue
        del undecided[leader]
        leader.blunt, lane, retreating = True, leader.wish / abs(leader.wish), []
        near = [other for other in undecided if abs(other.at - leader.at) < _WAITING]
        for other in near:
            offset = (other.at - leader.at) / lane
            if 0 < offset.real < _LANE.real and abs(offset.imag) < _LANE.imag:
                leader.pressing = PRESSING
                if (other.velocity / lane).real < 0.7 or (other.wish / lane).real < 0:
                    retreating.append((other, _aside(other, offset, lane, floor)))
                    del undecided[other]
        # Each makes room in turn for the one who backs into it.
        for mover, way in retreating:
            mover.wish, mover.bend, mover.face, mover.blunt = way * _RETREAT, 1, mover.heading, True
            for other in list(undecided):
                apart = other.at - mover.at
                if 0 < abs(apart) < _NUDGE and (apart / way).real > 0.1:
                    retreating.append((other, _aside(other, apart / way, way, floor)))
                    del undecided[other]
        for other in near:
            offset, wish = (other.at - leader.at) / lane, other.wish / lane
            if other in undecided and offset.real > -0.2 and (wish * offset.conjugate()).real < 0:
                other.wish = 0j
                del undecided[other]


def _aside(mover: Mover, offset: complex, lane: complex, floor: Floor) -> complex:
    """Out of the lane if there is room beside it, and otherwise along it."""
    side = 1j if offset.imag > 0 else -1j
    ways = [lane * way for way in (0.5 + 0.866 * side, 0.866 + 0.5 * side, 0.866 - 0.5 * side)]
    free = floor.clear(mover.at, mover.at + 0.35 * np.array(ways), BERTH - 0.02)
    free[2] &= abs(offset.imag) < 0.15
    return ways[free.argmax()] if free.any() else lane
