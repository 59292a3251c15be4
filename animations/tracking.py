"""The tracker's layer: a performer's own motion, over the gait and under their gestures."""

import numpy as np

from . import quat, skeleton
from .body import Body
from .gestures.playback import SPINE, legs_free
from .pose import Pose
from .quat import Array, Z
from .skeleton import JOINTS, LOWER_BODY, both

# Kept apart from an actor's state, which it would outweigh: only an actor who is tracked has one.
TRACK = np.dtype(
    [
        ("actor", "i4"),  # the actor's row plus one, or 0 for a track that is not in use
        ("rotations", "f2", (len(JOINTS), 4)),  # the hips' is in the actor's own view
        ("mask", "f2", len(JOINTS)),  # how fully the tracker has each joint
        ("face", "f2", 52),
        ("face_weight", "f2"),
    ]
)
_FEET = np.concatenate([both("Foot"), both("ToeBase")])
_PADDED = np.array([0, *SPINE, *both("Leg")])  # what else may bear the weight
_PADDING = 0.06  # metres of flesh under those
_SHARING = 0.03  # metres; feet that are this near in height share the weight


def follow(pose: Pose, state: Array, bodies: Body, tracks: Array) -> Array:
    """Changes the pose of tracked actors. Returns how fully their trackers have each joint (tracks, 52)."""
    rows = tracks["actor"] - 1
    actors, rotations = state[rows], quat.normalized(tracks["rotations"].astype(float))
    weights = tracks["mask"].astype(float)
    weights[:, LOWER_BODY] *= legs_free(actors)[:, None]
    with_hips, facing = weights[:, :1], quat.about(Z, actors["heading"])
    if with_hips.any():
        root = actors["position"] + quat.rotate(facing, grounded(rotations, bodies.joints[rows]))
        pose.root[rows] += (root - pose.root[rows]) * with_hips
    rotations[:, 0] = quat.multiply(facing, rotations[:, 0])
    # Over a pelvis that walks or sits, the spine keeps the bend that makes up for it.
    own = rotations[:, SPINE]
    rotations[:, SPINE] = quat.blend(quat.multiply(pose.rotations[rows[:, None], SPINE], own), own, with_hips)
    pose.rotations[rows] = quat.blend(pose.rotations[rows], rotations, weights)
    return weights


def grounded(rotations: Array, joints: Array) -> Array:
    """Where the hips are (rows, 3), in the actor's own view, when the lower foot keeps its place on the floor.

    The tracker's own hip position is left out: it is to another body's scale, and would carry the actor off the spot.
    """
    at = skeleton.joint_positions(skeleton.world_rotations(rotations), joints[:, 0], joints)
    moved = at[:, _FEET] - joints[:, _FEET]
    heights = np.minimum(moved[:, :2, 2], moved[:, 2:, 2])
    bearing = np.exp((heights.min(axis=1, keepdims=True) - heights) / _SHARING)[..., None]
    shift = (moved[:, :2] * bearing).sum(axis=1) / bearing.sum(axis=1)
    shift[:, 2] = np.minimum(heights.min(axis=1), at[:, _PADDED, 2].min(axis=1) - _PADDING)
    return joints[:, 0] - shift
