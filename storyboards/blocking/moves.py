"""Turns an actor who has been dragged across the stage into cues."""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...errors import TheaterError
from ..commands import Value
from ..ground_plan import GroundPlan, Piece, ahead
from .model import Beat, Cue

_SNAP = 0.3  # metres from a mark or a seat
_MOVES = ("goto", "move", "approach", "sit", "stand", "face", "exit", "place")


@dataclass(frozen=True)
class Drag:
    role: str
    was_on: bool  # as the beat starts
    at: complex
    heading: float
    is_on: bool
    moved: bool = True
    turned: bool = False


def cues_for(
    drag: Drag, beat: Beat, opens_scene: bool, timing: Cue, plan: GroundPlan, others: Mapping[str, complex]
) -> tuple[list[Cue], list[Cue]]:
    """The beat's cues that go, and those that take their place. A move that is replaced keeps its timing."""
    own = [cue for cue in beat.cues if cue.role == drag.role]
    entrances = [number for number, cue in enumerate(own) if cue.verb == "enter"]
    own, enters = own[max(entrances, default=0) :], bool(entrances)
    gone = [cue for cue in own if cue.verb in (_MOVES if drag.moved else ("face",))]
    here = drag.at
    x, y = round(here.real, 2), round(here.imag, 2)
    seat = _under(here, plan.of_kind("seat"))
    if opens_scene and not enters:
        where: tuple[Value, ...] = (x, y, float(round(math.degrees(drag.heading))))
        where = ("off",) if not drag.is_on else (seat,) if seat else where
        return [cue for cue in own if cue.verb in _MOVES], [Cue(drag.role, "place", where)]

    gone = [cue for cue in gone if cue.verb != "place"]
    steps: list[tuple[str, tuple[Value, ...]]] = []
    if not drag.is_on:
        if enters:
            gone.append(own[0])
        elif drag.was_on:
            steps.append(("exit", (_nearest_door(here, plan),)))
    elif drag.moved:
        if not drag.was_on and not enters:
            steps.append(("enter", (_nearest_door(here, plan),)))
        steps.append(("sit", (seat,)) if seat else walk_to(here, plan))
    if drag.is_on and not seat:
        faced = [cue.args for cue in gone[-1:] if cue.verb == "face"]
        # A mark only gave a direction, which would be another one from the new place.
        if drag.turned or (faced and faced[0][0] in plan.of_kind("mark")):
            steps.append(("face", (_faced(here, drag.heading, plan, others),)))
        else:
            steps += [("face", args) for args in faced]
    like = next((cue for cue in (*gone, *own) if cue.verb in (*_MOVES[:-1], "enter")), timing)
    first = like if like in (*gone, timing) else replace(like, wait=0.0, go=False, in_turn=False)
    rest = replace(first, wait=0.0, go=False, in_turn=False)
    return gone, [
        replace(rest if number else first, role=drag.role, verb=verb, args=args)
        for number, (verb, args) in enumerate(steps)
    ]


def walk_to(at: complex, plan: GroundPlan) -> tuple[str, tuple[Value, ...]]:
    """A cue's verb and arguments."""
    mark = _under(at, plan.of_kind("mark"))
    return ("goto", (mark,)) if mark else ("move", (round(at.real, 2), round(at.imag, 2)))


def _under(at: complex, pieces: Mapping[str, Piece]) -> str:
    nearest = min(pieces.values(), key=lambda piece: abs(piece.centre - at), default=None)
    return nearest.slug if nearest and abs(nearest.centre - at) < _SNAP else ""


def _nearest_door(at: complex, plan: GroundPlan) -> str:
    doors = plan.of_kind("entrance").values()
    if not doors:
        raise TheaterError("This stage has no entrance. Press Build Stage, or add a door.")
    return min(doors, key=lambda door: abs(door.centre - at) + 0.1 * door.slug.startswith("wing")).slug


def _faced(at: complex, heading: float, plan: GroundPlan, others: Mapping[str, complex]) -> str:
    """People and the audience come first, since they are what a director turns an actor to."""
    things = {piece.slug: piece.centre for piece in plan.pieces if piece.kind in ("mark", "entrance", "seat", "prop")}
    targets = things | {"audience": at - 9j} | dict(others)

    def miss(name: str) -> float:
        way = targets[name] - at
        return abs(cmath.phase(way / ahead(heading))) + 0.25 * (name in things) if abs(way) > 0.4 else math.inf

    return min(targets, key=miss)
