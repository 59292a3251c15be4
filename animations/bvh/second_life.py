"""Motion as the Second Life viewer wants it uploaded. OpenSim's viewers share its loader."""

import math
from dataclasses import replace

import numpy as np

from ...errors import TheaterError
from .. import quat, skeleton
from ..body import Body
from ..clip import Clip
from ..easing import ease
from ..editing.parts import FINGERS as IS_FINGER
from ..editing.parts import angle, departures
from ..pose import Pose
from ..quat import Array, X, Z
from ..reference import REFERENCE
from ..skeleton import FINGERS, INDEX, SIDES
from .changes import pose_at_rate
from .document import Bvh, Joint, channels_for, compose
from .layout import UNITS, Space

MAX_SECONDS, MAX_BYTES, MAX_METRES = 60.0, 250_000, 5.0
USUAL_FPS, _LOWEST_FPS = 30.0, 20.0
_SEAM, _SEAM_SPEED = 0.3, 1.0  # seconds at most, and radians a second
_STRIDE = 0.5  # leg lengths; a loop that travels further is not dragged back
_SPACE = Space("in", "Y")
_HIP_HEIGHT, _LEG_BONES = 43.5285, 39.57  # inches
# The viewer drops a joint that stays within 0.001 of the reference frame.
_NUDGE_DEGREES, _NUDGE_INCHES = 0.25, 0.05

# Name, parent, the canonical joints it stands for (the last gives its rotation), offset, rotation order, End Site.
_Row = tuple[str, str, tuple[str, ...], tuple[float, ...], str, tuple[float, ...] | None]
_TRUNK: list[_Row] = [
    ("hip", "", ("Hips",), (0, 0, 0), "XZY", None),
    ("abdomen", "hip", ("Spine", "Spine1"), (0, 3.422, 0), "XZY", None),
    ("chest", "abdomen", ("Spine1", "Spine2"), (0, 8.487, -0.684), "XZY", None),
    ("neck", "chest", ("Neck",), (0, 10.266, -0.274), "XZY", None),
    ("head", "neck", ("Head",), (0, 3.148, 0), "XZY", (0, 3.148, 0)),
]
_ARM: list[_Row] = [
    ("Collar", "chest", ("Shoulder",), (3.422, 6.707, -0.821), "YZX", None),
    ("Shldr", "Collar", ("Arm",), (3.285, 0, 0), "ZYX", None),
    ("ForeArm", "Shldr", ("ForeArm",), (10.129, 0, 0), "YZX", None),
    ("Hand", "ForeArm", ("Hand",), (8.487, 0, 0), "ZYX", (4.106, 0, 0)),
]
_LEG: list[_Row] = [
    ("Thigh", "hip", ("UpLeg",), (5.338, -1.643, 1.369), "XZY", None),
    ("Shin", "Thigh", ("Leg",), (-2.053, -20.122, 0), "XZY", None),
    ("Foot", "Shin", ("Foot",), (0, -19.3, -1.232), "XYZ", (0, -2.464, 4.654)),
]


def _rows(fingers: bool) -> list[_Row]:
    rows = list(_TRUNK)
    for limb in (_ARM, _LEG):
        for side, mirror in zip(SIDES, ((1, 1, 1), (-1, 1, 1))):
            letter = side[0].lower()
            for name, parent, (part,), offset, order, end in limb:
                parent = parent if parent.islower() else letter + parent
                tip = tuple(np.multiply(end, mirror)) if end and not (fingers and part == "Hand") else None
                rows.append((letter + name, parent, (side + part,), tuple(np.multiply(offset, mirror)), order, tip))
            rows += _finger_rows(side) if fingers and limb is _ARM else []
    return rows


def _finger_rows(side: str) -> list[_Row]:
    rows: list[_Row] = []
    for finger in FINGERS:
        parent = f"{side[0].lower()}Hand"
        for number in (1, 2, 3):
            name, part = f"mHand{finger}{number}{side}", f"{side}Hand{finger}{number}"
            head, above = REFERENCE.joints[[INDEX[part], skeleton.PARENTS[INDEX[part]]]]
            end = tuple(_SPACE.points(REFERENCE.tips[INDEX[part]] - head)) if number == 3 else None
            rows.append((name, parent, (part,), tuple(_SPACE.points(head - above)), "ZXY", end))
            parent = name
    return rows


