"""A small picture of a gesture: a mannequin in its most telling pose. It needs no renderer and no actor."""

from dataclasses import replace

import numpy as np

from .. import quat
from ..clip import Clip
from ..quat import Array, X, Z
from ..reference import REFERENCE
from ..skeleton import INDEX, JOINTS, below
from .parts import angle
from .reach import embodied, placed
from .stance import STANCE

SIZE = 128
_RADII = {"Hips": 0.125, "Spine": 0.115, "Spine1": 0.125, "Spine2": 0.125, "Neck": 0.045, "Head": 0.095}
_RADII |= {"Shoulder": 0.05, "Arm": 0.047, "ForeArm": 0.038, "Hand": 0.032, "UpLeg": 0.075, "Leg": 0.055}
_RADII |= {"Foot": 0.04, "ToeBase": 0.03}
_RADIUS = np.array([_RADII.get(name.removeprefix("Left").removeprefix("Right"), 0.012) for name in JOINTS])
_USED, _UNUSED, _DARK = np.array([1.0, 0.68, 0.3]), np.array([0.62, 0.65, 0.7]), np.array([0.1, 0.1, 0.12])
_VIEW = quat.multiply(quat.about(X, 0.12), quat.about(Z, -0.5))
_LANDMARKS = [INDEX[name] for name in ("Head", "LeftHand", "RightHand", "LeftFoot", "RightFoot", "LeftHandMiddle3")]


def telling_pose(clip: Clip) -> tuple[int, Array, Array]:
    """The frame that is farthest from standing, with its world rotations and joints on the reference body."""
    rows = np.linspace(0, len(clip.root) - 1, 24).astype(int)
    pose = embodied(replace(clip, rotations=clip.rotations[rows], root=clip.root[rows], face=None), REFERENCE)
    world, at = placed(REFERENCE, pose.rotations, pose.root * Z)
    standing = placed(REFERENCE, STANCE, np.zeros(3))[1]
    away = quat.length((at - standing)[:, _LANDMARKS]).sum(axis=(1, 2))
    away += 0.2 * angle(world[:, INDEX["Head"]], quat.IDENTITY)
    return int(rows[away.argmax()]), world[away.argmax()], at[away.argmax()]


def thumbnail(clip: Clip) -> Array:
    """Pixels (SIZE, SIZE, 4), bottom row first. The parts that the gesture takes over are in colour."""
    _, world, at = telling_pose(clip)
    bones = REFERENCE.tips - REFERENCE.joints
    starts, ends = at.copy(), at + quat.rotate(world, bones)
    head, chest = INDEX["Head"], INDEX["Spine2"]
    starts[head], ends[head] = (at[head] + quat.rotate(world[head], bones[head] * share) for share in (0.35, 0.55))
    ends[chest] = at[chest] + 0.3 * (ends[chest] - at[chest])
    eyes = at[head] + quat.rotate(world[head], np.array([[-0.035, -0.08, 0.1], [0.035, -0.08, 0.1]]))
    starts, ends = (quat.rotate(_VIEW, np.vstack([points, eyes])) for points in (starts, ends))
    radii = np.append(_RADIUS, [0.016, 0.016])
    used = (clip.mask > 0) | (below("Head") & (clip.face is not None))
    colours = np.vstack([np.where(used[:, None], _USED, _UNUSED), _DARK, _DARK])

    framed = np.append(below("Hips" if clip.mask[0] else "Spine"), [True, True])
    corners = np.vstack([starts[framed], ends[framed]])[:, ::2]
    low, high = corners.min(axis=0) - 0.12, corners.max(axis=0) + 0.12
    scale = SIZE / (high - low).max()
    origin = np.insert((low + high) / 2 - SIZE / 2 / scale, 1, 0.0)
    return _capsules((starts - origin) * scale, (ends - origin) * scale, radii * scale, colours)


def _capsules(starts: Array, ends: Array, radii: Array, colours: Array) -> Array:
    """Seen along +Y, in pixels."""
    pixels, nearest = np.zeros((SIZE, SIZE, 4), np.float32), np.full((SIZE, SIZE), np.inf)
    for start, end, radius, colour in zip(starts, ends, radii, colours):
        left, _, bottom = np.clip(np.minimum(start, end) - radius - 1, 0, SIZE).astype(int)
        right, _, top = np.clip(np.maximum(start, end) + radius + 2, 0, SIZE).astype(int)
        z, x = np.ogrid[bottom:top, left:right]
        x, z, (dx, dy, dz) = x - start[0], z - start[2], end - start
        along = np.clip((x * dx + z * dz) / (dx * dx + dz * dz + 1e-9), 0.0, 1.0)
        off = np.hypot(x - along * dx, z - along * dz)
        bulge = np.sqrt(np.maximum(1.0 - (off / radius) ** 2, 0.0))
        depth, cover = start[1] + along * dy - bulge * radius, np.clip(radius - off + 0.5, 0.0, 1.0)
        patch, seen = pixels[bottom:top, left:right], nearest[bottom:top, left:right]
        share = np.where(depth < seen, cover, cover * (1.0 - patch[..., 3]))[..., None]
        shaded = np.dstack([(0.5 + 0.5 * bulge)[..., None] * colour, np.ones_like(bulge)])
        patch += (shaded - patch) * share
        seen[:] = np.where(cover > 0.5, np.minimum(depth, seen), seen)
    return pixels
