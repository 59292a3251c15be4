"""Records a take as it happens. A thread does the packing and waits for the disk, so that the world never does."""

import json
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ...animations.clip import Clip
from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.commands import ANIMATE, MOTIONS, VERBS
from ...storyboards.controls import Controls
from ...storyboards.folders import recordings_folder
from ...storyboards.packing import pack
from .. import snapshot
from ..voices.speech import Sounding
from ..world import STEPS_PER_SECOND, Event, World
from . import journal
from .format import squeeze
from .ring import Ring
from .writer import ROW_BYTES, Row, Writer, unwritable

MOST_WAITING = 200_000_000  # bytes held for a full disk. Past that only triggers are kept, in a quarter as much again
_STEPS_PER_WRITE, _STEPS_PER_RETRY = 10, 60
_LONGEST_WRITE = 20 * STEPS_PER_SECOND
_NO_CLIP = Clip(30.0, np.tile([1.0, 0, 0, 0], (2, 52, 1)), np.zeros((2, 3)), np.zeros(52))
SAVED_AGAIN = "The disk has room again, and the take is being saved."
FREE_SPACE = "Free some disk space."
_FULL, _SLOW = "The disk is full.", "The disk does not answer, and may be full."
_HELD = "The show goes on, and the take is held in memory."
_OVERFLOWING = "Too much is held in memory, so motion and sound are being left out of the take."


