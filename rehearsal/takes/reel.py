"""A take at any step, without reading the rest. It holds no file open, and takes no notice of the trim."""

import sqlite3
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...animations.clip import Clip
from ...animations.quat import Array
from ...animations.state import as_current
from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.packing import unpack
from ...storyboards.speech import SPOKEN
from .. import snapshot
from ..world import STEP, Event
from .checking import mend
from .format import unsqueeze
from .reading import events_where, last_step, opened, staging_at, trim_of
from .trimming import LASTING

_CUES = (*SPOKEN, *LASTING, "sound")
_CLIP_FIELDS = ("gesture_clip", "posture")
_LONGEST_RUN = 3600  # steps in one row; the recorder writes ten


class Reel:
    def __init__(self, path: Path, clips: list[Clip] | None = None) -> None:
        """The clips that snapshots need are added to `clips` as they come up, and numbered as they stand there."""
        self.path, self.clips = path, [] if clips is None else clips
        with opened(path) as database:
            self.last, self.trim = last_step(database), trim_of(database)
            self._starts = [int(step) for (step,) in database.execute("SELECT step FROM bundles ORDER BY step")]
        if self.last < 0:
            raise TheaterError(f"{path.name} ended before anything was recorded. Choose another take.")
        self._numbers = {0: 0}
        self._stretch, self._bundle, self._layout = -1, Bundle(), snapshot.layout(Bundle())
        self._steps, self._run = range(0), np.zeros(0, self._layout)

    @property
    def kept(self) -> range:
        return range(self.trim.first, min(self.trim.last, self.last) + 1)

    def at(self, step: int) -> tuple[Bundle, Array]:
        """The snapshot is in today's layout."""
        step = min(max(step, 0), self.last)
        if step not in self._steps:
            with opened(self.path) as database:
                self._load(database, step)
        return self._bundle, self._run[min(step - self._steps.start, len(self._run) - 1)]

    def cues(self) -> list[Event]:
        """The events that are seen or heard."""
        with opened(self.path) as database:
            return events_where(database, f"verb IN ({','.join('?' * len(_CUES))})", *_CUES)

    def events(self, steps: range) -> list[Event]:
        with opened(self.path) as database:
            times = (steps.start - 0.5) * STEP, (steps.stop - 0.5) * STEP
            return events_where(database, "id >= ? AND id < ?", *rows_at(database, "events", *times))

    def _load(self, database: sqlite3.Connection, step: int) -> None:
        query = "SELECT step, count, snapshots FROM states WHERE step <= ? ORDER BY step DESC LIMIT 1"
        first, count, squeezed = database.execute(query, (step,)).fetchone()
        if not 0 < count <= _LONGEST_RUN:
            raise ValueError(count)
        if (stretch := bisect_right(self._starts, first)) != self._stretch:
            (self._bundle, self._layout), self._stretch = staging_at(database, first), stretch
        stored = unsqueeze(squeezed, count, self._layout)
        names = stored.dtype.names or ()
        run = np.zeros(count, snapshot.layout(self._bundle, stored["tracks"].shape[1] if "tracks" in names else 0))
        run["time"] = stored["time"]
        for name in {"actors", "props", "tracks"}.intersection(names):
            run[name] = as_current(stored[name], run.dtype[name].base)
        mend(run)
        for name in _CLIP_FIELDS:
            numbers = run["actors"][name]
            used, places = np.unique(numbers, return_inverse=True)
            renumbered = np.array([self._number(database, number) for number in used.tolist()], int)
            numbers[...] = renumbered[places].reshape(numbers.shape)
        self._steps, self._run = range(first, max(first + count, step + 1)), run

    def _number(self, database: sqlite3.Connection, number: int) -> int:
        if number not in self._numbers:
            (packed,) = database.execute("SELECT clip FROM clips WHERE id = ?", (number - 1,)).fetchone()
            self.clips.append(unpack(Clip, packed))
            self._numbers[number] = len(self.clips)
        return self._numbers[number]


def rows_at(database: sqlite3.Connection, table: str, *times: float) -> Iterator[int]:
    """For each time, the first row from then on. Rows are in order of time, which spares the table an index."""
    (last,) = database.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()

    def time_of(row: int) -> float:
        return float(database.execute(f"SELECT time FROM {table} WHERE id >= ? LIMIT 1", (row,)).fetchone()[0])

    return (bisect_left(range(last + 1), time, key=time_of) if last else 0 for time in times)
