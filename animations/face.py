"""Faces as weights of the 52 ARKit face units."""

from typing import NamedTuple

import numpy as np

from .quat import Array, clamp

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


def units(**weights: float) -> Array:
    """A name without its Left or Right stands for both."""
    row = np.zeros(len(UNITS))
    for name, weight in weights.items():
        row[[UNITS.index(unit) for unit in ([name] if name in UNITS else [name + "Left", name + "Right"])]] = weight
    return row


_EMOTIONS = {
    "neutral": units(),
    "happy": units(
        mouthSmile=0.85,
        cheekSquint=0.5,
        eyeSquint=0.3,
        mouthUpperUp=0.2,
        mouthLowerDown=0.3,
        jawOpen=0.14,
        browInnerUp=0.2,
        browOuterUp=0.15,
    ),
    "angry": units(
        browDown=1,
        eyeSquint=0.35,
        eyeWide=0.65,
        noseSneer=0.2,
        mouthLowerDown=0.9,
        mouthUpperUp=0.3,
        mouthStretch=0.25,
        mouthFrown=0.3,
        jawForward=0.4,
    ),
    "fear": units(browInnerUp=1, eyeWide=1, mouthStretch=0.9, mouthFrown=0.5, mouthLowerDown=0.4, jawOpen=0.25),
    "melancholy": units(browInnerUp=1, browDown=0.1, mouthFrown=1, mouthShrugLower=0.5, eyeBlink=0.1, eyeLookDown=0.25),
    "surprise": units(browInnerUp=0.65, browOuterUp=1, eyeWide=0.85, jawOpen=0.5, mouthFunnel=0.25),
    "disgust": units(
        noseSneer=1,
        mouthUpperUpLeft=1,
        mouthUpperUpRight=0.45,
        browDownLeft=0.2,
        browInnerUp=0.25,
        eyeSquint=0.9,
        eyeBlink=0.12,
        cheekSquint=0.7,
        mouthFrown=1,
        mouthShrugLower=0.3,
        jawOpen=0.08,
    ),
    "teasing": units(
        eyeBlinkLeft=1, cheekSquintLeft=0.7, browOuterUpRight=0.8, mouthSmile=0.65, jawOpen=0.28, tongueOut=1
    ),
    "cunning": units(
        mouthSmileLeft=0.85,
        mouthSmileRight=0.15,
        mouthLeft=0.15,
        eyeSquint=0.5,
        eyeBlink=0.2,
        browDownRight=0.9,
        browOuterUpLeft=0.9,
    ),
}
EMOTIONS = tuple(_EMOTIONS)
EMOTION_UNITS = np.array(list(_EMOTIONS.values()))

_MOUTHS = {
    "ah": units(jawOpen=0.42, mouthLowerDown=0.2, mouthUpperUp=0.12),
    "eh": units(jawOpen=0.22, mouthStretch=0.25, mouthLowerDown=0.3, mouthUpperUp=0.2),
    "ee": units(jawOpen=0.08, mouthStretch=0.3, mouthSmile=0.25, mouthLowerDown=0.35, mouthUpperUp=0.25),
    "oh": units(jawOpen=0.32, mouthFunnel=0.55, mouthPucker=0.35),
    "oo": units(jawOpen=0.12, mouthFunnel=0.35, mouthPucker=0.85),
    "mm": units(mouthPress=0.4, mouthRollLower=0.3, mouthRollUpper=0.3),
    "ff": units(jawOpen=0.06, mouthRollLower=0.7, mouthUpperUp=0.35),
    "ss": units(jawOpen=0.03, mouthStretch=0.15, mouthLowerDown=0.3, mouthUpperUp=0.2),
}
MOUTHS = tuple(_MOUTHS)
MOUTH_UNITS = np.array(list(_MOUTHS.values()))
_EMPHASIS = units(browInnerUp=0.2, browOuterUp=0.25)
_BREATH_IN = units(jawOpen=0.22, mouthLowerDown=0.25, mouthUpperUp=0.2)
_EAGER = units(browInnerUp=0.6, browOuterUp=0.9, eyeWide=0.3)
# Speech takes over the jaw and the tongue, and leaves most of a smile or a frown.
_GIVES_WAY = 0.3 * np.char.startswith(UNITS, "mouth") + units(
    jawOpen=1, tongueOut=1, mouthShrugLower=0.5, mouthLowerDown=0.5, mouthUpperUp=0.3
)

