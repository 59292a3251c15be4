"""What follows the actors: the close-up, the follow spot, the eyes camera and the doors.

All of it is ordinary constraints and drivers, so it plays in the timeline without the add-on.
"""

from collections.abc import Iterable
from math import atan2
from typing import Any

import bpy
from mathutils import Matrix, Vector

from ...animations.skeleton import INDEX
from .. import versions
from ..doubles import originals
from ..rigs.rig import Rig
from . import doors, parts
from .cameras import EYE_HEIGHT, SPEAKER, SPOT_AIM, close_up_angle, eye_line

EYES = "Eyes Camera"
_FOLLOW, _LIVE, _SWAPPED = "Follow", "Live Speaker", "theater_swapped"


def _bone(actor: bpy.types.Object, joint: str) -> str:
    return Rig(actor).bone_names[INDEX[joint]]


def _heading(actor: bpy.types.Object, posed: bool = True) -> float:
    """From the line of the hips, which holds for any rig."""
    names = Rig(actor).bone_names
    bones = (actor.pose.bones[names[INDEX[f"{side}UpLeg"]]] for side in ("Left", "Right"))
    left, right = (actor.matrix_world @ (bone.head if posed else bone.bone.head_local) for bone in bones)
    return atan2(left.y - right.y, left.x - right.x)


def _attach(owner: Any, kind: str, name: str, actor: bpy.types.Object, joint: str) -> Any:
    constraint = owner.constraints.new(kind)
    constraint.name, constraint.target, constraint.subtarget = name, actor, _bone(actor, joint)
    return constraint


def _ours(owner: Any, prefix: str = _FOLLOW) -> list[Any]:
    return [constraint for constraint in owner.constraints if constraint.name.startswith(prefix)]


def _detach(owner: Any, prefix: str = _FOLLOW) -> None:
    for constraint in _ours(owner, prefix):
        owner.constraints.remove(constraint)


def set_speaker(scene: bpy.types.Scene, actor: bpy.types.Object | None, heading: float | None = None) -> None:
    """Puts the close-up, and a follow spot that has no actor of its own, on this actor."""
    speaker = parts.required(scene, SPEAKER)
    if actor and all(constraint.target != actor for constraint in _ours(speaker)):
        _attach(speaker, "COPY_LOCATION", f"{_FOLLOW} {actor.name}", actor, "Head")
    for constraint in _ours(speaker):
        constraint.influence = float(actor is not None and constraint.target == actor)
    if actor:
        speaker.delta_rotation_euler.z = close_up_angle(_heading(actor) if heading is None else heading)


def _hold_keys(speaker: Any) -> None:
    for curve in versions.curves_of(speaker.animation_data.action):
        if curve.data_path.endswith(("influence", "delta_rotation_euler")):
            for key in curve.keyframe_points:
                key.interpolation = "CONSTANT"


def key_speakers(scene: bpy.types.Scene, cuts: Iterable[tuple[float, bpy.types.Object, float | None]]) -> None:
    """Keys a cut at each (frame, actor, the actor's heading then), beside any keys that are there."""
    speaker, cuts = parts.required(scene, SPEAKER), list(cuts)
    for actor in dict.fromkeys(actor for _, actor, _ in cuts):
        set_speaker(scene, actor, 0.0)
    action = speaker.animation_data and speaker.animation_data.action
    keyed = {curve.data_path for curve in versions.curves_of(action)} if action else set()
    for constraint in _ours(speaker):
        if keyed and constraint.path_from_id("influence") not in keyed:  # a newcomer stays out of earlier cuts
            constraint.influence = 0.0
            constraint.keyframe_insert("influence", frame=action.frame_range[0])
    for frame, actor, heading in cuts:
        set_speaker(scene, actor, heading)
        speaker.keyframe_insert("delta_rotation_euler", index=2, frame=frame)
        for constraint in _ours(speaker):
            constraint.keyframe_insert("influence", frame=frame)
    if cuts:
        _hold_keys(speaker)


