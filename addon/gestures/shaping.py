"""Works a gesture's settings into its F-curves, so that Blender's timeline and the rehearsal read the same motion."""

import json

import bpy
import numpy as np

from ...animations import quat, skeleton
from ...animations.editing import emphasis, limits, mirror, parts, reach, splines
from ...animations.quat import Array
from .. import versions
from . import binding, keys
from .binding import Binding
from .keys import Keys, Track

_PLANTED, _SLIP = 0.015, 0.003  # metres
_FOOTHOLD_EVERY = 0.08  # seconds
MOST_POSES = 300  # with more, the keys are a recording, and nothing fits between them


def reshape(action: bpy.types.Action) -> None:
    """Draws the curves between the poses anew, with the keys that emphasis and planted feet need."""
    settings, gesture = action.theater_gesture, Keys(action, writable=True)
    for track in gesture.tracks:
        track.remove_generated()
    frames = gesture.frames()
    for track in (gesture.hips, *gesture.units):
        _join(settings, track, track.frames())
    for joint, track in enumerate(gesture.joints):
        posed = track.frames()
        extra = np.zeros(0), np.zeros((0, 4))
        if emphasis.EMPHASISED[joint] and len(posed) > 1 and (settings.anticipation or settings.follow_through):
            rotations = gesture.bound.rotations(track.read(posed), joint)
            amounts = settings.anticipation, settings.follow_through
            seconds, turns = emphasis.flourishes(posed / settings.fps, rotations, joint, *amounts)
            extra = _between_frames(seconds * settings.fps), gesture.bound.channels(turns, joint)
        _join(settings, track, posed, *extra, turning_points=True)
    if 1 < len(frames) <= MOST_POSES and settings.plant_feet:
        _plant_feet(settings, gesture, frames)
    take_stock(action)


def take_stock(action: bpy.types.Action) -> None:
    """Notes what the panel shows of the keys, which it has no time to read itself."""
    settings, gesture = action.theater_gesture, Keys(action)
    frames = gesture.frames()
    stock = {"frames": frames[:MOST_POSES].round(4).tolist(), "digest": keys.digest(action)}
    if len(frames):
        poses = gesture.read(frames)
        telling = frames[parts.departures(poses).any(axis=1)]
        stock["posed"], stock["span"] = sorted(parts.posed(poses)), frames[[0, -1]].tolist()
        stock["telling"] = telling[[0, -1]].tolist() if len(telling) else []
    settings.stock = json.dumps(stock)
    for changed in filter(None, (action, settings.face)):
        changed.update_tag()


def follow_edits(action: bpy.types.Action) -> None:
    """Catches up with what was done in Blender's own editors. Curves that were redrawn there stay as drawn."""
    settings = action.theater_gesture
    now, before = list(keys.digest(action)), settings.noted("digest")
    if now == before:
        return
    if now[:1] == before[:1] and settings.interpolation != "DRAWN":
        settings.interpolation = "DRAWN"
    drop_unplayable(action)
    reshape(action)


def drop_unplayable(action: bpy.types.Action) -> None:
    """Blender keys every bone's place and scale too, but joints only turn."""
    playable, curves = {track.path for track in Keys(action).tracks}, versions.curves_of(action)
    for curve in list(curves):
        if curve.data_path not in playable and curve.data_path.endswith(("].location", "].scale")):
            curves.remove(curve)


def _between_frames(frames: Array) -> Array:
    """A generated key on a whole frame would swallow the one that the user puts there."""
    return np.floor(frames) + 0.5


def _join(
    settings: bpy.types.PropertyGroup,
    track: Track,
    posed: Array,
    extra: Array | None = None,
    extra_values: Array | None = None,
    turning_points: bool = False,
) -> None:
    if not len(posed):
        return
    drawn, values = settings.interpolation == "DRAWN", track.read(posed)
    turning = values.shape[1] == 4
    if not drawn:
        values = quat.continuous(values) if turning else values
        track.write(posed, values)
    frames, added = posed, np.zeros(len(posed), dtype=bool)
    if extra is not None and extra_values is not None and len(extra):
        order = np.argsort(extra)
        extra, extra_values = extra[order], extra_values[order]
        clear = (np.abs(extra[:, None] - posed).min(axis=1) > 0.25) & (np.diff(extra, prepend=-np.inf) > 0.25)
        extra, extra_values = extra[clear], extra_values[clear]
        extra_values = extra_values * np.where(quat.dot(extra_values, track.read(extra)) < 0, -1.0, 1.0)
        track.write(extra, extra_values, generated=True)
        order = np.argsort(np.append(posed, extra))
        frames, values, added = (
            np.append(posed, extra)[order],
            np.vstack([values, extra_values])[order],
            order >= len(posed),
        )
    if drawn:
        for curve in track.curves:
            curve.update()
        return
    bends = (settings.tension, settings.continuity, settings.bias)
    slopes = splines.slopes(frames, values, *(bends if settings.interpolation == "KOCHANEK_BARTELS" else ()))
    for slope in slopes:
        slope[added & turning_points] = 0.0
    track.draw(frames, values, slopes, straight=settings.interpolation == "LINEAR")


