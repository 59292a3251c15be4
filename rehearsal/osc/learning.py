"""Learn: finds the control that a performer is working, and its range; later, turns what it sends into commands."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from ...errors import TheaterError
from ...storyboards.choices import LEARNABLE, ONE_WAY
from ...storyboards.commands import Command, command
from ...storyboards.controls import Axis, Binding
from .addresses import LONGEST_ADDRESS
from .packets import Message

PATIENCE = 60.0
_CANDIDATES, _SAMPLES, _MOST_VALUES = 16, 2000, 8
_STREAM_GAP = 0.5
_AFTER_RELEASE, _AFTER_TOUCH, _AFTER_SWEEP = 0.4, 1.5, 2.0  # seconds of rest that end the lesson
_FADER_VALUES = 5
_DEAD_ZONE = 0.08
_NEW_PRESS = 0.3  # seconds; a second press with no release between is still a press, since UDP loses some
_NOISE = ("/ping", "/accxyz")


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)


class Lesson:
    def __init__(self, wanted: Binding, streaming: Iterable[tuple[str, str]], now: float) -> None:
        """`wanted` has the role, verb and name. Senders' addresses in `streaming` count only after a pause."""
        if wanted.verb not in LEARNABLE:
            raise TheaterError(f"'{wanted.verb[:40]}' cannot be learned. Choose one of: {', '.join(LEARNABLE)}.")
        self.wanted, self._started, self._changed = wanted, now, now
        self._axes = 1 if wanted.name in ONE_WAY else len(LEARNABLE[wanted.verb].ranges)
        self._streaming = dict.fromkeys(streaming, now)
        self._heard: dict[tuple[str, str], deque[Sequence[Any]]] = {}  # the newest last
        self._learned: Binding | None = None

    def hear(self, sender: str, message: Message, now: float) -> bool:
        """Whether the message was taken for the lesson."""
        address, values = message
        control = (sender, address)
        if now - self._streaming.pop(control, -math.inf) < _STREAM_GAP:
            self._streaming[control] = now
            return False
        plain = len(values) <= _MOST_VALUES and all(isinstance(value, str) or _is_number(value) for value in values)
        # The older TouchOSC tells of every touch at ADDRESS/z.
        noise = address in _NOISE or (address.endswith("/z") and (sender, address[:-2]) in self._heard)
        if self._learned or now - self._started > PATIENCE or noise or not plain or len(address) > LONGEST_ADDRESS:
            return False
        if sum(map(_is_number, values)) < self._axes:
            return False
        samples = self._heard.pop(control, None) or deque(maxlen=_SAMPLES)
        if samples and [*map(_is_number, samples[-1])] != [*map(_is_number, values)]:
            samples.clear()
        if not samples or samples[-1] != values:
            samples.append(values)
            self._changed = now
        self._heard[control] = samples
        if len(self._heard) > _CANDIDATES:
            del self._heard[next(iter(self._heard))]
        return True

    def status(self, now: float) -> dict[str, Any]:
        found = self._learned or self._best()
        if found and not self._learned:
            released = len(found.axes) == 1 and found.axes[0][0] != found.axes[0][2]
            rest = _AFTER_SWEEP if found.gradual else _AFTER_RELEASE if released else _AFTER_TOUCH
            if now - self._changed > rest and not (found.gradual and any(a[0] == a[2] for a in found.axes)):
                self._learned = found
        state = "learned" if self._learned else "expired" if now - self._started > PATIENCE else "listening"
        return {"state": state, "gradual": bool(self._axes), "found": found and asdict(found)}

    def _best(self) -> Binding | None:
        """For a range, the control that moved most; else the last one touched, since a page may be turned first."""
        controls = list(reversed(self._heard))
        if not controls:
            return None
        sender, address = max(controls, key=lambda one: len(self._heard[one])) if self._axes else controls[0]
        samples = self._heard[sender, address]
        columns = list(zip(*samples))
        found = replace(self.wanted, sender=sender, address=address)
        varying = next((at for at, column in enumerate(columns) if len(set(column)) > 1), len(columns))
        if self._axes:
            first = min(varying, len(columns) - self._axes)
            swept = columns[first : first + self._axes]
            if not all(_is_number(column[0]) for column in swept):
                return None
            return replace(found, prefix=tuple(samples[-1][:first]), axes=tuple(map(_range, swept)), gradual=True)
        if found.verb == "say" and not found.name:  # a text box
            return found
        if not columns or not _is_number(samples[-1][-1]):
            return replace(found, prefix=tuple(samples[-1]))
        # A grid sends its cell's number first, so only the cell touched last counts.
        prefix = tuple(samples[-1][:-1])
        levels = [float(sample[-1]) for sample in samples if tuple(sample[:-1]) == prefix]
        low, high = min(levels), max(levels)
        if len(set(levels)) >= _FADER_VALUES:
            return replace(found, prefix=prefix, axes=((low, low, high),), gradual=found.verb == "emotion")
        off, on = (high, low) if levels[0] == low != 0 else (low, high)
        return replace(found, prefix=prefix, axes=((off, off, on),))


