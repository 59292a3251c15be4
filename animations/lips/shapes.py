"""The mouth from moment to moment, as a weight from 0 to 255 for each of face.MOUTHS."""

import numpy as np

from ..face import MOUTHS
from ..quat import Array
from .timing import QUIET, RATE, Heard, Phrase

FULL = 255
_SHUT, _TEETH, _EH = (MOUTHS.index(name) for name in ("mm", "ff", "eh"))
_VOWELS = np.array([MOUTHS.index(name) for name in ("ah", "eh", "oh", "ah", "ee", "eh", "oo")])
_VOWELS_PER_SECOND = 3.1
_FAINT = -42.0  # an f can be this quiet
_ALOUD = -20.0  # decibels; a room's echo stays under this
_LONGEST_HUSH = 14  # frames
_GLIDE, _SNAP = np.hanning(11), np.hanning(7)  # in frames: the jaw is slow, and the lips are quick


def track(phrase: Phrase, seconds: float, heard: Heard | None = None) -> Array:
    """(frames, 8), at timing.RATE. With audio, the mouth is shut in every silence and opens wider for a loud vowel."""
    frames = len(heard.loudness) if heard else max(round(seconds * RATE), 1)
    weights = np.zeros((frames, len(MOUTHS)))
    for sound, start, end in zip(phrase.sounds, phrase.starts * RATE, phrase.ends * RATE):
        weights[round(start) : round(end), MOUTHS.index(sound.mouth)] = 0.8 if sound.kind == "glide" else 1.0
    if heard:
        sounding = _bridged(heard.loudness > np.where(weights[:, _TEETH] > 0, _FAINT, QUIET))
        weights[(heard.loudness > _ALOUD) & ~weights.any(axis=1), _EH] = (
            1.0  # a laugh, or words that the script does not have
        )
        pressed = weights[:, _SHUT].copy()
        weights *= (np.interp(heard.loudness, [-12.0, 0.0], [0.7, 1.0]) * sounding)[:, None]
        weights[:, _SHUT] = pressed
    # Lips must really meet for m, b, p and f, however short these are.
    meeting = np.minimum(_smooth(weights[:, [_SHUT, _TEETH]], _SNAP) * 1.3, 1.0)
    weights[:, [_SHUT, _TEETH]] = 0.0
    weights = _smooth(weights, _GLIDE) * np.maximum(1.0 - meeting.sum(axis=1, keepdims=True), 0.0)
    weights[:, [_SHUT, _TEETH]] = meeting
    return np.round(weights * FULL).astype(np.uint8)


def at_level(level: float, time: float) -> Array:
    """For a live voice, of which only the loudness is known: open that far, through one vowel after another."""
    count, phase = divmod(time * _VOWELS_PER_SECOND, 1.0)
    weights = np.zeros(len(MOUTHS))
    weights[_VOWELS.take([int(count), int(count) + 1], mode="wrap")] = 1.0 - phase, phase
    return np.round(weights * level * FULL).astype(np.uint8)


def _bridged(sounding: Array) -> Array:
    """The hush before a t or a k is part of the word."""
    at = np.arange(len(sounding), dtype=float)
    last = np.maximum.accumulate(np.where(sounding, at, -np.inf))
    following = np.minimum.accumulate(np.where(sounding, at, np.inf)[::-1])[::-1]
    return following - last <= _LONGEST_HUSH


def _smooth(weights: Array, window: Array) -> Array:
    half = len(window) // 2
    return np.column_stack([np.convolve(column, window / window.sum())[half:-half] for column in weights.T])
