"""Sound inputs to start from, and the check that what was read can be shown."""

from typing import Any

import numpy as np
from virtual_theater.animations import quat
from virtual_theater.animations.body import stack
from virtual_theater.animations.clip import Clip
from virtual_theater.animations.motion import perform
from virtual_theater.animations.quat import Array
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards.blocking.reading import score
from virtual_theater.storyboards.bundle import Bundle, Role
from virtual_theater.storyboards.commands import DIRECTOR_VERBS, MOTIONS, VERBS
from virtual_theater.storyboards.ground_plan import GroundPlan, Piece, Screen
from virtual_theater.storyboards.rules import Effect, PropRule, Rules, State
from virtual_theater.storyboards.scripts.fountain import parse

# It has no OSC cue and its roles have no voices, so a server that plays it sends nothing and starts no program.
FOUNTAIN = """Title: Tea

# Act 1

INT. A ROOM - DAY #1#

Enter BEN (aged 40), with a cup. [[Ben: enter door]] [[light warm 3s]] [[Ann: place 1 2 90]]

ANN (V.O.)
(aside, to Ben)
[[gesture lunge]] You are *late*, [[emotion angry 60%]] and wet. [[Ben: sit chair, after 1.5s]]
[[note for Ann: not too cross]]

BEN ^
[[move 1 -1, meanwhile]] I am. [[Ann & Ben: look audience]] [[tempo 120%]] [[cards 12]] [[pause 2s, on go]]

He crosses to the door and exits. /* cut */ [[animate cup spin 90]] [[version B: camera house on Ann]]

> CURTAIN <
"""
_PIECES = (
    Piece("door", "entrance", (0.0, 3.0, 0.0), 0.0, (0.9, 0.1, 2.0)),
    Piece("table", "obstacle", (-2.0, 0.0, 0.0), 0.0, (1.2, 0.7, 0.75)),
    Piece("cup", "prop", (-2.0, -0.2, 0.75), 0.0, (0.1, 0.1, 0.1), behaviours=(("bob", 0.1),)),
    Piece("radio", "prop", (3.0, 2.0, 0.0), 0.0, (0.4, 0.3, 1.0), fixed=True),
    Piece("chair", "seat", (2.0, 0.5, 0.0), 0.0, (0.46, 0.46, 0.46)),
    Piece("center", "mark", (0.0, -1.0, 0.0)),
    Piece("dais", "platform", (3.0, -2.0, 0.0), 0.0, (1.0, 1.0, 0.5)),
)
_WALL = Screen("wall", ((0.0, 3.0, 1.0), (1.0, 3.0, 1.0), (1.0, 3.0, 2.0), (0.0, 3.0, 2.0)))
BUNDLE = Bundle(
    title="Tea",
    production_id="tea",
    roles=(Role("ann", "Ann", REFERENCE, (-1.0, -2.0, 0.0)), Role("ben", "Ben", REFERENCE, (1.0, -2.0, 0.0))),
    plan=GroundPlan(pieces=_PIECES, screens=(_WALL,)),
    gestures={"lunge": Clip(30.0, quat.identity(4, 52), np.zeros((4, 3)), np.ones(52), moments=((0, "prop", "", 0),))},
    variants={"greet": ("lunge", "wave")},
    score=score(parse(FOUNTAIN)),
    looks=("warm",),
    cameras=("house",),
    rules=Rules((PropRule("radio", (State("off", True), State("on")), effects=(Effect("enjoy", "happy"),)),)),
)
NAMES = ["ann", "ben", "lunge", "greet", "nod", "happy", "audience", "wall", *(piece.slug for piece in _PIECES)]
VOCABULARY = [*NAMES, *VERBS, *DIRECTOR_VERBS, *MOTIONS]
COMMANDS: list[list[Any]] = [
    ["gesture", "lunge", "ben"],
    ["emotion", "happy", 0.5],
    ["say", "Tea, or not tea?"],
    ["hips", 30.0, -10.0, 90.0],
    *([verb, 0.5, -1.0] for verb in ("walk", "gaze", "move")),
    *([verb, 1] for verb in ("voice", "typing", "cards", "available", "line", "stand", "put", "stop", "talk")),
    *([verb, "ben"] for verb in ("look", "approach", "face", "give")),
    *([verb, name] for verb, name in (("sit", "chair"), ("use", "cup"), ("switch", "radio"), ("exit", "door"))),
]


def require_finite(what: str, *arrays: Array) -> None:
    for array in arrays:
        for name in array.dtype.names or ():
            require_finite(f"{what} {name}", array[name])
        assert array.dtype.names or np.isfinite(array).all(), f"NaN in {what}"


def show(state: Array, bundle: Bundle, clips: list[Clip]) -> None:
    """As a Blender would."""
    require_finite("state", state)
    if bundle.roles:
        bodies, times = stack([role.body for role in bundle.roles]), np.full(len(bundle.roles), state["time"])
        pose = perform(state["actors"], times, bodies, clips, state["tracks"])
        require_finite("pose", pose.rotations, pose.root, pose.face)


def play_on(world: World, steps: int) -> None:
    for _ in range(steps):
        world.step()
    show(snapshot.restore(snapshot.capture(world), world.bundle), world.bundle, world.clips)
