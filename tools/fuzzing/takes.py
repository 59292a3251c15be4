"""The target for takes: a cell of a table is spoiled, or the file's bytes, and then every reader has it."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.takes import performance, reading, shelf, speech
from virtual_theater.rehearsal.takes.cue_sheet import CueSheet
from virtual_theater.rehearsal.takes.recorder import Recorder
from virtual_theater.rehearsal.takes.reel import Reel
from virtual_theater.rehearsal.voices import sounds
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards.commands import Command

from . import mutations
from .mutations import Case
from .samples import BUNDLE, VOCABULARY, require_finite, show

_TABLES = ("bundles", "clips", "events", "events", "states", "states", "speech", "sounds", "talk", "about")
_VERBS = [*VOCABULARY, "speak", "light", "curtain", "camera", "state", "sound"]


def _record(folder: Path) -> bytes:
    world, recorder = World(BUNDLE), Recorder(folder, "Tea")
    for role, verb, *args in (("ann", "gesture", "lunge"), ("ben", "say", "Tea?"), ("", "light", "warm")):
        world.obey(Command(role, verb, tuple(args)))
    world.report("ann", "state", "radio", "on")
    for _ in range(24):
        events, world.events = world.events, []
        recorder.record(world, snapshot.capture(world), events)
        world.step()
    recorder.keep_talk(0.1, "ann", bytes(324))
    recorder.note("first", 2)
    recorder.close()
    with closing(sqlite3.connect(recorder.path)) as database, database:
        database.execute("INSERT INTO speech VALUES (1, 0.0, 'ben', 'a', 0.0)")
        database.execute("INSERT INTO sounds VALUES ('a', ?)", (sounds.encode(np.zeros(800), 8000),))
    return recorder.path.read_bytes()


def _spoiled(dice: Random, column: str, value: Any) -> Any:
    if dice.random() < 0.25:
        return dice.choice((None, "a", b"a", 7, -1.5))
    if column in ("bundle", "clip"):
        return mutations.packing(dice, value)
    if column in ("layout", "args"):
        return json.dumps(mutations.tree(dice, json.loads(value), ("|O", "<f2", "<U9", "|V0", "<i8")))
    if column == "snapshots" and dice.random() < 0.8:
        rows = bytearray(zlib.decompress(value))
        at = dice.randrange(len(rows) - 4)
        rows[at : at + 4] = dice.choice((b"\xff" * 4, b"\x7f" * 4, dice.randbytes(4)))
        return zlib.compress(rows)
    if isinstance(value, bytes):
        return mutations.raw(dice, value)
    return dice.choice(dice.choice((mutations.WORDS, _VERBS)) if isinstance(value, str) else mutations.NUMBERS)


def _spoil_a_cell(dice: Random, file: Path) -> None:
    table = dice.choice(_TABLES)
    with closing(sqlite3.connect(file)) as database, suppress(sqlite3.Error, OverflowError, UnicodeError), database:
        database.execute("PRAGMA synchronous = OFF")
        found = database.execute(f"SELECT rowid, * FROM {table}")
        number, *row = dice.choice(found.fetchall())
        column, value = dice.choice(list(zip((name for name, *_ in found.description[1:]), row)))
        if dice.random() < 0.1:
            database.execute(f"DELETE FROM {table} WHERE rowid = ?", (number,))
        else:
            change = f'UPDATE {table} SET "{column}" = ? WHERE rowid = ?'
            database.execute(change, (_spoiled(dice, column, value), number))


def _bake(file: Path) -> None:
    whole = reading.read_take(file)
    for role in whole.roles:
        pose = performance.performance(whole, role, whole.frame_times(6)).pose
        require_finite("pose", pose.rotations, pose.root, pose.face)
    for prop in performance.prop_names(whole):
        require_finite("prop", performance.resting_places(whole, prop, whole.frame_times(6)))


def _replay(file: Path) -> None:
    reel = Reel(file)
    for step in (9, reel.last):
        bundle, state = reel.at(step)
        show(state, bundle, reel.clips)
    sheet = CueSheet(reel.cues(), bundle.rules)
    json.dumps([sheet.stage_at(0.2, 0.2), sheet.states_at(0.2), sheet.sounds(0, 1), sheet.lines], allow_nan=False)


def _listen(file: Path) -> None:
    for one in speech.read_speech(file):
        assert isinstance(one.role, str) and abs(one.start) + abs(one.offset) < 1e9, "a sound out of all bounds"


@contextmanager
def take(scratch: Path) -> Iterator[Case]:
    sound, file = _record(scratch), scratch / "in.take"

    def case(dice: Random) -> None:
        file.write_bytes(sound if (whole := dice.random() < 0.9) else mutations.raw(dice, sound))
        if whole:
            _spoil_a_cell(dice, file)
        shelf.entry_of(file)
        for read in (_listen, _replay, lambda file: json.dumps(reading.read_events(file), allow_nan=False)):
            with suppress(TheaterError):
                read(file)
        _bake(file)

    yield case
