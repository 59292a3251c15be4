"""Emotions and looks: what an actor's face does when told."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from ..animations.easing import settle
from ..animations.face import EMOTIONS
from ..animations.quat import Array
from ..animations.skeleton import INDEX
from ..storyboards.names import known, slug

if TYPE_CHECKING:
    from .world import World

_HALF_LIFE = 0.1
_SEATED_DROP = 0.42  # in leg lengths
_GLANCE = np.radians([80.0, 38.0])  # a gaze pad at its rim: sideways, and up
_GLANCE_DISTANCE = 4.0
_DEAD_ZONE = 0.03
_IN_HAND = 0.35  # metres ahead of its holder
_HOUSE = (0.0, -12.0, 1.5)


class Expression:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._emotions: dict[str, tuple[int, float]] = {}
        self._targets: dict[str, str] = {}
        self._glances: dict[str, tuple[float, float]] = {}  # a pad that is off centre outranks the target
        self.verbs: dict[str, Callable[..., None]] = {
            "emotion": self._feel,
            "look": self._look,
            "gaze": self._glance,
        }

    def emotion_of(self, role: str) -> str:
        return EMOTIONS[self._emotions.get(role, (0, 0.0))[0]]

    def strength_of(self, role: str) -> float:
        emotion, strength = self._emotions.get(role, (0, 0.0))
        return strength if emotion else 0.0

    def feeling(self) -> dict[str, float]:
        """The strength of each role's emotion, for those that show one."""
        return {role: strength for role, (emotion, strength) in self._emotions.items() if emotion}

    def target_of(self, role: str) -> str:
        """What the role has been told to look at."""
        return "pad" if role in self._glances else self._targets.get(role, "")

    def place_of(self, target: str) -> Array:
        """The point to look at. A prop is followed from hand to hand."""
        world = self._world
        if target in world.rows:
            return self.heads[world.rows[target]]
        if (number := world.prop_rows.get(target)) is None:
            return np.array(self.places[target])
        for row in np.flatnonzero((world.actors["held"] == number + 1).any(axis=1)):
            heading = world.actors["heading"][row]
            return self.heads[row] + _IN_HAND * np.array([np.sin(heading), -np.cos(heading), -1.4])
        return world.props["position"][number] + (0.0, 0.0, self._heights[target])

    def restage(self) -> None:
        world = self._world
        self.places = {
            piece.slug: (*piece.position[:2], 1.5 if piece.kind == "mark" else piece.position[2] + piece.size[2])
            for piece in world.bundle.plan.pieces
        }
        self.places["audience"] = _HOUSE
        self._heights = {piece.slug: piece.size[2] for piece in world.bundle.plan.pieces}
        self._eye_level = (world.bodies.joints[:, INDEX["Head"], 2] + world.bodies.height) / 2
        self._find_heads()
        self.targets = dict.fromkeys(["ahead", "audience", *world.rows, *self.places])
        self._emotions = {role: felt for role, felt in self._emotions.items() if role in world.rows}
        self._glances = {role: glance for role, glance in self._glances.items() if role in world.rows}
        self._targets = {role: at for role, at in self._targets.items() if role in world.rows and at in self.targets}

    def _feel(self, role: str, name: str, strength: float = 1.0) -> None:
        emotion = "melancholy" if slug(name) == "sad" else known("emotion", name, EMOTIONS)
        self._emotions[role] = (EMOTIONS.index(emotion), strength)

    def _look(self, role: str, name: str) -> None:
        target = known("target", name, self.targets)
        if target in ("ahead", role):
            self._targets.pop(role, None)
        else:
            self._targets[role] = target

    def _glance(self, role: str, x: float, y: float) -> None:
        if max(abs(x), abs(y)) > _DEAD_ZONE:
            self._glances[role] = (x, y)
        else:
            self._glances.pop(role, None)

    def _find_heads(self) -> Array:
        world = self._world
        self.heads = world.actors["position"].astype(float)
        self.heads[:, 2] += self._eye_level - world.actors["seated"] * _SEATED_DROP * world.bodies.leg_length
        return self.heads

    def step(self, dt: float) -> None:
        world, actors = self._world, self._world.actors
        emotions, gazing = (np.zeros_like(actors[name]) for name in ("emotions", "gazing"))
        for role, (emotion, strength) in self._emotions.items():
            emotions[world.rows[role], emotion] = strength

        gaze = actors["gaze"].copy()
        heads = self._find_heads()
        for role, target in self._targets.items():
            row = world.rows[role]
            gazing[row] = 1.0
            gaze[row] = self.place_of(target)
        for role, glance in self._glances.items():
            row, (turn, rise) = world.rows[role], _GLANCE * glance
            turn += actors["heading"][row]
            gazing[row] = 1.0
            gaze[row] = heads[row] + _GLANCE_DISTANCE * np.array([np.sin(turn), -np.cos(turn), np.tan(rise)])
        # A look that is just starting has no earlier point to travel from.
        starting = actors["gazing"] == 0
        actors["gaze"][starting] = gaze[starting]

        fade(actors["gaze"], gaze, dt / _HALF_LIFE)
        fade(actors["gazing"], gazing, dt / _HALF_LIFE)
        fade(actors["emotions"], emotions, dt / _HALF_LIFE)


def fade(values: Array, goal: Array, half_lives: float) -> None:
    """For weights and places, which need not arrive as finely as a foot does."""
    settle(values, goal, half_lives, within=1e-3)
