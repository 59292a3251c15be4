"""Plays each actor's running gestures over its carriage, as a pure function of state and time.

An actor has a few slots. A slot's weight only ever changes smoothly, and a slot is reused only once its weight
is zero, so no order of triggers can make the pose jump.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .. import quat
from ..body import Body
from ..clip import Clip
from ..easing import ease
from ..pose import Pose
from ..quat import Array, Z, clamp
from ..skeleton import INDEX, JOINTS, LOWER_BODY
from .hands import FINGER_JOINTS

SLOTS = 4
FADE = 0.45  # seconds, for a gesture that is cut short
SPINE = np.array([INDEX[name] for name in ("Spine", "Spine1", "Spine2")])
_NOT_FINGERS = ~np.isin(np.arange(len(JOINTS)), FINGER_JOINTS)
_COLUMNS = slice(0, 208), slice(208, 211), slice(211, None)  # of Clip.table
_SHORTEST_EASE = 0.08
_SEAM = 0.25  # seconds over which a loop's end is reconciled with its start
_WALKING = 0.35  # from this speed on, the gait has the legs to itself

# This layer's part of an actor's state. All zero is an actor with no gesture.
FIELDS = [
    ("gesture_clip", "i4", SLOTS),  # the clip's index plus one
    ("gesture_start", "f8", SLOTS),
    ("gesture_release", "f8", SLOTS),  # when it was told to leave its loop or hold
    ("gesture_fade", "f8", SLOTS),  # when it begins to give way
    ("gesture_linger", "f4", SLOTS),  # seconds added to its ease-in, where it takes over from another
    ("gesture_travel", "f4", (SLOTS, 3)),  # the x, y and turn of the clip's travel that the actor has taken on
]


class Timing(NamedTuple):
    """Clips' settings, one entry for each slot in use."""

    fps: Array
    duration: Array
    loop_start: Array
    loop_end: Array
    ease_in: Array
    ease_out: Array

    @classmethod
    def of(cls, clips: Sequence[Clip], which: Array) -> "Timing":
        return cls.read(np.array([clip.settings for clip in clips])[which])

    @classmethod
    def read(cls, settings: Array) -> "Timing":
        fps, duration, start, end, ease_in, ease_out = settings[:, :6].T
        end = np.minimum(end, duration)
        eases = np.maximum([ease_in, ease_out], _SHORTEST_EASE)
        return cls(fps, duration, np.maximum(np.minimum(start, end), 0.0), end, *eases)


class Progress(NamedTuple):
    at: Array  # seconds into the clip
    repeating: Array  # whether the loop has come round
    left: Array  # seconds until it is over, and infinite while nothing has ended it
    weight: Array


def progress(
    timing: Timing, time: Array | float, start: Array, release: Array, fade: Array, linger: Array | float = 0.0
) -> Progress:
    elapsed, loops = time - start, timing.loop_end >= 0
    span = np.maximum(timing.loop_end - timing.loop_start, 1e-9)
    # A released loop finishes its round, and then the rest of the clip plays.
    rounds = np.ceil(np.maximum(release - start - timing.loop_end, 0.0) / span)
    delay = np.where(loops, np.where(release > 0, rounds * span, np.inf), 0.0)
    over = elapsed - timing.loop_end
    inside = loops & (over > 0) & (over < delay)
    at = np.where(inside, timing.loop_start + over % span, np.where(over > 0, elapsed - delay, elapsed))
    length = np.maximum(timing.duration, timing.ease_in) + timing.ease_out  # the last frame holds as it eases out
    left = length + delay - elapsed
    fading = np.where(fade > 0, fade + FADE - time, np.inf)
    weight = ease(elapsed / (timing.ease_in + linger)) * ease(left / timing.ease_out) * ease(fading / FADE)
    return Progress(clamp(at, 0.0, timing.duration), inside & (span > 1e-6), np.minimum(left, fading), weight)


def legs_free(state: Array) -> Array:
    """How far the gait lets another layer have the hips and legs (rows,)."""
    return (1.0 - state["seated"]) * (1.0 - ease(np.abs(state["speed"]) / _WALKING))


def moves_legs(state: Array, clips: Sequence[Clip]) -> bool:
    """Whether a gesture may have anyone's hips or legs."""
    numbers = set(state["gesture_clip"][legs_free(state) > 0].ravel().tolist()) - {0}
    return any(clips[number - 1].moves_legs for number in numbers)


