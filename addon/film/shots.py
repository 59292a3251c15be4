"""Cuts a film: the scene's camera to open, close-ups on speakers, and the whole cast in between."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import bpy
import numpy as np
from mathutils import Quaternion, Vector

from ...animations import quat, skeleton
from ...animations.quat import Array
from ...animations.skeleton import INDEX
from ...rehearsal.playing.wings import on_stage
from ...storyboards.bundle import Bundle
from ..baking.set_aside import CUED, UNCUED, own_camera
from ..cast.properties import actors
from ..playing.equipment import boards
from ..production import scene_fps
from ..rigs.rig import Rig
from ..stage.cameras import close_up

_SHORTEST_SHOT = 1.5  # seconds
_STILL = 0.25  # metres that a head may move and stay in a close-up
_LOOSER = 0.8  # than the stage's own close-up, to keep gestures in the picture
_ELBOW_ROOM, _HEADROOM, _SUBTITLE_ROOM = 0.9, 0.6, 0.5  # metres round the cast
_CLEARANCE = 0.35  # metres between anyone else and the line from the camera to a face
_SWINGS = np.radians([0, -20, 20, -45, 45, -80, 80])  # from the best side of a face, until one has a clear view
_PROFILE = math.cos(math.radians(100))  # a face that is turned further from the camera is the back of a head
_EVERY = 6  # frames between two looks at the cast
_WATCHED = [INDEX[joint] for joint in ("Head", "LeftArm", "RightArm", "LeftFoot")]


class _Seen(NamedTuple):
    """An actor, at every few frames."""

    joints: Array  # (looks, watched joints, 3)
    facing: Array  # (looks, 3), half the face's and half the chest's
    on_stage: Array


@dataclass
class _Shot:
    start: int
    end: int
    speaker: str  # none for the whole cast
    view: tuple[Vector, Quaternion, float] | None = None  # of a close-up


def cut_to_speakers(scene: bpy.types.Scene) -> None:
    """Adds cameras and timeline markers. Cuts that the director has made herself, or cued, are left to stand."""
    marked = {marker.frame: marker for marker in scene.timeline_markers if marker.camera}
    if any(marker.name not in (CUED, UNCUED) for marker in marked.values()):
        return
    cast, house = _watch(scene), own_camera(scene) or scene.camera
    shots: list[_Shot] = []
    for start, end, speaker in _uncued(scene, marked):
        shot = _framed(scene, cast, start, end, speaker)
        # A cut to nearly the same picture is a jump. So the shot runs on, or failing that, goes wide.
        while shots and shots[-1].speaker == shot.speaker and shots[-1].end >= shot.start:
            joined = _framed(scene, cast, shots[-1].start, end, shot.speaker)
            if joined.speaker != shot.speaker:
                shot = _Shot(start, end, "")
            else:
                shots.pop()
                shot = joined
        shots.append(shot)
    cuts = {} if marked else {scene.frame_start: house}
    for shot in shots:
        seen = [one.joints[one.on_stage] for one in _during(scene, cast, shot.start, shot.end).values()]
        cuts[shot.start] = _close_up(*shot.view) if shot.view else _group_shot(scene, house, seen)
    for frame, camera in cuts.items():
        if camera != house:
            scene.collection.objects.link(camera)
        (marked.get(frame) or scene.timeline_markers.new(camera.name, frame=frame)).camera = camera


def _uncued(scene: bpy.types.Scene, marked: dict[int, bpy.types.TimelineMarker]) -> Iterator[tuple[int, int, str]]:
    """What the camera cues leave of each shot."""
    for start, end, speaker in _shots(scene):
        # A shot that begins under a cue may still have its turn, from where the cue ends.
        last_cue = marked.get(max((frame for frame in marked if frame <= start), default=0))
        if last_cue and last_cue.name == CUED:
            start = min((frame for frame in marked if marked[frame].name == UNCUED and frame > start), default=end)
            if end - start < _SHORTEST_SHOT * scene.render.fps:
                continue
        yield start, min([end, *(frame - 1 for frame in marked if frame > start)]), speaker


def _shots(scene: bpy.types.Scene) -> Iterator[tuple[int, int, str]]:
    """After the opening: each shot's frames, and who speaks in it, if anyone."""
    shortest = round(_SHORTEST_SHOT * scene_fps(scene))
    lines = [(math.ceil(line.start), math.ceil(line.end), line.speaker) for line in scene.theater.subtitles]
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