def convert(body: Body, pose: Pose, fps: float, wanted_fps: float, mask: Array, fingers: bool | None) -> list[Bvh]:
    """One file, or several that play one after another. The pose starts at the origin, facing -Y.

    Joints that `mask` (52,) leaves out stay at rest, which leaves them to the avatar's other animations.
    """
    seconds, notes = (len(pose) - 1) / fps, []
    if fingers is None:
        fingers = bool(mask[IS_FINGER & departures(pose)[:, :-1].any(axis=0)].any())
        if fingers and _files(seconds, wanted_fps, _alive(_rows(True), mask)) > _files(
            seconds, wanted_fps, _alive(_rows(False), mask)
        ):
            fingers = False
            notes.append("The fingers are left out, since it would take more files with them.")
    rows = _rows(fingers)
    alive = _alive(rows, mask)
    if not alive.any():
        raise TheaterError("This moves no joint that Second Life would play. Pose the body, or include the fingers.")
    rate, length = _plan(seconds, wanted_fps, alive)
    if rate < wanted_fps:
        notes.append(f"It is reduced to {rate:g} frames a second, to stay under Second Life's {MAX_BYTES:,} bytes.")
    pose = pose_at_rate(pose, fps, rate)
    rotations = _rotations(rows, pose, mask, alive)
    limb = body.joints[INDEX["LeftUpLeg"], 2] - body.joints[INDEX["LeftFoot"], 2]
    shift = _SPACE.points(pose.root - body.joints[0]) * (_LEG_BONES * UNITS["in"] / limb) * alive[0]
    reach = MAX_METRES / UNITS["in"] - 2 * _NUDGE_INCHES
    if np.abs(shift).max() > reach:
        notes.append(f"It travels beyond Second Life's {MAX_METRES:g} m and is held there; try the in-place option.")
    shift = np.clip(shift, -reach, reach)
    starts = range(0, max(len(pose) - 1, 1), length)
    parts = [_part(rows, rotations[s : s + length + 1], shift[s : s + length + 1], alive, rate) for s in starts]
    if len(parts) > 1:
        limits = f"{MAX_SECONDS:g} s and {MAX_BYTES:,} bytes"
        notes.append(f"It is split into {len(parts)} parts, since Second Life takes at most {limits} at a time.")
    return [replace(parts[0], notes=tuple(notes)), *parts[1:]]


def _alive(rows: list[_Row], mask: Array) -> Array:
    return np.array([mask[[INDEX[part] for part in row[2]]].any() for row in rows])


def _most_steps(alive: Array) -> int:
    """In one file, if the viewer can drop no key."""
    tracks = max(int(alive.sum() + alive[0]), 1)
    return (MAX_BYTES - 100 - 40 * tracks) // (8 * tracks) - 2


def _files(seconds: float, fps: float, alive: Array) -> int:
    return max(
        math.ceil(seconds / MAX_SECONDS - 1e-6), math.ceil(seconds * min(fps, _LOWEST_FPS) / _most_steps(alive)), 1
    )


def _plan(seconds: float, fps: float, alive: Array) -> tuple[float, int]:
    """The rate, and the steps in each file."""
    most_steps, parts = _most_steps(alive), _files(seconds, fps, alive)
    rate = min(fps, max(math.floor(most_steps * parts / max(seconds, 1e-6)), _LOWEST_FPS))
    steps = min(max(math.ceil(int(seconds * rate + 1e-3) / parts), 1), int(MAX_SECONDS * rate), most_steps)
    return rate, steps


