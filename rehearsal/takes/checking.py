"""What a take's cells must hold, since SQLite keeps anything in any column. Each check raises ValueError."""

import json
import re

import numpy as np

from ...animations.quat import Array
from ...animations.state import as_current
from ...storyboards.bundle import Bundle
from ...storyboards.packing import LARGEST_NUMBER
from ...storyboards.soundness import pattern_of
from .. import snapshot
from ..world import Event

_LONGEST = 1e8  # seconds
# The arguments of the events that are acted on, as `pattern_of` gives them.
_ARGUMENTS = dict.fromkeys(("say", "speak", "light", "curtain"), "sn?") | {"sound": "s", "camera": "s*", "state": "ss"}


def require_cells(texts: tuple[str, ...], times: tuple[float, ...]) -> None:
    if not (all(isinstance(text, str) for text in texts) and all(abs(time) < _LONGEST for time in times)):
        raise ValueError("a cell")


def event(time: float, role: str, verb: str, args: str, source: str) -> Event:
    require_cells((role, verb, source), (time,))
    values = json.loads(args)
    if not (isinstance(values, list) and all(isinstance(one, str) or abs(one) < LARGEST_NUMBER for one in values)):
        raise ValueError("an event's arguments")
    if verb in _ARGUMENTS and not re.fullmatch(_ARGUMENTS[verb], pattern_of(values)):
        raise ValueError(verb)
    return Event(float(time), role, verb, tuple(values), source)


def require_layout(layout: snapshot.Layout, bundle: Bundle) -> None:
    """It has a row for each actor and prop, and today's layout can be filled from it."""
    stored, names = np.zeros(0, layout), layout.names or ()
    current = snapshot.layout(bundle, stored["tracks"].shape[1] if "tracks" in names else 0)
    for name in ("time", "actors", "props", *{"tracks"}.intersection(names)):
        part, wanted = stored[name], current[name]
        if part.shape[1:] != wanted.shape or (part.dtype.names is None) != (wanted.base.names is None):
            raise ValueError(name)
        if any(part[field].dtype.kind not in "fiub" for field in part.dtype.names or ()):
            raise ValueError(name)
        as_current(part, wanted.base)


def mend(snapshots: Array, clips: int | None = None) -> None:
    """Sets what could not be shown to zero, its resting value, so that one wrong number does not cost the take."""
    limits = {"held": snapshots["props"].shape[1], "reach_hand": 1, "cards": 100}
    if clips is not None:
        limits |= {"gesture_clip": clips, "posture": clips}
    for part in (snapshots[name] for name in snapshots.dtype.names or ()):
        for field in part.dtype.names or ("",):
            values = part[field] if field else part
            if values.dtype.kind == "f":
                largest = min(LARGEST_NUMBER, float(np.finfo(values.dtype).max))
                wrong = ~(np.abs(values) <= largest)
            elif field in limits:
                wrong = (values < 0) | (values > limits[field])
            else:
                continue
            values[wrong] = 0
