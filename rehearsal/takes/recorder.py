"""Writes a take as it happens. A thread does the packing and waits for the disk, so that the world never does."""

import itertools
import json
import sqlite3
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.controls import Controls
from ...storyboards.names import slug
from ...storyboards.packing import pack
from .. import snapshot
from ..voices.sounds import path_of
from ..voices.speech import Sounding
from ..world import Event, World
from .format import SCHEMA, squeeze

_STEPS_PER_WRITE = 10
_PACKED = ("bundles", "clips", "states")
_TALK_BACKLOG = 20_000  # rows
Row = tuple[str, tuple[Any, ...]]  # a table, and values, of which a `partial` is still to be worked out


class Recorder:
    def __init__(self, folder: Path, title: str) -> None:
        try:
            self.path = _new_file(folder.resolve(), title)
            self._database = sqlite3.connect(self.path, check_same_thread=False)
            self._database.executescript(SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise TheaterError(f"Takes cannot be saved in {folder}. Choose a folder that you may write in.") from error
        self.fault = ""
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._in_flight: list[Row] = []
        self._unwritten: list[Row] = []
        self._bundle: Bundle | None = None
        self._clips = self._tracks = 0
        self._snapshots: list[bytes] = []
        self._first_step = 0
        self._hips: dict[str, tuple[object, ...]] = {}
        self._sounds = {""}  # the digests of those that are in the take

    def record(self, world: World, state: bytes, events: list[Event], soundings: Sequence[Sounding] = ()) -> None:
        """Once for every step."""
        if world.bundle is not self._bundle or len(world.tracking.tracks) != self._tracks:
            self._end_run()
            self._bundle, self._tracks = world.bundle, len(world.tracking.tracks)
            layout = json.dumps(snapshot.layout(world.bundle, self._tracks).descr)
            production = partial(pack, replace(world.bundle, gestures={}, controls=Controls()))  # no phone's address
            self._unwritten.append(("bundles", (world.steps, production, layout)))
        for at in range(self._clips, len(world.clips)):
            self._unwritten.append(("clips", (at, partial(pack, world.clips[at]))))
        self._clips = len(world.clips)
        events = list(filter(self._is_news, events))
        self._unwritten += [("events", (None, e.time, e.role, e.verb, json.dumps(e.args), e.source)) for e in events]
        for sounding in soundings:
            self._unwritten.append(("speech", (None, *sounding)))
            if sounding.sound not in self._sounds:
                self._sounds.add(sounding.sound)
                self._unwritten.append(("sounds", (sounding.sound,)))
        if not self._snapshots:
            self._first_step = world.steps
        self._snapshots.append(state)
        if len(self._snapshots) == _STEPS_PER_WRITE:
            self._flush()

    def keep_talk(self, time: float, role: str, sound: bytes) -> None:
        """Sound is too large to wait for a full disk without end."""
        if not self.fault or len(self._in_flight) < _TALK_BACKLOG:
            self._unwritten.append(("talk", (None, time, role, sound)))

    def note(self, key: str, value: str | int) -> None:
        """For the table `about`."""
        self._unwritten.append(("about", (key, value)))

    def close(self, finished: bool = True) -> None:
        """A take that is not finished is listed as recovered."""
        self.note("unfinished", not finished)
        if self._writing:
            self._writing.exception()
        self._flush()
        self._writer.shutdown()
        self._database.close()
        if self._writing and self._writing.exception():
            raise TheaterError(f"The end of {self.path.name} could not be saved ({self._writing.exception()}).")

    def _is_news(self, event: Event) -> bool:
        """A walking device that lies still repeats one sample many times a second."""
        if event.verb != "hips":
            return True
        last, self._hips[event.role] = self._hips.get(event.role), event.args
        return event.args != last

    def _end_run(self) -> None:
        if self._snapshots:
            run = (self._first_step, len(self._snapshots), partial(squeeze, self._snapshots))
            self._unwritten.append(("states", run))
            self._snapshots = []

    def _flush(self) -> None:
        self._end_run()
        if self._writing:
            if not self._writing.done():
                return
            error = self._writing.exception()
            self.fault = f"The take is not being saved ({error}). Free some disk space to keep it." if error else ""
            if error:
                self._unwritten[:0] = self._in_flight
        self._in_flight, self._unwritten = self._unwritten, []
        self._writing = self._writer.submit(self._write, self._in_flight)

    def _write(self, rows: list[Row]) -> None:
        # In place, so that what waits for a full disk is small, and is not packed again.
        for at, (table, row) in enumerate(rows):
            if table in _PACKED:
                rows[at] = table, tuple(value() if isinstance(value, partial) else value for value in row)
        with self._database:
            for table, group in itertools.groupby(rows, lambda row: row[0]):
                values = [row[1] for row in group]
                if table == "sounds":
                    values = [(name, path_of(name).read_bytes()) for (name,) in values if path_of(name).is_file()]
                if values:
                    self._database.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(values[0]))})", values)


def _new_file(folder: Path, title: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    stem = f"{slug(title)[:40] or 'take'}_{datetime.now():%Y-%m-%d_%H-%M-%S}"
    for number in itertools.count(1):
        path = folder / (f"{stem}.take" if number == 1 else f"{stem}_{number}.take")
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        break
    return path
