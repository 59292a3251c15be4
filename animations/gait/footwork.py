"""Decides, step by step, when each foot lifts and where it lands, and writes that into the state.

A foot on the ground is never moved, so it cannot slide. Points on the floor are complex numbers, x + iy.
Multiplying by exp(-i heading) gives the actor's own view: the real part is to its left, and -imag is ahead.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..easing import ease, mix, settle
from ..quat import Array
from . import curves
from .legs import SIDE, STANCE, TOE_OUT

FEET = np.dtype(
    [
        ("spot", "c16", 2),  # under each ankle, were the foot flat
        ("level", "f8", 2),
        ("yaw", "f8", 2),
        ("aim", "c16", 2),  # where a foot in the air will land
        ("aim_level", "f8", 2),
        ("aim_yaw", "f8", 2),
        ("leeway", "f8", 2),  # how far a stair may have put it from where it was meant to go
        ("cycle", "f8", 2),  # see curves
        ("beat", "f8"),  # from 0 to 1 between one foot's lifting and the other's
        ("last", "i8"),  # the foot that lifted last
        ("cadence", "f8"),  # steps a second
    ],
    align=True,
)

_WALKING_STANCE = 0.06  # leg lengths from the middle to each foot
_SHUFFLE, _DAWDLE = 2.2, 1.2  # the least cadence when turning, starting or stopping, and when under way
_OUT_OF_PLACE, _ASKEW = 0.06, 0.26  # leg lengths and radians at which a standing actor moves a foot
_RESPONSE = 0.17  # seconds that the body takes to follow a change of intent
_LATE = 1.2  # a swinging foot gathers speed slowly, and stops quickly
_RISING = 0.55  # metres a second: the fastest that the hips come back up
_GAP = 0.115  # leg lengths that feet keep between them sideways


class Travel(NamedTuple):
    """What the bodies are doing, a row for each."""

    at: Array  # between the feet of one who stands
    heading: Array
    velocity: Array
    intent: Array  # the velocity that each is heading for
    room: Array  # how far it can go that way
    turn: Array  # the angle that it has yet to turn
    hips: Array  # the floor under the hips, which is behind `at` when sitting


# Given footprints, their yaws and the other feet's heights, returns where they fit on the steps, and how high.
Footholds = Callable[[Array, Array, Array], tuple[Array, Array]]


def wrapped(angle: Array) -> Array:
    return (angle + np.pi) % (2 * np.pi) - np.pi


def standing(at: complex, level: float, heading: float, leg: float) -> Array:
    """One actor's feet, at rest."""
    feet = np.zeros((), FEET)
    feet["spot"] = feet["aim"] = at + np.exp(1j * heading) * SIDE * STANCE * leg
    feet["level"] = feet["aim_level"] = level
    feet["yaw"] = feet["aim_yaw"] = heading + SIDE * TOE_OUT
    feet["cycle"], feet["beat"], feet["cadence"] = 2.0, 1.0, _SHUFFLE
    return feet


