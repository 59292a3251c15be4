"""Turns the whole cast's wishes into motion, and writes it to the state."""

import math
from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from ...animations.easing import settle
from ...animations.gait import footwork
from ...animations.gait.styles import MANNERS, STYLES
from ...animations.quat import Array
from . import crowd, jams
from .floor import BERTH, Floor
from .mover import Mover

_SPEEDING, _BRAKING, _SUDDEN = 3.2, 5.0, 24.0  # metres a second, a second
_FASTEST_TURN = 3.3
_FORESIGHT = 0.6  # seconds
_DODGE_EVERY = 4  # steps
_DODGING_TOGETHER = 24  # actors
_ON_STEPS = 0.62  # the top speed, in leg lengths a second
_FACINGS = {name: math.nan if style.facing is None else style.facing for name, style in STYLES.items()}
_HAND_SPEED = 1.5  # reaches a second
# The top speed by the angle between facing and going: when keeping that facing, and when about to turn.
_ANGLES = (0.0, 0.45, 0.9, np.pi / 2, 2.2, np.pi)
_SIDLING, _TURNING = (6.0, 1.6, 0.6, 0.45, 0.52, 0.9), (6.0, 2.6, 1.1, 0.45, 0.22, 0.16)


def steer(movers: Sequence[Mover], feet: Array, actors: Array, floor: Floor, time: float, dt: float) -> None:
    jams.untangle(movers, floor)
    at, velocity, wish, dodge, bend = _columns(movers, complex, "at", "velocity", "wish", "dodge", "bend")
    heading, spin, room, leg = _columns(movers, float, "heading", "spin", "room", "leg")
    sudden, squeezing, blunt = _columns(movers, float, "sudden", "squeezing", "blunt")
    perched = [mover for mover in movers if mover.perch]
    middle = at.copy()
    middle[[mover.row for mover in perched]] = [mover.middle for mover in perched]
    rows = np.flatnonzero((wish != 0) | (velocity != 0))
    heed = _heeded(movers, rows)
    # A large cast takes turns, so that every step has the same work.
    due = (round(time / dt) + np.arange(len(movers)) * (len(movers) > _DODGING_TOGETHER)) % _DODGE_EVERY == 0
    if due.any():
        wanted = np.ones(len(movers), complex)
        going = due[rows] & (np.abs(wish[rows]) > 0.1) & (squeezing[rows] + blunt[rows] == 0)
        if len(movers) > 1 and going.any():
            wanted[rows[going]] = crowd.dodges(rows[going], middle, velocity, wish, room, heed[going], floor)
        earlier = dodge[~due]
        settle(dodge, wanted, 1.0)
        dodge[~due] = earlier
    intent = wish * np.where(blunt > 0, 1, dodge)
    if actors["drunk"].any():
        weave = np.sin(1.9 * time + actors["seed"]) * np.minimum(room / 1.5, 1.0) * actors["drunk"]
        intent *= np.exp(0.4j * weave) * (1 + 0.25 * actors["drunk"] * np.sin(2.9 * time + actors["seed"]))

    turn, turning = _turns(movers, wish, intent, heading, spin)
    settle(spin, np.clip(7.0 * turn, -_FASTEST_TURN, _FASTEST_TURN), dt / 0.03)
    heading = footwork.wrapped(heading + spin * dt)

    earlier = velocity.copy()
    if len(rows):
        # Feet are aimed for the speed that a turn is about to allow.
        headings = np.stack([heading, heading + np.clip(turn, -1.3, 1.3)])
        now, soon = _feasible(intent, at, headings, turning, leg, feet, floor)
        intent *= now
        unhindered = intent.copy()
        # Looking a little ahead makes an actor slow down for a wall, and not stop dead at it.
        look = np.minimum(room[rows] / (np.abs(intent[rows]) + 1e-9), 0.22) + 1e-9
        reach = np.abs(intent[rows]) * (look + dt) + np.abs(velocity[rows]) * dt + 1e-6
        normals, gaps = crowd.limits(rows, middle, reach, heed, squeezing[rows] == 0, floor)
        intent[rows] = crowd.confined(intent[rows] * look, normals, gaps) / look
        change = intent - velocity
        most = np.where(sudden > 0, _SUDDEN, np.where((change * velocity.conj()).real < 0, _BRAKING, _SPEEDING))
        velocity += change * np.minimum(most * dt / (np.abs(change) + 1e-12), np.where(sudden > 0, 0.6, 0.3))
        velocity[(intent == 0) & (np.abs(velocity) < 0.02)] = 0
        moves = crowd.confined(velocity[rows] * dt, normals, gaps)
        velocity[rows] = moves / dt
        at[rows] += moves
        walking = rows[squeezing[rows] == 0]
        # One who is sliding along something has already been turned by it.
        bend = np.where(np.abs(intent - unhindered) < 0.15, bend, 1)
        intent[walking] = _deflected(at[walking], (intent * bend * soon / now)[walking], floor)

    for mover, values in zip(movers, zip(*(each.tolist() for each in (at, velocity, dodge, heading, spin)))):
        mover.at, mover.velocity, mover.dodge, mover.heading, mover.spin = values
    hips = at.copy()
    hips[[mover.row for mover in perched]] = [mover.hips for mover in perched]
    position = actors["position"]
    position[:, 0], position[:, 1], actors["heading"], actors["speed"] = hips.real, hips.imag, heading, np.abs(velocity)
    settle(position[:, 2], feet["level"].mean(axis=1), dt / 0.05)
    push = (velocity - earlier) / dt * np.exp(-1j * heading)
    settle(actors["lean"], np.clip(push.view(float).reshape(-1, 2), -4.0, 4.0) * 0.028, dt / 0.1)
    travel = footwork.Travel(at, heading, velocity, intent, room, turn, hips)
    footwork.advance(feet, actors, travel, leg, None if floor.flat else floor.footholds, dt)
    _write_bearing(movers, actors, dt)


