"""The small things that actors do unasked. Each is planned for a time, and recorded when it shows."""

import math
import random
from typing import TYPE_CHECKING

import numpy as np

from ...animations.gait.trunk import weight_shift
from ...animations.skeleton import INDEX
from .agenda import Agenda
from .attention import Attention
from .muscles import Muscles

if TYPE_CHECKING:
    from ..world import World

WARM = ("neutral", "happy", "teasing")  # the emotions in which people smile at one another
_HEAD = INDEX["Head"]
_DIP = 0.16  # seconds from the top of a nod to its bottom


class Signals:
    """A manual actor gives none."""

    def __init__(self, world: "World") -> None:
        self.world = world
        self.agenda, self.muscles = Agenda(), Muscles()
        self.attention = Attention(world, self.agenda)
        self.modes: dict[str, str] = {}
        self.unavailable: set[str] = set()
        self.facing: set[str] = set()  # told which way to face, and not moved since

    def acts(self, role: str) -> bool:
        return self.modes.get(role, "manual") != "manual"

    def dice(self, *occasion: object) -> random.Random:
        """The same for the same occasion and seed, whatever has happened before."""
        return random.Random(" ".join(map(str, (self.world.bundle.seed, *occasion))))

    def record(self, role: str, behaviour: str, target: str, reason: str) -> None:
        self.world.report(role, "behave", behaviour, target, reason)

    def move(self, role: str, name: str, goal: object, seconds: float) -> None:
        self.muscles.move(role, name, goal, self.agenda.now, seconds)  # type: ignore[arg-type]

    def is_gesturing(self, role: str) -> bool:
        """Or following a tracker."""
        world = self.world
        return world.gesturing.newest(role) is not None or world.rows[role] + 1 in world.tracking.tracks["actor"]

    def is_walking(self, role: str) -> bool:
        return self.world.movement.wants_to_move(role)

    def look(self, time: float, role: str, plan: str, target: str, seconds: float, reason: str) -> None:
        if self.acts(role):
            self.agenda.at(time, role, plan, self._look, target, seconds, reason)

    def glance(
        self, time: float, role: str, plan: str, target: str, seconds: float, reason: str, share: float = 0.6
    ) -> None:
        """With no reason, it is not recorded."""
        if self.acts(role):
            self.agenda.at(time, role, plan, self._glance, target, seconds, reason, share)

    def nod(self, time: float, role: str, plan: str, degrees: float, reason: str, target: str = "") -> None:
        """It is at its lowest at `time`. Negative degrees toss the head up."""
        if not self.acts(role):
            return
        at, size = self.agenda.at, math.radians(degrees)
        if time - self.agenda.now > _DIP + 0.2:
            at(time - _DIP - 0.2, role, plan, self.move, "nod", -0.25 * size, 0.2)
        at(time - _DIP, role, plan, self._dip, size, time, target, reason)

    def light_up(self, time: float, role: str, plan: str, name: str, level: float, seconds: float, reason: str) -> None:
        """Raises the `brows`, or gives a `smile`."""
        if self.acts(role):
            self.agenda.at(time, role, plan, self._light_up, name, level, seconds, reason)

    def shift(self, role: str, reason: str) -> None:
        """Onto the other leg, or in a chair, to another lean."""
        if self.is_gesturing(role):
            return
        actor = self.world.actors[self.world.rows[role]]
        side, seated = -1.0 if weight_shift(actor, np.array(self.world.time)) > 0 else 1.0, actor["seated"] > 0.5
        self.move(role, "stance", side, 1.1)
        self.move(role, "lean", (0.035 + 0.075 * side, 0.04 * side, 0.0) if seated else 0.0, 1.1)
        self.agenda.cancel(role, "shift")
        for name in ("stance", "lean"):
            self.agenda.at(self.agenda.now + 25.0, role, "shift", self.move, name, 0.0, 4.0)
        self.record(role, "shift", "", reason)

    def _is_told(self, role: str) -> bool:
        return bool(self.world.expression.target_of(role))

    def _has_head(self, role: str) -> bool:
        """Whether a gesture has. One that holds leaves it free once it has arrived."""
        gesture = self.world.gesturing.newest(role)
        return bool(gesture and gesture.clip.mask[_HEAD] and not 0 <= gesture.clip.loop_end <= gesture.at)

    def _look(self, role: str, target: str, seconds: float, reason: str) -> None:
        if not self._is_told(role):
            if reason != "listening" or self.attention.focus_of(role) != target:
                self.record(role, "look", target, reason)
            self.attention.focus(role, target, seconds)

    def _glance(self, role: str, target: str, seconds: float, reason: str, share: float) -> None:
        if self._is_told(role):
            return
        if target == "away" and self._has_head(role):
            return
        if target == "away":
            # Toward the actor's own front, where the audience usually is.
            side = self.attention.side_of(role, self.attention.focus_of(role))
            dice = self.dice(role, round(seconds, 2))
            way = -math.copysign(1.0, side) if abs(side) > 0.25 else dice.choice((-1, 1))
            self.attention.avert(role, way * dice.uniform(0.3, 0.42), dice.choice((-0.2, -0.14, 0.1)), seconds)
        else:
            self.attention.glance(role, target, seconds, share)
        if reason:
            self.record(role, "glance", target, reason)

    def _dip(self, role: str, size: float, time: float, target: str, reason: str) -> None:
        if self._has_head(role):
            self.move(role, "nod", 0.0, 0.3)
            return
        self.move(role, "nod", size, time - self.agenda.now)
        self.agenda.cancel(role, "nod")
        self.agenda.at(time, role, "nod", self._rise, target, reason)

    def _rise(self, role: str, target: str, reason: str) -> None:
        self.move(role, "nod", 0.0, 0.38)
        self.record(role, "nod", target, reason)

    def _light_up(self, role: str, name: str, level: float, seconds: float, reason: str) -> None:
        if self._has_head(role) or (name == "smile" and self.world.expression.emotion_of(role) not in WARM):
            return
        self.move(role, name, level, 0.18 if name == "brows" else 0.35)
        self.agenda.cancel(role, name)
        self.agenda.at(self.agenda.now + seconds, role, name, self.move, name, 0.0, 0.4 if name == "brows" else 0.9)
        self.record(role, name, "", reason)
