"""How long lines take to say and to read."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..animations.lips.timing import by_rule

SPOKEN = ("say", "speak")  # the world reports `speak` when a line's sound starts later, or runs longer, than was said
_LETTERS_PER_SECOND = 16
_LINGER = 0.6  # readers need a moment longer than the speaker does


class Subtitle(NamedTuple):
    start: float
    end: float
    role: str
    text: str


class Pace(NamedTuple):
    seconds: float
    word_starts: tuple[float, ...]  # for each of text.split()


def speaking_time(text: str) -> float:
    """Where there is no sound to go by."""
    return 0.4 + len(text) / _LETTERS_PER_SECOND


def word_times(text: str, seconds: float = 0.0) -> tuple[float, ...]:
    """When each word starts, where there is no sound to go by."""
    return by_rule(text, seconds or speaking_time(text)).word_starts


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
