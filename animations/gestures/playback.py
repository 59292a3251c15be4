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
from ..pose import Pose
from ..quat import Array, Z
from ..skeleton import INDEX, JOINTS, LOWER_BODY
from .hands import FINGER_JOINTS

SLOTS = 4
FADE = 0.45  # seconds, for a gesture that is cut short
SPINE = np.array([INDEX[name] for name in ("Spine", "Spine1", "Spine2")])
_NOT_FINGERS = ~np.isin(np.arange(len(JOINTS)), FINGER_JOINTS)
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
        return cls(fps, duration, np.clip(start, 0.0, np.maximum(end, 0.0)), end, *eases)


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
    weight = smooth(elapsed / (timing.ease_in + linger)) * smooth(left / timing.ease_out) * smooth(fading / FADE)
    return Progress(np.clip(at, 0.0, timing.duration), inside & (span > 1e-6), np.minimum(left, fading), weight)


def smooth(x: Array) -> Array:
    x = np.minimum(np.maximum(x, 0.0), 1.0)
    return x * x * (3.0 - 2.0 * x)


def legs_free(state: Array) -> Array:
    """How far the gait lets another layer have the hips and legs (rows,)."""
    return (1.0 - state["seated"]) * (1.0 - smooth(np.abs(state["speed"]) / _WALKING))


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
    by_clip = np.argsort(numbers)
    rows, slots, numbers = rows[by_clip], slots[by_clip], numbers[by_clip]
    start, release, fade, linger = (
        state[f"gesture_{name}"][rows, slots] for name in ("start", "release", "fade", "linger")
    )
    playing, spans = _runs(clips, numbers)
    settings = np.repeat([clip.settings for clip in playing], [span.stop - span.start for span in spans], axis=0)
    timing, (priority, gaze, has_face), masks = Timing.read(settings), settings[:, 6:9].T, settings[:, 9:]
    now = progress(timing, time[rows], start, release, fade, linger)

    masks *= np.where(LOWER_BODY, legs_free(state)[rows, None], 1.0)
    if fingers is not None:
        masks *= fingers[rows, None] | _NOT_FINGERS
    weights, with_hips = masks * now.weight[:, None], masks[:, :1]
    layer = _sampled(clips, numbers, timing, now, weights > 0)
    if weights[:, 0].any():
        travel = state["gesture_travel"][rows, slots]
        _put_on_stage(layer, state["position"][rows], state["heading"][rows], travel, bodies, rows)
    claims = np.ones_like(weights)
    claims[:, INDEX["Head"]] -= gaze

    order = np.lexsort((slots, start, priority, rows))
    depth = np.arange(len(rows)) - np.searchsorted(rows[order], rows[order])
    face, back = np.zeros_like(pose.face), pose.rotations[:, SPINE]
    for level in range(depth.max() + 1):
        entries = order[depth == level]
        to, weight = rows[entries], weights[entries]
        # The spine makes up for a pelvis that sways or sits. A clip that leaves the hips alone bends it further.
        own, hips = layer.rotations[entries[:, None], SPINE], weight[:, :1]
        bent = quat.multiply(back[to], own)
        if with_hips[entries].any():
            bent, back[to] = quat.blend(bent, own, with_hips[entries]), quat.blend(back[to], own, hips)
            pose.root[to] += (layer.root[entries] - pose.root[to]) * hips
        layer.rotations[entries[:, None], SPINE] = bent
        entry, joint = np.nonzero(weight)
        under, over = _picked(pose.rotations, to[entry], joint), _picked(layer.rotations, entries[entry], joint)
        pose.rotations[to[entry], joint] = _over(under, over, weight[entry, joint], joint == 0)
        before = taken[to]
        taken[to] = before + (claims[entries] - before) * weight
        entries = entries[has_face[entries] > 0]
        face[rows[entries]] += (layer.face[entries] - face[rows[entries]]) * now.weight[entries, None]
    pose.face += face
    return taken


def _runs(clips: Sequence[Clip], numbers: Array) -> tuple[list[Clip], list[slice]]:
    """Each clip that sorted `numbers` name, and its stretch of them."""
    starts = [0, *(np.flatnonzero(numbers[1:] != numbers[:-1]) + 1).tolist()]
    return [clips[n - 1] for n in numbers[starts].tolist()], list(map(slice, starts, [*starts[1:], len(numbers)]))


def _picked(rotations: Array, rows: Array, joints: Array) -> Array:
    """`rotations[rows, joints]`, several times as fast."""
    return rotations.reshape(-1, 4).take(rows * len(JOINTS) + joints, axis=0)


def _sampled(clips: Sequence[Clip], numbers: Array, timing: Timing, now: Progress, used: Array) -> Pose:
    pose = _frames(clips, numbers, now.at * timing.fps, used)
    again = np.flatnonzero(now.repeating)
    if len(again):
        # A loop that does not end as it began carries the difference into the next round, where it dies away.
        first, last = (_frames(clips, numbers[again], (t * timing.fps)[again], used[again]) for t in timing[2:4])
        since, span = (now.at - timing.loop_start)[again, None], (timing.loop_end - timing.loop_start)[again, None]
        share = 1.0 - smooth(since / np.minimum(span, _SEAM))
        gap = quat.blend(quat.IDENTITY, quat.multiply(last.rotations, quat.inverse(first.rotations)), share)
        pose.rotations[again] = quat.multiply(gap, pose.rotations[again])
        pose.face[again] += (last.face - first.face) * share
        pose.root[again] += (last.root - first.root) * (1.0 - since / span)
    return pose


def _frames(clips: Sequence[Clip], numbers: Array, frame: Array, used: Array) -> Pose:
    """Each clip at a fractional frame, with the root as the clip has it. Only `used` joints (rows, 52) are exact."""
    pairs, part = quat.joined(frame, frame + 1).astype(int), frame % 1.0
    playing, spans = _runs(clips, numbers)
    wanted = [pairs[span] for span in spans]
    turns = np.concatenate([clip.rotations.take(at, 0, None, "clip") for clip, at in zip(playing, wanted)])
    root, face = np.zeros((len(frame), 2, 3)), np.zeros((len(frame), 2, 52))
    if used[:, 0].any():
        root[:] = np.concatenate([clip.root.take(at, 0, None, "clip") for clip, at in zip(playing, wanted)])
    for clip, span, at in zip(playing, spans, wanted):
        if clip.face is not None:
            face[span] = clip.face.take(at, 0, None, "clip")
    used = used.copy()
    used[:, SPINE] |= used[:, :1]
    rotations, (row, joint) = turns[:, 0].astype(float), np.nonzero(used)
    rotations[row, joint] = quat.blend(_picked(turns, 2 * row, joint), _picked(turns, 2 * row + 1, joint), part[row])
    root, face = (pair[:, 0] + (pair[:, 1] - pair[:, 0]) * part[:, None] for pair in (root, face))
    return Pose(rotations, root, face)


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
