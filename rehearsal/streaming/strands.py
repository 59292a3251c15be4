"""Rows of numbers that change smoothly, as few bytes. Each row is a strand, coded once for all who follow it.

Values are whole numbers of each channel's step, so both ends predict exactly the same next value, and only what the
prediction misses by more than a threshold is sent. A chunk is whole bytes of Elias gamma codes:

    strand + 1, operation, pairs + 1, then each pair: the step from the channel before, the folded value

A KEY starts a strand, with its values and then their latest changes. END stops it. A higher operation corrects the
prediction, and the higher the coarser. A strand with no chunk follows the prediction.
pages/view/strands.js reads these.
"""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from ...animations.quat import Array

KEY, END, CORRECT = 1, 2, 3
COARSEST = 12
_LARGEST = 2**21  # steps; a code must fit four bytes at any bit
_BURST, _DEBT_PER_GRADE = 200, 50  # bytes
_ROUNDING = 0.35  # under a half, so that a value on the edge between two steps does not flicker


class Channel(NamedTuple):
    step: float
    momentum: int = 7  # eighths of the latest change that are expected again
    spared: int = 0  # how many grades of coarseness pass it by


class Strands:
    def __init__(self, first: int, count: int, channels: list[Channel]) -> None:
        self.numbers = np.arange(first, first + count)
        self._steps, self._momentum, self._spared = (np.array(column) for column in zip(*channels))
        self._values, self._changes = np.zeros((2, count, len(channels)), np.int32)
        self._running = np.zeros(count, bool)

    def advance(self, rows: Array, values: Array, coarseness: Array) -> list[bytes]:
        """Moves those rows on to `values`, and returns their chunks. The others lapse, and need a key again."""
        exact = np.clip(np.nan_to_num(values / self._steps), -_LARGEST, _LARGEST)
        fresh = ~self._running[rows]
        self._values[rows[fresh]], self._changes[rows[fresh]] = np.rint(exact[fresh]), 0
        self._running[:] = False
        self._running[rows] = True

        before = self._values[rows]
        expected = (self._changes[rows] * (self._momentum / 8)).astype(np.int32)
        grain = 1 << np.maximum(coarseness[:, None] - self._spared, 0)
        missed = (exact - before - expected) / grain
        corrections = (missed + np.copysign(_ROUNDING, missed)).astype(np.int32)
        self._changes[rows] = changes = expected + corrections * grain
        self._values[rows] = before + changes
        chunks = _chunks(self.numbers[rows], CORRECT + coarseness, corrections)
        return [chunk if needed else b"" for chunk, needed in zip(chunks, corrections.any(axis=1).tolist())]

    def keys(self, rows: Array) -> list[bytes]:
        state = np.hstack([self._values[rows], self._changes[rows] * (self._momentum > 0)])
        return _chunks(self.numbers[rows], np.full(len(rows), KEY), state)


class Governor:
    """Keeps each of several payers to an `allowance` of bytes a frame, by coarsening what they send."""

    def __init__(self, count: int, allowance: int) -> None:
        self._debts, self._allowance = np.zeros(count, int), allowance

    def coarseness(self) -> Array:
        return np.clip((self._debts - _BURST) // _DEBT_PER_GRADE, 0, COARSEST)

    def charge(self, spent: Array) -> None:
        """Once a frame."""
        self._debts = np.maximum(self._debts + spent - self._allowance, 0)


class Follower:
    """The receiving end. `channels` has each strand's."""

    def __init__(self, channels: list[list[Channel]]) -> None:
        self._channels = channels
        self._strands: dict[int, tuple[Array, Array, Array]] = {}  # the channels' columns, values and changes

    def follow(self, chunks: bytes) -> dict[int, Array]:
        """Moves on by one frame, and returns the values of the strands that run."""
        for columns, values, changes in self._strands.values():
            changes[:] = changes * (columns[1] / 8)
            values += changes
        for number, operation, channels, found in _read(chunks):
            if operation == KEY:
                state = np.zeros(2 * len(self._channels[number]), int)
                state[channels] = found
                values, changes = state.reshape(2, -1)
                self._strands[number] = np.array(self._channels[number]).T, values, changes
            elif operation == END:
                del self._strands[number]
            else:
                columns, values, changes = self._strands[number]
                correction = np.array(found) << np.maximum(operation - CORRECT - columns[2, channels], 0).astype(int)
                values[channels] += correction
                changes[channels] += correction
        return {number: values * columns[0] for number, (columns, values, _) in self._strands.items()}


def _read(chunks: bytes) -> Iterator[tuple[int, int, list[int], list[int]]]:
    bits, at = f"{int.from_bytes(chunks):0{8 * len(chunks)}b}", 0

    def code() -> int:
        nonlocal at
        first = bits.index("1", at)
        at = 2 * first - at + 1
        return int(bits[first:at], 2)

    while at < 8 * len(chunks):
        number, operation, pairs = code() - 1, code(), code() - 1
        codes = [code() for _ in range(2 * pairs)]
        found = [(folded + 1) // 2 if folded % 2 else -folded // 2 for folded in codes[1::2]]
        yield number, operation, [channel - 1 for channel in accumulate(codes[::2])], found
        at += -at % 8


def endings(count: int) -> list[bytes]:
    """The chunk that stops each strand."""
    return _chunks(np.arange(count), np.full(count, END), np.zeros((count, 0), int))


def _chunks(numbers: Array, operations: Array, values: Array) -> list[bytes]:
    if not len(values):
        return []
    rows, channels = np.nonzero(values)
    found, pairs = values[rows, channels], np.bincount(rows, minlength=len(values))
    earlier = np.cumsum(pairs) - pairs
    heads = 3 * np.arange(len(values)) + 2 * earlier
    onward = np.diff(channels, prepend=0)
    onward[earlier[pairs > 0]] = channels[earlier[pairs > 0]] + 1
    codes = np.empty(3 * len(values) + 2 * len(rows), np.int64)
    codes[heads], codes[heads + 1], codes[heads + 2] = numbers + 1, operations, pairs + 1
    places = 3 * (rows + 1) + 2 * np.arange(len(rows))
    codes[places], codes[places + 1] = onward, 2 * np.abs(found) - (found > 0)

    # A gamma code is the number itself, after one zero fewer than it has digits.
    lengths = 2 * np.frexp(codes)[1] - 1
    padding = -np.add.reduceat(lengths, heads) % 8
    lengths[heads[1:]] += padding[:-1]
    ends = np.cumsum(lengths)
    last, shifted = (ends + 7) // 8 + 2, codes << (-ends % 8)
    size = int(last[-1]) + 1
    packed = sum(np.bincount(last - byte, shifted >> 8 * byte & 255, size) for byte in range(4))
    data = np.asarray(packed, np.uint8).tobytes()
    return [data[start:end] for start, end in pairwise([3, *(last[heads[1:] - 1] + 1).tolist(), size])]