def set_follow_spot(scene: bpy.types.Scene, actor: bpy.types.Object | None) -> None:
    """With no actor, it follows whoever speaks."""
    aim = parts.required(scene, SPOT_AIM)
    _detach(aim)
    if actor:
        _attach(aim, "COPY_LOCATION", _FOLLOW, actor, "Hips")


def set_eyes(scene: bpy.types.Scene, actor: bpy.types.Object | None) -> None:
    camera = parts.required(scene, EYES)
    _detach(camera)
    if actor:
        constraint = _attach(camera, "CHILD_OF", _FOLLOW, actor, "Head")
        head = actor.matrix_world @ actor.data.bones[constraint.subtarget].matrix_local
        eyes = eye_line(head.translation, _heading(actor, posed=False))
        constraint.set_inverse_pending = False
        constraint.inverse_matrix = head.inverted() @ eyes @ Matrix.Translation(Vector((0, 0, -EYE_HEIGHT)))


def swap_targets(things: list[bpy.types.Object], stand_ins: dict[str, str]) -> set[str]:
    """Points cameras, lights and empties, the user's own too, at stand-ins by name. Returns the originals in use."""
    owners = [obj for obj in things if obj.type in ("CAMERA", "LIGHT", "EMPTY") and obj.constraints]
    return {original for owner in owners for original in _swap(owner, stand_ins)}


def _swap(owner: Any, stand_ins: dict[str, str]) -> list[str]:
    # The record is kept on the object, so that it goes wherever undo takes the constraint.
    before, after = dict(owner.get(_SWAPPED, {})), {}
    for constraint in (found for found in owner.constraints if hasattr(found, "target")):
        original = before.get(constraint.name) or (constraint.target.name if constraint.target else "")
        if constraint.target and constraint.target.name in stand_ins:
            original = constraint.target.name  # it has been given another actor since
        if original in stand_ins:
            after[constraint.name] = original
        if constraint.name in before or constraint.name in after:
            target = bpy.data.objects.get(stand_ins.get(original, "")) or bpy.data.objects.get(original)
            if constraint.target != target:
                constraint.target = target
    if after:
        owner[_SWAPPED] = after
    elif before:
        del owner[_SWAPPED]
    return [original for name, original in after.items() if owner.constraints[name].influence]


def retarget(
    scene: bpy.types.Scene, stand_ins: dict[str, bpy.types.Object] | None, speaker: bpy.types.Object | None
) -> None:
    """Has everything follow the stand-ins of a live rehearsal, or, given None, the actors again.

    `stand_ins` are by the name of their originals. The speaker may be an original or its stand-in.
    """
    aim = parts.built(scene).get(SPEAKER)
    if aim:
        _detach(aim, _LIVE)
    swap_targets(originals(scene), {name: stand_in.name for name, stand_in in (stand_ins or {}).items()})
    doors.watch(scene, stand_ins)
    if aim and speaker and stand_ins is not None:
        speaker = stand_ins.get(speaker.name, speaker)
        put_on(aim, speaker, _bone(speaker, "Head"), _heading(speaker))


def put_on(aim: Any, target: bpy.types.Object, bone: str, heading: float) -> None:
    """Has the speaker's aim follow a stand-in's head, or a marker, until `retarget` is next called."""
    if not _ours(aim, _LIVE):
        place, turn = aim.constraints.new("COPY_LOCATION"), aim.constraints.new("LIMIT_ROTATION")
        place.name, place.target, place.subtarget = _LIVE, target, bone
        turn.name, turn.use_limit_z = f"{_LIVE} Side", True
    turn = aim.constraints[f"{_LIVE} Side"]
    turn.min_z = turn.max_z = close_up_angle(heading)


def depends_on(thing: Any, aim: bpy.types.Object) -> bool:
    """Whether it, or anything that carries it, is the aim or is constrained to it."""
    while thing and thing != aim and all(getattr(rule, "target", None) != aim for rule in thing.constraints):
        thing = thing.parent
    return bool(thing)
