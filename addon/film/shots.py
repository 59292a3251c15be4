"""Cuts a film: the scene's camera to open, close-ups on speakers, and the whole cast in between."""

import math
from collections.abc import Iterator

import bpy
import numpy as np
from mathutils import Vector

from ...animations.quat import Array
from ...animations.skeleton import INDEX
from ...rehearsal.playing.wings import on_stage
from ...storyboards.bundle import Bundle
from ..cast.properties import actors
from ..playing.equipment import boards
from ..rigs.rig import Rig
from ..set_aside import CUED, UNCUED, own_camera
from ..stage.cameras import close_up

_SHORTEST_SHOT = 1.5  # seconds
_STILL = 0.25  # metres that a head may move and stay in a close-up
_LOOSER = 0.8  # than the stage's own close-up, to keep gestures in the picture
_ELBOW_ROOM, _HEADROOM, _SUBTITLE_ROOM = 0.9, 0.6, 0.5  # metres round the cast
_SAMPLES = 4
_WATCHED = [INDEX[joint] for joint in ("Head", "LeftArm", "RightArm", "LeftFoot")]


def cut_to_speakers(scene: bpy.types.Scene) -> None:
    """Adds cameras and timeline markers. Cuts that the director has made herself, or cued, are left to stand."""
    marked = {marker.frame: marker for marker in scene.timeline_markers if marker.camera}
    if any(marker.name not in (CUED, UNCUED) for marker in marked.values()):
        return
    bones = {actor.name: [Rig(actor).bone_names[joint] for joint in _WATCHED] for actor in actors(scene)}
    house = own_camera(scene)
    cuts = {} if marked else {scene.frame_start: house}
    for start, end, speaker in _shots(scene):
        # A shot that begins under a cue may still have its turn, from where the cue ends.
        last_cue = marked.get(max((frame for frame in marked if frame <= start), default=0))
        if last_cue and last_cue.name == CUED:
            start = min((frame for frame in marked if marked[frame].name == UNCUED and frame > start), default=end)
            if end - start < _SHORTEST_SHOT * scene.render.fps:
                continue
        end = min([end, *(frame - 1 for frame in marked if frame > start)])
        seen = _watch(scene, bones, start, end)
        still = len(seen.get(speaker, ())) == _SAMPLES and np.ptp(seen[speaker][:, 0], axis=0).max() < 2 * _STILL
        cuts[start] = _close_up(seen[speaker]) if still else _group_shot(scene, house, list(seen.values()))
    for frame, camera in cuts.items():
        if camera != house:
            scene.collection.objects.link(camera)
        (marked.get(frame) or scene.timeline_markers.new(camera.name, frame=frame)).camera = camera


def _shots(scene: bpy.types.Scene) -> Iterator[tuple[int, int, str]]:
    """After the opening: each shot's frames, and who speaks in it, if anyone."""
    shortest = round(_SHORTEST_SHOT * scene.render.fps / scene.render.fps_base)
    lines = [(round(line.start), round(line.end), line.speaker) for line in scene.theater.subtitles]
    at = scene.frame_start + shortest
    for (start, end, speaker), following in zip(lines, [*(line[0] for line in lines[1:]), scene.frame_end]):
        start = at if start < at + shortest else start
        end = min(following if following < end + shortest else end, scene.frame_end)
        if end - start >= shortest:
            if start > at:
                yield at, start, ""
            yield start, end, speaker
            at = end
    if at < scene.frame_end:
        yield at, scene.frame_end, ""


def _watch(scene: bpy.types.Scene, bones: dict[str, list[str]], start: int, end: int) -> dict[str, Array]:
    """Each actor's watched joints through a shot, while on stage (samples, joints, 3)."""
    seen: dict[str, list[list[Vector]]] = {name: [] for name in bones}
    for frame in np.linspace(start, end, _SAMPLES):
        scene.frame_set(int(frame))
        for name, watched in bones.items():
            actor = scene.objects[name]
            seen[name].append([actor.matrix_world @ actor.pose.bones[bone].head for bone in watched])
    stage = Bundle(boards=boards(scene))
    on = {name: [at for at in samples if on_stage(stage, complex(*at[0].xy))] for name, samples in seen.items()}
    return {name: np.array(samples) for name, samples in on.items() if samples}


def _close_up(seen: Array) -> bpy.types.Object:
    head, left, right, _ = seen.mean(axis=0)
    camera = bpy.data.objects.new("Close-up", bpy.data.cameras.new("Close-up"))
    camera.rotation_mode = "QUATERNION"
    camera.location, camera.rotation_quaternion, lens = close_up(head, math.atan2(*(left - right)[1::-1]))
    camera.data.lens = lens * _LOOSER
    return camera


def _group_shot(scene: bpy.types.Scene, house: bpy.types.Object, seen: list[Array]) -> bpy.types.Object:
    """The house camera, zoomed and shifted to fit those of the cast that it shows."""
    if house.data.type != "PERSP" or not seen:
        return house
    view = np.array(house.matrix_world.normalized().inverted())
    x, y, z = (np.concatenate(seen).reshape(-1, 3) @ view[:3, :3].T + view[:3, 3]).T
    half_width = house.data.sensor_width / house.data.lens / 2
    x, y, depth = (axis[np.abs(x) < -z * half_width] for axis in (x, y, -z))
    if not len(depth):
        return house
    left, right = ((x - _ELBOW_ROOM) / depth).min(), ((x + _ELBOW_ROOM) / depth).max()
    bottom, top = ((y - _SUBTITLE_ROOM) / depth).min(), ((y + _HEADROOM) / depth).max()
    span = max(right - left, (top - bottom) * scene.render.resolution_x / scene.render.resolution_y)
    if span > 2 * half_width:
        return house
    camera = bpy.data.objects.new("The Cast", house.data.copy())
    camera.matrix_world = house.matrix_world
    camera.data.lens = house.data.sensor_width / span
    camera.data.shift_x, camera.data.shift_y = (left + right) / 2 / span, (bottom + top) / 2 / span
    return camera
