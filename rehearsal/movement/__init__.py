"""Getting about the stage.

Commands become controls (a pad, a walking device) or errands. At each step these set every actor's wishes, and
`steering` moves the whole cast. An actor does one thing at a time: the newest command replaces the last.
"""

import cmath
import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ...animations import gait
from ...animations.gait import footwork
from ...animations.gait.styles import MANNERS, STYLES
from ...errors import TheaterError
from ...storyboards.ground_plan import ahead, point
from ...storyboards.names import known
from . import rushing, seating, steering
from .errands import Errands, Meeting
from .floor import BERTH
from .mover import Control, Errand, Mover, Perch
from .pads import LONGEST_HOLD, Pad
from .props import Props
from .wayfinding import Scene

if TYPE_CHECKING:
    from ..world import World

FASTEST = 4.0  # metres a second
_DEAD_ZONE = 0.08
_FULL_PAD = 1.15  # times the style's own speed
_TO_GET_UP = 0.25  # a weaker wish, in metres a second, leaves a seated actor seated
_LONGEST_RUSH = 200  # steps
_SETTLING = 3.0  # seconds after which a cast with nothing to do costs nothing


class Movement:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._scene = scene = Scene()
        self._errands = errands = Errands(world, scene)
        self._props = props = Props(world, scene, errands)
        self._pads: dict[str, Pad] = {}
        self._feet = np.zeros(0, footwork.FEET)
        self._awake_until = 0.0
        plans: dict[str, Callable[..., Errand]] = {
            "goto": self._goto,
            "move": lambda mover, x, y: errands.move(mover, complex(x, y)),
            "approach": lambda mover, name: errands.approach(mover, errands.other(mover, name)),
            "face": lambda mover, name: errands.face(mover, known("target", name, ["audience", *self._places()])),
            "sit": lambda mover, name: errands.sit(mover, errands.piece("seat", name, "seat").slug),
            "stand": errands.stand,
            "enter": self._enter,
            "exit": lambda mover, name: errands.exit(mover, errands.piece("entrance", name, "entrance").slug),
            "use": lambda mover, name: props.use(mover, errands.piece("prop", name, "prop").slug),
            "put": props.put,
        }
        self.verbs: dict[str, Callable[..., None]] = {verb: self._verb(plan) for verb, plan in plans.items()}
        self.verbs |= {"walk": self._walk, "gait": self._gait, "give": self._give}

    def step(self, dt: float) -> None:
        world, movers = self._world, list(self._scene.movers.values())
        for mover in movers:
            mover.rest()
            if mover.perch:
                seating.advance(mover, mover.perch, dt)
                if mover.perch.progress:
                    world.actors["seat_height"][mover.row] = mover.perch.height
        for mover in movers:
            if mover.control or mover.errand:
                self._awake_until = world.time + _SETTLING
                self._pursue(mover)
        # Gestures also put props into hands.
        if movers and (
            world.time < self._awake_until or (world.actors["carrying"] != (world.actors["held"] > 0)).any()
        ):
            steering.steer(movers, self._feet, world.actors, self._scene.floor, world.time, dt)

    def restage(self) -> None:
        world, scene = self._world, self._scene
        scene.lay_out(world.bundle.plan)
        earlier, scene.movers, resized = scene.movers, {}, set()
        self._feet = np.zeros(len(world.rows), footwork.FEET)
        self._pads = {role: pad for role, pad in self._pads.items() if role in world.rows}
        for row, role in enumerate(world.bundle.roles):
            leg, feet = float(role.body.leg_length), self._feet[row, ...]
            mover = scene.movers[role.slug] = earlier.get(role.slug) or Mover(role.slug, role.name, row, leg, feet)
            feet[...] = mover.feet
            if leg != mover.leg:
                resized.add(mover)
            mover.name, mover.row, mover.leg, mover.feet = role.name, row, leg, feet
        for slug, mover in earlier.items():
            if slug not in scene.movers:
                if mover.partner and mover.partner.partner is mover:
                    self._drop(mover.partner)
                self._drop(mover)
        for role in world.bundle.roles:
            mover = scene.movers[role.slug]
            if role.slug in earlier:
                self._adapt(mover, mover in resized)
            else:
                self._open(mover, point(role.position), role.heading)

    def stride(self, role: str, speed: float, heading: float) -> None:
        """A walking device's wish, in metres a second along a stage heading. It holds until changed."""
        mover = self._scene.movers.get(role)
        if not mover or not math.isfinite(speed + heading):
            return
        if speed:
            velocity = ahead(heading) * min(max(speed, -FASTEST), FASTEST)
            self._control(mover, Control(velocity, self._world.time + LONGEST_HOLD, heading))
        elif mover.control and mover.control.heading is None:
            return
        elif not (mover.errand or mover.seated):
            mover.control = Control(0j, self._world.time + 1.5, heading)
        else:
            mover.control = None

    def halt(self, role: str) -> None:
        """Drops whatever walk or errand the actor is on. Sitting down or getting up is finished first."""
        if mover := self._scene.movers.get(role):
            mover.control = None
            self._drop(mover)

    def meet(self, role: str, partner: str, distance: float) -> Meeting:
        """Brings two actors to their feet, face to face and `distance` apart. The first one does the walking."""
        mover, meeting = self._scene.movers[role], Meeting()
        other = self._errands.other(mover, partner)
        self._begin(mover, self._errands.meet(mover, other, distance, meeting))
        self._receive(other, mover, get_up=True)
        return meeting

    def take_place(self, role: str, spot: complex | None, heading: float, host: str = "") -> None:
        """Walks to a place in a group, or with none, turns. With a `host`, it ends as an approach to them does."""
        mover = self._scene.movers[role]
        self._begin(mover, self._errands.take_place(mover, spot, heading, host))
        mover.yielding = bool(mover.errand and not host)

    def hold(self, role: str, held: bool = True) -> None:
        """Keeps an actor where it is. Its walk or errand goes on afterward."""
        self._scene.movers[role].held = held

    def still(self, role: str) -> bool:
        return self._scene.movers[role].still

    def wants_to_move(self, role: str) -> bool:
        mover = self._scene.movers[role]
        return bool(mover.errand or (mover.control and mover.control.velocity))

    def place(self, role: str, position: Sequence[float], heading: float) -> None:
        """Has the actor be somewhere else at once, on its feet, or as near there as the furniture allows."""
        mover = self._scene.movers[role]
        way = point(position) - mover.at
        floor = self._scene.floor
        if floor.clearance(mover.at + way) < BERTH:
            way *= floor.boxes.hits(mover.at, mover.at + way, floor.berths(mover.at, BERTH)).min(initial=1.0)
        self._put(mover, mover.at + way, heading)

    @property
    def scene(self) -> Scene:
        return self._scene

    def appear(self, role: str, at: complex, heading: float, perch: Perch | None = None) -> None:
        """Has the actor drop everything and be exactly there, as when a scene opens."""
        self.halt(role)
        self._put(self._scene.movers[role], at, heading, perch)

    def rush(self, role: str) -> rushing.Trip:
        """Ends the actor's errand at once, as it would have ended."""
        mover = self._scene.movers[role]
        trips = {each: rushing.Trip([each.hips]) for each in (mover, mover.partner) if each}
        for _ in range(_LONGEST_RUSH):
            if not mover.errand:
                break
            for each, trip in trips.items():
                rushing.leap(self._scene, each, self._world.actors[each.row], trip)
                each.rest()
                self._pursue(each)
        for each in trips:
            each.rest()
            self.appear(each.slug, each.at, math.remainder(each.heading, math.tau), each.perch)
        return trips[mover]

    def _verb(self, plan: Callable[..., Errand]) -> Callable[..., None]:
        def obey(role: str, *args: object) -> None:
            mover = self._scene.movers[role]
            self._begin(mover, plan(mover, *args))

        return obey

    def _begin(self, mover: Mover, errand: Errand) -> None:
        """Runs an errand's first step at once, so that one that cannot be done is refused."""
        partner, mover.partner = mover.partner, None
        try:
            finished = next(errand, True)
        finally:
            mover.partner = partner
        self._end_errand(mover)
        mover.control, mover.errand, mover.sudden = None, errand, False
        self._awake_until = self._world.time + _SETTLING
        if finished:
            self._drop(mover)

    def _end_errand(self, mover: Mover) -> None:
        errand, partner = mover.errand, mover.partner
        mover.errand, mover.partner, mover.attending, mover.yielding = None, None, False, False
        if errand:
            errand.close()
        if partner and partner.attending and partner.partner is mover:
            self._drop(partner)

    def _drop(self, mover: Mover) -> None:
        self._end_errand(mover)
        mover.route = []
        if mover.perch and not mover.seated and abs(mover.at - mover.perch.entry) > 0.3:
            mover.perch = mover.perch if self._scene.floor.clearance(mover.at) < BERTH else None

    def _receive(self, mover: Mover, visitor: Mover, get_up: bool) -> None:
        self.halt(mover.slug)
        self._begin(mover, self._errands.attend(mover, visitor, get_up))
        mover.partner, mover.attending, visitor.partner = visitor, True, mover

    def _pursue(self, mover: Mover) -> None:
        if mover.control and self._world.time > mover.control.until:
            mover.control = None
        if mover.held:
            return
        if mover.errand:
            try:
                if next(mover.errand, True):
                    self._drop(mover)
            except TheaterError as error:
                self._drop(mover)
                self._world.notify(mover.slug, str(error))
        elif control := mover.control:
            if mover.perch and control.velocity:
                mover.errand = seating.leave(
                    self._scene, mover, mover.at + 3 * control.velocity / abs(control.velocity)
                )
            else:
                mover.wish, mover.face, mover.sudden = control.velocity, control.heading, control.heading is not None

    def _control(self, mover: Mover, control: Control) -> None:
        if mover.seated and abs(control.velocity) < _TO_GET_UP and not mover.control:
            return
        # An actor who is under control and has an errand is getting up, in order to obey.
        if not (mover.control and mover.control.velocity):
            self._drop(mover)
        mover.control = control

    def _walk(self, role: str, x: float, y: float) -> None:
        mover, push = self._scene.movers[role], complex(x, y)
        until = self._pads.setdefault(role, Pad()).hear(push, self._world.time)
        if abs(push) > _DEAD_ZONE:
            self._control(mover, Control(push / max(abs(push), 1.0) * mover.cruise * _FULL_PAD, until))
        elif mover.control and mover.control.heading is None:
            mover.control = None

    def _gait(self, role: str, name: str) -> None:
        mover = self._scene.movers[role]
        before, mover.style = mover.cruise, known("way of walking", name, STYLES)
        if mover.control and mover.control.heading is None:
            mover.control.velocity *= mover.cruise / before
        self._awake_until = self._world.time + _SETTLING

    def _places(self) -> list[str]:
        return [*self._scene.movers, *(piece.slug for piece in self._world.bundle.plan.pieces)]

    def _goto(self, mover: Mover, name: str) -> Errand:
        target = known("place", name, self._places())
        if target in self._scene.movers:
            return self._errands.approach(mover, self._errands.other(mover, target))
        return self._errands.goto(mover, target)

    def _enter(self, mover: Mover, name: str) -> Errand:
        door = self._errands.piece("entrance", name, "entrance")
        return self._errands.enter(mover, door.slug, lambda at, heading: self._put(mover, at, heading))

    def _give(self, role: str, name: str) -> None:
        mover = self._scene.movers[role]
        other = self._errands.other(mover, name)
        self._begin(mover, self._props.give(mover, other))
        self._receive(other, mover, get_up=False)

    def _open(self, mover: Mover, at: complex, heading: float) -> None:
        mover.at = at
        seat = seating.seat_under(self._scene, at)
        if seat and not seating.claimant(self._scene, seat, mover):
            perch = seating.perch_on(self._scene, seat, mover)
            perch.progress, perch.sitting = 1.0, True
            self._put(mover, perch.feet, seat.heading, perch)
        else:
            self._put(mover, at, heading)

    def _adapt(self, mover: Mover, resized: bool) -> None:
        """A seated actor goes with a seat that was moved, and anyone with a floor that was raised."""
        scene = self._scene
        if perch := mover.perch:
            seat = scene.floor.plan.of_kind("seat").get(perch.seat.slug)
            if seat and (seat != perch.seat or resized) and perch.sitting:
                self._open(mover, seat.centre, seat.heading)
            elif seat != perch.seat:
                perch.sitting = False
                mover.perch = perch if perch.progress else None
        if not mover.seated and mover.still:
            level = float(scene.floor.height(mover.at))
            if abs(mover.feet["level"] - level).min() > 0.01:
                self._put(mover, mover.at, mover.heading, mover.perch)
        self._awake_until = self._world.time + _SETTLING

    def _put(self, mover: Mover, at: complex, heading: float, perch: Perch | None = None) -> None:
        level = float(self._scene.floor.height(at))
        mover.at, mover.heading, mover.velocity, mover.spin, mover.perch = at, heading, 0j, 0.0, perch
        mover.feet[...] = footwork.standing(at, level, heading, mover.leg)
        actor, hips = self._world.actors[mover.row], mover.hips
        for name, *_ in gait.FIELDS:
            if name not in (*MANNERS, "carrying"):
                actor[name] = 0
        actor["position"], actor["heading"] = (hips.real, hips.imag, level), heading
        if perch:
            feet = (at - hips) * cmath.exp(-1j * heading)
            actor["seated"], actor["seat_height"], actor["feet"] = (
                perch.progress,
                perch.height,
                (feet.real, feet.imag, 0),
            )
