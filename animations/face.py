"""Faces as weights of the 52 ARKit face units."""

import numpy as np

from .quat import Array

_NAMES = """
browDownLeft browDownRight browInnerUp browOuterUpLeft browOuterUpRight cheekPuff cheekSquintLeft
cheekSquintRight eyeBlinkLeft eyeBlinkRight eyeLookDownLeft eyeLookDownRight eyeLookInLeft eyeLookInRight
eyeLookOutLeft eyeLookOutRight eyeLookUpLeft eyeLookUpRight eyeSquintLeft eyeSquintRight eyeWideLeft
eyeWideRight jawForward jawLeft jawOpen jawRight mouthClose mouthDimpleLeft mouthDimpleRight mouthFrownLeft
mouthFrownRight mouthFunnel mouthLeft mouthLowerDownLeft mouthLowerDownRight mouthPressLeft mouthPressRight
mouthPucker mouthRight mouthRollLower mouthRollUpper mouthShrugLower mouthShrugUpper mouthSmileLeft
mouthSmileRight mouthStretchLeft mouthStretchRight mouthUpperUpLeft mouthUpperUpRight noseSneerLeft
noseSneerRight tongueOut
"""
UNITS = tuple(_NAMES.split())
EMOTIONS = ("neutral", "happy", "angry", "fear", "melancholy", "surprise", "disgust", "teasing", "cunning")


def expression(emotions: Array, eyes: Array, mouth: Array, time: Array, seed: Array) -> Array:
    """Face units (rows, 52), with blinks that follow from `time` and each actor's `seed` (rows,).

    `emotions` (rows, 9) holds a strength for each of EMOTIONS; `eyes` (rows, 2) is the eyes' turn in the head,
    to the actor's left and up; `mouth` (rows,) is how strongly the actor is speaking, from 0 to 1.
    """
    return np.zeros((len(time), len(UNITS)))
