"""The one path from state to pose, shared by the live view, baking and export."""

from collections.abc import Sequence

import numpy as np

from . import face, gait, gaze
from .body import Body
from .clip import Clip
from .gestures import playback
from .pose import Pose
from .quat import Array
from .skeleton import INDEX


def perform(state: Array, time: Array, bodies: Body, clips: Sequence[Clip]) -> Pose:
    """The pose of each row of `state` (see state.ACTOR), at its `time`, on its body."""
    pose = gait.carriage(state, time, bodies)
    taken = playback.play(pose, state, time, bodies, clips)
    eyes = gaze.look(pose, state, bodies, 1.0 - taken[:, INDEX["Head"]])
    gait.plant_feet(pose, state, bodies, 1.0 - taken[:, INDEX["LeftUpLeg"]])
    expression = face.expression(state["emotions"], eyes, state["speaking"], time, state["seed"])
    pose.face = np.clip(pose.face + expression, 0.0, 1.0)
    return pose
