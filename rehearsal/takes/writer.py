"""A take's file, and the rows that are waiting to go into it. It does not care which one thread uses it."""

import itertools
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from ...errors import TheaterError
from ...storyboards.names import slug
from ..voices.sounds import path_of
from .format import SCHEMA

Row = tuple[str, tuple[Any, ...]]  # a table, and values, of which a `partial` is still to be worked out
ROW_BYTES = 250  # what Python spends on one, beside its text and its blobs
# After each statement this thread waits its turn behind a busy world, so one by one the rows would never catch up.
_ROWS_AT_ONCE = 150


class Writer:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = sqlite3.connect(path, check_same_thread=False, cached_statements=0)
        self.waiting_bytes = 0
        self._waiting: dict[str, list[tuple[Any, ...]]] = defaultdict(list)  # by table

    @classmethod
    def new(cls, folder: Path, title: str) -> "Writer":
        path = None
        try:
            path = _new_file(folder.resolve(), f"{slug(title)[:40] or 'take'}_{datetime.now():%Y-%m-%d_%H-%M-%S}")
            with closing(sqlite3.connect(path)) as database:
                database.executescript(SCHEMA)
            return cls(path)
        except (OSError, sqlite3.Error) as error:
            if path:
                path.unlink()
            raise unwritable(folder) from error

    def add(self, rows: Iterable[Row]) -> None:
        """Packs them now, so that what waits for a full disk is small."""
        for table, row in rows:
            values = tuple(value() if isinstance(value, partial) else value for value in row)
            self._waiting[table].append(values)
            self.waiting_bytes += ROW_BYTES + sum(len(value) for value in values if isinstance(value, bytes | str))

    def write(self) -> None:
        """All that waits or none of it, so the file is whole whatever happens."""
        self._insert(self.database)
        self._waiting.clear()
        self.waiting_bytes = 0

    def copy_to(self, folder: Path) -> Path | None:
        """The whole take, with what waits, if there is room for it there."""
        path = None
        try:
            path = _new_file(folder.resolve(), self.path.stem)
            with closing(sqlite3.connect(path)) as copy:
                self.database.backup(copy)
                self._insert(copy)
        except (OSError, sqlite3.Error):
            if path:
                with suppress(OSError):
                    path.unlink()
            return None
        return path

    def _insert(self, database: sqlite3.Connection) -> None:
        with database:
            for table, waiting in self._waiting.items():
                for start in range(0, len(waiting), _ROWS_AT_ONCE):
                    rows = waiting[start : start + _ROWS_AT_ONCE]
                    if table == "sounds":
                        rows = [(name, path_of(name).read_bytes()) for (name,) in rows if path_of(name).is_file()]
                    if places := ",".join(f"({','.join('?' * len(row))})" for row in rows):
                        database.execute(f"INSERT INTO {table} VALUES {places}", [*itertools.chain(*rows)])


def unwritable(folder: Path) -> TheaterError:
    return TheaterError(f"Takes cannot be saved in {folder}. Free some disk space, or choose a folder of your own.")


def _new_file(folder: Path, stem: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        path = folder / (f"{stem}.take" if number == 1 else f"{stem}_{number}.take")
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        break
    return path
