"""Which gestures there are, and each one's clip for a given actor."""

import dataclasses
import random
from collections import Counter
from collections.abc import Hashable
from typing import TYPE_CHECKING

import numpy as np

from ...animations.body import Body
from ...animations.clip import Clip
from ...animations.gestures import library, solver
from ...animations.gestures.intent import Gesture
from ...animations.gestures.places import Desk
from ...animations.skeleton import INDEX, LOWER_BODY
from ...storyboards.ground_plan import ahead, point
from ..fittings import Order
from ..movement.floor import Box, Boxes
from ..recipes import Recipe
from .running import FAR

if TYPE_CHECKING:
    from ..world import World


_DESK_RANGE = 0.7  # metres


class Repertoire:
    """Clips are known by what is in them, so a new bundle adds only those that the director changed."""

    def __init__(self, world: "World") -> None:
        self._world = world
        self._picks: Counter[tuple[str, str]] = Counter()

    def restage(self) -> None:
        bundle = self._world.bundle
        self._bodies = {role.slug: role.body for role in bundle.roles}
        self._prints: dict[tuple[str, str], Hashable] = {}
        playable = bundle.gestures.keys() | library.GESTURES.keys()
        variants = {name: [one for one in names if one in playable] for name, names in bundle.variants.items()}
        self._variants = {name: names for name, names in variants.items() if names}
        self.names = dict.fromkeys([*bundle.gestures, *self._variants, *library.NAMES])

    def pick(self, role: str, name: str) -> str:
        """The gesture that a button plays this time. Variants come in a shuffled round, the same in every run."""
        if name not in self._variants:
            return name
        order = random.Random(f"{role} {name}").sample(self._variants[name], len(self._variants[name]))
        self._picks[role, name] += 1
        return order[self._picks[role, name] % len(order)]

    def intent(self, name: str) -> Gesture | None:
        """The library's gesture, unless the director has one of that name."""
        return None if name in self._world.bundle.gestures else library.GESTURES.get(name)

    def needs_legs(self, name: str) -> bool:
        if gesture := self.intent(name):
            return gesture.needs_legs
        clip = self._world.bundle.gestures[name]
        starts_upright = clip.root[0, 2] > -FAR
        return bool(clip.mask[INDEX["LeftUpLeg"]] > 0.5 and starts_upright and np.abs(clip.root).max() > FAR)

    def spacing(self, name: str, role: str, partner: str) -> float:
        pairing = library.GESTURES[name].pairing
        assert pairing
        return solver.spacing(pairing, self._bodies[role], self._bodies[partner])[0]

    def ready(self, name: str, role: str, seated: bool, partner: str = "", reply: bool = False) -> bool:
        """Whether `index` can be had without holding the step up."""
        return self._world.fittings.ready(self._order(name, role, seated, partner, reply))

    def index(self, name: str, role: str, seated: bool, partner: str = "", reply: bool = False) -> int:
        """Where the clip is in `world.clips`. With `seated`, it leaves the hips and legs alone."""
        return self._world.fittings.index(self._order(name, role, seated, partner, reply))

    def _order(self, name: str, role: str, seated: bool, partner: str, reply: bool) -> Order:
        if gesture := self.intent(name):
            desk = self._desk_before(role) if gesture.uses_desk else None
            key = (name, seated, reply, desk, *(self._print("body", who) for who in (role, partner) if who))
            bodies = tuple(self._bodies[who] for who in (role, partner) if who)
            return Order(key, Recipe(name, bodies, seated, reply, desk))
        clip = self._world.bundle.gestures[name]
        seated = seated and bool(clip.mask[LOWER_BODY].any())
        key = (seated, self._print("clip", name))
        return Order(key, dataclasses.replace(clip, mask=clip.mask * ~LOWER_BODY) if seated else clip)

    def _desk_before(self, role: str) -> Desk | None:
        """Rounded, so that a small step does not need another clip."""
        actor = self._world.actors[self._world.rows[role]]
        at, floor = point(actor["position"]), float(actor["position"][2])
        tops = {
            piece: piece.position[2] + piece.size[2] - floor
            for piece in self._world.bundle.plan.of_kind("obstacle").values()
        }
        tops = {piece: top for piece, top in tops.items() if 0.55 < top < 1.2}
        if not tops:
            return None
        ways = Boxes([Box.of(piece) for piece in tops]).hits(at, at + _DESK_RANGE * ahead(actor["heading"]), 0.0)
        way, top = min(zip(ways.tolist(), tops.values()))
        return Desk(round(way * _DESK_RANGE * 25) / 25, round(top, 2)) if way < 1 else None

    def _print(self, kind: str, name: str) -> Hashable:
        if (kind, name) not in self._prints:
            self._prints[kind, name] = _fingerprint(
                (self._bodies if kind == "body" else self._world.bundle.gestures)[name]
            )
        return self._prints[kind, name]


def _fingerprint(item: Body | Clip) -> Hashable:
    fields = vars(item) | (item.landmarks if isinstance(item, Body) else {})
    return tuple(
        hash(value.tobytes()) if isinstance(value, np.ndarray) else repr(value)
        for value in fields.values()
        if not isinstance(value, dict)
    )