def _columns(movers: Sequence[Mover], kind: type, *names: str) -> list[Array]:
    return [np.fromiter(map(attrgetter(name), movers), kind, len(movers)) for name in names]


def _deflected(at: Array, intent: Array, floor: Floor) -> Array:
    """The mean velocity over the next step or so, given what is in the way. Feet are aimed by this."""
    near = floor.boxes.margins(at).min(axis=1, initial=np.inf) < BERTH + _FORESIGHT * np.abs(intent)
    if not near.any():
        return intent
    at, ahead, deflected = at[near], intent[near], intent.copy()
    shares = floor.boxes.hits(at, at + _FORESIGHT * ahead, floor.berths(at, BERTH - 0.03))
    share = shares.min(axis=1, initial=1.0)
    if (share < 1).any():
        away = floor.boxes.away(at + _FORESIGHT * ahead * share)[np.arange(len(at)), shares.argmin(axis=1)]
        normal = away / (np.abs(away) + 1e-12)
        deflected[near] -= normal * np.minimum((ahead * normal.conj()).real, 0.0) * (1 - share)
    return deflected


def _heeded(movers: Sequence[Mover], rows: Array) -> Array:
    """Whom each of `rows` keeps away from (rows, cast)."""
    heed = rows[:, None] != np.arange(len(movers))
    for at, row in enumerate(rows.tolist()):
        mover = movers[row]
        if mover.partner:
            heed[at, mover.partner.row] = False
        if mover.squeezing:
            heed[at] &= [not (other.seated or mover.seated) for other in movers]
    return heed


def _turns(movers: Sequence[Mover], wish: Array, intent: Array, heading: Array, spin: Array) -> tuple[Array, Array]:
    """The angle that each actor has yet to turn, and whether that is to face the way it goes."""
    face = np.array([math.nan if mover.face is None else mover.face for mover in movers])
    offset = np.array([_FACINGS[mover.style] for mover in movers])
    speed, told = np.abs(wish), ~np.isnan(face)
    going = ~told & ~np.isnan(offset) & (speed >= 0.05)
    # Half of a dodge is a side step, so that a crowd does not spin.
    way = intent / (np.abs(intent) + 0.05) + 0.6 * wish / (speed + 1e-12)
    turn = np.where(going, np.angle(1j * way) + offset, np.where(told, face, heading)) - heading
    turn -= math.tau * np.rint(turn / math.tau)
    turn -= np.copysign(math.tau, turn) * (going & (np.abs(turn) > 2.8) & (turn * spin < 0))
    return turn, going & (offset == 0)


def _feasible(intent: Array, at: Array, heading: Array, turning: Array, leg: Array, feet: Array, floor: Floor) -> Array:
    """The share of its intended speed that each can have: no one goes fast sideways, backward or on stairs."""
    speed = np.abs(intent) + 1e-12
    angle = np.abs(np.angle(intent * 1j * np.exp(-1j * heading)))
    top = np.where(turning > 0, np.interp(angle, _ANGLES, _TURNING), np.interp(angle, _ANGLES, _SIDLING)) * leg / 0.875
    if not floor.flat:
        probes = (
            at[:, None] + (intent / speed)[:, None] * np.array([0.3, 0.6, 0.9]) * np.maximum(speed / 1.5, 1)[:, None]
        )
        levels = np.concatenate([floor.height(probes), feet["level"]], axis=1)
        top = np.where(np.ptp(levels, axis=1) > 0.05, np.minimum(top, _ON_STEPS * leg), top)
    return np.minimum(top / speed, 1.0)


def _write_bearing(movers: Sequence[Mover], actors: Array, dt: float) -> None:
    styles = [mover.style for mover in movers]
    for manner in MANNERS:
        if manner in styles or actors[manner].any():
            settle(actors[manner], np.array([style == manner for style in styles], float), dt / 0.2)
    actors["seated"] = [mover.perch.progress if mover.perch else 0.0 for mover in movers]
    for name, goal, rate in (
        ("reaching", np.array([mover.reaching for mover in movers]), _HAND_SPEED),
        ("carrying", actors["held"] > 0, 3.0),
    ):
        if goal.any() or actors[name].any():
            # It takes longer to get down to the floor than to reach across a table.
            slow = 1 + np.clip(1.0 - actors["reach"][:, 2], 0.0, 0.9) if name == "reaching" else 1
            actors[name] = np.clip(actors[name] + (2 * goal - 1) * rate * dt / slow, 0.0, 1.0)