def _plant_feet(settings: bpy.types.PropertyGroup, gesture: Keys, frames: Array) -> None:
    """A foot that two poses have in one place stays there between them, where turning joints alone would sink it."""
    if gesture.hips.muted or not gesture.hips.curves:
        return
    body, poses = gesture.bound.body, gesture.read(frames)
    if "LEGS" not in parts.posed(poses):
        return
    world, at = reach.placed(body, poses.rotations, poses.root)
    step = max(round(_FOOTHOLD_EVERY * settings.fps), 1)
    between = np.arange(float(_between_frames(frames[0] + step / 2)), frames[-1], step)
    move = np.searchsorted(frames, between, side="right") - 1
    share = (between - frames[move]) / np.diff(frames)[move]
    shown = gesture.read(between)
    shown_at = reach.placed(body, shown.rotations, shown.root)[1]
    for foot in skeleton.both("Foot"):
        steps = np.diff(at[:, foot], axis=0)[move]
        targets = at[move, foot] + steps * share[:, None]
        slips = (quat.length(steps) < _PLANTED) & (quat.length(shown_at[:, foot] - targets) > _SLIP)
        rows = np.flatnonzero(np.isin(move, move[slips[:, 0]]))
        if len(rows):
            facings = quat.blend(world[move, foot], world[move + 1, foot], share)
            legs = reach.planted(body, shown.rows(rows), foot, targets[rows], facings[rows])
            for joint, turns in zip(range(foot - 2, foot + 1), legs.swapaxes(0, 1)):
                track, channels = gesture.joints[joint], gesture.bound.channels(limits.limited(turns, joint), joint)
                _join(settings, track, track.frames(), between[rows], channels)


def _rewrite(track: Track, frames: Array, values: Array) -> None:
    track.write(frames, quat.continuous(values) if values.shape[1] == 4 else values)


def exaggerate(action: bpy.types.Action) -> None:
    """Takes the keys from the amount that they have to the amount that is set."""
    settings, gesture = action.theater_gesture, Keys(action, writable=True)
    amount, settings.keyed_exaggeration = settings.exaggeration - settings.keyed_exaggeration, settings.exaggeration
    for joint in np.flatnonzero(emphasis.EMPHASISED).tolist():
        track = gesture.joints[joint]
        frames = track.frames()
        rotations = emphasis.exaggerated(gesture.bound.rotations(track.read(frames), joint), joint, amount)
        _rewrite(track, frames, gesture.bound.channels(rotations, joint))
    for track in gesture.units:
        frames = track.frames()
        _rewrite(track, frames, emphasis.stretched(track.read(frames), 0.0, 0.0, 1.0, amount))
    reshape(action)


def retime(action: bpy.types.Action, start: float, scale: float = 1.0, shift: float = 0.0) -> None:
    """Stretches and moves all that happens from frame `start` on."""
    settings = action.theater_gesture
    keys.retime(action, start, scale, shift)
    timed = [(settings, name) for name in ("loop_start", "loop_end", "hold_frame")]
    for owner, name in (*timed, *((moment, "frame") for moment in settings.moments)):
        if (frame := getattr(owner, name)) > start - keys.SAME_FRAME:
            setattr(owner, name, start + (frame - start) * scale + shift)
    reshape(action)


def keep_pace(action: bpy.types.Action, fps: float | None = None) -> None:
    """Spaces the keys for the speed that is set, and for a timeline with another rate if one is given."""
    settings = action.theater_gesture
    fps = fps or settings.fps
    scale = fps / settings.fps * settings.keyed_speed / settings.speed
    settings.fps, settings.keyed_speed = fps, settings.speed
    if abs(scale - 1.0) > 1e-6 and len(frames := Keys(action).frames()):
        retime(action, frames[0], scale)


def apply_mask(action: bpy.types.Action) -> None:
    """Mutes the curves of the parts that are left out."""
    settings, gesture = action.theater_gesture, Keys(action)
    mask = parts.mask_of(settings.parts)
    used = [*mask, mask[0], *["FACE" in settings.parts] * len(gesture.units)]
    for track, taken in zip(gesture.tracks, used):
        for curve in track.curves:
            curve.mute = not (taken or settings.automatic_mask)
    take_stock(action)


def rebind(action: bpy.types.Action, bound: Binding) -> None:
    """Turns the keys into those of another armature."""
    if binding.of_gesture(action).matches(bound):
        return
    old = Keys(action, writable=True)
    for joint, track in enumerate([*old.joints, old.hips]):
        frames = track.frames()
        values = track.read(frames)
        if track is old.hips:
            _rewrite(track, frames, bound.location(old.bound.root(values)))
        else:
            _rewrite(track, frames, bound.channels(old.bound.rotations(values, joint), joint))
    action.theater_gesture.binding = bound.text()
    renamed = Keys(action)
    for track, new, bone in zip([*old.joints, old.hips], renamed.tracks, (*bound.bones, bound.bones[0])):
        for curve in track.curves if track.path != new.path else ():
            curve.data_path = new.path
            if curve.group:
                curve.group.name = bone
    reshape(action)


def flip(action: bpy.types.Action) -> None:
    """The whole gesture, left for right."""
    settings = action.theater_gesture
    gesture = Keys(action, writable=True)
    for curve in keys.curves_in(action):
        curve.mute = False
    frames = gesture.frames()
    flipped = mirror.mirrored(gesture.read(frames))
    gesture.write(frames, flipped)
    for moment in settings.moments:
        moment.hand = "LEFT" if moment.hand == "RIGHT" else "RIGHT"
    settings.parts = {mirror.other_side(part.title()).upper() for part in settings.parts}
    reshape(action)
