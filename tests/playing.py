"""Small blocked plays for the tests."""

import math
from dataclasses import replace

from staging import Run, bundle, chair, piece
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards.blocking.reading import score
from virtual_theater.storyboards.scripts.fountain import parse

ROOM = (
    piece("door", "entrance", 0, 2, (0.9, 0.1, 2)),
    piece("left_wall", "obstacle", 2.75, 2, (4.5, 0.1, 3)),
    piece("right_wall", "obstacle", -2.75, 2, (4.5, 0.1, 3)),
    piece("table", "obstacle", -2, 0, (1.2, 0.7, 0.75)),
    piece("bell", "prop", -2, -0.2, (0.1, 0.1, 0.1), z=0.75),
    chair("chair", 2.5, 0.5, -math.pi / 4),
    piece("center", "mark", 0, -1),
    piece("corner", "mark", 4, -3),
)
HOUSE = tuple(tuple((x / 2, -6.0 - row, 0.4 + 0.2 * row) for x in range(-6, 7)) for row in range(3))


def play(text, pieces=ROOM, cast=None, **more):
    staged = bundle(*pieces, **(cast or {"ann": (-1, -2), "ben": (1, -2)}))
    equipment = {"looks": ("warm", "night"), "cameras": ("house", "close_up"), "sounds": ("bell",), "seats": HOUSE}
    return replace(staged, score=score(parse(text)), has_curtain=True, **equipment | more)


class Rehearsing(Run):
    def __init__(self, production):
        super().__init__()
        self.world = World(production)
        self.movement, self.prompter = self.world.movement, self.world.prompter

    def direct(self, verb, *args):
        return self.tell("", verb, *args)

    def until(self, state, limit=120):
        for _ in range(limit * 20):
            if self.prompter.state == state:
                return self
            self.wait(0.05)
        raise AssertionError(f"Still {self.prompter.status()}")

    def said(self):
        return [event.args[0] for event in self.world.events if event.verb == "say"]

    def when(self, verb, *args):
        return next(e.time for e in self.world.events if e.verb == verb and e.args[: len(args)] == args)
