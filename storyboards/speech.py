"""How long lines take to say and to read."""

from collections.abc import Iterable, Sequence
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
