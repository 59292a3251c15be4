"""The editor borrows an actor and the timeline, and gives both back as they were."""

import json
from contextlib import suppress

import bpy

from .. import versions
from ..cast.properties import actors

_BONE = ("rotation_mode", "rotation_quaternion", "rotation_euler", "rotation_axis_angle", "location", "scale")
_TIMELINE = ("use_preview_range", "frame_preview_start", "frame_preview_end", "frame_current", "sync_mode")
_PREVIEWED, _SOUND_CHANNEL = "theater_previewed", 8


def borrowed(scene: bpy.types.Scene) -> bpy.types.Object | None:
    if not scene.theater_gestures.timeline:
        return None
    return next((actor for actor in actors(scene) if actor.theater_loan.pose), None)


def action_of(owner: bpy.types.ID) -> bpy.types.Action | None:
    return owner.animation_data.action if owner.animation_data else None


def faces(actor: bpy.types.Object) -> list[bpy.types.Key]:
    from ..rigs.faces import face_keys

    return face_keys(actor)


def face_action(actor: bpy.types.Object) -> bpy.types.Action | None:
    return next(filter(None, map(action_of, faces(actor))), None)


def assign(actor: bpy.types.Object, action: bpy.types.Action | None, face: bpy.types.Action | None) -> None:
    versions.assign_action(actor, action)
    for shapes in faces(actor):
        versions.assign_action(shapes, face)


def wear(scene: bpy.types.Scene, actor: bpy.types.Object, action: bpy.types.Action) -> None:
    """Shows a draft or a preview on this actor, and on no other."""
    state, loan = scene.theater_gestures, actor.theater_loan
    for other in actors(scene):
        if other != actor:
            _give_back(scene, other)
    if not state.timeline:
        state.timeline = json.dumps([getattr(scene, name) for name in _TIMELINE])
    if not loan.pose:
        bones = {bone.name: [getattr(bone, name)[:] for name in _BONE] for bone in actor.pose.bones}
        units = [{block.name: block.value for block in shapes.key_blocks} for shapes in faces(actor)]
        switches = {bone.name: _switches(bone) for bone in actor.pose.bones if bone.constraints or bone.keys()}
        loan.pose = json.dumps(
            {"bones": bones, "faces": units, "switches": switches, "mode": actor.mode, "in_front": actor.show_in_front}
        )
    _note_own_actions(scene, actor)
    assign(actor, action, action.theater_gesture.face)


def _switches(bone: bpy.types.PoseBone) -> tuple[dict[str, bool], dict[str, float]]:
    """A preview turns a rig's own IK off."""
    rules = {rule.name: rule.enabled for rule in bone.constraints}
    return rules, {name: value for name, value in bone.items() if isinstance(value, int | float)}


def _note_own_actions(scene: bpy.types.Scene, actor: bpy.types.Object) -> None:
    """The actor may be given another Action at any time, as when a take is baked."""
    state, worn = scene.theater_gestures, action_of(actor)
    if worn not in (state.draft, state.preview) or not (worn or actor.theater_loan.action):
        face = face_action(actor)
        ours = [action.theater_gesture.face for action in (state.draft, state.preview) if action]
        actor.theater_loan.action = worn
        if face not in ours:
            actor.theater_loan.face = face


def _give_back(scene: bpy.types.Scene, actor: bpy.types.Object) -> None:
    loan = actor.theater_loan
    if not loan.pose:
        return
    _note_own_actions(scene, actor)
    assign(actor, loan.action, loan.face)
    before = json.loads(loan.pose)
    for bone in actor.pose.bones:
        for name, value in zip(_BONE, before["bones"].get(bone.name, ())):
            setattr(bone, name, value)
        rules, values = before["switches"].get(bone.name, ({}, {}))
        for rule in bone.constraints:
            rule.enabled = rules.get(rule.name, rule.enabled)
        for name, value in values.items():
            bone[name] = value
    for shapes, units in zip(faces(actor), before["faces"]):
        for block in shapes.key_blocks:
            block.value = units.get(block.name, 0.0)
    loan.pose, loan.action, loan.face, actor.show_in_front = "", None, None, before["in_front"]
    if actor.mode == "POSE" and before["mode"] != "POSE":
        set_mode(actor, "OBJECT")


def give_back(scene: bpy.types.Scene) -> None:
    state = scene.theater_gestures
    for actor in actors(scene):
        _give_back(scene, actor)
    silence(scene)
    if state.timeline:
        for name, value in zip(_TIMELINE, json.loads(state.timeline)):
            setattr(scene, name, value)
        state.timeline = ""
        scene.frame_set(scene.frame_current)


def set_mode(actor: bpy.types.Object, mode: str) -> None:
    """Also makes the actor the active object. One who cannot be shown is left as they are."""
    objects = bpy.context.view_layer.objects
    if objects.active and objects.active != actor and objects.active.mode != "OBJECT":
        set_mode(objects.active, "OBJECT")
    if actor.visible_get():
        for selected in list(objects.selected):
            selected.select_set(False)
        objects.active = actor
        actor.select_set(True)
        with bpy.context.temp_override(active_object=actor, object=actor):
            bpy.ops.object.mode_set(mode=mode)


def sound_at(scene: bpy.types.Scene, sound: bpy.types.Sound, frame: int) -> None:
    from ..baking.sound_strips import lay_sound

    # A Blender that was built without audio refuses, and the preview is then silent.
    with suppress(RuntimeError):
        if strip := lay_sound(scene, sound, _SOUND_CHANNEL, frame):
            strip[_PREVIEWED] = True


def silence(scene: bpy.types.Scene) -> None:
    """Takes a preview's sounds off the timeline."""
    for strip in list(versions.strips_of(scene)) if scene.sequence_editor else ():
        if _PREVIEWED in strip:
            versions.strips_of(scene).remove(strip)


def loop_over(scene: bpy.types.Scene, first: float, last: float) -> None:
    """Makes Blender's Play button repeat these frames."""
    wanted = int(first), max(round(last), int(first) + 1)
    if not scene.use_preview_range or (scene.frame_preview_start, scene.frame_preview_end) != wanted:
        scene.use_preview_range = True
        scene.frame_preview_start, scene.frame_preview_end = wanted
