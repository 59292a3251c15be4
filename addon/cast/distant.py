"""A figure as it is shown from afar: one simple surface on half the bones, with still fingers and a jaw for a face."""

from typing import NamedTuple

import numpy as np

from ...animations import quat, skeleton
from ...animations.gait.arms import RELAXED
from ...animations.gestures.hands import FINGER_JOINTS
from ...animations.quat import Array
from ...animations.skeleton import JOINTS, PARENTS, both
from .figure import Figure, Surface, surface
from .looks import Look
from .wardrobe import body_parts, face_parts

KEPT = np.setdiff1d(np.arange(len(JOINTS)), FINGER_JOINTS)
_LEVER = 1.0  # metres from the chin to the jaw's hinge: so far that turning it slides it, as the face unit does
BONES = (*(JOINTS[joint] for joint in KEPT), "Jaw")
ABOVE = np.array([-1, *np.searchsorted(KEPT, PARENTS[KEPT[1:]]), BONES.index("Head")])
_BONE_OF = np.searchsorted(KEPT, np.arange(len(JOINTS)))
_BONE_OF[FINGER_JOINTS] = _BONE_OF[both("Hand")][:, None]


class Distant(NamedTuple):
    surface: Surface
    points: Array  # (points, 3), at rest
    weights: Array  # (points, bones), up to 255
    joints: Array  # (bones, 3)
    gape: float  # radians that the jaw turns about X when the mouth is wide open


def distant(figure: Figure, look: Look, turns: Array) -> Distant:
    """`turns` takes each bone from its rest to the T-pose."""
    look = look | {"detail": "MARKER" if look["detail"] == "MARKER" else "SIMPLE"}
    whole = surface(body_parts(look) + face_parts(look))
    bones, shares = whole.points["bones"], whole.points["weights"].astype(float)
    points = _with_relaxed_fingers(figure.positions(whole), bones, shares / 255, figure.joints, turns)

    opening = figure.moves(whole, "jawOpen")
    jaw = opening[quat.length(opening).argmax()]
    follows = np.clip(opening @ jaw / max(jaw @ jaw, 1e-9), 0.0, 1.0)
    weights = np.zeros((len(points), len(BONES)))
    np.add.at(weights, (np.arange(len(points))[:, None], _BONE_OF[bones]), shares * (1 - follows[:, None]))
    weights[:, -1] = 255 * follows
    hinge = points[follows.argmax()] + _LEVER * quat.normalized(quat.cross(quat.X, jaw))
    joints, gape = np.vstack([figure.joints[KEPT], hinge]), float(quat.length(jaw)[0]) / _LEVER
    return Distant(whole, points, np.minimum(weights.round(), 255).astype(np.uint8), joints, gape)


def _with_relaxed_fingers(points: Array, bones: Array, shares: Array, joints: Array, turns: Array) -> Array:
    curled, fingers = quat.identity(len(JOINTS)), FINGER_JOINTS
    curled[fingers] = quat.multiply(quat.inverse(turns[PARENTS[fingers]]), quat.multiply(RELAXED, turns[fingers]))
    world = skeleton.world_rotations(curled)
    places = skeleton.joint_positions(world, joints[0], joints)
    rows = np.flatnonzero(np.isin(bones, fingers).any(axis=1))
    carriers, before = bones[rows], points[rows, None]
    moves = places[carriers] + quat.rotate(world[carriers], before - joints[carriers]) - before
    points[rows] += (moves * shares[rows, :, None]).sum(axis=1)
    return points
