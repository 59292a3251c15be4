"""A take between its two trim marks. The marks are only notes in the file, so nothing is lost."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...storyboards.speech import SPOKEN
from ..playing.stagecraft import USUAL_SECONDS, fade_seconds
from ..world import STEP, Event
from .following import length_of

ENDLESS = 2**62
LASTING = (*USUAL_SECONDS, "camera", "state")  # the verbs whose effect stays on the stage


class Trim(NamedTuple):
    """The first and the last step that are kept."""

    first: int = 0
    last: int = ENDLESS

    @property
    def start(self) -> float:
        return self.first * STEP

    @property
    def end(self) -> float:
        return self.last * STEP


WHOLE = Trim()


def trimmed(events: list[Event], trim: Trim) -> list[Event]:
    """On a clock that reads zero at the first mark."""
    if trim == WHOLE:
        return events
    first = bisect_left(events, trim.start, key=lambda event: event.time)
    kept = [event._replace(time=event.time - trim.start) for event in events[first:] if event.time <= trim.end]
    return in_force(events[:first], trim.start) + kept


def in_force(earlier: Iterable[Event], time: float) -> list[Event]:
    """Events at zero that give a stage the lights, curtain, camera, props' states and lines that it had by then."""
    latest: dict[tuple[object, ...], list[Event]] = {}
    for event in earlier:
        if event.verb in LASTING or event.verb in SPOKEN:
            subject = event.args[0] if event.verb == "state" else event.role
            key = "say" if event.verb in SPOKEN else event.verb, subject
            latest[key] = [*latest.get(key, ())[-1:], event]
    return [one._replace(time=0.0, source="world") for last in latest.values() for one in _left_of(last, time)]


def _left_of(last_two: Sequence[Event], time: float) -> list[Event]:
    *before, event = last_two
    name, elapsed = event.args[0], time - event.time
    if event.verb in SPOKEN:
        left = length_of(event) - elapsed
        return [event._replace(verb="speak", args=(name, left))] if left > 0 else []
    if event.verb not in USUAL_SECONDS:
        return [event]
    left = max(fade_seconds(event.verb, event.args) - elapsed, 0.0)
    origin = [one._replace(args=(one.args[0], 0.0)) for one in before if left]
    return [*origin, event._replace(args=(name, left))]
