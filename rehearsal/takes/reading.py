"""Reads a take, also one that is still being recorded or whose server was killed."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...animations.clip import Clip
from ...animations.quat import Array
from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.packing import unpack
from ..world import STEP, Event
from .format import APPLICATION_ID, VERSION, unsqueeze

LARGEST_STATE_GB = 8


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
        return _events(database)


def read_take(path: Path) -> Take:
    with opened(path) as database:
        bundles = database.execute("SELECT step, bundle, layout FROM bundles ORDER BY step").fetchall()
        ends = [*(row[0] for row in bundles[1:]), 2**62]
        stretches, size = [], 0
        for (step, bundle, description), end in zip(bundles, ends):
            layout = np.dtype(_fields(json.loads(description)))
            query = "SELECT snapshots, count FROM states WHERE step >= ? AND step < ? ORDER BY step"
            runs = database.execute(query, (step, end)).fetchall()
            size += sum(count for _, count in runs) * layout.itemsize
            if size > LARGEST_STATE_GB * 1e9:
                raise TheaterError(f"{path.name} holds over {LARGEST_STATE_GB} GB of motion. Record shorter takes.")
            if runs:
                snapshots = np.frombuffer(
                    b"".join(unsqueeze(run, count, layout).tobytes() for run, count in runs), layout
                )
                stretches.append(Stretch(step, unpack(Bundle, bundle), snapshots))
        if not stretches:
            raise TheaterError(f"{path.name} ended before anything was recorded. Choose another take.")
        clips = [unpack(Clip, clip) for (clip,) in database.execute("SELECT clip FROM clips ORDER BY id")]
        return Take(path.stem, stretches, clips, _events(database))


def _fields(description: Any) -> Any:
    """JSON turned numpy's tuples into lists."""
    if isinstance(description, str):
        return description
    return [(name, _fields(kind), *map(tuple, shape)) for name, kind, *shape in description]


def _events(database: sqlite3.Connection) -> list[Event]:
    rows = database.execute("SELECT time, role, verb, args, source FROM events ORDER BY id").fetchall()
    return [Event(time, role, verb, tuple(json.loads(args)), source) for time, role, verb, args, source in rows]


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
    except (sqlite3.Error, zlib.error, ValueError, TypeError, RecursionError) as error:
        raise TheaterError(f"{path.name} is not a take, or is damaged. Choose another .take file.") from error
