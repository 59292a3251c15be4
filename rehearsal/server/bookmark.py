"""How a rehearsal stands, noted ten times a second, so that another server can go on from there if this one dies.

It names phones, so it is kept in the private folder of the Blender that started the server, and never in the take.
"""

from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from ...animations.state import PROP
from ...errors import TheaterError
from ...storyboards.commands import Command
from ..playing.picture import Picture, Stance, bear, impose, observe
from ..takes import ring
from ..takes.format import RESTARTED
from ..world import STEP, World
from .company.phone import Guest

if TYPE_CHECKING:
    from .rehearsal import Rehearsal

_STEPS_APART = 6
_CAST_FOR_EACH_TURN = 50  # a larger one is noted less often, so that the cost stays the same


class Bookmark:
    def __init__(self, path: Path) -> None:
        noted = ring.records(path)
        self._number = max(noted, default=0)
        self.found: dict[str, Any] = noted.get(self._number, {})
        self._ring = ring.Ring(path)
        self._due = 0
        self._stances: dict[str, Stance] = {}

    @property
    def take(self) -> Path | None:
        return Path(self.found["take"]) if self.found else None

    def move_on(self, rehearsal: "Rehearsal") -> None:
        """After each step."""
        world = rehearsal.world
        if world.steps >= self._due:
            self._due = world.steps + _STEPS_APART * (1 + len(world.rows) // _CAST_FOR_EACH_TURN)
            self._number += 1
            picture = observe(world, self._stances)
            self._stances = picture.stances
            noted = {"take": str(rehearsal.recorder.path), "stage": _stage(world, picture), "door": _door(rehearsal)}
            self._ring.add(self._number, noted | {"unsaved": rehearsal.recorder.fault})

    def go_on(self, rehearsal: "Rehearsal") -> None:
        """What the production no longer has is passed over."""
        world, stage = rehearsal.world, self.found["stage"]
        world.steps = stage["steps"] if rehearsal.recorder.path == self.take else 0
        rehearsal.recorder.wind_on(world)
        rehearsal.recorder.fault = self.found["unsaved"]  # until a write shows otherwise
        world.time = stage["time"] + max(world.steps - stage["steps"], 0) * STEP * (not stage["frozen"])
        world.report("", RESTARTED, Path(self.found["take"]).name)
        with rehearsal.guard():
            _let_back_in(rehearsal, self.found["door"])
        with rehearsal.guard():
            _set_stage(world, stage)
        with rehearsal.guard():
            world.prompter.go_on(*stage["play"])
        if stage["redo"]:
            take, roles, played = stage["redo"]
            missed = max(world.steps - stage["steps"], 0) * bool(played and not stage["frozen"])
            with rehearsal.guard():
                rehearsal.desk.redo(take, roles, played + missed)
        if stage["frozen"]:
            world.obey(Command("", "freeze"), "world")


def _stage(world: World, picture: Picture) -> dict[str, Any]:
    face = world.expression
    return {
        "steps": world.steps,
        "time": world.time,
        "frozen": world.frozen,
        "play": world.prompter.bookmark(),
        "redo": world.redo and world.redo.bookmark(),
        "picture": picture,
        "manner": {
            role: (face.emotion_of(role), face.strength_of(role), face.target_of(role), _held_gesture(world, role))
            for role in world.rows
        },
        "unavailable": [role for role, away in zip(world.rows, world.actors["unavailable"].tolist()) if away],
        "poses": dict(zip(world.prop_rows, zip(*(world.props[name].tolist() for name in PROP.names or ())))),
        "states": world.house_rules.appliances.states,
    }


def _held_gesture(world: World, role: str) -> str:
    playing = world.gesturing.newest(role)
    lasting = playing and playing.lasts and not (playing.release or playing.partner or playing.name == "cards")
    return playing.name if playing and lasting else ""


def _set_stage(world: World, stage: dict[str, Any]) -> None:
    stances, props, setting, light, curtain, camera = stage["picture"]
    pieces = world.bundle.in_setting(setting).plan.of_kind("prop")
    stances = {role: Stance(*stance) for role, stance in stances.items() if role in world.rows}
    impose(world, Picture(stances, {prop: props[prop] for prop in pieces if prop in props}, setting))
    for prop, row in world.prop_rows.items():
        if prop in stage["poses"] and not pieces[prop].behaviours:
            world.props[row] = tuple(stage["poses"][prop])
    states = world.house_rules.appliances.states
    states.update({prop: state for prop, state in stage["states"].items() if prop in states})
    for verb, args in (("light", (light, 0.0)), ("curtain", (curtain, 0.0)), ("camera", tuple(camera))):
        if args and args[0]:
            with suppress(TheaterError):
                world.obey(Command("", verb, args), "world")
    for role, stance in stances.items():
        emotion, strength, target, gesture = stage["manner"][role]
        bear(world, role, stance._replace(emotion=(emotion, strength or 1.0), holding=gesture))
        world.actors["unavailable"][world.rows[role]] = role in stage["unavailable"]
        if target in world.expression.targets:
            world.expression.verbs["look"](role, target)


def _door(rehearsal: "Rehearsal") -> dict[str, Any]:
    """A TCP connection's place dies with it, and a program takes its own roles again."""
    door, web = rehearsal.door, rehearsal.web
    holders = {role: admission.sender for role, admission in door.admitted.items()}
    known = {*holders.values(), *web.phones.present}
    return {
        "key": door.keys.company,
        "admitted": {role: sender for role, sender in holders.items() if not sender.startswith(("tcp ", "program "))},
        "local": [role for role in rehearsal.world.understudies.holders if role not in holders],
        "guests": [vars(guest) for sender, guest in web.phones.guests.items() if guest.member or sender in known],
        "invited_up": web.audience.on_stage,
        "muted": list(door.muted),
        "removed": door.removed,
        "house_open": door.house_open,
        "voices": web.talk.recording,
    }


def _let_back_in(rehearsal: "Rehearsal", noted: dict[str, Any]) -> None:
    door, web, world = rehearsal.door, rehearsal.web, rehearsal.world
    web.audience.open_house(noted["house_open"])
    web.talk.recording, door.muted = noted["voices"], set(noted["muted"])
    for role in noted["local"]:
        world.understudies.hold(role)
    if noted["key"] != door.keys.company:  # revoked at the last moment
        return
    web.phones.remember([Guest(**guest) for guest in noted["guests"]])
    web.audience.on_stage, door.removed = noted["invited_up"], noted["removed"]
    for role, sender in noted["admitted"].items():
        if role in world.rows:
            door.admit(sender, role, monotonic())
    rehearsal.desk.review()
