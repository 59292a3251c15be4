"""A sampled gesture, ready to play. Library gestures, Actions and BVH files all become one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from . import quat
from .quat import Array
from .skeleton import LOWER_BODY


@dataclass(frozen=True, eq=False)
class Clip:
    """Motion as seen from an actor who stands at the origin and faces -Y.

    Every field is an array or a plain JSON value, since bundles and takes store clips field by field.
    """

    fps: float
    rotations: Array  # (frames, 52, 4), each relative to its parent
    root: Array  # (frames, 3), how far the hips are from their T-pose place, in leg lengths
    mask: Array  # (52,), from 0 to 1: how fully the clip takes each joint over
    face: Array | None = None  # (frames, 52), weights of face.UNITS
    priority: int = 2  # 0 to 4; on a joint that two gestures share, the higher wins, then the newer
    loop_start: float = 0.0  # seconds; the range repeats until released, and a range of no length is a hold
    loop_end: float = -1.0  # negative where the clip plays once
    ease_in: float = 0.3
    ease_out: float = 0.3
    # What happens on the way: (seconds, "prop", slug or "", 0 left or 1 right) and (seconds, "sound", name, 0).
    moments: tuple[tuple[float, str, str, int], ...] = ()
    gaze: float = 0.0  # from 0 to 1: how far the actor goes on looking at their target while the clip has the head

    @property
    def duration(self) -> float:
        return (len(self.root) - 1) / self.fps

    @cached_property
    def settings(self) -> Array:
        """As one row, since a crowd plays hundreds of clips at once: six of timing, three of rank, and the mask."""
        timing = self.fps, self.duration, self.loop_start, self.loop_end, self.ease_in, self.ease_out
        return np.array([*timing, self.priority, self.gaze, self.face is not None, *self.mask.tolist()])

    @cached_property
    def table(self) -> Array:
        """Each frame as one row, so that one straight line joins it to the next: the rotations, root and face."""
        face = np.zeros((len(self.root), 52)) if self.face is None else self.face
        return np.hstack([quat.continuous(self.rotations).reshape(len(face), -1), self.root, face], dtype=np.float32)

    @cached_property
    def moves_legs(self) -> bool:
        return bool(self.mask[LOWER_BODY].any())
