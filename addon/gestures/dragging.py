"""The handles of the actor who is being posed: where they are on the stage, and what moving one does."""

import bpy
import numpy as np
from numpy.typing import ArrayLike

from ...animations import quat
from ...animations.editing import parts, reach
from ...animations.editing.stance import standing
from ...animations.quat import Array
from ...errors import TheaterError
from .. import versions
from ..rigs.landmarks import measured_body
from ..rigs.rig import Rig
from . import binding, puppet
from .posing import Posing


def _usable(draft: bpy.types.Action, handle: str) -> bool:
    settings = draft.theater_gesture
    return bool(settings.automatic_mask or parts.mask_of(settings.parts)[reach.HANDLES[handle]])


def handle_positions(actor: bpy.types.Object, draft: bpy.types.Action) -> dict[str, Array]:
    """Those of the body parts that the gesture may use."""
    bound = binding.of_gesture(draft)
    location, turn = binding.place_of(actor, bound)
    places = reach.handle_positions(bound.body, puppet.read(actor, bound, standing()))
    on_stage = location + quat.rotate(turn, np.array(list(places.values())))
    return {handle: at for handle, at in zip(places, on_stage) if _usable(draft, handle)}


class Drag:
    """Each move starts again from the pose that was grabbed, so dragging back restores it."""

    def __init__(self, scene: bpy.types.Scene, handle: str) -> None:
        self._posing, self._handle = Posing(scene), handle
        actor, draft = self._posing.actor, self._posing.draft
        if not _usable(draft, handle):
            raise TheaterError("This gesture leaves that part of the body out. Turn it on under Playing.")
        self._body, self._pose = measured_body(actor, Rig(actor)), self._posing.pose
        self.start = handle_positions(actor, draft)[handle]
        for bone in actor.pose.bones:
            grabbed = bone.name == self._posing.bound.bones[reach.HANDLES[handle]]
            versions.select_bone(bone, grabbed)
            if grabbed:
                actor.data.bones.active = bone.bone

    def move(self, target: ArrayLike, view: ArrayLike | None = None) -> None:
        if not np.isfinite(target).all():
            raise TheaterError("That is no place on the stage. Give three ordinary numbers.")
        location, turn = binding.place_of(self._posing.actor, self._posing.bound)
        unturn = quat.inverse(turn)
        view = None if view is None else quat.rotate(unturn, np.array(view))
        local = quat.rotate(unturn, np.array(target) - location)
        self._pose = reach.dragged(self._body, self._posing.pose, self._handle, local, view)
        puppet.show(self._posing.actor, self._posing.bound, self._pose)

    def finish(self) -> None:
        self._posing.key(self._pose)

    def cancel(self) -> None:
        puppet.show(self._posing.actor, self._posing.bound, self._posing.pose)
