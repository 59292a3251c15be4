"""A take's voices: each sound that was heard, and from when to when."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..voices.speech import Sounding
from .reading import opened


class Spoken(NamedTuple):
    start: float
    end: float  # when the role was next heard or hushed; the sound may end sooner
    role: str
    offset: float
    wav: bytes


def read_speech(path: Path) -> Iterator[Spoken]:
    with opened(path) as database:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'speech'").fetchone():
            return
        rows = [Sounding(*row) for row in database.execute("SELECT time, role, sound, offset FROM speech ORDER BY id")]
        ends, following = [], dict[str, float]()
        for sounding in reversed(rows):
            ends.append(following.get(sounding.role, float("inf")))
            following[sounding.role] = sounding.time
        for (start, role, sound, offset), end in zip(rows, reversed(ends)):
            if end > start and (kept := database.execute("SELECT wav FROM sounds WHERE id = ?", (sound,)).fetchone()):
                yield Spoken(start, end, role, offset, kept[0])
