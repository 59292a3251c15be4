"""Props that move with no hand on them: by a behaviour of their own, or as a driver says."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from ..animations import euler, holding, quat
from ..animations.quat import Array, Y, Z
from ..animations.state import PROP, upright
from ..errors import TheaterError
from ..storyboards.commands import ANIMATE, MOTIONS
from ..storyboards.ground_plan import Piece
from ..storyboards.names import known, title
from .movement.floor import Box, Boxes

if TYPE_CHECKING:
    from .world import World

GRAVITY = 9.81
CORD = 1.0  # metres above its top, from where a prop swings
_BOB_SECONDS = 2.5
_BOUNCE, _SLOWEST_BOUNCE = 0.25, 0.3  # of its speed; metres a second
_SUNK = 0.05  # metres; a prop that is so far into a table still lies on it
_CARRIED = 0.3  # seconds after a driver's last position, before a prop with weight falls again
_FOLLOWING, _EASING = 0.04, 0.3  # half-lives: of the way to a driver's value, and of a behaviour's start and end
_SPIN, _BOB, _SWING = range(3)

_MOTION = np.dtype(
    [
        # Each pair is how it is now, and the goal.
        ("base", "f8", (2, 3)),  # where it would stand if it were upright
        ("rotation", "f8", (2, 4)),
        ("growth", "f8", (2, 3)),
        ("amounts", "f8", (2, 3)),  # radians a second of spin, metres of bob, radians of swing
        ("falls", "?"),
        ("speed", "f8"),  # upward
        ("carried_until", "f8"),
        ("awake", "?"),
        ("written", PROP),  # to notice that a hand or a cue has put it somewhere else
    ]
)


class Objects:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._pieces: dict[str, Piece] = {}
        self._motions = np.zeros(0, _MOTION)
        self.verbs: dict[str, Callable[..., None]] = {ANIMATE: self._animate}

    def named(self, name: str) -> str:
        prop = known("prop", name, self._pieces)
        if self._pieces[prop].fixed:
            raise TheaterError(f"{title(prop)} cannot move. Switch Stays Put off, under Selected Piece.")
        return prop

    def restage(self) -> None:
        """A prop that the director has changed starts afresh."""
        plan, earlier, kept = self._world.bundle.plan, self._pieces, dict(zip(self._pieces, self._motions))
        self._pieces = plan.of_kind("prop")
        self._motions = np.zeros(len(self._pieces), _MOTION)
        self._halves = np.array([piece.size for piece in self._pieces.values()]).reshape(-1, 3) / 2
        furniture = list(plan.of_kind("obstacle", "seat", "platform").values())
        self._furniture = Boxes([Box.of(piece) for piece in furniture])
        self._tops = np.array([piece.position[2] + piece.size[2] for piece in furniture])
        for row, (prop, piece) in enumerate(self._pieces.items()):
            if earlier.get(prop) == piece:
                self._motions[row] = kept[prop]
                self._motions["awake"][row] |= kept[prop]["falls"]  # its table may have gone
            else:
                self.place(prop, piece.position, piece.heading)

    def place(self, prop: str, position: tuple[float, float, float], heading: float) -> None:
        """At once, upright, at its own size, and with only the behaviours that the director gave it."""
        row = self._world.prop_rows[prop]
        self._world.props[row] = upright(position, heading)
        self._motions[row] = np.zeros((), _MOTION)
        self._take_up(row)
        for motion, amount in () if self._pieces[prop].fixed else self._pieces[prop].behaviours:
            self._start(row, motion, amount)
        self._motions["amounts"][row, 0, _SPIN] = self._motions["amounts"][row, 1, _SPIN]

    def step(self, dt: float) -> None:
        world = self._world
        if not self._motions["awake"].any():
            return
        awake = np.flatnonzero(self._motions["awake"])
        rows = awake[~np.isin(awake + 1, world.actors["held"])]
        for row in rows[world.props[rows] != self._motions["written"][rows]]:
            self._take_up(row)
        motions = self._motions[rows]
        _approach(motions, dt)
        halves = self._halves[rows] * np.exp(motions["growth"][:, 0])
        if motions["falls"].any():
            self._fall(motions, halves, dt)
        props = _placed(motions, halves, world.time)
        # One that has come to rest costs nothing more.
        resting = (props == motions["written"]) & (np.abs(motions["amounts"]).max(axis=(1, 2), initial=0) < 1e-6)
        motions["awake"] = ~resting | (motions["speed"] != 0) | (world.time <= motions["carried_until"] + dt)
        motions["written"] = world.props[rows] = props
        self._motions[rows] = motions

    def _animate(self, _role: str, name: str, motion: str, *numbers: float) -> None:
        world, prop = self._world, self.named(name)
        row, piece = world.prop_rows[prop], self._pieces[prop]
        holders = np.flatnonzero((world.actors["held"] == row + 1).any(axis=1))
        if len(holders):
            if MOTIONS[motion].continuous:
                return
            raise TheaterError(f"{world.bundle.roles[holders[0]].name} has {title(prop)}. Wait until it is put down.")
        if world.props[row] != self._motions["written"][row]:
            self._take_up(row)
        if motion == "reset":
            self.place(prop, piece.position, piece.heading)
        else:
            self._start(row, motion, *numbers)

    def _start(self, row: int, motion: str, *numbers: float) -> None:
        state = self._motions[row]
        amounts, state["awake"] = state["amounts"][1], True
        match motion:
            case "spin":
                amounts[_SPIN] = math.radians(numbers[0])
            case "bob":
                amounts[_BOB] = numbers[0]
            case "swing":
                amounts[_SWING] = math.radians(numbers[0])
            case "fall":
                # It lets go where it hangs.
                state["amounts"][:, _BOB:], state["falls"], state["carried_until"] = 0.0, True, 0.0
                if self._world.props[row] == state["written"] and np.allclose(*state["base"]):
                    self._take_up(row)
            case "still":
                amounts[:], state["falls"], state["speed"] = 0.0, False, 0.0
            case "position":
                state["base"][1], state["speed"], state["carried_until"] = numbers, 0.0, self._world.time + _CARRIED
            case "rotation":
                state["rotation"][1] = euler.to_quat(np.radians(numbers[::-1]), "ZYX")
            case "scale":
                state["growth"][1] = np.log(numbers)

    def _take_up(self, row: int) -> None:
        """Goes on from how the prop lies now. A bob or a swing builds up again from there."""
        state, prop = self._motions[row], self._world.props[row]
        rotation, up = holding.prop_rotations(prop), Z * self._halves[row, 2] * holding.prop_scales(prop)
        state["base"], state["rotation"] = prop["position"] + quat.rotate(rotation, up) - up, rotation
        state["growth"], state["speed"], state["written"] = prop["growth"], 0.0, prop
        state["amounts"][0, _BOB:] = 0.0

    def _fall(self, motions: Array, halves: Array, dt: float) -> None:
        """Each comes to rest with its lowest corner on the highest thing under its middle."""
        base = motions["base"][:, 0]
        under = (np.abs(quat.to_matrix(motions["rotation"][:, 0])[:, 2]) * halves).sum(axis=1) - halves[:, 2]
        below = self._furniture.margins(base[:, 0] + 1j * base[:, 1]) <= 0
        below &= self._tops <= (base[:, 2] - under + _SUNK)[:, None]
        lowest = np.where(below, self._tops, 0.0).max(axis=1, initial=0.0) + under
        height = base[:, 2] + (motions["speed"] - GRAVITY * dt / 2) * dt
        speed = motions["speed"] - GRAVITY * dt
        rebound = np.where(-speed * _BOUNCE > _SLOWEST_BOUNCE, -speed * _BOUNCE, 0.0)
        free = motions["falls"] & (motions["carried_until"] <= self._world.time)
        motions["speed"][free] = np.where(height <= lowest, rebound, speed)[free]
        motions["base"][free, :, 2] = np.maximum(height, lowest)[free, None]


def _approach(motions: Array, dt: float) -> None:
    following = 1 - 0.5 ** (dt / _FOLLOWING)
    for name, share in (("base", following), ("growth", following), ("amounts", 1 - 0.5 ** (dt / _EASING))):
        motions[name][:, 0] += (motions[name][:, 1] - motions[name][:, 0]) * share
    rotations = motions["rotation"]
    rotations[:, 0] = quat.blend(rotations[:, 0], rotations[:, 1], following)
    rotations[:] = quat.multiply(quat.about(Z, motions["amounts"][:, :1, _SPIN] * dt), rotations)


def _placed(motions: Array, halves: Array, time: float) -> Array:
    """Rows of PROP. A prop turns about its middle, and swings across the stage as a pendulum of its length does."""
    amounts, up = motions["amounts"][:, 0], Z * halves
    cord = up + Z * CORD
    swing = quat.about(Y, amounts[:, _SWING] * np.sin(time * np.sqrt(GRAVITY / cord[:, 2])))
    middle = motions["base"][:, 0] + up + cord - quat.rotate(swing, cord)
    middle[:, 2] += amounts[:, _BOB] * (1 - math.cos(time * math.tau / _BOB_SECONDS)) / 2
    rotation = quat.multiply(swing, motions["rotation"][:, 0])
    heading = (2 * np.arctan2(rotation[:, 3], rotation[:, 0]) + math.pi) % math.tau - math.pi
    props = np.zeros(len(motions), PROP)
    # Rounded, so that one that is nearly there arrives.
    props["position"], props["heading"] = (middle - quat.rotate(rotation, up)).round(6), heading.round(6)
    props["tilt"] = quat.to_vector(quat.multiply(quat.about(Z, -heading), rotation)).round(6)
    props["growth"] = motions["growth"][:, 0].round(6)
    return props
