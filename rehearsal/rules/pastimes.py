"""What automatic actors choose to do, among the things that the rules allow."""

import random
from contextlib import suppress
from typing import TYPE_CHECKING

from ...errors import TheaterError
from ...storyboards.commands import Command

if TYPE_CHECKING:
    from ..world import World
    from . import HouseRules

_IDLE, _ENGAGED, _ON_DUTY = (2.0, 6.0), (14.0, 24.0), (12.0, 22.0)  # seconds before the next choice
_PATIENCE = 2  # shouts that an actor takes before giving in
_GIVING_UP = 5  # shouts after which an actor finds something else to do


class Pastimes:
    def __init__(self, world: "World", house: "HouseRules") -> None:
        self._world, self._house = world, house
        self._chance = random.Random()
        self._seed: int | None = None
        self._due: dict[str, float] = {}
        self._visiting: set[str] = set()

    def step(self) -> None:
        world, house = self._world, self._house
        if not house.props or world.prompter.state == "standby":
            return
        if self._seed != world.bundle.seed:
            self._seed = world.bundle.seed
            self._chance.seed(self._seed)
        for cast in world.bundle.roles:
            role = cast.slug
            if cast.mode != "automatic" or role in world.understudies.holders or not world.wings.on_stage(role):
                continue
            if role in house.patrons.routines or world.movement.wants_to_move(role):
                self._due.pop(role, None)
                continue
            with suppress(TheaterError):  # someone else got there first; there will be another chance
                self._consider(role)

    def _consider(self, role: str) -> None:
        world, appliances = self._world, self._house.appliances
        engagement = appliances.engaged.get(role)
        if role in self._visiting:
            self._visiting.remove(role)
            self._do(role, "talk")
        elif grievances := appliances.grievances(role):
            worst = max(grievances, key=lambda one: one.shouts)
            if worst.shouts >= _PATIENCE and world.time >= self._due.setdefault(role, world.time + 1.5):
                del self._due[role]
                self._do(role, "switch", worst.prop, worst.wanted)
        elif not (engagement and engagement.culprit and engagement.shouts < _GIVING_UP):
            posted = role in self._house.rules.posted
            wait = self._chance.uniform(*(_ON_DUTY if posted else _ENGAGED if engagement else _IDLE))
            if world.time >= self._due.setdefault(role, world.time + wait):
                del self._due[role]
                self._house.patrons.calm(role)
                self._choose(role, posted)

    def _choose(self, role: str, posted: bool) -> None:
        house, appliances = self._house, self._house.appliances
        quarrels = {one.prop for one in appliances.engaged.values() if one.culprit}
        choices: list[tuple[str, ...]] = [("talk",)] if house.rules.effects else []
        for prop, rule in house.props.items():
            if prop in quarrels or prop in house.patrons.at_controls:
                continue
            if rule.users.admits(role) and not (rule.states and appliances.is_off(prop)):
                choices += [("watch" if rule.states else "use", prop)] * 2
            if rule.states and rule.changers.admits(role):
                choices += [("switch", prop)] * (3 if posted else 1)
        company = [other for other in self._world.rows if other != role and self._is_free(other)]
        if company and house.rules.effects and not posted:
            choices.append(("approach", self._chance.choice(company)))
        if choices:
            verb, *args = self._chance.choice(choices)
            self._do(role, verb, *args)
            if verb == "approach":
                self._visiting.add(role)

    def _is_free(self, role: str) -> bool:
        busy = role in self._house.patrons.routines or role in self._house.appliances.engaged
        return not busy and self._world.wings.on_stage(role)

    def _do(self, role: str, verb: str, *args: str) -> None:
        self._world.obey(Command(role, verb, args), "world")
