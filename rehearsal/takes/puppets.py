"""Has some of a world's actors, and the props that they handle, do exactly as in a take."""

import cmath
from collections.abc import Collection

import numpy as np

from ...animations.face import EMOTIONS
from ...animations.quat import Array
from ...animations.tracking import TRACK
from ...storyboards.bundle import Bundle
from ...storyboards.ground_plan import point
from ..movement import seating
from ..world import World
from .reel import Reel

_HANDING = 2.0  # metres, within which a prop passes from a recorded hand to a live one


class Puppets:
    def __init__(self, world: World, reel: Reel, roles: Collection[str]) -> None:
        self._world, self._reel, self._roles = world, reel, roles
        self._bundles: tuple[Bundle, ...] = ()
        self._loose: set[int] = set()  # rows of the props that live actors have charge of
        self._hands: Array = np.zeros(0, int)  # the props that recorded actors held a step ago
        self._last = 0

    def show(self, step: int) -> None:
        """After the world's own step, whatever that did to them."""
        snapshot, self._last = self._snapshot(step), step
        self._world.time = float(snapshot["time"])
        self._copy(snapshot)

    def rest(self) -> None:
        """Past the end they stay as they were, and only breathe."""
        self._copy(self._snapshot(self._last))
        for name in ("lips", "speaking", "typing"):
            self._world.actors[name][self._rows] = 0

    def place(self, roles: Collection[str], step: int) -> None:
        """Puts live actors where the recording has them, with the props and the emotion that they had."""
        if not roles:
            return
        world, snapshot = self._world, self._snapshot(step)
        for role in self._cast.keys() & world.rows.keys() & set(roles):
            actor = snapshot["actors"][self._cast[role]]
            world.gesturing.release(role)
            self._stand(role, actor)
            world.actors["held"][world.rows[role]] = held = self._numbers[actor["held"]]
            self._loose.update(held[held > 0] - 1)
            world.expression.verbs["emotion"](role, EMOTIONS[actor["emotions"].argmax()], actor["emotions"].max())

    def reclaim_props(self) -> None:
        self._loose.clear()

    def _snapshot(self, step: int) -> Array:
        world = self._world
        bundle, snapshot = self._reel.at(step)
        world.change_setting(bundle.setting)
        if not self._bundles or self._bundles[0] is not bundle or self._bundles[1] is not world.bundle:
            self._match(bundle)
        return snapshot

    def _match(self, bundle: Bundle) -> None:
        """By name, since the production may have changed since."""
        world = self._world
        self._bundles = bundle, world.bundle
        self._cast = {role.slug: row for row, role in enumerate(bundle.roles)}
        self._present = [role for role in world.rows if role in self._roles and role in self._cast]
        self._rows = np.array([world.rows[role] for role in self._present], int)
        self._sources = np.array([self._cast[role] for role in self._present], int)
        self._live = [(world.rows[r], row) for r, row in self._cast.items() if r in world.rows and r not in self._roles]
        self._numbers = np.array([0, *(world.prop_rows.get(prop, -1) + 1 for prop in bundle.plan.of_kind("prop"))])
        self._seats: dict[str, bool] = {}

    def _copy(self, snapshot: Array) -> None:
        world = self._world
        actors = snapshot["actors"][self._sources]
        actors["held"] = self._numbers[actors["held"]]
        for role, actor in zip(self._present, actors):
            self._follow(role, actor)
        world.actors[self._rows] = actors
        self._copy_props(snapshot, actors["held"][actors["held"] > 0])
        if len(snapshot["tracks"]) or len(world.tracking.tracks):
            self._copy_tracks(snapshot["tracks"])

    def _follow(self, role: str, actor: Array) -> None:
        """So that live actors walk round them, and leave them their seats."""
        mover, seated = self._world.movement.scene.movers[role], bool(actor["seated"] > 0.5)
        self._world.house_rules.patrons.drop(role)
        at = point(actor["position"])
        if self._seats.get(role) != seated or abs(at - mover.hips) > 1.0:
            self._seats[role] = seated
            self._stand(role, actor)
        elif not mover.perch:
            mover.at = at
            if not mover.attending:  # one who is asked to shake hands must be seen to turn
                mover.heading = float(actor["heading"])
                mover.velocity = -1j * cmath.exp(1j * mover.heading) * float(actor["speed"])

    def _stand(self, role: str, actor: Array) -> None:
        world, at = self._world, point(actor["position"])
        if actor["seated"] > 0.5 and (seat := seating.seat_under(world.movement.scene, at)):
            world.wings.seat(role, seat)
        else:
            world.movement.appear(role, at, float(actor["heading"]))

    def _copy_props(self, snapshot: Array, hands: Array) -> None:
        world, held = self._world, self._world.actors["held"]
        for row, source in self._live:
            held[row][np.isin(held[row], hands)] = 0
            for number in self._numbers[snapshot["actors"]["held"][source]].tolist():
                if number in self._hands and number not in hands and not held[row].all() and self._is_near(row, source):
                    held[row, int(not held[row, 1])] = number
                self._loose.add(number - 1)
        self._loose = (self._loose | set((held[held > 0] - 1).tolist())) - set((hands - 1).tolist())
        self._hands = hands
        for source, number in enumerate(self._numbers[1:].tolist()):
            if number and number - 1 not in self._loose:
                world.props[number - 1] = snapshot["props"][source]

    def _is_near(self, row: int, source: int) -> bool:
        """To where the role stood in the recording."""
        then = self._reel.at(self._last)[1]["actors"]["position"][source]
        return abs(point(self._world.actors["position"][row]) - point(then)) < _HANDING

    def _copy_tracks(self, recorded: Array) -> None:
        tracking = self._world.tracking
        actors = np.zeros(len(self._cast) + 1, int)
        actors[self._sources + 1] = self._rows + 1
        kept = recorded[actors[recorded["actor"]] > 0]
        kept["actor"] = actors[kept["actor"]]
        tracks = tracking.tracks
        tracks[np.isin(tracks["actor"], self._rows + 1)] = np.zeros((), TRACK)
        if (missing := len(kept) - int((tracks["actor"] == 0).sum())) > 0:
            tracks = tracking.tracks = np.concatenate([tracks, np.zeros(missing, TRACK)])
        tracks[np.flatnonzero(tracks["actor"] == 0)[: len(kept)]] = kept
