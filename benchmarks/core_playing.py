"""Jumping about in a full-length play, and how near its running time is to a real run.

The play is The Importance of Being Earnest, with a seeded cross, sit or exit on every third line.
"""

import random
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from ..animations.reference import REFERENCE
from ..rehearsal.playing.check import check
from ..rehearsal.playing.walkthrough import walkthrough
from ..rehearsal.world import World
from ..storyboards.blocking.model import Beat, Cue, Score
from ..storyboards.blocking.reading import score
from ..storyboards.bundle import Bundle, Role
from ..storyboards.commands import Command
from ..storyboards.ground_plan import GroundPlan, Piece
from ..storyboards.scripts.importing import read
from .figure import Figure, at_most

_SET = (
    Piece("door", "entrance", (0, 2.5, 0), 0, (0.9, 0.1, 2)),
    Piece("left_wall", "obstacle", (2.75, 2.5, 0), 0, (4.5, 0.1, 3)),
    Piece("right_wall", "obstacle", (-2.75, 2.5, 0), 0, (4.5, 0.1, 3)),
    Piece("table", "obstacle", (-2, 0, 0), 0, (1.4, 0.8, 0.75)),
    *(Piece(f"chair_{number}", "seat", (number - 4.0, 1.6, 0), 0, (0.46, 0.46, 0.46)) for number in (0, 1, 2, 6, 7, 8)),
)
_HOUSE = tuple(tuple((seat / 2 - 4.5, -6.0 - row, 0.4 + 0.2 * row) for seat in range(18)) for row in range(6))
_titles = count()


def _blocked(beats: tuple[Beat, ...], roles: list[str]) -> Bundle:
    """Each is new to the walkthrough, which has then nothing to reuse."""
    chance, off, blocked = random.Random(6), set(roles), []
    for number, beat in enumerate(beats):
        cues = [Cue(role, "place", ("off",)) for role in roles if not number]
        for role in set(beat.roles[:1]) & set(roles):
            spot = Cue(role, "move", (round(chance.uniform(-4, 4), 1), round(chance.uniform(-3, -1), 1)))
            if role in off:
                off.remove(role)
                cues += [Cue(role, "enter", ("door",)), spot]
            elif number % 3 == 0:
                seat, leave = Cue(role, "sit", (chance.choice(_SET[4:]).slug,)), Cue(role, "exit", ("door",), "after")
                cues += chance.choices([spot, seat, leave], [6, 2, 2])
                off |= {role} if leave in cues else set()
        blocked.append(replace(beat, cues=tuple(cues), scene=0))
    cast = tuple(Role(role, role, REFERENCE, (row - 4.0, -2.0, 0.0)) for row, role in enumerate(roles))
    plan, play = GroundPlan(pieces=_SET), Score(tuple(blocked))
    return Bundle(roles=cast, plan=plan, score=play, seats=_HOUSE, sounds=(str(next(_titles)),))


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _jump(bundle: Bundle, number: int) -> None:
    play = walkthrough(bundle)
    play.before(number)
    play.paths(number)
    play.pose(number)


def _running_time_error(bundle: Bundle) -> float:
    world = World(bundle)
    world.obey(Command("", "go"))
    while not world.prompter.idle:
        world.step()
    return 100 * abs(walkthrough(bundle).timing().total / world.time - 1)


def measure(data: str) -> list[Figure]:
    if not (play := Path(data, "plays/earnest_844.txt")).is_file():
        return []
    script = read(play).script
    beats, roles = score(script).beats, list(script.roles)
    bundle, last = _blocked(beats, roles), len(beats) - 1
    first = _seconds(lambda: walkthrough(bundle).timing())
    jump = max(_seconds(lambda: _jump(bundle, number)) for number in random.Random(1).sample(range(last), 100))  # noqa: B023
    checking = _seconds(lambda: list(check(walkthrough(bundle))))
    world = World(bundle)
    restart = _seconds(lambda: world.prompter.restart(last))
    changed = replace(bundle.score.beats[9], cues=(Cue(roles[0], "move", (1.0, -2.0)),))
    edited = replace(bundle, score=Score((*bundle.score.beats[:9], changed, *bundle.score.beats[10:])))
    after_edit = _seconds(lambda: _jump(edited, last))
    tenfold = _blocked(beats * 10, roles)
    growth = _seconds(lambda: walkthrough(tenfold).timing()) / first
    return [
        at_most("slowest of 100 jumps in a full-length play: picture, paths and poses", jump, 0.2, "s"),
        at_most("jump to the last line after a cue on the tenth is changed", after_edit, 0.2, "s"),
        at_most("restart a rehearsal from the last line", restart, 0.2, "s"),
        at_most("mark the whole play through, once after opening it or moving its set", first, 1.0, "s"),
        at_most("Check on the whole play", checking, 1.0, "s"),
        at_most("mark ten times the text through", growth, 13, "times as long"),
        at_most("running time against a run of 60 lines", _running_time_error(_blocked(beats[:60], roles)), 5, "% off"),
    ]
