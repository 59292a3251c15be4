"""Actors who follow a tracker: smoothing, coming and going, and recording a gesture."""

import difflib
import math
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

import numpy as np

from ..animations import euler, quat
from ..animations.clip import Clip
from ..animations.easing import ease
from ..animations.editing.parts import PARTS
from ..animations.face import UNITS
from ..animations.quat import Array
from ..animations.skeleton import INDEX
from ..animations.tracking import TRACK, grounded
from ..errors import TheaterError
from ..storyboards.names import title

if TYPE_CHECKING:
    from .world import World

LOST_AFTER = 1.0  # seconds of silence
COUNTDOWN, LONGEST_RECORDING = 3.0, 60.0
_FADE, _HALF_LIFE = 0.35, 0.02
_FPS = 30
_JOINTS_OF = {"HEAD": PARTS["HEAD"], "ARMS": ~PARTS["HEAD"] & ~PARTS["LEGS"], "LEGS": PARTS["LEGS"]}
_UNITS = {unit: index for index, unit in enumerate(UNITS)}


def written_pose(joints: dict[str, Any], face: dict[str, Any] | None) -> tuple[Array, Array, Array | None]:
    """What `follow` takes, from joints and face units by name. A turn is three degrees, or a quaternion."""
    rotations, sent, units = quat.identity(52), np.zeros(52, bool), np.zeros(52)
    try:
        for size in {len(turn) for turn in joints.values()}:
            turns = {_index("joint", name, INDEX): turn for name, turn in joints.items() if len(turn) == size}
            values = np.array(list(turns.values()), float).reshape(len(turns), 3 if size == 3 else 4)
            if not (np.abs(values) < 1e6).all() or (size == 4 and (quat.length(values) < 1e-3).any()):
                raise ValueError(values)
            turned = euler.to_quat(np.radians(values[:, ::-1]), "ZYX") if size == 3 else quat.normalized(values)
            rotations[list(turns)], sent[list(turns)] = turned, True
        for name, weight in (face or {}).items():
            units[_index("face unit", name, _UNITS)] = weight
        if not np.isfinite(units).all():
            raise ValueError(units)
    except (TypeError, ValueError, OverflowError):
        raise TheaterError(
            "A joint takes three degrees or a quaternion, and a face unit one number. Send those."
        ) from None
    return rotations, sent, None if face is None else np.clip(units, 0.0, 1.0)


def _index(kind: str, name: str, indices: dict[str, int]) -> int:
    if name not in indices:
        offers = difflib.get_close_matches(name[:40], indices, cutoff=0.0)
        raise TheaterError(f"There is no {kind} '{name[:40]}'. Use a name such as: {', '.join(offers)}.")
    return indices[name]


class _Followed:
    """Arrays of 53 have the face last."""

    def __init__(self) -> None:
        self.heard, self.presence = np.full(53, -math.inf), np.zeros(53)
        self.goal, self.rotations = quat.identity(52), quat.identity(52)
        self.face_goal, self.face = np.zeros(52), np.zeros(52)

    def step(self, now: float, dt: float) -> None:
        # What is just coming in has no earlier value to travel from.
        share = np.where(self.presence > 0, 1 - 0.5 ** (dt / _HALF_LIFE), 1.0)
        self.rotations = quat.blend(self.rotations, self.goal, share[:52])
        self.face += (self.face_goal - self.face) * share[52]
        self.presence = np.clip(self.presence + np.where(now - self.heard < LOST_AFTER, dt, -dt) / _FADE, 0.0, 1.0)


class Tracking:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._followed: dict[str, _Followed] = {}
        self.tracks = np.zeros(0, TRACK)  # it never shrinks, since a take starts a new stretch at every change of size
        self.verbs: dict[str, Callable[..., None]] = {}
        self._subject, self._start = "", 0.0
        self._frames: list[Array] = []
        self._recorded: dict[str, Any] = {}

    def follow(self, role: str, parts: Collection[str], rotations: Array, sent: Array, face: Array | None) -> None:
        """A tracker's newest frame. Two trackers may share an actor, each with parts of its own."""
        followed = self._followed.get(role) or self._followed.setdefault(role, _Followed())
        joints = sent & np.any([np.zeros(52, bool), *(_JOINTS_OF[part] for part in parts if part != "FACE")], axis=0)
        followed.goal[joints], followed.heard[:52][joints] = rotations[joints], self._world.time
        if face is not None and "FACE" in parts:
            followed.face_goal, followed.heard[52] = face, self._world.time

    def step(self, dt: float) -> None:
        if not self._followed and not self._subject:
            return
        for role, followed in list(self._followed.items()):
            followed.step(self._world.time, dt)
            if not followed.presence.any():
                del self._followed[role]
        self._write()
        elapsed = self._world.time - self._start
        if self._subject and (self._subject not in self._followed or elapsed > LONGEST_RECORDING):
            self.finish_recording()
        elif self._subject and elapsed * _FPS > len(self._frames) - 1e-6:
            self._frames.append(self.tracks[list(self._followed).index(self._subject)].copy())

    def restage(self) -> None:
        self._followed = {role: followed for role, followed in self._followed.items() if role in self._world.rows}
        self._subject *= self._subject in self._world.rows
        self._write()

    def record(self, role: str) -> None:
        if role not in self._followed:
            raise TheaterError(f"No tracker is moving {title(role[:40])}. Start the tracker's app, then record.")
        self._subject, self._start, self._frames = role, self._world.time + COUNTDOWN, []

    def finish_recording(self) -> None:
        """The clip joins the world's, and so reaches the director's Blender."""
        world, role, self._subject = self._world, self._subject, ""
        if not role or len(self._frames) < 2:
            return
        frames, body = np.array(self._frames, TRACK), world.bodies.rows(world.rows[role])
        mask = (frames["mask"].max(axis=0) > 0.5).astype(float)
        rotations = quat.continuous(quat.normalized(frames["rotations"].astype(float)))
        hips = grounded(rotations, np.broadcast_to(body.joints, (len(frames), 52, 3)))
        face = frames["face"].astype(float) if frames["face_weight"].any() else None
        clip = Clip(_FPS, rotations, mask[0] * (hips - body.joints[0]) / body.leg_length, mask, face)
        self._recorded = {"role": role, "clip": len(world.clips), "seconds": round(clip.duration, 1)}
        world.clips.append(clip)

    def status(self) -> dict[str, Any]:
        """`seconds` is negative during the countdown."""
        recording = {"role": self._subject, "seconds": math.floor(self._world.time - self._start)}
        return {"recording": recording if self._subject else {}, "recorded": self._recorded}

    def _write(self) -> None:
        self.tracks = np.zeros(max(len(self.tracks), len(self._followed)), TRACK)
        for slot, (role, followed) in enumerate(self._followed.items()):
            weights = ease(followed.presence)
            self.tracks[slot] = (
                self._world.rows[role] + 1,
                followed.rotations,
                weights[:52],
                followed.face,
                weights[52],
            )
