"""Gesture Actions as Clips, and Clips as gesture Actions."""

from collections import defaultdict
from typing import Any

import bpy
import numpy as np

from ...animations import face
from ...animations.clip import Clip
from ...animations.editing import parts
from ...animations.editing.stance import STANCE
from ...animations.quat import Array
from ...storyboards.names import slug
from .. import versions
from ..curves import bone_path
from ..rigs.rig import Rig, face_keys
from . import binding
from .properties import gestures

_cache: dict[str, tuple[Any, Clip]] = {}


def scene_fps(scene: bpy.types.Scene) -> float:
    return scene.render.fps / scene.render.fps_base


def _sampled(curves: Any, path: str, frames: Array, unkeyed: Array) -> Array:
    values = np.tile(unkeyed, (len(frames), 1))
    for index in range(len(unkeyed)):
        if curves and (curve := curves.find(path, index=index)):
            values[:, index] = [curve.evaluate(frame) for frame in frames]
    return values


def clip_of(action: bpy.types.Action) -> Clip:
    settings, bound, curves = action.theater_gesture, binding.of_gesture(action), versions.curves_of(action)
    first, last = action.curve_frame_range
    last = max(last, first + 1)
    frames = np.linspace(first, last, int(np.ceil(last - first)) + 1)
    paths = [bone_path(bone, "rotation_quaternion") for bone in bound.bones]
    channels = [_sampled(curves, path, frames, rest) for path, rest in zip(paths, bound.channels(STANCE))]
    rotations = bound.rotations(np.stack(channels, axis=1))
    root = bound.root(_sampled(curves, bone_path(bound.bones[0], "location"), frames, bound.shift[3]))
    weights = None
    if settings.face:
        units = versions.curves_of(settings.face, "KEY")
        weights = np.hstack([_sampled(units, f'key_blocks["{u}"].value', frames, np.zeros(1)) for u in face.UNITS])
    used = parts.posed(rotations, root, STANCE, np.zeros(3)) if settings.automatic_mask else settings.parts
    fps = settings.fps * (len(frames) - 1) / (last - first)
    return Clip(fps, rotations, root, parts.mask_of(used), weights, settings.priority)


def adopt(actor: bpy.types.Object, action: bpy.types.Action, name: str, fps: float) -> None:
    settings = action.theater_gesture
    action.name, action.use_fake_user = name, True
    settings.is_gesture, settings.fps, settings.binding = True, fps, binding.of_actor(actor).text()
    for keys in face_keys(actor):
        if keys.animation_data and keys.animation_data.action:
            settings.face = keys.animation_data.action


def gesture_from_clip(actor: bpy.types.Object, name: str, clip: Clip) -> bpy.types.Action:
    """A new gesture that plays as the clip does, shown on the actor from frame 1 at the scene's rate."""
    rig, fps = Rig(actor), scene_fps(bpy.context.scene)
    frames = 1 + np.arange(len(clip.root)) * fps / clip.fps
    action = rig.key(actor, name, frames, binding.on_stage(actor, rig, clip.rotations, clip.root))
    adopt(actor, action, name, fps)
    return action


def production_gestures(scene: bpy.types.Scene) -> tuple[dict[str, Clip], dict[str, tuple[str, ...]]]:
    """The director's gestures by slug, and the variants of each shared button. Unchanged ones are the same Clips."""
    clips, variants = {}, defaultdict(tuple[str, ...])
    for action in gestures():
        name = slug(action.name)
        fingerprint = [tuple(key.co) for curve in versions.curves_of(action) for key in curve.keyframe_points]
        if name not in _cache or _cache[name][0] != fingerprint:
            _cache[name] = fingerprint, clip_of(action)
        clips[name] = _cache[name][1]
        if button := slug(action.theater_gesture.button):
            variants[button] += (name,)
    return clips, dict(variants)