def advance(feet: Array, state: Array, travel: Travel, leg: Array, footholds: Footholds | None, dt: float) -> None:
    facing = np.exp(1j * travel.heading)
    own = travel.velocity * facing.conj()
    speed = np.abs(own)
    pace = curves.froude(np.maximum(speed, 0.85 * np.abs(travel.intent)), leg)
    settle(state["running"], ease(curves.froude(-own.imag, leg), 0.66, 0.76), dt / 0.07)
    running = state["running"].astype(float)
    _keep_time(feet, state, travel, own, pace, running, leg, dt)
    cadence, duty = feet["cadence"], curves.duty(pace, running)
    # Steps are hurried when the body, by a sudden start or swerve, is leaving a foot too far behind.
    trailing = (travel.at[:, None] - feet["spot"]) * (feet["cycle"] >= 1)
    stretch = (np.abs(trailing) * ((trailing * travel.velocity.conj()[:, None]).real > 0)).max(axis=1) / leg
    allowed = np.maximum(mix(1.24, 1.45, running) * duty * speed / (cadence * leg) + 0.04, 0.36)
    hurry = np.clip(1 + 14 * (stretch - allowed), 1.0, np.where(feet["cycle"].min(axis=1) < 1, 1.5, 3.5))
    feet["beat"] += feet["cadence"] * hurry * dt

    # Side steps need a wide base, or the feet would cross.
    width = leg * (mix(STANCE, _WALKING_STANCE, ease(pace, 0.03, 0.25)) + 0.07 * state["drunk"] * ease(pace, 0, 0.1))
    width += 0.36 * np.abs(own.real) / cadence
    stance = SIDE * width[:, None]
    lifted = _lift(feet, travel, facing, stance, leg)

    in_air, on_ground = 2 * (1 - duty) / cadence, 2 * duty / cadence
    before = feet["cycle"].copy()
    flying = before < 1
    after = np.minimum(
        before
        + dt
        * np.where(lifted, 1.0, np.minimum(hurry, 1.5)[:, None])
        / np.where(flying, in_air[:, None], on_ground[:, None]),
        2.0,
    )
    feet["cycle"] = after
    if flying.any():
        to_land = np.maximum(1 - after, 0) * in_air[:, None]
        to_pass = to_land + (on_ground * mix(0.4, 0.36, running))[:, None]
        _aim(feet, travel, stance, to_pass, np.where(lifted, 1.0, flying * (1 - before) ** 2 * 0.9), leg, footholds)
        _swing(feet, before**_LATE, after**_LATE, flying)
    placed = (feet["spot"] - travel.at[:, None]) * facing.conj()[:, None]
    _write_feet(feet, state, travel, placed, own, running, leg, dt)
    _write_body(feet, state, placed, own, duty, running, leg, dt)


def _keep_time(
    feet: Array, state: Array, travel: Travel, own: Array, pace: Array, running: Array, leg: Array, dt: float
) -> None:
    """Under way, the beat is the distance covered over the step's length, which grows with speed."""
    step = mix(curves.walking_step(pace), curves.running_step(pace), running) + 1e-6
    step *= 1 - 0.06 * state["brisk"] - 0.06 * state["weary"] - 0.1 * state["drunk"]
    step *= 1 - 0.22 * ease(own.imag, 0.0, 0.3)  # backward
    unsteady = np.abs(travel.intent - travel.velocity) * 2 + np.abs(travel.turn) * 1.5 + np.abs(own.real) * 3
    unsteady += ease(pace, 0.08, 0.03) + 4 * np.abs(feet["aim_level"][:, 0] - feet["aim_level"][:, 1])
    least = mix(_DAWDLE, _SHUFFLE, np.minimum(unsteady, 1.0)) + 0.9 * np.minimum(np.abs(own.real), 0.5)
    cadence = np.maximum(pace * np.sqrt(curves.GRAVITY / leg) / step, least)
    settle(feet["cadence"], cadence, dt / 0.05)


def _lift(feet: Array, travel: Travel, facing: Array, stance: Array, leg: Array) -> Array:
    """Starts the steps that are due. Returns which feet (rows, 2) left the ground."""
    lifted = np.zeros((len(feet), 2), bool)
    due = feet["beat"] >= 1
    if not due.any():
        return lifted
    astray = (feet["spot"] - travel.at[:, None]) * facing.conj()[:, None] - stance
    askew = wrapped(feet["yaw"] - (travel.heading + travel.turn)[:, None] - SIDE * TOE_OUT)
    wrong = np.maximum(np.abs(astray) / (_OUT_OF_PLACE * leg[:, None] + feet["leeway"]), np.abs(askew) / _ASKEW)
    intent = travel.intent * facing.conj()
    going = (np.abs(intent) > 0.04) & (travel.room > 0.05)
    # From rest, the foot on the side of the turn or the side step leads, or else the one that is behind.
    keen = SIDE * (intent.real + travel.turn)[:, None] - 4 * (astray * intent.conj()[:, None]).real
    rested = feet["cycle"].min(axis=1) >= 1.6
    moving = going | (np.abs(travel.turn) > _ASKEW)
    foot = np.where(moving, np.where(rested, keen.argmax(axis=1), 1 - feet["last"]), wrong.argmax(axis=1))
    rows = np.arange(len(feet))
    down = feet["cycle"] >= 1
    go = due & down[rows, foot] & (going | ((wrong.max(axis=1) > 1) & down.all(axis=1)))
    lifted[rows, foot] = go
    feet["cycle"][lifted] = feet["leeway"][lifted] = 0.0
    feet["last"][go] = foot[go]
    feet["beat"] = np.where(go, np.minimum(feet["beat"] - 1, 0.1), np.minimum(feet["beat"], 1.0))
    return lifted


