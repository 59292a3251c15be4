"""Marks a beat through, as a company does without acting it: every errand is done at once, by the real rules."""

import math
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from ...errors import TheaterError
from ...storyboards.blocking.model import Cue
from ...storyboards.bundle import Bundle
from ...storyboards.commands import Command
from ...storyboards.ground_plan import point
from ...storyboards.names import known
from ..gesturing.repertoire import Repertoire
from ..movement.rushing import Trip
from ..world import World
from .beats import PACE, is_errand, is_for_two, lasting
from .picture import Picture, Stance, impose, observe
from .understudies import DOOR_INTERVAL, seconds_of

_TAKEN = 0.4  # metres from a spot within which someone stands on it
_HEAD_ONLY = ("nod", "shake_head")  # these leave folded arms folded


class Cross(NamedTuple):
    role: str
    verb: str
    points: tuple[tuple[float, float], ...]
    seconds: float
    cue: int = 0  # among its beat's
    delay: float = 0.0  # seconds for which the actor waits for a turn at the door


class Outcome(NamedTuple):
    after: Picture
    seconds: dict[int, float]  # by cue
    crosses: list[Cross]
    refusals: list[tuple[str, str]]  # the role, and why
    clashes: list[tuple[str, str, str]]  # two roles, and "spot" if one is on the other's goal, or "way"


