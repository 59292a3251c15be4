"""Cuts between the scene's camera and whoever is speaking."""

import math

import bpy
from mathutils import Vector

from ...animations.skeleton import INDEX
from ..rigs.rig import Rig
from ..stage.cameras import close_up

_SHORTEST_SHOT = 1.5  # seconds
_STILL = 0.25  # metres that a head may move and stay in a close-up
_SAMPLES = 5


def cut_to_speakers(scene: bpy.types.Scene) -> None:
    """Adds cameras and timeline markers. Cuts that the director has made herself are left to stand."""
    if any(marker.camera for marker in scene.timeline_markers):
        return
    shortest = _SHORTEST_SHOT * scene.render.fps / scene.render.fps_base
    wide = scene.camera
    cuts = {scene.frame_start: wide}
    lines = [(line.speaker, round(line.start), round(line.end)) for line in scene.theater.subtitles]
    for (speaker, start, end), following in zip(lines, [*(line[1] for line in lines[1:]), scene.frame_end]):
        end = following if following < end + shortest / 2 else end
        camera = None
        if start >= scene.frame_start + shortest and end - start >= shortest and speaker in scene.objects:
            camera = _close_up(scene, scene.objects[speaker], start, end)
        if camera:
            cuts |= {start: camera, end: wide}
    for frame, camera in cuts.items():
        scene.timeline_markers.new(camera.name, frame=frame).camera = camera


def _close_up(scene: bpy.types.Scene, actor: bpy.types.Object, start: int, end: int) -> bpy.types.Object | None:
    rig = Rig(actor)
    heads, across = [], Vector()
    for sample in range(_SAMPLES):
        scene.frame_set(start + (end - start) * sample // (_SAMPLES - 1))
        head, left, right = (
            actor.matrix_world @ actor.pose.bones[rig.bone_names[INDEX[joint]]].head
            for joint in ("Head", "LeftArm", "RightArm")
        )
        heads.append(head)
        across += left - right
    middle = sum(heads, Vector()) / _SAMPLES
    if max((head - middle).length for head in heads) > _STILL:
        return None
    camera = bpy.data.objects.new(f"Close on {actor.name}", bpy.data.cameras.new("Close-up"))
    camera.rotation_mode = "QUATERNION"
    camera.location, camera.rotation_quaternion, camera.data.lens = close_up(middle, math.atan2(across.y, across.x))
    scene.collection.objects.link(camera)
    return camera