def play(
    pose: Pose, state: Array, time: Array, bodies: Body, clips: Sequence[Clip], fingers: Array | None = None
) -> Array:
    """Changes the pose and its face. Returns how fully gestures have taken each joint over (rows, 52)."""
    taken = np.zeros((len(pose), len(JOINTS)))
    rows, slots = np.nonzero(state["gesture_clip"])
    if not len(rows):
        return taken
    numbers = state["gesture_clip"][rows, slots]
    by_clip = numbers.argsort()
    rows, slots, numbers = rows[by_clip], slots[by_clip], numbers[by_clip]
    start, release, fade, linger = (
        state[f"gesture_{name}"][rows, slots] for name in ("start", "release", "fade", "linger")
    )
    firsts = np.concatenate([[True], numbers[1:] != numbers[:-1]])
    playing, which = [clips[number] for number in (numbers[firsts] - 1).tolist()], firsts.cumsum() - 1
    settings = np.concatenate([clip.settings for clip in playing]).reshape(len(playing), -1).take(which, axis=0)
    timing, (priority, gaze, has_face), masks = Timing.read(settings), settings[:, 6:9].T, settings[:, 9:]
    now = progress(timing, time[rows], start, release, fade, linger)

    masks *= np.where(LOWER_BODY, legs_free(state)[rows, None], 1.0)
    if fingers is not None:
        masks *= fingers[rows, None] | _NOT_FINGERS
    weights, with_hips = masks * now.weight[:, None], masks[:, :1]
    layer = _sampled(playing, which, timing, now)
    if weights[:, 0].any():
        travel = state["gesture_travel"][rows, slots]
        _put_on_stage(layer, state["position"][rows], state["heading"][rows], travel, bodies, rows)
    claims = np.ones(weights.shape)
    claims[:, INDEX["Head"]] -= gaze

    order = np.lexsort((slots, start, priority, rows))
    depth = np.arange(len(rows)) - np.searchsorted(rows[order], rows[order])
    face, back = np.zeros(pose.face.shape), pose.rotations.take(SPINE, axis=1)
    for level in range(depth.max() + 1):
        entries = order[depth == level]
        to, weight = rows[entries], weights[entries]
        # The spine makes up for a pelvis that sways or sits. A clip that leaves the hips alone bends it further.
        own, hips = quat.normalized(_picked(layer.rotations, entries[:, None], SPINE)), weight[:, :1]
        bent = quat.multiply(back[to], own)
        if with_hips[entries].any():
            bent, back[to] = quat.blend(bent, own, with_hips[entries]), quat.blend(back[to], own, hips)
            pose.root[to] += (layer.root[entries] - pose.root[to]) * hips
        layer.rotations[entries[:, None], SPINE] = bent
        entry, joint = np.divmod(used := (weight != 0).ravel().nonzero()[0], len(JOINTS))
        under, over = _picked(pose.rotations, to[entry], joint), _picked(layer.rotations, entries[entry], joint)
        pose.rotations[to[entry], joint] = _over(under, quat.normalized(over), weight.take(used), joint == 0)
        before = taken[to]
        taken[to] = before + (claims[entries] - before) * weight
        entries = entries[has_face[entries] > 0]
        before = face.take(rows[entries], axis=0)
        face[rows[entries]] = before + (layer.face.take(entries, axis=0) - before) * now.weight[entries, None]
    pose.face += face
    return taken


def _picked(rotations: Array, rows: Array, joints: Array) -> Array:
    """`rotations[rows, joints]`, several times as fast."""
    return rotations.reshape(-1, 4).take(rows * len(JOINTS) + joints, axis=0)


def _sampled(playing: list[Clip], which: Array, timing: Timing, now: Progress) -> Pose:
    pose = _frames(playing, which, now.at * timing.fps)
    if len(again := now.repeating.nonzero()[0]):
        # A loop that does not end as it began carries the difference into the next round, where it dies away.
        first, last = (_frames(playing, which[again], (t * timing.fps)[again]) for t in timing[2:4])
        since, span = (now.at - timing.loop_start)[again, None], (timing.loop_end - timing.loop_start)[again, None]
        share = 1.0 - ease(since / np.minimum(span, _SEAM))
        gap = quat.normalized(quat.multiply(last.rotations, quat.inverse(first.rotations)))
        pose.rotations[again] = quat.multiply(quat.blend(quat.IDENTITY, gap, share), pose.rotations[again])
        pose.face[again] += (last.face - first.face) * share
        pose.root[again] += (last.root - first.root) * (1.0 - since / span)
    return pose


def _frames(playing: list[Clip], which: Array, frame: Array) -> Pose:
    """The clips that sorted `which` names, at fractional frames. Rotations are left for the caller to normalize."""
    pairs, ends = quat.joined(frame, frame + 1).astype(int), np.bincount(which).cumsum().tolist()
    rows = np.empty((len(frame), 2, playing[0].table.shape[1]), np.float32)
    for clip, start, end in zip(playing, [0, *ends], ends):
        clip.table.take(pairs[start:end], 0, rows[start:end], "clip")
    mixed = rows[:, 1] - rows[:, 0]
    mixed *= (frame % 1.0).astype(np.float32)[:, None]
    mixed += rows[:, 0]
    rotations, root, face = (mixed[:, part].astype(float) for part in _COLUMNS)
    return Pose(rotations.reshape(len(frame), -1, 4), root, face)


def _put_on_stage(layer: Pose, position: Array, heading: Array, travel: Array, bodies: Body, rows: Array) -> None:
    hips = bodies.joints[rows, 0] + layer.root * bodies.leg_length[rows, None]
    hips[:, :2] -= travel[:, :2]
    turn = quat.about(Z, heading - travel[:, 2])
    layer.root = position + quat.rotate(turn, hips)
    layer.rotations[:, 0] = quat.multiply(turn, layer.rotations[:, 0])


def _over(under: Array, over: Array, weight: Array, is_hips: Array) -> Array:
    """Joints blend by way of the T-pose. The short way round could change sides in mid-blend, and so jump."""
    opposed = np.where(is_hips, quat.dot(under, over)[:, 0], under[:, 0] * over[:, 0]) < 0
    return quat.normalized(under * (1.0 - weight)[:, None] + over * np.where(opposed, -weight, weight)[:, None])
