"""Poses in rows. A row is an actor at one instant, so the same code serves a live cast and a baked take."""

from dataclasses import dataclass

from . import skeleton
from .quat import Array


@dataclass(eq=False)
class Pose:
    rotations: Array  # (rows, 52, 4), each relative to its parent; the hips' is relative to the stage
    root: Array  # (rows, 3), the hips on the stage
    face: Array  # (rows, 52), a weight for each of face.UNITS

    def __len__(self) -> int:
        return len(self.root)

    def rows(self, which: slice | Array) -> "Pose":
        return Pose(self.rotations[which], self.root[which], self.face[which])

    def positions(self, joints: Array) -> Array:
        """Every joint on the stage (rows, 52, 3), for bodies whose T-pose is `joints`."""
        return skeleton.joint_positions(skeleton.world_rotations(self.rotations), self.root, joints)
