"""The two productions, and a seeded script for each."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Size:
    roles: int
    speeches: int
    sets: int
    pieces: int
    gestures: int
    takes: int
    motion_minutes: int


SIZES = {"usual": Size(6, 300, 2, 15, 5, 5, 1), "large": Size(60, 3000, 20, 150, 50, 50, 10)}
TAKE_SECONDS = 20
_SPEECHES_IN_A_SCENE = 50
_ON_STAGE = 6
_WORDS = (
    "I you we they never always really must cannot should think know want remember told saw left took the a that "
    "this your my letter door money garden mother train dinner truth night morning very quite not here again and but"
)
_ASIDES = ("laughing", "angrily", "sits", "rising", "shrugs", "to {other}", "crosses to the table", "sadly")
_ROOMS = ("KITCHEN", "OFFICE", "STUDY", "PARLOUR", "LIBRARY")


def script(size: Size) -> str:
    """Scenes of six, with entrances, exits and directions, then an epilogue that is short enough to film."""
    chance = random.Random(1)
    syllables = itertools.product("BDFGKLMNPRST", ("ARO", "ELLA", "INDO", "OSSA", "UBIN"))
    names = ["".join(parts) for parts in syllables][: size.roles]
    scenes = size.speeches // _SPEECHES_IN_A_SCENE
    paragraphs = ["Title: Timings"]
    for number in range(scenes):
        place = number * size.sets // scenes
        paragraphs.append(f"INT. {names[place]}'S {_ROOMS[place % len(_ROOMS)]} - DAY")
        paragraphs += _scene([names[(number * 5 + seat) % size.roles] for seat in range(_ON_STAGE)], chance)
    return "\n\n".join(
        [*paragraphs, f"INT. {names[place]}'S {_ROOMS[place % len(_ROOMS)]} - NIGHT", "BARO\nGood night.\n"]
    )


def _scene(cast: list[str], chance: random.Random) -> Iterator[str]:
    present, waiting = cast[:3], cast[3:]
    yield f"A table and two chairs. {present[0]}, {present[1]} and {present[2]} are here."
    for number in range(_SPEECHES_IN_A_SCENE):
        if number % 10 == 9 and waiting:
            present.append(waiting.pop())
            yield f"{present[-1]} enters."
        elif number % 10 == 4 and len(present) > 3:
            yield f"{present.pop(0)} exits."
        speaker, other = chance.sample(present, 2)
        aside = f"({chance.choice(_ASIDES).format(other=other)})\n" * (chance.random() < 0.2)
        words = " ".join(chance.choices(_WORDS.split(), k=chance.randint(3, 30)))
        yield f"{speaker}\n{aside}{words.capitalize()}{chance.choice('..?!')}"
