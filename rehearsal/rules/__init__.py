"""Props with rules: who may do what with them, and what comes of it. Nothing here knows any particular prop."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...errors import TheaterError
from ...storyboards.commands import Command
from ...storyboards.names import known, slug, title
from .appliances import Appliances
from .pastimes import Pastimes
from .patrons import Patrons, Routine

if TYPE_CHECKING:
    from ..world import World

_ERRANDS = frozenset({"goto", "move", "approach", "sit", "enter", "exit"})
_LEAVE_OFF = _ERRANDS | {"walk", "stop", "face", "give", "put", "use"}
_POST_RADIUS = 1.0


class HouseRules:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.dormant = False  # while a play is only being marked through
        self.patrons = Patrons(world)
        self.appliances = Appliances(world, self.patrons)
        self._pastimes = Pastimes(world, self)
        self._uses: dict[tuple[str, str], int] = {}
        self._strayed: dict[str, float] = {}
        self.verbs: dict[str, Callable[..., None]] = {"watch": self._watch, "switch": self._switch, "talk": self._talk}

    def restage(self) -> None:
        self.rules = self._world.bundle.rules
        self.props = {rule.prop: rule for rule in self.rules.props if rule.prop in self._world.prop_rows}
        self.patrons.restage()
        self.appliances.restage({prop: rule for prop, rule in self.props.items() if rule.states})

    def step(self, dt: float) -> None:
        if not self.dormant and (self.props or self.rules.effects or self.rules.posted or self.patrons.routines):
            self.patrons.step()
            self.appliances.step()
            self._pastimes.step()
            self._keep_to_posts()

    def screen(self, role: str, command: Command) -> bool:
        """Sees every command first. It refuses what the rules forbid, and returns True for one that it carried out."""
        if self.patrons.acting or self.dormant or not role:
            return False
        verb, name = command.verb, slug(str(command.args[0])) if command.verb in ("use", "gesture") else ""
        if verb == "use" and name in self.props:
            self._use(role, name)
            return True
        if verb == "gesture":
            self._check_gesture(role, name)
        if verb in _ERRANDS and role in self.rules.posted:
            raise TheaterError(f"{title(role)} stays at their post. Use another role, or change the House Rules.")
        if verb in _LEAVE_OFF and (verb != "walk" or any(command.args)):
            self._leave_off(role)
        if verb == "say" and self._world.expression.emotion_of(role) == "neutral" and not self._world.prompter.running:
            self.patrons.affect(
                role, self.rules.effects, "company" if self._neighbour(role) else "alone", feel_only=True
            )
        return False

    def _leave_off(self, role: str) -> None:
        self.patrons.drop(role)
        self.appliances.leave(role)

    def _begin(self, role: str, routine: Routine) -> None:
        """A routine refuses before its first yield, and then leaves the actor to what it was doing."""
        next(routine)
        self._leave_off(role)
        self.patrons.routines[role] = routine

    def _use(self, role: str, prop: str) -> None:
        rule = self.props[prop]
        if not rule.states:
            self._begin(role, self._consume(role, prop))
        elif rule.changers.admits(role):
            self._switch(role, prop)
        else:
            self._watch(role, prop)

    def _watch(self, role: str, name: str) -> None:
        self._begin(role, self.appliances.enjoy(role, known("prop with states", name, self.appliances.rules)))

    def _switch(self, role: str, name: str, state: str = "") -> None:
        self._begin(role, self.appliances.change(role, known("prop with states", name, self.appliances.rules), state))

    def _check_gesture(self, role: str, gesture: str) -> None:
        """The gesture that is a prop's use counts as using it."""
        for rule in self.props.values():
            for effect in rule.effects:
                if effect.gesture == gesture and effect.when in ("use", "enjoy"):
                    self.patrons.require(role, rule.users, f"use {title(rule.prop)}")

    def _consume(self, role: str, prop: str) -> Routine:
        world, patrons, rule = self._world, self.patrons, self.props[prop]
        patrons.require(role, rule.users, f"use {title(prop)}")
        with patrons.claim(role, prop):
            yield
            yield from patrons.errand(role, "use", prop)
            in_hand = world.prop_rows[prop] + 1 in world.actors["held"][world.rows[role]]
            if not (in_hand or world.bundle.plan.of_kind("prop")[prop].fixed):
                return
            count = self._uses[role, prop] = self._uses.get((role, prop), 0) + 1
            world.report(role, "count", prop, count)
            yield from patrons.act(role, rule.effects, "use")
            if 0 < rule.limit < count:
                patrons.affect(role, rule.effects, "too_many", lasting=True)
            if in_hand:
                yield from patrons.errand(role, "put")
        yield from patrons.make_way(role, prop)

    def _neighbour(self, role: str) -> str:
        if not self.rules.effects:
            return ""
        world = self._world
        others = (other for other in world.rows if other != role and world.wings.on_stage(other))
        distance, nearest = min(
            ((self.patrons.distance(role, other), other) for other in others), default=(math.inf, "")
        )
        return nearest if distance <= self.rules.talking_reach else ""

    def _talk(self, role: str) -> None:
        if not self.rules.effects:
            raise TheaterError("This production has no rules for talking. Add effects under House Rules, or use 'say'.")
        self._begin(role, self.converse(role))

    def converse(self, role: str) -> Routine:
        yield
        if other := self._neighbour(role):
            yield from self.patrons.turn_to(role, other)
        yield from self.patrons.act(role, self.rules.effects, "company" if other else "alone")
        self.patrons.tell(role, "look", "ahead")

    def _keep_to_posts(self) -> None:
        """A pad or a walking device may move a posted actor about, but not away."""
        world = self._world
        for role in filter(world.rows.__contains__, self.rules.posted):
            row = world.rows[role]
            away = math.dist(world.actors["position"][row, :2], world.bundle.roles[row].position[:2])
            if away > max(_POST_RADIUS, self._strayed.get(role, away)) and world.movement.wants_to_move(role):
                world.movement.halt(role)
                world.notify(role, f"{title(role)} stays at their post. Walk back toward it.")
            self._strayed[role] = away
