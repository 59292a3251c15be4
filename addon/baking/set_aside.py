"""Remembers how the user had things before a bake, on the things themselves, and restores it."""

import bpy

from .. import doubles, versions
from ..rigs.posture import posture_of, take_posture
from .baked_actions import is_polished

_BEFORE = "theater_before_take"
_CAMERA = "theater_camera_before_take"
_RANGE = "theater_range_before_take"
CUED, UNCUED = "~Cue", "~Auto"  # the markers of a take's camera cues, and of the stretches with none
# Her own strips and blending would otherwise be mixed into the take.
_UNMIXED = {"use_nla": False, "action_blend_type": "REPLACE", "action_influence": 1.0}


def values_of(owner: bpy.types.ID, name: str) -> tuple[float, ...]:
    value = getattr(owner, name)
    return (float(value),) if isinstance(value, int | float) else tuple(value)


def set_values(owner: bpy.types.ID, name: str, values: tuple[float, ...]) -> None:
    if values != values_of(owner, name):
        setattr(owner, name, values if len(values) > 1 else type(getattr(owner, name))(values[0]))


def lend(owner: bpy.types.ID, name: str) -> None:
    """Before one property of a light or of a piece of the stage is keyed."""
    if _BEFORE not in owner:
        _remember(owner, {"lent": {}})
    if "lent" not in owner[_BEFORE]:
        owner[_BEFORE]["lent"] = {}
    owner[_BEFORE]["lent"][name] = values_of(owner, name)


def own_camera(scene: bpy.types.Scene) -> bpy.types.Object | None:
    """The scene's camera, whichever one a take has cut to."""
    return scene[_CAMERA].get("camera") if _CAMERA in scene else scene.camera


def add_cut(scene: bpy.types.Scene, frame: int, camera: bpy.types.Object | None, is_cued: bool) -> None:
    if _CAMERA not in scene:
        scene[_CAMERA] = {"camera": scene.camera} if scene.camera else {}
    scene.timeline_markers.new(CUED if is_cued else UNCUED, frame=frame).camera = camera


def fit_timeline(scene: bpy.types.Scene, frames: int) -> None:
    scene[_RANGE] = scene.frame_start, scene.frame_end
    scene.frame_start, scene.frame_end = 1, frames


def hide_behind_double(thing: bpy.types.Object) -> None:
    thing[_BEFORE] = {"hidden": [thing.hide_viewport, thing.hide_render]}
    thing.hide_viewport = thing.hide_render = True


def set_aside(scene: bpy.types.Scene, thing: bpy.types.Object) -> None:
    """Before an actor, or an object that follows actors, is given a baked Action."""
    influences = {constraint.name: constraint.influence for constraint in thing.constraints}
    _remember(thing, {"pose": posture_of(thing), "influences": influences, "turn": thing.delta_rotation_euler[:]})
    for keys in _shape_keys(scene, thing):
        _remember(keys, {"values": [block.value for block in keys.key_blocks]})


def _remember(owner: bpy.types.ID, before: dict[str, object]) -> None:
    if animation := owner.animation_data:
        animation.use_tweak_mode = False  # in which the Action is a strip's, and cannot be changed
        if animation.action:  # the reference counts as a user, so the Action is saved with the file
            before |= {"action": animation.action, "slot": versions.slot_of(animation)}
        before["mixing"] = {name: getattr(animation, name) for name in _UNMIXED}
        for name, value in _UNMIXED.items():
            setattr(animation, name, value)
    owner[_BEFORE] = before
    versions.assign_action(owner, None)


def _shape_keys(scene: bpy.types.Scene, actor: bpy.types.Object) -> list[bpy.types.Key]:
    (family,) = doubles.families(scene, [actor])
    return [member.data.shape_keys for member in family if member.type == "MESH" and member.data.shape_keys]


def put_take_away(scene: bpy.types.Scene) -> None:
    lights = {thing.data for thing in scene.objects if thing.type == "LIGHT"}
    for thing in [thing for thing in (*scene.objects, *lights) if _BEFORE in thing and doubles.STAND_IN not in thing]:
        before = thing[_BEFORE]
        for name, values in before.get("lent", {}).items():
            set_values(thing, name, tuple(values))
        if "lent" in before and "pose" not in before:
            _restore_action(thing, keep=False)
            continue
        if "hidden" in before:
            thing.hide_viewport, thing.hide_render = map(bool, before["hidden"])
            del thing[_BEFORE]
            continue
        take_posture(thing, before["pose"])
        for constraint in () if thing.pose else thing.constraints:
            constraint.influence = before["influences"].get(constraint.name, 0.0)
        thing.delta_rotation_euler = before["turn"]
        _restore_action(thing)
        for keys in _shape_keys(scene, thing):
            if _BEFORE in keys:
                for block, value in zip(keys.key_blocks, keys[_BEFORE]["values"]):
                    block.value = value
                _restore_action(keys)
    for marker in [marker for marker in scene.timeline_markers if marker.name in (CUED, UNCUED)]:
        scene.timeline_markers.remove(marker)
    if _CAMERA in scene:
        scene.camera = own_camera(scene)
        del scene[_CAMERA]
    if _RANGE in scene:
        scene.frame_start, scene.frame_end = scene[_RANGE]
        del scene[_RANGE]
    made = [thing for thing in scene.objects if doubles.BAKED in thing]
    for action in [thing.animation_data and thing.animation_data.action for thing in made]:
        if action and is_polished(action):
            action.use_fake_user = True
    doubles.remove(made)
    if scene.sequence_editor:
        for strip in [strip for strip in versions.strips_of(scene) if doubles.BAKED in strip]:
            versions.strips_of(scene).remove(strip)
    scene.theater.subtitles.clear()
    scene.theater.baked_take = ""


def _restore_action(owner: bpy.types.ID, keep: bool = True) -> None:
    baked, earlier = owner.animation_data and owner.animation_data.action, owner[_BEFORE].get("action")
    if baked and baked != earlier:
        baked.use_fake_user = keep or is_polished(baked)
    versions.assign_action(owner, earlier, owner[_BEFORE].get("slot", ""))
    for name, value in owner[_BEFORE].get("mixing", {}).items():
        setattr(owner.animation_data, name, value)
    del owner[_BEFORE]
    owner.update_tag()
