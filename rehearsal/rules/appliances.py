"""Props with states: enjoying them, changing them, and the quarrel that follows."""

import cmath
from contextlib import nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...errors import TheaterError
from ...storyboards.names import known, slug, title
from ...storyboards.rules import PropRule, State
from .patrons import Patrons, Routine

if TYPE_CHECKING:
    from ..world import World

SHOUT_INTERVAL = 5.0
_TAKING_IT_IN = 0.5  # seconds before the first shout
_IN_TURN = 1.8  # seconds between two who shout
_BEFORE_THE_CLICK = 0.7
_VIEWING = 0.7  # of the reach
_WIDEST_VIEW = 1.2  # radians


@dataclass
class Engagement:
    prop: str
    wanted: str = ""  # the state that this actor has settled down to; empty on the way there
    culprit: str = ""  # who changed it, until it is changed back
    next_shout: float = 0.0
    shouts: int = 0


class Appliances:
    def __init__(self, world: "World", patrons: Patrons) -> None:
        self._world, self._patrons = world, patrons
        self.rules: dict[str, PropRule] = {}
        self.states: dict[str, str] = {}
        self.engaged: dict[str, Engagement] = {}  # by role

    def restage(self, rules: dict[str, PropRule]) -> None:
        self.rules = rules
        self.states = {
            prop: self.states[prop] if self.states.get(prop) in _named(rule) else slug(rule.states[0].name)
            for prop, rule in rules.items()
        }
        rows = self._world.rows
        self.engaged = {
            role: one
            for role, one in self.engaged.items()
            if role in rows and one.prop in rules and one.culprit in ("", *rows)
        }

    def grievances(self, culprit: str) -> list[Engagement]:
        return [one for one in self.engaged.values() if one.culprit == culprit]

    def is_off(self, prop: str) -> bool:
        return _named(self.rules[prop])[self.states[prop]].off

    def leave(self, role: str) -> None:
        if one := self.engaged.pop(role, None):
            self._patrons.tell(role, "release")
            self._patrons.tell(role, "look", "ahead")
            self._patrons.calm(role)
            self._forgive(one)

    def enjoy(self, role: str, prop: str) -> Routine:
        patrons, rule = self._patrons, self.rules[prop]
        patrons.require(role, rule.users, f"use {title(prop)}")
        if self.is_off(prop):
            raise TheaterError(f"{title(prop)} is off. Have someone switch it on first.")
        if not self._has_room(role, prop):
            raise TheaterError(f"{title(prop)} has room for only {rule.capacity}. Wait until someone leaves.")
        yield
        self.engaged[role] = Engagement(prop)
        off_axis = cmath.phase((patrons.place_of(role) - patrons.place_of(prop)) / patrons.in_front_of(prop))
        if patrons.distance(role, prop) > rule.reach or (_is_watched(rule) and abs(off_axis) > _WIDEST_VIEW):
            yield from patrons.stand_by(role, prop, _VIEWING * rule.reach, patrons.in_front_of(prop))
        if patrons.distance(role, prop) > rule.reach:
            raise TheaterError(f"{title(role)} cannot get near enough to {title(prop)}. Make room in front of it.")
        yield from self._settle(role, prop)

    def _has_room(self, role: str, prop: str) -> bool:
        others = sum(one.prop == prop for other, one in self.engaged.items() if other != role)
        return not 0 < self.rules[prop].capacity <= others

    def _settle(self, role: str, prop: str) -> Routine:
        rule = self.rules[prop]
        self.engaged[role] = Engagement(prop, self.states[prop])
        if _is_watched(rule):
            yield from self._patrons.turn_to(role, prop)
        else:
            self._patrons.tell(role, "look", "ahead")
        self._world.report(role, "enjoying", prop, self.states[prop])
        self._patrons.affect(role, rule.effects, "enjoy")

    def change(self, role: str, prop: str, state: str = "") -> Routine:
        """To the state named, or else to the next that is not off."""
        patrons, rule = self._patrons, self.rules[prop]
        patrons.require(role, rule.changers, f"change {title(prop)}")
        state = state and known(f"state of {title(prop)}", state, _named(rule))
        with nullcontext() if rule.remote else patrons.claim(role, prop):
            yield
            if rule.remote:
                yield from patrons.turn_to(role, prop)
            else:
                yield from patrons.errand(role, "use", prop)
                if patrons.distance(role, prop) > 1.5:
                    return
            seconds = patrons.affect(role, rule.effects, "change")
            yield from patrons.pause(min(seconds, _BEFORE_THE_CLICK))
            self._set(prop, state or self._following(prop), role)
            yield from patrons.pause(seconds - _BEFORE_THE_CLICK)
        patrons.tell(role, "look", "ahead")
        if not rule.remote:
            yield from patrons.make_way(role, prop)
        undisturbed = not (self.grievances(role) or self.is_off(prop))
        near = patrons.distance(role, prop) <= rule.reach
        if undisturbed and near and rule.users.admits(role) and self._has_room(role, prop):
            yield from self._settle(role, prop)

    def _following(self, prop: str) -> str:
        states = _named(self.rules[prop])
        names, at = list(states), list(states).index(self.states[prop])
        order = names[at + 1 :] + names[: at + 1]
        return next((name for name in order if not states[name].off and name != names[at]), order[0])

    def _set(self, prop: str, state: str, changer: str) -> None:
        world, patrons = self._world, self._patrons
        self.states[prop] = state
        world.report(changer, "state", prop, state)
        due = world.time + _TAKING_IT_IN
        for role, one in list(self.engaged.items()):
            if one.prop != prop or not one.wanted or role == changer or (one.wanted == state) != bool(one.culprit):
                continue
            patrons.drop(role)
            if one.culprit:
                self.engaged[role] = Engagement(prop, state)
                self._forgive(one)
                patrons.routines[role] = self._resume(role, prop, due - world.time)
            else:
                one.culprit, one.next_shout = changer, due
                world.report(role, "interrupted", prop, changer)
                patrons.tell(role, "release")
                patrons.routines[role] = patrons.turn_to(role, changer)
            due += _IN_TURN

    def _resume(self, role: str, prop: str, delay: float) -> Routine:
        yield from self._patrons.pause(delay)
        self._patrons.calm(role)
        yield from self._patrons.act(role, self.rules[prop].effects, "restored")
        yield from self._settle(role, prop)

    def _forgive(self, one: Engagement) -> None:
        if one.culprit and not self.grievances(one.culprit):
            self._patrons.calm(one.culprit)

    def step(self) -> None:
        world, patrons = self._world, self._patrons
        for role, one in list(self.engaged.items()):
            rule = self.rules[one.prop]
            # A walking device moves an actor without any command, and one on the way may have been stopped.
            if patrons.distance(role, one.prop) > rule.reach if one.wanted else role not in patrons.routines:
                self.leave(role)
            elif one.culprit and world.time >= one.next_shout:
                one.next_shout, one.shouts = world.time + SHOUT_INTERVAL, one.shouts + 1
                patrons.affect(role, rule.effects, "interrupted")
                patrons.affect(one.culprit, world.bundle.rules.effects, "shouted_at", feel_only=one.shouts != 2)


def _is_watched(rule: PropRule) -> bool:
    """What is enjoyed with no gesture is only heard."""
    return any(effect.when == "enjoy" and effect.gesture for effect in rule.effects)


def _named(rule: PropRule) -> dict[str, State]:
    return {slug(state.name): state for state in rule.states}
