"""Listing, opening and scrubbing an hour's take, beside reading all of it."""

import random
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from ..animations.reference import REFERENCE
from ..rehearsal import snapshot
from ..rehearsal.takes.cue_sheet import CueSheet
from ..rehearsal.takes.reading import read_take
from ..rehearsal.takes.recorder import Recorder
from ..rehearsal.takes.reel import Reel
from ..rehearsal.takes.shelf import entry_of
from ..rehearsal.world import STEP, STEPS_PER_SECOND, World
from ..storyboards.bundle import Bundle, Role
from ..storyboards.commands import Command
from .figure import Figure, at_most, best_ms, faster

_CAST, _SECONDS, _PAD_RATE = 6, 10, 30
_JUMPS = 200


def measure(data: str) -> list[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        path = _an_hour(Path(scratch))
        whole = best_ms(lambda: read_take(path), 1)
        reel, dice = Reel(path), random.Random(1)
        jump = best_ms(lambda: [reel.at(dice.randrange(reel.last)) for _ in range(_JUMPS)], 3) / _JUMPS
        return [
            faster("List an hour's take of six", best_ms(lambda: entry_of(path), 3), whole, 10, "reading it all"),
            faster("Open it for replay", best_ms(lambda: _open(path), 3), whole, 10, "reading it all"),
            at_most("Jump to any moment of it", jump, 5, "ms"),
        ]


def _open(path: Path) -> None:
    reel = Reel(path)
    CueSheet(reel.cues(), reel.at(0)[0].rules)


def _an_hour(folder: Path) -> Path:
    """Ten seconds in which everyone steers, gestures and speaks, over and over."""
    roles = tuple(Role(f"a{number}", f"A{number}", REFERENCE, (number - 3.0, 0.0, 0.0)) for number in range(_CAST))
    world, recorder, steps = World(Bundle(roles=roles)), Recorder(folder, "bench"), _SECONDS * STEPS_PER_SECOND
    for step in range(steps):
        for number, role in enumerate(roles):
            if step % (STEPS_PER_SECOND // _PAD_RATE) == 0:
                world.obey(Command(role.slug, "walk", (0.0, step / steps - 0.5)))
            if step == 90 * number:
                world.obey(Command(role.slug, "gesture", ("wave",)))
                world.obey(Command(role.slug, "say", ("Walking, gesturing and speaking.",)))
        recorder.record(world, snapshot.capture(world), world.events)
        world.events = []
        world.step()
    recorder.close()
    with closing(sqlite3.connect(recorder.path)) as database, database:
        (events,) = database.execute("SELECT max(id) FROM events").fetchone()
        for shift in range(steps, 3600 * STEPS_PER_SECOND, steps):
            database.execute(
                "INSERT INTO states SELECT step + ?, count, snapshots FROM states WHERE step < ?", (shift, steps)
            )
            again = "INSERT INTO events SELECT NULL, time + ?, role, verb, args, source FROM events WHERE id <= ?"
            database.execute(again, (shift * STEP, events))
    return recorder.path
