"""Gesture Actions as Clips, and Clips as gesture Actions."""

import itertools
from collections import defaultdict
from typing import Any, NamedTuple

import bpy
import numpy as np

from ...animations import quat
from ...animations.clip import Clip
from ...animations.editing import parts, splines
from ...animations.pose import Pose
from ...animations.quat import Array
from ...storyboards.names import slug
from ..production import scene_fps
from ..rigs.rig import Rig
from . import binding, keys, loan, shaping, thumbnails
from .keys import Keys
from .properties import gestures

LONGEST = 20 * 60  # seconds; a key dragged far away must not fill the memory
_LEAST_RATE = 30
_SINGLE_POSE = 0.5  # seconds for which a gesture of one pose shows it
_LONGEST_REDUCED = 10  # seconds
_TOLERANCE = np.radians(np.where(parts.FINGERS, 18.0, 6.0))


def clip_of(action: bpy.types.Action) -> Clip:
    """What the gesture plays. It needs no actor, and leaves the scene alone."""
    settings, gesture = action.theater_gesture, Keys(action)
    posed = gesture.frames()
    first, last = (posed[0], posed[-1]) if len(posed) else (1.0, 1.0)
    span = min(last - first, LONGEST * settings.fps) or _SINGLE_POSE * settings.fps
    steps = max(int(np.ceil(span * np.ceil(_LEAST_RATE / settings.fps - 0.01) - 1e-3)), 1)
    pose, fps = gesture.read(np.linspace(first, first + span, steps + 1)), settings.fps * steps / span
    used = parts.posed(pose) if settings.automatic_mask else settings.parts

    # Easing in takes up the start of a clip, so a first pose that is worth seeing waits for it.
    waits = not settings.ease_overlaps and used & parts.posed(pose.rows(slice(1)))
    lead = int(np.ceil(settings.ease_in * fps)) if waits else 0
    pose = pose.rows(np.maximum(np.arange(-lead, steps + 1), 0))

    def seconds(frame: float) -> float:
        return float(lead / fps + np.clip(frame - first, 0.0, span) / settings.fps)

    loop = {
        "ONCE": [0.0, -1.0],
        "LOOP": sorted([seconds(settings.loop_start), seconds(settings.loop_end)]),
        "HOLD": [seconds(settings.hold_frame)] * 2,
    }[settings.ending]
    moments = sorted((seconds(moment.frame), *what) for moment in settings.moments if (what := _happening(moment)))
    return Clip(
        fps=float(fps),
        rotations=pose.rotations,
        root=pose.root,
        mask=parts.mask_of(used),
        face=pose.face if "FACE" in used else None,
        priority=settings.priority,
        loop_start=loop[0],
        loop_end=loop[1],
        ease_in=settings.ease_in,
        ease_out=settings.ease_out,
        moments=tuple(moments),
        gaze=settings.gaze,
    )


def _happening(moment: Any) -> tuple[str, str, int] | None:
    """None while the prop or the sound is yet to be chosen."""
    if moment.kind == "SOUND":
        return ("sound", moment.sound.name, 0) if moment.sound else None
    prop = slug(moment.prop) if moment.kind == "TAKE" else ""
    return ("prop", prop, int(moment.hand == "RIGHT")) if prop or moment.kind == "RELEASE" else None


def bind(actor: bpy.types.Object, action: bpy.types.Action, fps: float) -> None:
    """Lets an Action that was keyed on this actor be read without them."""
    action.theater_gesture.fps, action.theater_gesture.binding = fps, binding.of_actor(actor).text()


def adopt(actor: bpy.types.Object, action: bpy.types.Action, name: str, fps: float) -> None:
    """Makes a gesture of recorded motion that is on the actor, with every key as it is."""
    settings = action.theater_gesture
    action.name, action.use_fake_user = name, True
    # Before it is bound, while a change of setting does not yet go through every key.
    settings.is_gesture, settings.ease_overlaps, settings.plant_feet = True, True, False
    bind(actor, action, fps)
    for curve in keys.curves_in(action):
        curve.update()
    settings.face = loan.face_action(actor)
    shaping.take_stock(action)


def gesture_from_clip(actor: bpy.types.Object, name: str, clip: Clip) -> bpy.types.Action:
    """A new gesture that plays as the clip does, shown on the actor from frame 1 at the scene's rate."""
    rig, fps = Rig(actor), scene_fps(bpy.context.scene)
    frames = 1 + np.arange(len(clip.root)) * fps / clip.fps
    action = rig.key(actor, name, frames, binding.on_stage(rig, pose_of(clip)))
    adopt(actor, action, name, fps)
    take_settings(action, clip)
    used = parts.parts_of(clip.mask > 0) | ({"FACE"} if clip.face is not None and clip.face.any() else set())
    if used != set(action.theater_gesture.noted("posed")):
        settings = action.theater_gesture
        bound, settings.binding = settings.binding, ""  # so that the keys are gone through once, for both changes
        settings.automatic_mask, settings.binding, settings.parts = False, bound, used
    thumbnails.paint(action.preview_ensure(), clip)
    return action