def _aim(
    feet: Array, travel: Travel, stance: Array, wait: Array, open_: Array, leg: Array, footholds: Footholds | None
) -> None:
    """Aims each foot at where the body will be after `wait`. A foot about to land is less `open_` to change."""
    intent = travel.intent[:, None]
    ahead = intent * wait + (travel.velocity[:, None] - intent) * _RESPONSE * (1 - np.exp(-wait / _RESPONSE))
    ahead *= np.minimum(travel.room[:, None] / (np.abs(ahead) + 1e-9), 1.0)
    heading = travel.heading[:, None] + np.clip(travel.turn[:, None], -2.6 * wait, 2.6 * wait)
    other_yaw = feet["yaw"][:, ::-1]
    # A foot turns far out from the other, but hardly in.
    yaw = other_yaw + SIDE * np.clip(SIDE * wrapped(heading + SIDE * TOE_OUT - other_yaw), -0.3, 1.75)
    left = np.exp(1j * (travel.heading + travel.turn))[:, None]
    spot = travel.at[:, None] + ahead + stance * np.exp(1j * (yaw - SIDE * TOE_OUT))
    apart = (spot - feet["spot"][:, ::-1]) * left.conj() / leg[:, None]
    crossing = np.clip(_GAP - SIDE * apart.real, 0.0, 0.25) * ease(np.abs(apart.imag), 0.55, 0.25)
    spot += left * SIDE * crossing * leg[:, None]
    if footholds:
        spot = mix(feet["aim"], spot, open_)
        fitted, level = footholds(spot, yaw, feet["level"][:, ::-1])
        free = open_ > 0.12
        feet["leeway"] = np.maximum(feet["leeway"], np.abs(fitted - spot) * free)
        feet["aim"][free], feet["aim_level"][free] = fitted[free], level[free]
    else:
        feet["aim"] = mix(feet["aim"], spot, open_)
        feet["aim_level"] = 0.0
    feet["aim_yaw"] += wrapped(yaw - feet["aim_yaw"]) * open_


def _swing(feet: Array, before: Array, after: Array, flying: Array) -> None:
    def share(start: Array | float, end: Array | float) -> Array:
        """Of the way that is left, the part to go in this step."""
        done, next_ = ease((before - start) / (end - start)), ease((after - start) / (end - start))
        return flying * np.where(next_ < 1, (next_ - done) / (1 - done + 1e-12), 1.0)

    rise = feet["aim_level"] - feet["level"]
    forward = share(0.18 * (feet["aim_level"] > feet["level"].min(axis=1, keepdims=True) + 0.05), 1.0)
    feet["spot"] += (feet["aim"] - feet["spot"]) * forward
    feet["yaw"] += wrapped(feet["aim_yaw"] - feet["yaw"]) * forward
    if rise.any():
        # Up before the edge of a step, and down after it.
        feet["level"] += rise * share(np.where(rise > 0, 0.0, 0.5), np.where(rise > 0, 0.5, 1.0))


