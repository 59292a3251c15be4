"""Reads a take, also one that is still being recorded or whose server was killed."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ...animations.clip import Clip
from ...animations.quat import Array
from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.packing import MISSHAPEN, unpack
from ..world import STEP, Event
from . import checking, journal
from .format import APPLICATION_ID, VERSION, unsqueeze
from .trimming import ENDLESS, WHOLE, Trim, trimmed

LARGEST_STATE_GB = 8
_MOST_MISSING = round(3600 / STEP)  # steps with no snapshot, each of which would still be baked
_DAMAGED = "is not a take, or is damaged. Choose another .take file."
_FAULTS = {
    sqlite3.SQLITE_READONLY: "or its folder is read-only. Copy it to a folder that you may write in.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened or changed where it is. Copy it to a folder that you may write in.",
    sqlite3.SQLITE_BUSY: "is in use by another program. Try again in a moment.",
    sqlite3.SQLITE_FULL: "cannot be changed, since its disk is full. Free some space.",
}


@dataclass(frozen=True, eq=False)
class Stretch:
    """A run of steps between two edits of the production, or up to where another actor is first tracked."""

    first_step: int
    bundle: Bundle
    snapshots: Array  # (steps,), in the layout of the release that recorded them


@dataclass(frozen=True, eq=False)
class Take:
    name: str
    stretches: list[Stretch]
    clips: list[Clip]
    events: list[Event]

    @property
    def duration(self) -> float:
        return (self.stretches[-1].first_step + len(self.stretches[-1].snapshots) - 1) * STEP

    @property
    def roles(self) -> list[str]:
        return list(dict.fromkeys(role.slug for stretch in self.stretches for role in stretch.bundle.roles))

    def frame_times(self, fps: float) -> Array:
        return np.arange(int(self.duration * fps + 1e-6) + 1) / fps


def read_events(path: Path) -> list[Event]:
    with opened(path) as database:
        return trimmed(_events(path, database), trim_of(database))


def read_take(path: Path) -> Take:
    """Between its trim marks."""
    with opened(path) as database:
        trim = trim_of(database)
        starts = [step for (step,) in database.execute("SELECT step FROM bundles ORDER BY step")]
        stretches, size = [], 0
        for start, end in zip(starts, [*starts[1:], ENDLESS]):
            first, stop = max(start, trim.first), min(end, trim.last + 1)
            query = "SELECT step, count, snapshots FROM states WHERE step >= ? AND step + count > ? AND step < ?"
            runs = database.execute(f"{query} ORDER BY step", (start, first, stop)).fetchall() if first < stop else []
            if not runs:
                continue
            bundle, layout = staging_at(database, start)
            size += sum(count for _, count, _ in runs) * layout.itemsize
            if size > LARGEST_STATE_GB * 1e9:
                raise TheaterError(f"{path.name} holds over {LARGEST_STATE_GB} GB of motion. Trim it, or record less.")
            kept = (unsqueeze(run, count, layout)[max(first - step, 0) : stop - step] for step, count, run in runs)
            snapshots = np.frombuffer(bytearray().join(part.tobytes() for part in kept), layout)
            stretches.append(Stretch(first - trim.first, bundle, snapshots))
        if not stretches:
            raise TheaterError(f"{path.name} ended before anything was recorded. Choose another take.")
        clips = [unpack(Clip, clip) for (clip,) in database.execute("SELECT clip FROM clips ORDER BY id")]
        for stretch in stretches:
            checking.mend(stretch.snapshots, len(clips))
        if stretches[-1].first_step - sum(len(stretch.snapshots) for stretch in stretches) > _MOST_MISSING:
            raise ValueError("steps")
        return Take(path.stem, stretches, clips, trimmed(_events(path, database), trim))


def staging_at(database: sqlite3.Connection, step: int) -> tuple[Bundle, np.dtype[np.void]]:
    """The production as it was at a step, and the layout of its snapshots."""
    query = "SELECT bundle, layout FROM bundles WHERE step <= ? ORDER BY step DESC LIMIT 1"
    bundle, description = database.execute(query, (step,)).fetchone()
    layout = np.dtype(_fields(json.loads(description)))
    checking.require_layout(layout, _bundle(bundle))
    return _bundle(bundle), layout


@lru_cache(maxsize=4)
def _bundle(packed: bytes) -> Bundle:
    """An evening's takes mostly share one."""
    return unpack(Bundle, packed)


def has_table(database: sqlite3.Connection, table: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone())


def about(database: sqlite3.Connection) -> dict[str, Any]:
    return dict(database.execute("SELECT key, value FROM about")) if has_table(database, "about") else {}


def last_step(database: sqlite3.Connection) -> int:
    """-1 if nothing was recorded."""
    last = database.execute("SELECT step + count - 1 FROM states ORDER BY step DESC LIMIT 1").fetchone()
    return int(last[0]) if last else -1


def trim_of(database: sqlite3.Connection) -> Trim:
    """Marks that would leave nothing count for nothing."""
    notes = about(database)
    trim = Trim(int(notes.get("first") or 0), int(notes.get("last") or ENDLESS))
    return trim if 0 <= trim.first < min(trim.last, last_step(database)) else WHOLE


def events_where(database: sqlite3.Connection, condition: str, *values: str | float) -> list[Event]:
    rows = database.execute(f"SELECT time, role, verb, args, source FROM events WHERE {condition} ORDER BY id", values)
    return [checking.event(*row) for row in rows]


def _fields(description: Any) -> Any:
    """JSON turned numpy's tuples into lists."""
    if isinstance(description, str):
        return description
    return [(name, _fields(kind), *map(tuple, shape)) for name, kind, *shape in description]


def _events(path: Path, database: sqlite3.Connection) -> list[Event]:
    return events_where(database, "1") + [checking.event(*row[1:]) for row in journal.missing(path, database)]


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise TheaterError(f"There is no take at {path}. Choose a .take file.")
    try:
        # Writable where it can be, so that SQLite may roll back a write that a crash cut short.
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute("BEGIN")
            if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise ValueError("not a take")
            if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise TheaterError(f"{path.name} was made by a newer Virtual Theater. Install the newest release.")
            yield database
    except (sqlite3.Error, zlib.error, *MISSHAPEN) as error:
        fault = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _DAMAGED)
        raise TheaterError(f"{path.name} {fault}") from error
