"""The cast's stand-ins. Only those in view are posed, each in full or as a light twin."""

import time

import bpy
import numpy as np

from ...animations import quat
from ...animations.body import stack
from ...animations.clip import Clip
from ...animations.holding import has_hands_full
from ...animations.motion import perform_some
from ...animations.pose import Pose
from ...animations.quat import Array
from ...rehearsal.playing.wings import is_away
from ...storyboards.bundle import Bundle
from .. import doubles
from ..bundling import Member
from ..cast.distant import likeness
from ..playing import live, settings
from . import sight
from .detail import Chooser
from .faces import MixedFace, mixed_faces
from .resting import Resting
from .twins import Twins

_STRAY = 0.5  # metres that an unseen actor may be from their stand-in, which then catches up
_LOOK_SECONDS = 0.25  # between choices of detail, while the views stay still and no one goes far


class Troupe:
    """`pose` has a row for each role, which is up to date for those that were seen or needed in the last `show`."""

    def __init__(self, bundle: Bundle, cast: dict[str, Member]) -> None:
        size = len(bundle.roles)
        self.bodies = stack([role.body for role in bundle.roles])
        self.rows = {role.slug: row for row, role in enumerate(bundle.roles) if role.slug in cast}
        self.pose = Pose(quat.identity(size, 52), np.zeros((size, 3)), np.zeros((size, 52)))
        self.stand_ins: dict[int, str] = {}
        self.names: set[str] = set()  # of every object that `show` may look for
        self.seen, self.simple = np.zeros(size, bool), np.zeros(size, bool)
        self.never_simple: list[int] = []
        self._members = {row: cast[role] for role, row in self.rows.items()}
        self._present = np.isin(np.arange(size), list(self._members))
        self._visible: dict[int, list[str]] = {}  # what a twin takes the place of
        self._faces: dict[int, list[MixedFace]] = {}
        self._looks: dict[int, str] = {}  # of figures whose twins are yet to be made
        self._twins, self._twinned = Twins(size), np.zeros(size, bool)
        self._chooser, self._resting = Chooser(size), Resting(size)
        self._sizes = np.zeros(size)  # on screen
        self._looked: tuple[object, ...] = ()  # through what, and at whom
        self._next_look, self._looked_at = 0.0, np.zeros((size, 3))
        self._shown_at = np.full((size, 3), np.inf)

    def enter(self, scene: bpy.types.Scene, setting: str, families: dict[str, list[bpy.types.Object]]) -> None:
        """Makes the stand-ins, from each actor's family by name."""
        for row, member in self._members.items():
            actor = families[member.name][0]
            stand_in = doubles.double(scene, families[member.name])
            live.dress(scene, setting, actor, stand_in)
            self.stand_ins[row] = stand_in.name
            if found := likeness(actor, settings.version_in(scene, setting, actor)):
                self._looks[row] = found
        copies = self._families(scene)
        self._faces = mixed_faces(copies)
        for row, family in copies.items():
            self._visible[row] = [thing.name for thing in family if not thing.hide_get()]
            self._resting.enabled[row] = [thing.name for thing in family if not thing.hide_viewport]
            self.names.update(thing.name for thing in family)

    def _families(self, scene: bpy.types.Scene) -> dict[int, list[bpy.types.Object]]:
        return dict(
            zip(self.stand_ins, doubles.families(scene, (bpy.data.objects[n] for n in self.stand_ins.values())))
        )

    def count_frame(self) -> None:
        self._chooser.budget.frame(time.monotonic(), int((self.seen & self._twinned & ~self.simple).sum()))

    def show(self, scene: bpy.types.Scene, snapshot: Array, clips: list[Clip], needed: Array, followed: Array) -> None:
        """Rows that are `needed` get a pose, and those that are `followed` a posed stand-in, even out of view."""
        actors = snapshot["actors"]
        places = actors["position"].astype(float)
        simple = self._look(scene, places)
        simple[self.never_simple] = False
        self._resting.update(time.monotonic(), (self._present & ~simple) | followed, self._sizes)
        due = self.seen | (simple != self.simple) | (np.abs(places - self._shown_at).max(axis=1) > _STRAY)
        due &= self._present
        in_full = (due & ~simple) | followed
        holding = has_hands_full(actors)
        if len(rows := np.flatnonzero(due | needed | followed | holding)):
            now, tracks = float(snapshot["time"]), snapshot["tracks"]
            pose = perform_some(rows, actors, now, self.bodies, clips, tracks, in_full | holding)
            self._keep(rows, pose)
        objects = bpy.data.objects
        for row in np.flatnonzero(in_full).tolist():
            self._members[row].rig.show(objects[self.stand_ins[row]], self.pose.rows(slice(row, row + 1)))
            for face in self._faces[row]:
                face.show(self.pose.face[row])
        if len(rows := np.flatnonzero(due & simple)):
            self._twins.show(rows, self.pose)
        for row in np.flatnonzero(simple != self.simple).tolist():
            objects[self._twins.meshes[row]].hide_set(not simple[row])
            for name in self._visible[row]:
                objects[name].hide_set(bool(simple[row]))
        self.simple, self._shown_at[due] = simple, places[due]

    def _keep(self, rows: Array, pose: Pose) -> None:
        if len(rows) == len(self.pose):
            self.pose = pose
        else:
            self.pose.rotations[rows], self.pose.root[rows], self.pose.face[rows] = pose.rotations, pose.root, pose.face

    def _look(self, scene: bpy.types.Scene, places: Array) -> Array:
        """Finds who is seen, and returns who is to be shown as a twin."""
        detail, views, now = scene.theater_overlay.detail, list(sight.viewpoints(scene)), time.monotonic()
        through = detail, views, len(self.never_simple)
        if through == self._looked and now < self._next_look and np.abs(places - self._looked_at).max() < _STRAY / 2:
            return self.simple.copy()
        self._looked, self._looked_at, self._next_look = through, places, now + _LOOK_SECONDS
        self.seen = self._present & ~is_away(places)
        if detail == "FULL" or (detail == "AUTO" and not views):
            return np.zeros(len(places), bool)
        if views:
            self._sizes = sight.sizes(views, places, self.bodies.height, _STRAY) * self.seen
            self.seen = self._sizes > 0
        simple = self._present
        if detail == "AUTO":
            simple = simple & ~self._chooser.choose(now, self._sizes * (self._twinned | bool(self._looks)))
        if self._looks and simple.any():
            # All at once, since Blender sorts out the whole scene again for each new object.
            families, looks, self._looks = self._families(scene), self._looks, {}
            self._twins.make(scene, {row: (families[row], look) for row, look in looks.items()})
            self._twinned = np.array(self._twins.meshes) != ""
            self.names.update(filter(None, self._twins.armatures + self._twins.meshes))
        return simple & self._twinned
