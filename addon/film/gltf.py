"""Saves the timeline as one glTF animation. It spoils the open file, so it runs in a Blender of its own."""

from pathlib import Path
from typing import Any

import addon_utils
import bpy
import numpy as np

from ...animations.glb import Animated
from ...animations.quat import Array
from ...errors import TheaterError
from .. import versions
from ..curves import CONSTANT, read_curve, write_curves
from ..scenery.paints import Paints
from .gltf_motion import sample
from .progress import announcing

_UNSEEN_SIZE = 1e-4  # glTF cannot hide a thing for a while, so it shrinks; at zero it would lose its turn


def save_gltf(scene: bpy.types.Scene, path: Path) -> None:
    """`scene` must be the one that is shown."""
    _settle_what_is_seen(scene)
    _apply_modifiers(scene)
    paints = Paints(Path(bpy.app.tempdir))
    slots = [slot for thing in scene.objects if not thing.hide_render for slot in thing.material_slots]
    for slot, material in [(slot, slot.material) for slot in slots if slot.material]:
        (plain := paints.plain(material)).name = f"{material.name} plain"
        slot.material = plain
    addon_utils.enable("io_scene_gltf2", default_set=True)
    scene.frame_set(scene.frame_start)
    animated = Animated(_still_model(path))
    for thing in scene.objects:
        for modifier in () if thing.children else thing.modifiers:
            modifier.show_viewport = False  # skins cost more than all the rest
    with announcing("Exporting", scene, bpy.app.handlers.frame_change_post):
        sample(scene, animated)
    frames = np.arange(scene.frame_end - scene.frame_start + 1)
    animated.save(path, scene.name, frames * scene.render.fps_base / scene.render.fps)


def _still_model(path: Path) -> bytes:
    try:
        bpy.ops.export_scene.gltf(
            filepath=str(path),
            use_active_scene=True,
            use_renderable=True,
            export_apply=False,
            export_cameras=True,
            export_morph_normal=False,
            export_all_vertex_colors=False,
            export_animations=False,
        )
    except RuntimeError as error:
        reason = str(error).strip().rpartition("\n")[2]
        raise TheaterError(f"Blender's glTF exporter failed ({reason}). Export the BVH files alone.") from error
    return path.read_bytes()


def _settle_what_is_seen(scene: bpy.types.Scene) -> None:
    """Leaves each thing always rendered or never, and evaluated either way."""
    frames = np.arange(scene.frame_start, scene.frame_end + 1.0)
    hidden = {thing: _unkey_hiding(thing, frames) for thing in scene.objects}
    for thing, when in hidden.items():
        thing.hide_viewport = False
        if thing.type in ("CAMERA", "EMPTY", "ARMATURE"):
            thing.hide_render = False  # they carry others, and show nothing themselves
        elif any(modifier.type == "ARMATURE" for modifier in thing.modifiers):
            thing.hide_render = bool((when.mean() > 0.5 and when.sum() > _least_hidden(thing, hidden)) or when.all())
        else:
            thing.hide_render = bool(when.all())
            if when.any() and not when.all():
                _shrink(thing, frames, when)


def _apply_modifiers(scene: bpy.types.Scene) -> None:
    """The exporter's own option for this would drop the faces' shape keys."""
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [thing for thing in scene.objects if thing.type == "MESH" and thing.modifiers and not thing.library]
    rigid = [thing for thing in meshes if not (thing.data.shape_keys or thing.find_armature())]
    for thing, mesh in [(thing, bpy.data.meshes.new_from_object(thing.evaluated_get(graph))) for thing in rigid]:
        thing.data = mesh
        thing.modifiers.clear()


def _least_hidden(part: bpy.types.Object, hidden: dict[bpy.types.Object, Array]) -> int:
    """A skinned mesh ignores its own size, so an actor wears one costume throughout: the one that is worn longest."""
    return min(int(when.sum()) for other, when in hidden.items() if other.parent == part.parent)


def _curves(thing: bpy.types.Object) -> Any:
    action = thing.animation_data and thing.animation_data.action
    return versions.curves_of(action) if action else ()


def _unkey_hiding(thing: bpy.types.Object, frames: Array) -> Array:
    hidden, curves = np.full(len(frames), thing.hide_render), _curves(thing)
    for curve in [curve for curve in curves if curve.data_path in ("hide_render", "hide_viewport")]:
        if curve.data_path == "hide_render":
            hidden = read_curve(curve, frames) > 0.5
        curve.mute = True
    return hidden


def _shrink(thing: bpy.types.Object, frames: Array, when: Array) -> None:
    if not any(curve.data_path == "delta_scale" for curve in _curves(thing)):
        sizes = np.where(when[:, None], _UNSEEN_SIZE, 1.0) * thing.delta_scale[:]
        write_curves(_curves(thing), "delta_scale", frames, sizes, interpolation=CONSTANT)
