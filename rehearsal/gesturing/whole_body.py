"""Gestures that need the actor on both feet and standing still: going to the floor, travelling, and those for two."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ...errors import TheaterError
from ...storyboards.names import known
from .repertoire import Repertoire
from .running import Playing, Running

if TYPE_CHECKING:
    from ..world import World

_PATIENCE = 60.0  # seconds to get into place


@dataclass
class _Wish:
    name: str
    partner: str
    since: float
    asked: bool = False  # to stand up, or to meet
    meeting: Any = None


class WholeBody:
    def __init__(self, world: "World", repertoire: Repertoire, running: Running) -> None:
        self._world, self._repertoire, self._running = world, repertoire, running
        self._wishes: dict[str, _Wish] = {}
        self._held: set[str] = set()

    def restage(self) -> None:
        cast, names = self._world.rows.keys() | {""}, self._repertoire.names
        self._wishes = {
            role: wish
            for role, wish in self._wishes.items()
            if {role, wish.partner} <= cast and wish.name in names and self._is_for_two(wish.name) >= bool(wish.partner)
        }
        self._held &= cast

    def request(self, role: str, name: str, partner: str) -> None:
        partner = self._partner(role, partner) if self._is_for_two(name) else ""
        if any(one.name == name and one.posture and not one.release for one in self._running.of(role)):
            return
        # A second press changes nothing, and two who ask each other are asking for the same thing.
        if not any(wish.name == name and {who, wish.partner} == {role, partner} for who, wish in self._wishes.items()):
            self._wishes[role] = _Wish(name, partner, self._world.time)

    def forget(self, role: str) -> None:
        self._wishes = {who: wish for who, wish in self._wishes.items() if role not in (who, wish.partner)}

    def is_down(self, role: str) -> bool:
        return any(one.posture for one in self._running.of(role))

    def free_legs(self, role: str) -> bool:
        """Ends whatever has the actor's legs. True once nothing has."""
        rooted = [one for one in self._running.of(role) if one.rooted]
        for playing in rooted:
            self.end(playing)
        return not rooted

    def end(self, playing: Playing) -> None:
        if playing.posture:
            self._running.release(playing)
        else:
            self._running.cut(playing)

    def step(self) -> None:
        world = self._world
        for role, wish in list(self._wishes.items()):
            if world.time - wish.since > _PATIENCE or (wish.meeting and wish.meeting.failed):
                del self._wishes[role]
            elif self._is_ready(role, wish):
                del self._wishes[role]
                self._start(role, wish)
        rooted = {role: one for role, playing in self._running.by_role.items() for one in playing if one.rooted}
        for role, playing in rooted.items():
            # Marching feet take a moment to stop, and should not undo the fall that they were asked for.
            if world.time - playing.start > 1.0 and world.movement.wants_to_move(role):
                self.end(playing)
        stopping = {role for role, wish in self._wishes.items() if not wish.partner and not self._is_seated(role)}
        held = rooted.keys() | stopping
        for role in held ^ self._held:
            world.movement.hold(role, role in held)
        self._held = held

    def _is_ready(self, role: str, wish: _Wish) -> bool:
        movement, both = self._world.movement, [who for who in (role, wish.partner) if who]
        if not all([self.free_legs(who) for who in both]):  # noqa: C419 (each must be told)
            return False
        if not wish.asked:
            wish.asked = True
            if wish.partner:
                wish.meeting = movement.meet(role, wish.partner, self._repertoire.spacing(wish.name, *both))
            elif self._is_seated(role):
                movement.verbs["stand"](role)
            else:
                movement.halt(role)
        placed = wish.meeting.ready if wish.meeting else movement.still(role) and not self._is_seated(role)
        fitted = (self._repertoire.ready(wish.name, *part) for part in self._parts(role, wish))
        return placed and all(fitted) and all(map(self._running.make_room, both))

    def _parts(self, role: str, wish: _Wish) -> list[tuple[str, bool, str, bool]]:
        """For each who takes part, what the repertoire needs to know."""
        return [(role, False, wish.partner, False), (wish.partner, False, role, True)][: 1 + bool(wish.partner)]

    def _start(self, role: str, wish: _Wish) -> None:
        started = []
        for part in self._parts(role, wish):
            who = part[0]
            for one in list(self._running.of(who)):
                self._running.cut(one)
            started.append(self._running.start(who, wish.name, self._repertoire.index(wish.name, *part), rooted=True))
        if wish.partner:
            started[0].partner, started[1].partner = started[::-1]

    def _is_seated(self, role: str) -> bool:
        return bool(self._world.actors["seated"][self._world.rows[role]] > 0)

    def _is_for_two(self, name: str) -> bool:
        gesture = self._repertoire.intent(name)
        return bool(gesture and gesture.pairing)

    def _partner(self, role: str, name: str) -> str:
        world = self._world
        others = [who for who in world.rows if who != role]
        partner = known("role", name, world.rows) if name else ""
        if partner == role or not others:
            raise TheaterError("That gesture takes two. Name another actor as the partner, or add one to the cast.")
        positions = world.actors["position"]
        distances = np.linalg.norm(positions[[world.rows[who] for who in others]] - positions[world.rows[role]], axis=1)
        return partner or others[int(distances.argmin())]
