"""Plays a gesture on an actor in Blender's timeline, by the same steps as a rehearsal: masked, eased and looped."""

from dataclasses import replace

import bpy
import numpy as np

from ...animations import motion, quat
from ...animations.body import Body, stack
from ...animations.clip import Clip
from ...animations.pose import Pose
from ...rehearsal.world import World
from ...storyboards.bundle import Bundle, Role
from ...storyboards.commands import Command
from ..live import current
from ..production import scene_fps
from ..rigs.rig import Rig
from . import binding, editing, loan

_PAUSE = 0.4  # seconds of standing, before and after
_HELD = 1.5  # seconds for which a loop or a hold goes on, at least
_LONGEST = 60.0


def rehearsed(clip: Clip, body: Body, fps: float) -> Pose:
    """One row a frame, for an actor at the origin."""
    world = World(Bundle(roles=(Role("actor", "Actor", body),), gestures={"preview": replace(clip, moments=())}))
    loop = clip.loop_end - clip.loop_start
    extra = 0.0 if clip.loop_end < 0 else np.ceil(_HELD / loop) * loop if loop > 0 else _HELD
    length = max(clip.duration, clip.ease_in) + clip.ease_out
    cues = [(_PAUSE, Command("actor", "gesture", ("preview",)))]
    if extra:
        cues.append((_PAUSE + clip.loop_end + extra - 0.05, Command("actor", "release", ())))
    times, states = np.arange(0.0, min(2 * _PAUSE + length + extra, _LONGEST), 1 / fps), []
    for time in times:
        while world.time < time:
            if cues and world.time >= cues[0][0]:
                world.obey(cues.pop(0)[1])
            world.step()
        states.append(world.actors.copy())
    return motion.perform(np.concatenate(states), times, stack([body] * len(times)), world.clips)


def start(scene: bpy.types.Scene, actor: bpy.types.Object, clip: Clip, title: str) -> None:
    state, rig = scene.theater_gestures, Rig(actor)
    pose = binding.off_stage(np.zeros(3), quat.IDENTITY, rig.body, rehearsed(clip, rig.body, scene_fps(scene)))
    earlier, empty = state.preview, editing.blank(scene, actor, "Preview")
    loan.wear(scene, actor, empty)
    if earlier:
        editing.discard(earlier)
    state.preview = rig.key(actor, title, 1.0 + np.arange(len(pose)), binding.on_stage(rig, pose))
    face = loan.face_action(actor)
    editing.discard(empty)
    state.preview.theater_gesture.face, state.preview.name = face, f"Preview of {title}"
    loan.silence(scene)
    for seconds, kind, name, _ in clip.moments:
        if kind == "sound" and name in bpy.data.sounds:
            loan.sound_at(scene, bpy.data.sounds[name], 1 + round((_PAUSE + seconds) * scene_fps(scene)))
    loan.loop_over(scene, 1, len(pose))
    scene.sync_mode = "FRAME_DROP"  # a slow computer would otherwise show it in slow motion
    scene.frame_set(1)
    current.production_changed()


def stop(scene: bpy.types.Scene) -> None:
    """Back to the draft, if there is one."""
    state, actor = scene.theater_gestures, loan.borrowed(scene)
    if not state.draft:
        editing.close(scene)
    elif actor:
        editing.put_on(scene, actor)
        editing.go_to(scene, next(reversed(state.draft.theater_gesture.noted("frames")), 1))
    elif state.preview:
        editing.discard(state.preview)
