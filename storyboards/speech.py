"""How long lines take to say and to read."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

_LETTERS_PER_SECOND = 16
_LINGER = 0.6  # readers need a moment longer than the speaker does


class Subtitle(NamedTuple):
    start: float
    end: float
    role: str
    text: str


def speaking_time(text: str) -> float:
    return 0.4 + len(text) / _LETTERS_PER_SECOND


def word_times(text: str) -> tuple[float, ...]:
    """When each of the words between spaces starts, in a line that takes its `speaking_time`."""
    before = accumulate((len(word) + 1 for word in text.split()), initial=0)
    return tuple(0.1 + letters / _LETTERS_PER_SECOND for letters in before)[:-1]


def subtitles(speeches: Iterable[Sequence[Any]]) -> list[Subtitle]:
    """From (start, role, text) in order, with the seconds that it takes if it is not at the usual tempo.

    Two show together only while both are really being spoken.
    """
    shown: list[Subtitle] = []
    next_of_role: dict[str, float] = {}
    for start, role, text, *seconds in reversed(list(speeches)):
        spoken = start + (seconds[0] if seconds else speaking_time(text))
        following = shown[-1].start if shown else spoken + _LINGER
        end = min(following, spoken + _LINGER) if following > spoken - _LINGER else spoken
        shown.append(Subtitle(start, min(end, next_of_role.get(role, end)), role, text))
        next_of_role[role] = start
    return shown[::-1]