class Recorder:
    def __init__(self, folder: Path, title: str, live: bool = False, take: Path | None = None) -> None:
        """A `live` one keeps a journal. Given the `take` of a server that died, it goes on with that if it can."""
        self.fault, self._live = "", live
        self._thread = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._unwritten: list[Row] = []
        self._bundle: Bundle | None = None
        self._step = self._clips = self._tracks = self._events = self._witnessed = self._due = 0
        self._handed_over = self._unwritten_bytes = 0  # the step of the last write, and roughly what has come since
        self._snapshots: list[bytes] = []  # those just before `_step`
        self._hips: dict[str, tuple[object, ...]] = {}
        self._sounds = {""}  # the digests of those that are in the take
        self._writer = (take and self._reopen(take)) or Writer.new(folder, title)
        self.path = self._writer.path
        self._journal: Ring | None = None
        try:
            self._journal = Ring(journal.beside(self.path)) if live else None
        except OSError as error:
            journal.beside(self.path).unlink(missing_ok=True)
            if self.path != take:
                self._writer.database.close()
                self.path.unlink()
                raise unwritable(folder) from error

    def wind_on(self, world: World) -> None:
        """Brings a new world's count of steps and of clips past all that the take holds."""
        times = (row[1] for table, row in self._unwritten if table == "events")
        world.steps = max(world.steps, self._step, round(max(times, default=0.0) * STEPS_PER_SECOND))
        world.clips += [_NO_CLIP] * (self._clips - len(world.clips))

    def witness(self, events: list[Event]) -> None:
        """This step's events so far. Once it returns, their triggers outlast a killed process."""
        if self._journal:
            for number, event in enumerate(events[self._witnessed :], self._events + self._witnessed + 1):
                if _is_trigger(event):
                    self._journal.add(number, _columns(event))
            self._witnessed = len(events)

    def record(self, world: World, state: bytes, events: list[Event], soundings: Sequence[Sounding] = ()) -> None:
        """Once for every step."""
        self.gather(world, state, events, soundings)
        self.hand_over(world.steps)

    def gather(self, world: World, state: bytes, events: list[Event], soundings: Sequence[Sounding]) -> None:
        self.witness(events)
        numbered, waiting = enumerate(events, self._events + 1), self._waiting_bytes
        self._events, self._witnessed = self._events + len(events), 0
        if waiting < MOST_WAITING:
            self._unwritten += [
                ("events", (number, *_columns(event))) for number, event in numbered if self._is_news(event)
            ]
            self._keep_sounds(soundings)
            self._keep_state(world, state)
            self._unwritten_bytes += len(state) + ROW_BYTES * len(events)
        elif waiting < 1.25 * MOST_WAITING:
            triggers = [("events", (number, *_columns(event))) for number, event in numbered if _is_trigger(event)]
            self._unwritten += triggers
            self._unwritten_bytes += ROW_BYTES * len(triggers)

    def hand_over(self, step: int) -> None:
        """The thread competes with its caller, so a server wakes it last of all in a step."""
        if step >= self._due:
            self._flush(step)
            self._due = step + (_STEPS_PER_RETRY if self.fault else _STEPS_PER_WRITE)

    def keep_talk(self, time: float, role: str, sound: bytes) -> None:
        if self._waiting_bytes < MOST_WAITING:
            self._unwritten.append(("talk", (None, time, role, sound)))
            self._unwritten_bytes += len(sound)

    def note(self, key: str, value: str | int) -> None:
        """For the table `about`."""
        self._unwritten.append(("about", (key, value)))

    def close(self, finished: bool = True, spare_folder: Path | None = None) -> None:
        """A take that is not finished is listed as recovered.

        A live one that does not fit is saved whole elsewhere, and `path` then says where.
        """
        self.note("unfinished", not finished)
        self._thread.shutdown()
        self._end_run()
        if self._journal:
            self._journal.close()
        try:
            self._write(self._unwritten)
        except (sqlite3.Error, OSError) as error:
            folders = _spare_folders(spare_folder)
            copy = next(filter(None, map(self._writer.copy_to, folders)), None) if self._live else None
            if not copy:
                advice = " Its triggers are kept beside it; free some disk space." * bool(self._journal)
                raise TheaterError(f"{_cause(error)} The end of {self.path.name} was not saved.{advice}") from error
            self.path = copy
        finally:
            self._writer.database.close()
        with suppress(OSError):  # on Windows a reader may have it open; it holds nothing that the take lacks
            journal.beside(self.path).unlink()

    @property
    def _waiting_bytes(self) -> int:
        return self._writer.waiting_bytes + self._unwritten_bytes if self.fault and self._live else 0

    def _reopen(self, take: Path) -> Writer | None:
        if not take.is_file():
            return None
        try:
            writer = Writer(take)
            ask = writer.database.execute
            ends = ("step + count", "states"), ("id + 1", "clips"), ("id", "events")
            step, clips, events = (ask(f"SELECT ifnull(max({end}), 0) FROM {of}").fetchone()[0] for end, of in ends)
            rescued = journal.missing(take, writer.database)
            sounds = ask("SELECT id FROM sounds").fetchall()
            last_heard = ask("SELECT role, sound, max(id) FROM speech GROUP BY role").fetchall()
        except sqlite3.Error:
            return None
        self._step, self._clips, self._events = step, clips, rescued[-1][0] if rescued else events
        self._sounds.update(name for (name,) in sounds)
        self._unwritten += [("events", row) for row in rescued]
        self._keep_sounds([Sounding(step / STEPS_PER_SECOND, role) for role, sound, _ in last_heard if sound])
        return writer

    def _is_news(self, event: Event) -> bool:
        """A walking device that lies still repeats one sample many times a second."""
        if event.verb != "hips":
            return True
        last, self._hips[event.role] = self._hips.get(event.role), event.args
        return event.args != last

    def _keep_sounds(self, soundings: Sequence[Sounding]) -> None:
        for sounding in soundings:
            self._unwritten.append(("speech", (None, *sounding)))
            if sounding.sound not in self._sounds:
                self._sounds.add(sounding.sound)
                self._unwritten.append(("sounds", (sounding.sound,)))

    def _keep_state(self, world: World, state: bytes) -> None:
        if not self._live and self._bundle is None:
            self._step = world.steps
        if world.bundle is not self._bundle or len(world.tracking.tracks) != self._tracks:
            self._end_run()
            self._bundle, self._tracks = world.bundle, len(world.tracking.tracks)
            layout = json.dumps(snapshot.layout(world.bundle, self._tracks).descr)
            production = partial(pack, replace(world.bundle, gestures={}, controls=Controls()))  # no phone's address
            self._unwritten.append(("bundles", (self._step, production, layout)))
        for at in range(self._clips, len(world.clips)):
            self._unwritten.append(("clips", (at, partial(pack, world.clips[at]))))
        self._clips = len(world.clips)
        if world.steps > self._step:
            self._hold_still(state, world.steps)
        self._snapshots.append(state)
        self._step += 1

    def _hold_still(self, state: bytes, until: int) -> None:
        """Fills the steps whose motion was lost, so that a take never has a gap."""
        self._end_run()
        runs, rest = divmod(until - self._step, _STEPS_PER_WRITE)
        held, starts = squeeze([state] * _STEPS_PER_WRITE), range(self._step, until, _STEPS_PER_WRITE)[:runs]
        self._unwritten += [("states", (start, _STEPS_PER_WRITE, held)) for start in starts]
        self._snapshots, self._step = [state] * rest, until

    def _end_run(self) -> None:
        if count := len(self._snapshots):
            self._unwritten.append(("states", (self._step - count, count, partial(squeeze, self._snapshots))))
            self._snapshots = []

    def _flush(self, step: int) -> None:
        self._end_run()
        if self._writing:
            outcome = _HELD if self._waiting_bytes < MOST_WAITING else _OVERFLOWING
            if not self._writing.done():
                if step - self._handed_over > _LONGEST_WRITE:
                    self.fault = f"{_SLOW} {outcome} {FREE_SPACE}"
                return
            error = self._writing.exception()
            self.fault = f"{_cause(error)} {outcome} {FREE_SPACE}" if error else ""
        rows, self._unwritten, self._unwritten_bytes, self._handed_over = self._unwritten, [], 0, step
        self._writing = self._thread.submit(self._write, rows)

    def _write(self, rows: list[Row]) -> None:
        self._writer.add(rows)
        self._writer.write()


def _spare_folders(chosen: Path | None) -> Iterator[Path]:
    yield from filter(None, (chosen, recordings_folder()))
    with suppress(OSError):  # that disk may be full too
        yield Path(tempfile.mkdtemp(prefix="theater-take-"))  # private, since a take may hold voices


def _columns(event: Event) -> tuple[Any, ...]:
    return event.time, event.role, event.verb, json.dumps(event.args), event.source


def _is_trigger(event: Event) -> bool:
    """As against one of the many values of a pad, a sensor or a slider."""
    kind = MOTIONS.get(str(event.args[1])) if event.verb == ANIMATE else VERBS.get(event.verb)
    return event.verb != "hips" and not (kind and kind.continuous)


def _cause(error: BaseException) -> str:
    is_full = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL
    return _FULL if is_full else f"The take cannot be written ({error})."
