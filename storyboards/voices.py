"""Each role's voice and recordings, as data. None of it names a program or a file."""

import re
from collections import Counter
from dataclasses import dataclass, field

_SPREAD = (0.0, 1.5, -1.5, 3.0, -3.0, 0.75, -0.75, 2.25, -2.25)  # semitones between voices of one sex
_PACES = (1.0, 1.04, 0.97, 1.02)
OLD = 60


@dataclass(frozen=True)
class Voice:
    engine: str = "automatic"  # or "system", "espeak", "piper" or "silent"
    female: bool = False
    old: bool = False
    number: int = 0  # among the cast's voices of its sex
    pitch: float = 0.0  # in semitones
    pace: float = 1.0
    name: str = ""  # one of the system's voices, or of Piper's
    language: str = "en"


@dataclass(frozen=True)
class Voices:
    """A role without a voice is silent."""

    cast: dict[str, Voice] = field(default_factory=dict)
    recordings: dict[str, dict[str, str]] = field(default_factory=dict)  # each role's sounds' digests, by `wording`
    aloud: bool = False
    record: bool = False  # whether takes keep what performers say into their microphones
    record_room: bool = False


def wording(text: str) -> str:
    """A recording stays with its line through a change of case or punctuation."""
    return " ".join(re.findall(r"\w+", text.casefold()))


def default_voices(people: dict[str, tuple[bool, int]]) -> dict[str, Voice]:
    """From whether each is female, and their age. No two are the same."""
    voices, counts = {}, Counter[bool]()
    for role, (female, age) in sorted(people.items()):
        number = counts[female]
        counts[female] += 1
        pitch = _SPREAD[number % len(_SPREAD)] + (35 - min(age, 80)) / 30
        pace = _PACES[number % len(_PACES)] * (0.94 if age >= OLD else 1.0)
        voices[role] = Voice(female=female, old=age >= OLD, number=number, pitch=round(pitch, 2), pace=round(pace, 2))
    return voices