class Marker:
    def __init__(self, bundle: Bundle) -> None:
        self.world = world = World(bundle)
        world.behaviour.dormant = world.house_rules.dormant = True
        world.movement.scene.sight = math.inf
        self.repertoire = Repertoire(world)
        self.repertoire.restage()
        self.opening = self._shown = observe(world, {})
        self._outcomes: dict[tuple[object, ...], Outcome] = {}

    def inherit(self, earlier: "Marker") -> None:
        """Keeps what was marked in the settings that an edit left alone."""
        old, new = earlier.world.bundle.settings, self.world.bundle.settings
        same = {name for name, plan in new.items() if old.get(name) == plan}
        self._outcomes = {
            key: kept
            for key, kept in earlier._outcomes.items()
            if {key[0], kept.after.setting} <= same and not kept.refusals
        }

    def revise(self, bundle: Bundle) -> None:
        """For an edit that leaves the cast and the sets as they were."""
        self.world.revise(bundle)
        self.repertoire.restage()

    def show(self, picture: Picture) -> None:
        if picture is not self._shown:
            impose(self.world, picture, self._shown)
            self._shown = picture

    def mark(self, before: Picture, cues: tuple[Cue, ...]) -> Outcome:
        """Remembered, so that after an edit only the beats that it changes are marked again."""
        key = (*before[2:], *before.stances.values(), *before.props.values(), cues)
        if not (outcome := self._outcomes.get(key)):
            if len(self._outcomes) > 50_000:
                self._outcomes.clear()
            outcome = self._outcomes[key] = self._mark(before, cues)
        return outcome

    def _mark(self, before: Picture, cues: tuple[Cue, ...]) -> Outcome:
        self.show(before)
        outcome, stances = Outcome(before, {}, [], [], []), dict(before.stances)
        given = [(index, cue) for index, cue in enumerate(cues) if cue.verb not in PACE]
        for _, together in groupby(given, lambda each: (each[1].place, each[1].word)):
            self._mark_together(list(together), outcome, stances)
        self.world.events.clear()
        self._shown = observe(self.world, stances)
        return outcome._replace(after=self._shown)

    def _mark_together(self, pending: list[tuple[int, Cue]], outcome: Outcome, stances: dict[str, Stance]) -> None:
        movers, entries = self.world.movement.scene.movers, Counter[object]()
        put_off: set[int] = set()
        while pending:
            leaving = {cue.role for _, cue in pending if is_errand(cue) and not cue.in_turn}
            firsts = {cue.role: (index, cue) for index, cue in reversed(pending)}
            # Walking up to someone comes after their own cross, and what was refused after all else.
            index, cue = min(
                firsts.values(), key=lambda each: (each[0] in put_off, not leaving.isdisjoint(each[1].args), each[0])
            )
            for role in leaving & movers.keys():
                movers[role].velocity = complex(role != cue.role and role not in cue.args)
            try:
                trip = self._give(cue, outcome)
            except TheaterError as refusal:
                if is_errand(cue) and index not in put_off:
                    put_off.add(index)
                    continue
                outcome.refusals.append((cue.role, str(refusal)))
            else:
                delay = DOOR_INTERVAL * entries[cue.args] * (cue.verb == "enter")
                entries[cue.args] += cue.verb == "enter"
                outcome.seconds[index] = delay + trip.seconds + seconds_of(self.world.bundle, cue)
                if len(trip.points) > 1:
                    points = tuple((at.real, at.imag) for at in trip.points)
                    outcome.crosses.append(Cross(cue.role, cue.verb, points, trip.seconds, index, delay))
                if cue.role:
                    stances[cue.role] = self._bearing(stances[cue.role], cue)
            finally:
                for role in leaving & movers.keys():
                    movers[role].velocity = 0j
            pending.remove((index, cue))

    def _give(self, cue: Cue, outcome: Outcome) -> Trip:
        world, role = self.world, cue.role
        if role:
            known("role", role, world.rows)
        if cue.verb == "gesture":
            self._get_ready(role, *map(str, cue.args))
        elif cue.verb != "cards":
            world.obey(Command(role, cue.verb, cue.args), "world")
        if not (role and world.movement.wants_to_move(role)):
            return Trip([])
        outcome.clashes.extend((role, other, "spot") for other in self._on_goal(cue))
        trip = world.movement.rush(role)
        outcome.clashes.extend((role, other, "way") for other in trip.blockers)
        notices, world.notices = world.notices, []
        outcome.refusals.extend(notices)
        if cue.verb == "exit" and not world.wings.on_stage(role):
            world.wings.place(role, "off")
        return trip

    def _get_ready(self, role: str, name: str, partner: str = "") -> None:
        """Does the walking or getting up that a gesture needs."""
        world, movers = self.world, self.world.movement.scene.movers
        name = known("gesture", name, self.repertoire.names)
        if is_for_two(Cue(role, "gesture", (name,))) and self.repertoire.intent(name):
            others = sorted(movers.keys() - {role}, key=lambda other: (abs(movers[other].at - movers[role].at), other))
            partner = known("partner", partner or "".join(others[:1]), others)
            world.movement.meet(role, partner, self.repertoire.spacing(name, role, partner))
        elif name == "get_up" or lasting(world.bundle, name).needs_legs:
            world.movement.verbs["stand"](role)

    def _on_goal(self, cue: Cue) -> list[str]:
        scene = self.world.movement.scene
        mark = scene.floor.plan.of_kind("mark").get(str(cue.args[0])) if cue.verb == "goto" else None
        if not mark and cue.verb != "move":
            return []
        goal = point(mark.position if mark else [float(value) for value in cue.args])
        return [other.slug for other in scene.standing(scene.movers[cue.role]) if abs(other.middle - goal) < _TAKEN]

    def _bearing(self, stance: Stance, cue: Cue) -> Stance:
        bundle = self.world.bundle
        if cue.verb == "emotion":
            return stance._replace(emotion=cue.args)
        if cue.verb == "gesture" and lasting(bundle, str(cue.args[0])).holds and not is_for_two(cue):
            return stance._replace(holding=str(cue.args[0]))
        if not stance.holding:
            return stance
        if lasting(bundle, stance.holding).needs_legs:
            ends = is_errand(cue) or cue.args == ("get_up",)
        else:
            ends = cue.verb == "cards" or (cue.verb == "gesture" and cue.args[0] not in _HEAD_ONLY)
        return stance._replace(holding="") if ends or cue.verb in ("release", "stop", "place") else stance
