"""The one path from state to pose, shared by the live view, baking and export."""

from collections.abc import Sequence

import numpy as np

from . import face, gait, gaze, manners, tracking
from .body import Body
from .clip import Clip
from .gestures import playback
from .pose import Pose
from .quat import Array, clamp
from .skeleton import INDEX
from .state import ROOMY

_LEG = INDEX["LeftUpLeg"]
_NO_TRACKS = np.zeros(0, tracking.TRACK)


def perform(
    state: Array,
    time: Array,
    bodies: Body,
    clips: Sequence[Clip],
    tracks: Array | None = None,
    fingers: Array | None = None,
) -> Pose:
    """The pose of each row of `state` (see state.ACTOR), at its `time`, on its body. See tracking.TRACK for `tracks`.

    A gesture plays over a tracker, which has every joint all the time and would otherwise always hide it.
    `fingers` (rows,) is False where they are too small to see: those may stay relaxed, which saves time.
    """
    tracks = _NO_TRACKS if tracks is None else tracks[tracks["actor"] > 0]
    rows = tracks["actor"] - 1
    state = state.astype(ROOMY)
    feet = gait.legs.footing(state, bodies)
    shared_legs = bool(len(rows)) or playback.moves_legs(state, clips)
    pose = gait.carriage(state, time, bodies, fingers, feet, planted=not shared_legs)
    followed = tracking.follow(pose, state, bodies, tracks) if len(rows) else np.zeros((0, len(INDEX)))
    taken = playback.play(pose, state, time, bodies, clips, fingers)
    # Under a gesture that moves the hips alone, the feet must be planted.
    followed[:, _LEG] *= 1.0 - taken[rows, 0]
    taken[rows] += (1.0 - taken[rows]) * followed
    eyes = gaze.look(pose, state, time, bodies, 1.0 - taken[:, INDEX["Head"]])
    manners.use_arms(pose, state, bodies, clips, taken)
    if shared_legs:
        gait.plant_feet(pose, state, bodies, 1.0 - taken[:, _LEG], feet)
    speaking = face.Speaking(state["lips"] / 255, state["speaking"], state["typing"])
    expression = face.expression(state["emotions"], eyes, speaking, time, state["seed"])
    expression += manners.face(state)
    if len(rows):
        own = np.maximum(tracks["face"], state["emotions"][rows] @ face.EMOTION_UNITS)
        expression[rows] += (own - expression[rows]) * tracks["face_weight"][:, None]
    pose.face = clamp(pose.face + expression, 0.0, 1.0)
    return pose


def perform_some(
    rows: Array,
    state: Array,
    time: float,
    bodies: Body,
    clips: Sequence[Clip],
    tracks: Array,
    fingers: Array | None = None,
) -> Pose:
    """The poses of these rows of a cast, each named once, at one instant. `fingers` is for the whole cast."""
    if len(rows) != len(state) or (rows[1:] < rows[:-1]).any():
        numbers = np.zeros(len(state) + 1, int)
        numbers[rows + 1] = np.arange(1, len(rows) + 1)
        state, bodies, tracks = state[rows], bodies.rows(rows), tracks.copy()
        tracks["actor"] = numbers[tracks["actor"]]
    return perform(state, np.full(len(rows), time), bodies, clips, tracks, None if fingers is None else fingers[rows])
