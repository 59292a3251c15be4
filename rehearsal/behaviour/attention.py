"""Where actors look when no one has told them where. The eyes go first, then the head, and last the chest."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...animations.easing import settle
from ...animations.gaze import HEAD_SHARE, bearings
from ...animations.quat import Array
from .agenda import Agenda

if TYPE_CHECKING:
    from ..world import World

_EYES, _HEAD, _CHEST = 0.025, 0.1, 0.3  # half-lives; the head's counts twice over, so that it sets off gently
_EYE_LEAD = np.radians([21.0, 15.0])
_EASY_TURN, _CHEST_SHARE = np.radians(25), 0.32  # the chest takes this much of a turn beyond the easy one
_WALKING_TURN, _BLIND = np.radians([60, 20])
_ARRIVED = 2e-4  # radians
_FOCUS, _GLANCE = 0, 1


class _Look(NamedTuple):
    target: str  # empty for straight ahead
    offset: tuple[float, float] = (0.0, 0.0)
    share: float = 1.0  # how far the head goes with the eyes


class Attention:
    """A focus lasts; a glance leaves it for a moment."""

    def __init__(self, world: "World", agenda: Agenda) -> None:
        self._world, self._agenda = world, agenda
        self._looks: tuple[dict[str, _Look], dict[str, _Look]] = ({}, {})
        self._awake = False
        self.twist = np.zeros(0)  # of each chest

    def restage(self) -> None:
        world = self._world
        self._names = {name: index for index, name in enumerate([*world.rows, *world.expression.places])}
        self._places = np.array(list(world.expression.places.values()))
        count = len(world.rows)
        self._targets, self._offsets = np.full((2, count), -1), np.zeros((2, count, 2))
        self._shares = np.zeros((count, 1))
        self._leading = world.actors["attention"].astype(float)
        if len(self.twist) != count:
            self.twist = np.zeros(count)
        for layer, looks in enumerate(self._looks):
            for role, look in list(looks.items()):
                del looks[role]
                if role in world.rows:
                    self._set(role, layer, look)
        self._awake = True

    def focus_of(self, role: str) -> str:
        look = self._looks[_FOCUS].get(role)
        return look.target if look else ""

    def is_idle(self, role: str) -> bool:
        return not any(role in looks for looks in self._looks)

    def focus(self, role: str, target: str, seconds: float) -> None:
        self._hold(role, _FOCUS, _Look(target), seconds)
        self.end_glance(role)

    def glance(self, role: str, target: str, seconds: float, share: float = 0.6) -> None:
        self._hold(role, _GLANCE, _Look(target, share=share), seconds)

    def avert(self, role: str, turn: float, rise: float, seconds: float) -> None:
        """From the focus, by radians."""
        self._hold(role, _GLANCE, _Look(self.focus_of(role), (turn, rise), 0.55), seconds)

    def end_glance(self, role: str) -> None:
        self._set(role, _GLANCE, None)

    def drop(self, role: str) -> None:
        self._set(role, _FOCUS, None)
        self.end_glance(role)

    def toward(self, role: str, target: str) -> Array:
        """From the actor's eyes to the target, on the stage."""
        expression = self._world.expression
        return expression.place_of(target) - expression.heads[self._world.rows[role]]

    def side_of(self, role: str, target: str) -> float:
        """Radians to the actor's left, all the way round."""
        if target not in self._names:
            return 0.0
        x, y, _ = self.toward(role, target)
        heading = float(self._world.actors["heading"][self._world.rows[role]])
        return float((np.arctan2(x, -y) - heading + np.pi) % (2 * np.pi) - np.pi)

    def step(self, dt: float) -> bool:
        """Whether anything moved."""
        world, actors = self._world, self._world.actors
        told = actors["gazing"] * actors["alert"]
        if not (self._awake or told.any()):
            return False
        heads = world.expression.heads
        points = np.concatenate([heads, self._places])
        for look in (look for looks in self._looks for look in looks.values() if look.target in world.prop_rows):
            points[self._names[look.target]] = world.expression.place_of(look.target)
        aims = points[self._targets]
        turns = bearings(aims - heads, actors["heading"], _BLIND) * (self._targets >= 0)[..., None] + self._offsets
        if told.any():
            # Keeping up with a look that was commanded lets the chest join in, and leaves no jump when it ends.
            turns += (bearings(actors["gaze"] - heads, actors["heading"]) - turns) * told[:, None]
        walking = np.minimum(np.abs(actors["speed"]) / 0.6, 1.0)
        if walking.any():
            turns *= 1 - (walking * np.clip(np.abs(turns[..., 0]) / _WALKING_TURN - 1, 0.0, 0.5) * 2)[..., None]
        focus, shares = turns[_FOCUS], self._shares
        eyes = np.where(shares > 0, turns[_GLANCE], focus)
        head = HEAD_SHARE * (focus + (eyes - focus) * shares)
        head = np.minimum(np.maximum(head, eyes - _EYE_LEAD), eyes + _EYE_LEAD)
        # Hands that are busy keep the chest where it is.
        free = ~actors["gesture_clip"].any(axis=1) * (1 - actors["reaching"]) * (1 - walking)
        beyond = np.maximum(np.abs(head[:, 0]) - _EASY_TURN, 0.0)
        chest = np.sign(head[:, 0]) * beyond * _CHEST_SHARE * free

        left = (
            settle(actors["regard"], eyes, dt / _EYES, _ARRIVED),
            settle(self._leading, head, dt / _HEAD, _ARRIVED),
            settle(actors["attention"], self._leading, dt / _HEAD, _ARRIVED),
            settle(self.twist, chest, dt / _CHEST, _ARRIVED),
        )
        self._awake = any(way.any() for way in left) or any(self._looks) or bool(told.any())
        return True

    def _hold(self, role: str, layer: int, look: _Look, seconds: float) -> None:
        plan = ("focus", "glance")[layer]
        self._set(role, layer, look)
        self._agenda.cancel(role, plan)
        self._agenda.at(self._agenda.now + seconds, role, plan, self._set, layer, None)

    def _set(self, role: str, layer: int, look: _Look | None) -> None:
        row = self._world.rows[role]
        if look is None or look.target == role or (look.target and look.target not in self._names):
            self._looks[layer].pop(role, None)
            look = _Look("", share=0.0)
        else:
            self._looks[layer][role] = look
        self._targets[layer, row], self._offsets[layer, row] = self._names.get(look.target, -1), look.offset
        if layer == _GLANCE:
            self._shares[row] = look.share
        self._awake = True
