"""Turns the whole cast's wishes into motion, and writes it to the state."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from ...animations.gait import footwork
from ...animations.gait.footwork import settle
from ...animations.gait.styles import MANNERS, STYLES
from ...animations.quat import Array
from . import crowd, jams
from .floor import BERTH, Floor, heading_of
from .mover import Mover

_SPEEDING, _BRAKING, _SUDDEN = 3.2, 5.0, 24.0  # metres a second, a second
_FASTEST_TURN = 3.3
_FORESIGHT = 0.6  # seconds
_DODGE_EVERY = 4  # steps
_ON_STEPS = 0.62  # the top speed, in leg lengths a second
_HAND_SPEED = 1.5  # reaches a second
# The top speed by the angle between facing and going: when keeping that facing, and when about to turn.
_ANGLES = (0.0, 0.45, 0.9, np.pi / 2, 2.2, np.pi)
_SIDLING, _TURNING = (6.0, 1.6, 0.6, 0.45, 0.52, 0.9), (6.0, 2.6, 1.1, 0.45, 0.22, 0.16)


def steer(movers: Sequence[Mover], feet: Array, actors: Array, floor: Floor, time: float, dt: float) -> None:
    jams.untangle(movers, floor)
    at, middle, velocity, wish, dodge, bend = np.array(
        [(m.at, m.middle, m.velocity, m.wish, m.dodge, m.bend) for m in movers]
    ).T
    heading, spin, room, leg, sudden, squeezing, blunt = np.array(
        [(m.heading, m.spin, m.room, m.leg, m.sudden, m.squeezing, m.blunt) for m in movers]
    ).T
    rows = np.flatnonzero((wish != 0) | (velocity != 0))
    heed = _heeded(movers, rows)
    if round(time / dt) % _DODGE_EVERY == 0:
        wanted = np.ones(len(movers), complex)
        going = (np.abs(wish[rows]) > 0.1) & (squeezing[rows] + blunt[rows] == 0)
        if len(movers) > 1 and going.any():
            wanted[rows[going]] = crowd.dodges(rows[going], middle, velocity, wish, room, heed[going], floor)
        settle(dodge, wanted, 1.0)
    intent = wish * np.where(blunt > 0, 1, dodge)
    if actors["drunk"].any():
        weave = np.sin(1.9 * time + actors["seed"]) * np.minimum(room / 1.5, 1.0) * actors["drunk"]
        intent *= np.exp(0.4j * weave) * (1 + 0.25 * actors["drunk"] * np.sin(2.9 * time + actors["seed"]))

    turn, turning = np.array([_turn(m, way) for m, way in zip(movers, intent.tolist())]).T
    settle(spin, np.clip(7.0 * turn, -_FASTEST_TURN, _FASTEST_TURN), dt / 0.03)
    heading = footwork.wrapped(heading + spin * dt)

    earlier = velocity.copy()
    if len(rows):
        # Feet are aimed for the speed that a turn is about to allow.
        headings = np.stack([heading, heading + np.clip(turn, -1.3, 1.3)])
        now, soon = _feasible(intent, at, headings, turning, leg, feet, floor)
        intent *= now
        unhindered = intent.copy()
        normals, gaps = crowd.limits(rows, middle, heed, squeezing[rows] == 0, floor)
        # Looking a little ahead makes an actor slow down for a wall, and not stop dead at it.
        look = np.minimum(room[rows] / (np.abs(intent[rows]) + 1e-9), 0.22) + 1e-9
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

    for mover, *values in zip(movers, *(each.tolist() for each in (at, velocity, dodge, heading, spin))):
        mover.at, mover.velocity, mover.dodge, mover.heading, mover.spin = values
    hips = np.array([mover.hips for mover in movers])
    position = actors["position"]
    position[:, 0], position[:, 1], actors["heading"], actors["speed"] = hips.real, hips.imag, heading, np.abs(velocity)
    settle(position[:, 2], feet["level"].mean(axis=1), dt / 0.05)
    push = (velocity - earlier) / dt * np.exp(-1j * heading)
    settle(actors["lean"], np.clip(push.view(float).reshape(-1, 2), -4.0, 4.0) * 0.028, dt / 0.1)
    travel = footwork.Travel(at, heading, velocity, intent, room, turn, hips)
    footwork.advance(feet, actors, travel, leg, None if floor.flat else floor.footholds, dt)
    _write_bearing(movers, actors, dt)


def _deflected(at: Array, intent: Array, floor: Floor) -> Array:
    """The mean velocity over the next step or so, given what is in the way. Feet are aimed by this."""
    shares = floor.boxes.hits(at, at + _FORESIGHT * intent, floor.berths(at, BERTH - 0.03))
    share = shares.min(axis=1, initial=1.0)
    if (share == 1).all():
        return intent
    away = floor.boxes.away(at + _FORESIGHT * intent * share)[np.arange(len(at)), shares.argmin(axis=1)]
    normal = away / (np.abs(away) + 1e-12)
    return intent - normal * np.minimum((intent * normal.conj()).real, 0.0) * (1 - share)


def _heeded(movers: Sequence[Mover], rows: Array) -> Array:
    """Whom each of `rows` keeps away from (rows, cast)."""
    heed = rows[:, None] != np.arange(len(movers))
    for heeded, row in zip(heed, rows.tolist()):
        mover = movers[row]
        if mover.partner:
            heeded[mover.partner.row] = False
        if mover.squeezing:
            heeded &= [not (other.seated or mover.seated) for other in movers]
    return heed


def _turn(mover: Mover, intent: complex) -> tuple[float, bool]:
    """The angle that the actor has yet to turn, and whether that is to face the way it goes."""
    if mover.face is not None:
        return mover.turn_to(mover.face), False
    offset = STYLES[mover.style].facing
    if offset is None or abs(mover.wish) < 0.05:
        return 0.0, False
    # Half of a dodge is a side step, so that a crowd does not spin.
    way = intent / (abs(intent) + 0.05) + 0.6 * mover.wish / abs(mover.wish)
    turn = mover.turn_to(heading_of(way * cmath.exp(1j * offset)))
    if abs(turn) > 2.8 and turn * mover.spin < 0:
        turn -= math.copysign(math.tau, turn)
    return turn, not offset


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
    for manner in MANNERS:
        wanted = [mover.style == manner for mover in movers]
        if any(wanted) or actors[manner].any():
            settle(actors[manner], np.array(wanted, float), dt / 0.2)
    actors["seated"] = [mover.perch.progress if mover.perch else 0.0 for mover in movers]
    for name, goal, rate in (
        ("reaching", np.array([mover.reaching for mover in movers]), _HAND_SPEED),
        ("carrying", actors["held"] > 0, 3.0),
    ):
        if goal.any() or actors[name].any():
            # It takes longer to get down to the floor than to reach across a table.
            slow = 1 + np.clip(1.0 - actors["reach"][:, 2], 0.0, 0.9) if name == "reaching" else 1
            actors[name] = np.clip(actors[name] + (2 * goal - 1) * rate * dt / slow, 0.0, 1.0)