def pose_of(clip: Clip) -> Pose:
    return Pose(clip.rotations, clip.root, np.zeros((len(clip.root), 52)) if clip.face is None else clip.face)


def take_settings(action: bpy.types.Action, clip: Clip) -> None:
    """For an Action whose frame 1 is the start of the clip."""
    settings = action.theater_gesture
    settings.priority, settings.gaze, settings.ease_overlaps = clip.priority, clip.gaze, True
    settings.ease_in, settings.ease_out = clip.ease_in, clip.ease_out
    if clip.loop_end >= 0:
        settings.ending = "LOOP" if clip.loop_end > clip.loop_start else "HOLD"
        settings.loop_start = settings.hold_frame = 1 + clip.loop_start * settings.fps
        settings.loop_end = 1 + clip.loop_end * settings.fps
    for seconds, kind, name, hand in clip.moments:
        moment = settings.moments.add()
        moment.frame, moment.hand = 1 + seconds * settings.fps, "RIGHT" if hand else "LEFT"
        if kind == "sound":
            moment.kind, moment.sound = "SOUND", bpy.data.sounds.get(name)
        else:
            moment.kind, moment.prop = "TAKE" if name else "RELEASE", name


def key_as_poses(action: bpy.types.Action, pose: Pose, fps: float) -> None:
    """Keys motion sampled at `fps` from frame 1 on: as a few whole poses on whole frames, unless it is long."""
    settings = action.theater_gesture
    duration = (len(pose) - 1) / fps
    frames = np.arange(1.0, 2 + max(round(duration * settings.fps), 1))
    at = np.minimum((frames - 1) / settings.fps * fps, len(pose) - 1)
    before, after, share = pose.rows(np.floor(at).astype(int)), pose.rows(np.ceil(at).astype(int)), (at % 1)[:, None]
    pose = Pose(
        quat.continuous(quat.blend(before.rotations, after.rotations, share)),
        before.root + (after.root - before.root) * share,
        before.face + (after.face - before.face) * share,
    )
    # Every track becomes four channels, so that one spline covers them all.
    weights = np.pad(pose.face[..., None], ((0, 0), (0, 0), (0, 3)))
    values = np.hstack([pose.rotations, np.pad(pose.root, ((0, 0), (0, 1)))[:, None], weights])

    def error(spline: Array) -> Array:
        turns = parts.angle(quat.normalized(spline[:, :52]), pose.rotations) / _TOLERANCE
        others = quat.length(spline[:, 52:] - values[:, 52:])[..., 0] / np.array([0.02, *[0.25] * 52])
        return np.hstack([turns, others]).max(axis=1)

    rows = splines.fewest_keys(values, error) if duration <= _LONGEST_REDUCED else np.arange(len(frames))
    Keys(action, writable=True).write(frames[rows], pose.rows(rows))
    settings.interpolation = "CATMULL_ROM"


class _Known(NamedTuple):
    settings: tuple[Any, ...]
    curves: tuple[Any, ...]
    clip: Clip
    in_use: bool


_known: dict[int, _Known] = {}
_calls = itertools.count()
_PLAYED = "fps automatic_mask parts priority ending loop_start loop_end hold_frame ease_in ease_out ease_overlaps gaze"


def _current(action: bpy.types.Action, its_turn: bool) -> _Known:
    settings, known = action.theater_gesture, _known.get(action.session_uid)
    moments = [(moment.frame, _happening(moment)) for moment in settings.moments]
    played = (*(getattr(settings, name) for name in _PLAYED.split()), moments)
    # Blender's editors reach only an Action that something uses. Scripts reach any, so the others take turns.
    in_use = action.users > action.use_fake_user or bool(settings.face and settings.face.users > 1)
    untouched = known and not (in_use or known.in_use or its_turn) and known.curves[0] == settings.stock
    if known and untouched and known.settings == played:
        return known
    switches = [(curve.mute, len(curve.modifiers)) for curve in keys.curves_in(action)]
    curves = (settings.stock, keys.digest(action), switches)
    unchanged = known and known.settings == played and known.curves[1:] == curves[1:]
    return _Known(played, curves, known.clip if known and unchanged else clip_of(action), in_use)


def production_gestures(scene: bpy.types.Scene) -> tuple[dict[str, Clip], dict[str, tuple[str, ...]]]:
    """The director's gestures by slug, and the variants of each shared button. Unchanged ones are the same Clips."""
    actions, call = [action for action in gestures() if slug(action.name)], next(_calls)
    known = {action.session_uid: _current(action, call % len(actions) == turn) for turn, action in enumerate(actions)}
    _known.clear()
    _known.update(known)
    clips = {slug(action.name): known[action.session_uid].clip for action in actions}
    buttons = {slug(action.name): slug(action.theater_gesture.button) for action in actions}
    variants: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for name, button in buttons.items():
        if button or name in buttons.values():
            variants[button or name] += (name,)
    return clips, dict(variants)