EYE_REACH = np.radians([25.0, 18.0])  # how far a unit at full weight turns an eye, sideways and up
_LOOKS = np.array(
    [
        units(eyeLookOutLeft=1, eyeLookInRight=1),
        units(eyeLookUp=1),
        units(eyeLookInLeft=1, eyeLookOutRight=1),
        units(eyeLookDown=1),
    ]
)
_LIDS = units(eyeBlink=1)
_EYE_SHAPES = units(eyeBlink=1, eyeWide=1, eyeSquint=1)
_BLINK_EVERY, _CLOSING, _SHUT, _OPENING = 3.8, 0.07, 0.04, 0.14  # seconds
_BLINK = np.cumsum([0.0, _CLOSING, _SHUT, _OPENING]), np.array([0.0, 1.0, 1.0, 0.0])


class Speaking(NamedTuple):
    lips: Array  # (rows, 8), a weight for each of MOUTHS
    in_line: Array  # (rows,), 1 from the start of a line to its end
    about_to: Array  # (rows,)


def expression(emotions: Array, eyes: Array, speaking: Speaking, time: Array, seed: Array) -> Array:
    """Face units (rows, 52), with blinks that follow from `time` and each actor's `seed` (rows,).

    `emotions` (rows, 9) holds a strength for each of EMOTIONS; `eyes` (rows, 2) is the eyes' turn in the head,
    to the actor's left and up.
    """
    face = emotions @ EMOTION_UNITS
    if any(part.any() for part in speaking):
        face += speaking.in_line[:, None] * (_stress(time, seed)[:, None] * _EMPHASIS - face * _GIVES_WAY)
        at_rest = np.maximum(1.0 - speaking.lips.sum(axis=1, keepdims=True), 0.0)
        face += speaking.lips @ MOUTH_UNITS + speaking.about_to[:, None] * (_EAGER + at_rest * _BREATH_IN)
    return with_eyes(face, eyes, _blink(time, seed))


def with_eyes(face: Array, eyes: Array, blink: Array) -> Array:
    """Turns the eyes by `eyes` (rows, 2), in radians, and shuts them by `blink` (rows,)."""
    turn = eyes / EYE_REACH
    face = face + np.maximum(np.concatenate([turn, -turn], axis=1), 0.0) @ _LOOKS
    return clamp(face + blink[:, None] * (_LIDS - face * _EYE_SHAPES), 0.0, 1.0)


def _chance(count: Array, seed: Array, stream: int) -> Array:
    """From 0 up to 1, and the same on every computer for the same whole numbers."""
    mixed = (count.astype(np.int64) * 7919 + seed.astype(np.int64) * 104729 + stream * 1299709) & 0xFFFFFFFF
    for _ in range(2):
        mixed = ((mixed ^ mixed >> 16) * 0x45D9F3B) & 0xFFFFFFFF
    return (mixed ^ mixed >> 16) / 2**32


def _blink(time: Array, seed: Array) -> Array:
    """One blink in every stretch of time, at a moment of its own, and never as a take opens."""
    count, since = np.divmod(time, _BLINK_EVERY)
    since = since - 0.3 - _chance(count, seed, 0) * (_BLINK_EVERY - 0.6)
    return np.interp(since, *_BLINK)


def _stress(time: Array, seed: Array) -> Array:
    start = time + seed * 0.37
    return np.maximum(np.sin(start * 1.9) * np.sin(start * 0.83), 0.0)
