"""A live take's side file. Each trigger goes there before anyone can see its effect, and into the take soon after.

A take that was closed has none, so one beside a take that is not live means that it was cut short.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from . import ring


def beside(take: Path) -> Path:
    return take.with_name(f"{take.name}-triggers")


def missing(take: Path, database: sqlite3.Connection) -> list[tuple[Any, ...]]:
    """The rows that the take's `events` still lack."""
    (last,) = database.execute("SELECT ifnull(max(id), 0) FROM events").fetchone()
    return [(number, *event) for number, event in ring.records(beside(take)).items() if number > last]


def fold(take: Path) -> None:
    """Completes a take whose server is gone. If that raises sqlite3.Error, as on a full disk, the side file stays."""
    if beside(take).exists() and take.exists():
        with closing(sqlite3.connect(take)) as database, database:
            database.executemany("INSERT INTO events VALUES (?,?,?,?,?,?)", missing(take, database))
        beside(take).unlink()