def _watch(scene: bpy.types.Scene) -> dict[str, _Seen]:
    frames, stage, cast = (
        np.arange(scene.frame_start, scene.frame_end + _EVERY, _EVERY),
        Bundle(boards=boards(scene)),
        {},
    )
    for actor in actors(scene):
        rig = Rig(actor)
        pose = rig.sample(actor, actor.animation_data and actor.animation_data.action, frames.astype(float))
        world = skeleton.world_rotations(pose.rotations)
        joints = skeleton.joint_positions(world, pose.root, rig.body.joints)[:, _WATCHED]
        facing = quat.rotate(world[:, [INDEX["Head"], INDEX["Spine2"]]], -quat.Y).mean(axis=1)
        there = [on_stage(stage, complex(x, y)) for x, y in joints[:, 0, :2].tolist()]
        cast[actor.name] = _Seen(joints, facing, np.array(there))
    return cast


def _during(scene: bpy.types.Scene, cast: dict[str, _Seen], start: int, end: int) -> dict[str, _Seen]:
    """Those who are on stage for some of it."""
    looks = slice((start - scene.frame_start) // _EVERY, (end - scene.frame_start) // _EVERY + 1)
    return {name: _Seen(*(part[looks] for part in seen)) for name, seen in cast.items() if seen.on_stage[looks].any()}


def _framed(scene: bpy.types.Scene, cast: dict[str, _Seen], start: int, end: int, speaker: str) -> _Shot:
    """A close-up, if the speaker stays put and their face can be seen."""
    others = _during(scene, cast, start, end)
    seen = others.pop(speaker, None)
    if seen and seen.on_stage.all() and np.ptp(seen.joints[:, 0], axis=0).max() < 2 * _STILL:
        head, (x, y, _) = seen.joints[:, 0].mean(axis=0), seen.facing.mean(axis=0)
        scene.frame_set((start + end) // 2)
        for swing in _SWINGS:
            view = close_up(head, math.atan2(x, -y) + swing)
            toward = np.array(view[0]) - head
            shows_face = quat.normalized(toward[:2]) @ quat.normalized(np.array([x, y])) > _PROFILE
            if shows_face and _is_clear(scene, head, toward, list(others.values())):
                return _Shot(start, end, speaker, view)
    return _Shot(start, end, "")


def _is_clear(scene: bpy.types.Scene, head: Array, toward: Array, others: list[_Seen]) -> bool:
    """Whether nothing comes between a head and a camera that is `toward` from it."""
    distance, line = float(np.linalg.norm(toward)), quat.normalized(toward)
    for other in others:
        apart = other.joints[:, :3].reshape(-1, 3) - head
        along = apart @ line
        beside = np.linalg.norm(apart - along[:, None] * line, axis=1)
        if ((along > _STILL) & (along < distance + _STILL) & (beside < _CLEARANCE)).any():
            return False
    reach = 3 * _STILL  # past the speaker's own hands
    graph = bpy.context.evaluated_depsgraph_get()
    return not scene.ray_cast(graph, head + line * reach, line, distance=distance - reach + _STILL)[0]


def _close_up(location: Vector, rotation: Quaternion, lens: float) -> bpy.types.Object:
    camera = bpy.data.objects.new("Close-up", bpy.data.cameras.new("Close-up"))
    camera.rotation_mode = "QUATERNION"
    camera.location, camera.rotation_quaternion, camera.data.lens = location, rotation, lens * _LOOSER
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
