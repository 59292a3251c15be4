"""Shares a look between the chest, the neck, the head and the eyes."""

import numpy as np

from . import quat
from .body import Body
from .face import EYE_REACH
from .pose import Pose
from .quat import Array, Z, clamp
from .skeleton import INDEX

HEAD_SHARE = 0.8  # the eyes do the rest
LIMITS = np.radians([95.0, 40.0])
_JOINTS = slice(INDEX["Spine2"], INDEX["Head"] + 1)  # with the neck between
_TOLD_SHARES = np.array([0.15, 0.35, 0.5])
_OWN_SHARES = np.array([0.0, 0.42, 0.58])  # the chest stays, so that a gesture's hands do
_EYES_ABOVE_HEAD_JOINT = 0.08
_FIXATION, _SACCADE = 1.1, 0.05  # seconds
_WANDER = np.radians([2.5, 1.5])


def bearings(toward: Array, heading: Array, blind: float = np.pi / 3) -> Array:
    """The turn (..., 2), left and up, of a look along `toward` (..., 3), as far as a neck allows."""
    flat = (toward[..., 0] + 1j * toward[..., 1]) * np.exp(-1j * heading) * 1j
    turn = np.stack([np.angle(flat), np.arctan2(toward[..., 2], np.abs(flat))], axis=-1)
    # Within `blind` of straight behind, the look fades, so the head never whips from one shoulder to the other.
    in_sight = np.minimum((np.pi - np.abs(turn[..., :1])) / blind, 1.0)
    return in_sight * np.minimum(np.maximum(turn, -LIMITS), LIMITS)


def look(pose: Pose, state: Array, time: Array, bodies: Body, freedom: Array) -> Array:
    """Turns the upper body, as far as `freedom` (rows,) allows. Returns the eyes' turn, left and up (rows, 2).

    A look that the actor was told outranks the actor's own attention.
    """
    told, alert = state["gazing"][:, None], state["alert"][:, None]
    if not (told.any() or alert.any()):
        return np.zeros((len(pose), 2))
    wanted = np.zeros((len(pose), 2))
    if told.any():
        toward = state["gaze"] - pose.root
        toward[:, 2] -= bodies.joints[:, INDEX["Head"], 2] - bodies.joints[:, 0, 2] + _EYES_ABOVE_HEAD_JOINT
        wanted = told * bearings(toward, state["heading"])
    head = HEAD_SHARE * wanted + (1 - told) * state["attention"]
    eyes = wanted + (1 - told) * state["regard"] - head + alert * _wander(time, state["seed"])

    # The eyes stay on their object while an emotion turns the head away, and through a nod.
    bow, lean, away = state["tilt"].T
    eyes += quat.joined(-away, 0.4 * bow + 0.7 * state["nod"])
    shares = (_OWN_SHARES + told * (_TOLD_SHARES - _OWN_SHARES)) * freedom[:, None]
    yaw, pitch = head[:, 0] - state["poise"][:, 2] + away, bow + state["nod"] - head[:, 1]
    tipped = quat.from_vector(quat.joined(pitch[:, None] * shares, lean[:, None] * shares, 0.0))
    turns = quat.multiply(quat.about(Z, yaw[:, None] * shares), tipped)
    pose.rotations[:, _JOINTS] = quat.multiply(turns, pose.rotations[:, _JOINTS])
    return clamp(eyes * freedom[:, None], -EYE_REACH, EYE_REACH)


def _wander(time: Array, seed: Array) -> Array:
    """Eyes rest on a spot, then jump a little way to another."""
    start = time + seed * 0.61
    count, phase = np.divmod(start / _FIXATION + 0.3 * np.sin(start * 1.7), 1.0)
    before, after = _WANDER * np.sin(np.array([count - 1, count])[..., None] * (2.4, 4.1) + seed[:, None])
    return before + (after - before) * np.minimum(phase * _FIXATION / _SACCADE, 1.0)[:, None]
