"""When each sound of a line comes: by rule where there is only text, and by ear where there is audio."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..quat import Array
from .spelling import Sound, sounds_of

RATE = 100  # frames a second
QUIET = -31.0  # decibels under the line's loud parts
_PAUSES = dict.fromkeys(",;:-\u2013\u2014\uff0c\u3001", 1.8) | dict.fromkeys(
    ".?!…\u3002\uff1f\uff01", 3.2
)  # in vowels' lengths
_CLOSERS = "\"'”\u2019»)]"
_LEAD, _TAIL = 0.06, 0.2  # seconds of a line without audio in which nothing is said
_WINDOW = 0.02
_BANDS = ((60, 500), (500, 3000), (3500, 10000))  # the voice's hum, vowels, and hiss, in hertz
# How loud each band is in each kind of sound, in decibels under that band's loud parts, and how widely that varies.
_KINDS = {
    "open": ((-3, -4, -14), (5, 6, 14)),
    "close": ((-2, -9, -12), (4, 7, 14)),
    "glide": ((-3, -10, -24), (5, 7, 14)),
    "nasal": ((-4, -18, -28), (5, 8, 12)),
    "hiss": ((-26, -22, -2), (14, 11, 7)),
    "breath": ((-20, -24, -18), (13, 10, 14)),
    "stop": ((-26, -29, -24), (15, 13, 16)),
    "pause": ((-45, -45, -43), (7, 7, 9)),
}
_FLOOR = -45.0
_LONGEST = 45  # frames of one sound
_STEADINESS = 5.0  # the cost of a sound that is e times as long as expected
_ODD_PAUSE = 8.0  # and of a pause where there is no punctuation
_DRIFT = 6 * RATE  # how far a sound may be from where an even pace would put it


class Phrase(NamedTuple):
    sounds: Sequence[Sound]
    starts: Array  # seconds, for each sound
    ends: Array
    word_starts: tuple[float, ...]


class Heard(NamedTuple):
    loudness: Array  # (frames,), in decibels under the loud parts
    bands: Array  # (frames, 3)


def by_rule(text: str, seconds: float) -> Phrase:
    sounds, firsts, pauses = _spelled(text)
    lengths = np.array([sound.length for sound in sounds])
    ends = np.cumsum(lengths + pauses[:-1])
    scale = max(seconds - _LEAD - _TAIL, seconds / 2) / ends[-1] if sounds else 0.0
    return _phrase(sounds, firsts, _LEAD + (ends - lengths) * scale, _LEAD + ends * scale)


def listen(samples: Array, rate: int) -> Heard:
    size = round(_WINDOW * rate)
    middles = ((np.arange(max(len(samples) * RATE // rate, 1)) + 0.5) * rate / RATE).astype(int)
    windows = sliding_window_view(np.pad(samples.astype(np.float32), (size // 2, size + rate // RATE)), size)
    pitches = np.fft.rfftfreq(size, 1 / rate)
    within = np.array([(low <= pitches) & (pitches < high) for low, high in _BANDS], float).T
    runs = (windows[middles[at : at + 500]] * np.hanning(size) for at in range(0, len(middles), 500))
    power = np.concatenate([np.abs(np.fft.rfft(run)) ** 2 @ within for run in runs])
    levels = 10 * np.log10(np.column_stack([power.sum(axis=1), power]) + 1e-9)
    loud = np.percentile(levels[levels[:, 0] > levels[:, 0].max() - 30], 90, axis=0)
    # A room's noise is as good as silence.
    noise = np.minimum(np.percentile(levels, 3, axis=0) + 4, loud - 18)
    levels = np.maximum((levels - loud) * np.maximum(_FLOOR / (noise - loud), 1.0) ** (levels < loud - 12), _FLOOR)
    return Heard(levels[:, 0], levels[:, 1:])


def by_ear(text: str, heard: Heard) -> Phrase:
    """The cheapest way to lay the sounds over the frames, in order, with pauses only between words."""
    sounds, firsts, pauses = _spelled(text)
    frames, spoken = len(heard.loudness), np.cumsum(heard.loudness > QUIET)
    if not sounds or spoken[-1] < 2 * len(sounds) or spoken[-1] > len(sounds) * _LONGEST / 2:
        return by_rule(text, frames / RATE)  # these are not its words
    expected = np.array([sound.length for sound in sounds])
    expected *= spoken[-1] / expected.sum()
    due = np.searchsorted(spoken, np.cumsum(expected))
    expected *= np.where(pauses[1:] > 0, 1.4, 1.0)  # a phrase slows at its end
    costs = {kind: _running_cost(heard.bands, kind) for kind in _KINDS}
    lengths, everywhere = np.arange(_LONGEST, 0, -1), np.arange(frames + 1)

    best, steps = costs["pause"].copy(), []  # best[t]: of all so far, ending just before frame t
    word_ends = {first - 1 for first in firsts} | {len(sounds) - 1}
    for number, sound in enumerate(sounds):
        near = slice(max(due[number] - _DRIFT, 0), due[number] + _DRIFT)
        before = np.concatenate([np.full(_LONGEST, np.inf), (best - costs[sound.kind])[:-1]])
        options = sliding_window_view(before, _LONGEST)[near] + _STEADINESS * np.log(lengths / expected[number]) ** 2
        chosen = options.argmin(axis=1)
        best, ends = np.full(frames + 1, np.inf), everywhere[near]
        best[near] = options[np.arange(len(chosen)), chosen] + costs[sound.kind][near]
        if number in word_ends:
            gain = best - costs["pause"]
            least = np.minimum.accumulate(gain)
            paused = least + costs["pause"] + (0.0 if pauses[number + 1] else _ODD_PAUSE)
            ends = np.where(paused < best, np.maximum.accumulate(np.where(gain == least, everywhere, 0)), everywhere)
            best, ends = np.minimum(best, paused), ends[near]
        steps.append((near.start, ends.astype(np.int32), lengths[chosen].astype(np.int8)))
    if not np.isfinite(best[-1]):
        return by_rule(text, frames / RATE)

    spans, at = [], frames
    for first, ends, taken in reversed(steps):
        end = int(ends[min(at - first, len(ends) - 1)])
        at = end - int(taken[end - first])
        spans.append((at, end))
    return _phrase(sounds, firsts, *np.array(spans[::-1]).T / RATE)


def _running_cost(bands: Array, kind: str) -> Array:
    usual, spread = np.array(_KINDS[kind])
    cost = (np.minimum(((bands - usual) / spread) ** 2, 12.0) / 2 + np.log(spread)).sum(axis=1)
    return np.concatenate([[0.0], np.cumsum(cost * 0.5)])


def _spelled(text: str) -> tuple[list[Sound], list[int], Array]:
    """The sounds, each word's first, and the pause before each sound and after the last."""
    sounds: list[Sound] = []
    firsts, pauses = [], {}
    for word in text.split():
        firsts.append(len(sounds))
        sounds += sounds_of(word)
        pauses[len(sounds)] = _PAUSES.get(word.rstrip(_CLOSERS)[-1:], 0.0)
    pauses |= {0: 0.0, len(sounds): _PAUSES["."]}
    return sounds, firsts, np.array([pauses.get(at, 0.0) for at in range(len(sounds) + 1)])


def _phrase(sounds: list[Sound], firsts: list[int], starts: Array, ends: Array) -> Phrase:
    moments = [*starts.tolist(), float(ends[-1]) if sounds else 0.0]
    return Phrase(sounds, starts, ends, tuple(moments[first] for first in firsts))
