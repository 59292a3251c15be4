"""What the rules have actors do: one routine each, made of ordinary commands."""

import cmath
import math
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from ...errors import TheaterError
from ...storyboards.commands import Command, Value
from ...storyboards.ground_plan import ahead, point
from ...storyboards.names import title
from ...storyboards.rules import Effect, Who
from ..movement.floor import BERTH
from ..playing.beats import lasting as gesture_length

if TYPE_CHECKING:
    from ..world import World

Routine = Generator[None, None, None]  # resumed once a step
_ASKED_FOR = ("use", "change", "enjoy")  # even a manual actor makes these gestures, since a performer asked
_LONGEST_ERRAND = 40.0
_ELBOW_ROOM = 0.9
_OUT_OF_THE_WAY = 2.0
_FAN = np.radians([20, 44, -4, 64, -28, -52])  # upstage first, where no one hides the prop from the audience


class Patrons:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.routines: dict[str, Routine] = {}
        self.acting = False  # while the rules give a command, which they need not screen
        self.at_controls: dict[str, str] = {}  # by prop
        self._things: set[object] = set()
        self._moods: dict[str, str] = {}  # what an actor goes back to
        self._felt: dict[str, str] = {}
        self._spots: dict[str, complex] = {}
        self._remarks: Counter[Effect] = Counter()

    def restage(self) -> None:
        """A routine may be about anyone and anything, so all end when an actor, a prop or its rules have gone."""
        world = self._world
        ruled = ((rule.prop, bool(rule.states)) for rule in world.bundle.rules.props)
        earlier, self._things = self._things, {*world.rows, *world.prop_rows, *ruled}
        for role in list(self.routines) if earlier - self._things else ():
            self.drop(role)

    def step(self) -> None:
        for role, routine in list(self.routines.items()):
            if self.routines.get(role) is not routine:  # an earlier one has just replaced it
                continue
            try:
                next(routine)
            except StopIteration:
                self.drop(role)
            except TheaterError as refusal:
                self.drop(role)
                if role in self._world.understudies.holders:
                    self._world.notify(role, str(refusal))

    def drop(self, role: str) -> None:
        self._spots.pop(role, None)
        if routine := self.routines.pop(role, None):
            routine.close()

    def require(self, role: str, who: Who, deed: str) -> None:
        if not who.admits(role):
            advice = (
                f"Only {', '.join(map(title, who.roles))} may." if who.only and who.roles else "Leave it to others."
            )
            raise TheaterError(f"{title(role)} may not {deed}. {advice}")

    @contextmanager
    def claim(self, role: str, prop: str) -> Iterator[None]:
        """One actor at a time has a prop in hand, or is at its controls."""
        if prop in self.at_controls:
            raise TheaterError(f"{title(self.at_controls[prop])} is at {title(prop)}. Wait, and try again.")
        if role in self._world.bundle.rules.posted and self.distance(role, prop) > 1.2:
            raise TheaterError(f"{title(role)} stays at their post, and cannot reach {title(prop)}.")
        self.at_controls[prop] = role
        try:
            yield
        finally:
            del self.at_controls[prop]

    def tell(self, role: str, verb: str, *args: Value) -> None:
        self.acting = True
        try:
            self._world.obey(Command(role, verb, args), "world")
        finally:
            self.acting = False

    def affect(
        self, role: str, effects: Sequence[Effect], when: str, feel_only: bool = False, lasting: bool = False
    ) -> float:
        """Returns how long its gestures take."""
        world, seconds = self._world, 0.0
        willing = world.bundle.roles[world.rows[role]].mode != "manual"
        for effect in (effect for effect in effects if effect.when == when):
            try:
                if effect.emotion and willing:
                    self._feel(role, effect.emotion, lasting)
                if feel_only:
                    continue
                if effect.gesture and (willing or when in _ASKED_FOR):
                    self.tell(role, "gesture", effect.gesture)
                    seconds = max(seconds, gesture_length(world.bundle, effect.gesture).seconds)
                if effect.gait and willing:
                    self.tell(role, "gait", effect.gait)
                if effect.remarks and willing:
                    self.tell(role, "say", effect.remarks[self._remarks[effect] % len(effect.remarks)])
                    self._remarks[effect] += 1
            except TheaterError as refusal:
                world.notify("", f"A rule's effect was left out. {refusal}")
        return seconds

    def _feel(self, role: str, emotion: str, lasting: bool) -> None:
        if lasting:
            self._moods[role] = emotion
        self._felt[role] = emotion
        if self._world.expression.emotion_of(role) != emotion:
            self.tell(role, "emotion", emotion)

    def calm(self, role: str) -> None:
        """Ends a feeling that the rules gave, unless a performer has since chosen another."""
        if self._felt.pop(role, None) == self._world.expression.emotion_of(role):
            self._feel(role, self._moods.get(role, "neutral"), lasting=False)

    def act(self, role: str, effects: Sequence[Effect], when: str) -> Routine:
        yield from self.pause(self.affect(role, effects, when))

    def pause(self, seconds: float) -> Routine:
        until = self._world.time + seconds
        while self._world.time < until:
            yield

    def errand(self, role: str, verb: str, *args: Value) -> Routine:
        world = self._world
        self.tell(role, verb, *args)
        deadline = world.time + _LONGEST_ERRAND
        while world.movement.wants_to_move(role) and world.time < deadline:
            yield

    def turn_to(self, role: str, target: str) -> Routine:
        self.tell(role, "look", target)
        if not self._world.actors["seated"][self._world.rows[role]]:
            yield from self.errand(role, "face", target)

    def place_of(self, name: str) -> complex:
        world = self._world
        return point(world.actors["position"][world.rows[name]] if name in world.rows else self._prop(name)["position"])

    def distance(self, role: str, other: str) -> float:
        return abs(self.place_of(role) - self.place_of(other))

    def make_way(self, role: str, prop: str) -> Routine:
        yield from self.stand_by(role, prop, _OUT_OF_THE_WAY, self.place_of(role) - self.place_of(prop))

    def in_front_of(self, prop: str) -> complex:
        return ahead(float(self._prop(prop)["heading"]))

    def stand_by(self, role: str, prop: str, distance: float, side: complex) -> Routine:
        """Walks to a free spot on that side of the prop, if there is one."""
        world, floor = self._world, self._world.movement.scene.floor
        if role in world.bundle.rules.posted:
            return
        taken = [self._spots.get(other, self.place_of(other)) for other in world.rows if other != role]
        for share in (1.0, 0.7, 1.3):
            for turn in _FAN:
                spot = self.place_of(prop) + cmath.rect(
                    distance * share, cmath.phase(side) + turn * math.copysign(1, side.real)
                )
                room = min((abs(spot - other) for other in taken), default=math.inf)
                if room > _ELBOW_ROOM and floor.contains(spot) and floor.clearance(spot) > BERTH:
                    self._spots[role] = spot
                    yield from self.errand(role, "move", spot.real, spot.imag)
                    return

    def _prop(self, prop: str) -> np.void:
        return self._world.props[self._world.prop_rows[prop]]
