"""Keeps cameras, lights and doors on the actors of a rehearsal, whether or not their stand-ins are being posed.

The close-up and the doors follow markers. A change of speaker then changes no relation, which in a large cast
would cost Blender several frames.
"""

import time

import bpy
import numpy as np
from mathutils import Quaternion, Vector

from ...animations.quat import Array, Z
from ...animations.skeleton import INDEX
from .. import doubles
from ..stage import doors, following, parts
from ..stage.cameras import SPEAKER
from .troupe import Troupe

_SURVEY_SECONDS = 1.0


class Followers:
    def __init__(self, troupe: Troupe, originals: dict[str, int]) -> None:
        """`originals` has the row of each actor, by name."""
        self._troupe, self._originals = troupe, originals
        self.followed = np.zeros(len(troupe.pose), bool)  # by the director's own constraints
        self.speaker: int | None = None
        self._markers: dict[str, str] = {}  # by the name of the door or the aim that follows each
        self._aim = ""
        self._thresholds: dict[str, Array] = {}
        self._next_survey = 0.0

    def names(self) -> list[str]:
        return list(self._markers.values())

    def survey(self, scene: bpy.types.Scene, stand_ins: dict[str, str]) -> None:
        """Now and then, finds what follows whom. `stand_ins` are by the names of their originals."""
        if time.monotonic() < self._next_survey:
            return
        self._next_survey, things = time.monotonic() + _SURVEY_SECONDS, doubles.originals(scene)
        followed = following.swap_targets(things, stand_ins) & self._originals.keys()
        self.followed[:] = False
        self.followed[[self._originals[name] for name in followed]] = True
        leaves = doors.leaves_among(things)
        automatic = [leaf.parent for leaf in leaves if leaf.parent.theater_piece.automatic]
        self._thresholds = {door.name: np.array(door.matrix_world.translation) for door in automatic}
        doors.open_for(leaves, [self._marker(scene, name) for name in self._thresholds])
        aim = parts.among(things).get(SPEAKER)
        self._aim = aim.name if aim else ""

    def _marker(self, scene: bpy.types.Scene, follower: str) -> bpy.types.Object:
        if follower not in self._markers:
            marker = doubles.enlist(scene, bpy.data.objects.new(f"~{follower} marker", None))
            marker.location.z = -100.0
            marker.hide_set(True)
            self._markers[follower] = marker.name
        return bpy.data.objects[self._markers[follower]]

    def cut_to(self, scene: bpy.types.Scene, speaker: int, heading: float) -> bool:
        """Returns whether the scene's camera goes along."""
        self.speaker = speaker
        if aim := bpy.data.objects.get(self._aim):
            following.put_on(aim, self._marker(scene, self._aim), "", heading)
        return bool(aim) and following.depends_on(scene.camera, aim)

    def show(self, scene: bpy.types.Scene, actors: Array) -> None:
        pose, bodies = self._troupe.pose, self._troupe.bodies
        if self._aim and (row := self.speaker) is not None:
            self._marker(scene, self._aim).location = _head(pose.rotations[row], pose.root[row], bodies.joints[row])
        if self._thresholds:
            hips = np.where(self._troupe.seen[:, None], pose.root, actors["position"] + bodies.joints[:, 0, 2:] * Z)
            for name, threshold in self._thresholds.items():
                marker, apart = self._marker(scene, name), np.linalg.norm(hips - threshold, axis=1)
                if min(apart.min(), (marker.location - Vector(threshold)).length) < doors.SHUT_BEYOND:
                    marker.location = hips[apart.argmin()]


def _head(rotations: Array, root: Array, joints: Array) -> Vector:
    """Ten times as fast as placing every joint."""
    at, turn = Vector(root), Quaternion()
    for joint in range(INDEX["Head"]):
        turn @= Quaternion(rotations[joint].tolist())
        at += turn @ Vector((joints[joint + 1] - joints[joint]).tolist())
    return at