def _write_feet(
    feet: Array, state: Array, travel: Travel, placed: Array, own: Array, running: Array, leg: Array, dt: float
) -> None:
    cycle, run, legs = feet["cycle"], running[:, None], leg[:, None]
    size = (-own.imag / (feet["cadence"] * leg * curves.USUAL_STEP))[:, None]
    forward = np.clip(size, 0.0, 1.0) * (1 - 0.3 * state["weary"][:, None])
    arc = np.sin(np.pi * np.minimum(cycle, 1.0))
    pitch = curves.foot_pitch(cycle, run) * forward * mix(np.clip(size, 1.0, 1.15), 1.0, run) + 0.22 * arc * (
        1 - forward
    )
    # Backward, the toes land first, and the heel leaves last.
    pitch += np.interp(cycle, (0, 0.3, 1, 1.35, 1.8, 2), (-0.2, 0, 0.6, 0, 0, -0.2)) * np.clip(-size, 0.0, 1.0)
    rise = curves.heel_rise(np.maximum(placed.imag, np.abs(placed) * ease(placed.imag, -0.1, 0.15)) / legs)
    settle(state["foot_pitch"], np.where(rise > 0, np.maximum(pitch, rise), pitch), dt / 0.012)
    lift = legs * (curves.foot_lift(cycle, run) * forward + 0.035 * arc * (1 - forward))
    state["foot_lift"] = lift * (cycle < 1) * (1 - 0.35 * state["weary"][:, None])
    offset = placed + ((travel.at - travel.hips) * np.exp(-1j * travel.heading))[:, None] - SIDE * STANCE * legs
    state["feet"][..., 0], state["feet"][..., 1] = offset.real, offset.imag
    state["feet"][..., 2] = feet["level"] - state["position"][:, 2:]
    state["foot_yaw"] = wrapped(feet["yaw"] - travel.heading[:, None] - SIDE * TOE_OUT)


def _write_body(
    feet: Array, state: Array, placed: Array, own: Array, duty: Array, running: Array, leg: Array, dt: float
) -> None:
    """What the steps do to the rest of the body."""
    step = np.abs(own) / (feet["cadence"] * leg)
    beat, was = 2 * np.pi * feet["beat"], state["dip"].copy()
    # A walker is lowest just after a heel lands; a runner, in the middle of a foot's time on the ground.
    walking_dip = 0.068 * np.minimum(step, 1.0) ** 2 * (0.55 + 0.45 * np.cos(beat - 4 * np.pi * (1 - duty) + 0.1))
    running_dip = 0.04 + 0.04 * np.cos(beat - 2 * np.pi * 0.55)
    settle(state["dip"], leg * mix(walking_dip, running_dip, running), dt / 0.02)
    state["dip"] = np.maximum(np.maximum(state["dip"], was - _RISING * dt), _lunge(state, placed, leg))
    unloaded = np.sin(np.pi * np.minimum(feet["cycle"] * 0.85 + 0.15, 1.0))
    settle(state["support"], unloaded[:, 1] - unloaded[:, 0], dt / 0.06)
    size = np.clip(-own.imag / (feet["cadence"] * leg * curves.USUAL_STEP), -1.0, 1.2)
    settle(state["swing"], SIDE[feet["last"]] * size * np.cos(np.pi * (feet["beat"] - 0.68 - 0.1 * running)), dt / 0.03)
    settle(state["striding"], np.minimum(step / curves.USUAL_STEP, 1.3), dt / 0.12)


def _lunge(state: Array, placed: Array, leg: Array) -> Array:
    """Roughly how far an unusually long or deep step pulls the hips down, so that they can recover smoothly."""
    pitch, legs = np.maximum(state["foot_pitch"], 0.0), leg[:, None]
    across = np.abs(placed) / legs - 0.1 * pitch - 0.055
    height = np.sqrt(np.maximum(0.84 - np.maximum(across, 0.0) ** 2, 0.3)) + 0.12 * pitch
    return ((0.907 - height) * legs - state["feet"][..., 2] - state["foot_lift"]).max(axis=1)