def _range(values: Sequence[float]) -> Axis:
    """A control that ends near its middle has sprung back, and that is its rest."""
    low, high = float(min(values)), float(max(values))
    middle = (low + high) / 2
    return low, float(values[-1]) if abs(values[-1] - middle) < (high - low) / 4 else middle, high


class Bindings:
    def __init__(self, bindings: Sequence[Binding]) -> None:
        self.senders = {binding.sender for binding in bindings}
        self._by_control: dict[tuple[str, str], list[Binding]] = {}
        for binding in bindings:
            if binding.verb in LEARNABLE:
                self._by_control.setdefault((binding.sender, binding.address), []).append(binding)
        self._pressed: dict[Binding, float] = {}  # when each button that is down was last heard
        self._pads: dict[tuple[str, str], list[float]] = {}  # by role and verb, where two faders share one

    def matching(self, sender: str, message: Message) -> Iterator[Binding]:
        for binding in self._by_control.get((sender, message.address), ()):
            if tuple(message.values[: len(binding.prefix)]) == binding.prefix:
                yield binding

    def command(self, binding: Binding, message: Message, now: float) -> Command | None:
        role, verb, values = binding.role, binding.verb, message.values[len(binding.prefix) :]
        numbers = values[: len(binding.axes)]
        if len(numbers) < len(binding.axes) or not all(map(_is_number, numbers)):
            raise TheaterError("This control sends other values than when it was learned. Learn it again.")
        if not binding.gradual:
            given = [binding.name] if binding.name else values if verb == "say" else []
            return command(role, verb, given) if not numbers or self._fires(binding, numbers[0], now) else None
        if verb == "emotion":
            strength = _share(numbers[0], binding.axes[0])
            return command(role, verb, [binding.name, strength] if strength else ["neutral"])
        ranges = LEARNABLE[verb].ranges
        if len(ranges) == 1:
            return command(role, verb, [_share(numbers[0], binding.axes[0]) * ranges[0][1]])
        pushes = [*map(_push, numbers, binding.axes)]
        if binding.name not in ONE_WAY:
            return command(role, verb, pushes[::-1] if binding.swapped else pushes)
        pad = self._pads.setdefault((role, verb), [0.0, 0.0])
        pad[ONE_WAY.index(binding.name)] = pushes[0]
        return command(role, verb, pad)

    def _fires(self, binding: Binding, level: float, now: float) -> bool:
        off, _, on = binding.axes[0]
        fully = math.isclose(level, on, rel_tol=1e-6)
        if off == on:
            return fully
        last = self._pressed.pop(binding, None)
        if _share(level, binding.axes[0]) < 0.5:
            return False
        self._pressed[binding] = now
        return last is None or (fully and now - last > _NEW_PRESS)


def _share(value: float, axis: Axis) -> float:
    low, _, high = axis
    return min(max((value - low) / (high - low), 0.0), 1.0) if high != low else 0.0


def _push(value: float, axis: Axis) -> float:
    """From -1 to 1, and exactly 0 near the rest."""
    low, rest, high = axis
    push = _share(value, (rest, rest, high)) - _share(value, (rest, rest, low))
    return math.copysign(max(abs(push) - _DEAD_ZONE, 0.0) / (1 - _DEAD_ZONE), push) + 0.0
