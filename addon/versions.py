"""Every difference between Blender 4.2 and the newest release."""

from typing import Any

import bpy

SLOTTED_ACTIONS = bpy.app.version >= (4, 4, 0)
# The options of a path property that may start with "//".
RELATIVE_PATH: Any = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5, 0) else set()


def curves_of(action: bpy.types.Action, id_type: str = "OBJECT", create: bool = False) -> Any:
    """The action's F-curves for an `OBJECT`, shape `KEY`, `LIGHT`... Empty where it has none."""
    if not SLOTTED_ACTIONS:
        return action.fcurves
    slot = next((s for s in action.slots if s.target_id_type in (id_type, "UNSPECIFIED")), None)
    if not create:
        bag = slot and action.layers and action.layers[0].strips[0].channelbag(slot)
        return bag.fcurves if bag else ()
    layer = action.layers[0] if action.layers else action.layers.new("Layer")
    strip = layer.strips[0] if layer.strips else layer.strips.new(type="KEYFRAME")
    return strip.channelbag(slot or action.slots.new(id_type, "Slot"), ensure=True).fcurves


def new_curve(curves: Any, path: str, index: int, group: str) -> bpy.types.FCurve:
    if not SLOTTED_ACTIONS:
        return curves.new(path, index=index, action_group=group)
    if bpy.app.version >= (5, 0, 0):
        return curves.new(path, index=index, group_name=group)
    return curves.new(path, index=index)


def slot_of(animation: bpy.types.AnimData) -> str:
    """Which part of an Action that several things share is this one's."""
    return animation.action_slot.identifier if SLOTTED_ACTIONS and animation.action_slot else ""


def assign_action(owner: bpy.types.ID, action: bpy.types.Action | None, slot: str = "") -> None:
    animation = owner.animation_data or owner.animation_data_create()
    animation.action = action
    if SLOTTED_ACTIONS and action and slot in action.slots:
        animation.action_slot = action.slots[slot]
    if SLOTTED_ACTIONS and action and not animation.action_slot and animation.action_suitable_slots:
        animation.action_slot = animation.action_suitable_slots[0]


def select_bone(bone: bpy.types.PoseBone, selected: bool) -> None:
    (bone if bpy.app.version >= (5, 0, 0) else bone.bone).select = selected


def eevee() -> Any:
    return "BLENDER_EEVEE" if bpy.app.version >= (5, 0, 0) else "BLENDER_EEVEE_NEXT"


def node_tree(owner: bpy.types.Material | bpy.types.World | bpy.types.Light) -> Any:
    if bpy.app.version < (5, 0, 0):
        owner.use_nodes = True
    return owner.node_tree


def uses_nodes(material: bpy.types.Material) -> bool:
    return bool(material.node_tree and (bpy.app.version >= (5, 0, 0) or material.use_nodes))


def strips_of(scene: bpy.types.Scene) -> Any:
    editor = scene.sequence_editor or scene.sequence_editor_create()
    return editor.strips if bpy.app.version >= (4, 4, 0) else editor.sequences


def new_subtitle_strip(scene: bpy.types.Scene, channel: int, start: int, end: int) -> Any:
    extent = {"length": end - start} if bpy.app.version >= (5, 0, 0) else {"frame_end": end}
    strip = strips_of(scene).new_effect("Subtitle", "TEXT", channel, start, **extent)
    setattr(strip, "anchor_y" if bpy.app.version >= (4, 4, 0) else "align_y", "BOTTOM")
    return strip


_STRIP_ENDS = (
    ("left_handle", "right_handle") if bpy.app.version >= (5, 1, 0) else ("frame_final_start", "frame_final_end")
)


def sound_start(strip: Any) -> float:
    """The frame at which its file begins, trimmed or not."""
    return float(strip.content_start if bpy.app.version >= (5, 1, 0) else strip.frame_start)


def strip_span(strip: Any) -> list[int]:
    """Its first frame, and the one after its last."""
    return [getattr(strip, end) for end in _STRIP_ENDS]


def trim_strip(strip: Any, start: int, end: int) -> None:
    for name, frame in zip(_STRIP_ENDS, (start, end)):
        setattr(strip, name, frame)


def set_output_format(scene: bpy.types.Scene, file_format: Any) -> None:
    if bpy.app.version >= (5, 0, 0):
        scene.render.image_settings.media_type = "VIDEO" if file_format == "FFMPEG" else "IMAGE"
    scene.render.image_settings.file_format = file_format