def _rotations(rows: list[_Row], pose: Pose, mask: Array, alive: Array) -> Array:
    names = [row[0] for row in rows]
    canonical = skeleton.world_rotations(np.where(mask[:, None] > 0, pose.rotations, quat.IDENTITY))
    world = _SPACE.turns(canonical[:, [INDEX[row[2][-1]] for row in rows]])
    world[:, 1] = quat.blend(_SPACE.turns(canonical[:, INDEX["Spine"]]), world[:, 1], 0.5)
    local = quat.identity(len(pose), len(rows))
    for index, (name, parent, *_) in enumerate(rows):
        if name.endswith(("Thigh", "Shin")):
            # The avatar's legs do not hang quite straight at rest, as ours do.
            straighten = quat.between(np.array(rows[index + 1][3]), _SPACE.points(-Z))
            world[:, index] = quat.multiply(world[:, index], straighten)
        above = world[:, names.index(parent)] if parent else quat.IDENTITY
        if alive[index]:
            local[:, index] = quat.multiply(quat.inverse(above), world[:, index])
        else:
            world[:, index] = above
    return local


def _part(rows: list[_Row], rotations: Array, shift: Array, alive: Array, fps: float) -> Bvh:
    nudge = quat.about(quat.normalized(X + Z), np.radians(_NUDGE_DEGREES))
    resting = alive & (np.abs(rotations[..., 0]).min(axis=0) > nudge[0])
    rotations = np.concatenate([quat.identity(1, len(rows)), np.where(resting[:, None], nudge, rotations)])
    if alive[0] and np.abs(shift).max() < _NUDGE_INCHES:
        shift = np.tile((0.0, _NUDGE_INCHES, 0.0), (len(shift), 1))
    hips = np.concatenate([np.zeros((1, 3)), shift]) + np.array([0.0, _HIP_HEIGHT, 0.0])
    names, joints = [row[0] for row in rows], []
    for index, (name, parent, _, offset, order, end) in enumerate(rows):
        channels = channels_for(rotations[:, index], order, not parent)
        tip = None if end is None else np.array(end, dtype=float)
        joints.append(Joint(name, names.index(parent) if parent else -1, np.array(offset, dtype=float), channels, tip))
    # Rounded down, so that a full minute does not come to a hair more.
    return replace(compose(joints, rotations, {0: hips}, fps), frame_time=math.floor(1e6 / fps + 1e-6) / 1e6)


def with_closed_loop(clip: Clip) -> Clip:
    """Leads the loop's last pose into its first. A rehearsal hides the seam as it plays, but the viewer jumps."""
    start, end = (min(round(time * clip.fps), len(clip.root) - 1) for time in (clip.loop_start, clip.loop_end))
    if end <= start:
        return clip
    # Brief where the ends nearly meet, so that a walk keeps its pace.
    seconds = min(angle(clip.rotations[start], clip.rotations[end]).max() / _SEAM_SPEED, _SEAM)
    frames = np.clip(seconds * clip.fps, 1, end - start)
    share = ease(1 - np.abs(np.arange(len(clip.root)) - end) / frames)[:, None]
    travels = np.hypot(*(clip.root[start] - clip.root[end])[:2]) > _STRIDE
    root = clip.root + (clip.root[start] - clip.root) * share * (Z if travels else 1.0)
    return replace(clip, rotations=quat.blend(clip.rotations, clip.rotations[start], share), root=root)


def upload_settings(clip: Clip) -> str:
    """What to enter in the viewer's upload dialog, since a BVH file cannot hold it."""
    seconds, looping = max(clip.duration, 1e-6), clip.loop_end >= 0
    start, end = (min(100 * time / seconds, 100) for time in (clip.loop_start, clip.loop_end))
    loop = f"Loop on, In {start:.1f}%, Out {end:.1f}%" if looping else "Loop off"
    # Both eases must fit into an animation that plays once.
    share = 1.0 if looping else min(seconds / max(clip.ease_in + clip.ease_out, 1e-6), 1.0)
    eases = f"Ease In {clip.ease_in * share:.2f} s, Ease Out {clip.ease_out * share:.2f} s"
    return f"On upload, enter: Priority {clip.priority}, {loop}, {eases}."
