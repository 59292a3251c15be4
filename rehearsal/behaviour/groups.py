"""People who stand talking together, in a circle that is open toward the audience."""

import cmath
import math
from collections.abc import Iterator, Sequence

from ...errors import TheaterError
from ...storyboards.ground_plan import heading_of
from ..movement.floor import BERTH
from ..movement.mover import Mover
from .signals import Signals

LARGEST = 8
PARTED = 2.8  # metres from the nearest of the others
_APART, _NEAREST = 1.1, 0.7  # metres between neighbours
_ARC = math.radians(190)  # the rest of the circle is left to the audience
_STEP, _PAIR_STEP = math.radians(72), math.radians(115)
_CHEAT = -0.25j  # three or more face a little downstage of the centre, so that faces are seen
_CLOSE_ENOUGH, _FACING = 0.15, math.radians(20)


def ring(count: int) -> list[complex]:
    """Places round a centre, from the audience's right, by way of upstage, to their left."""
    step = _PAIR_STEP if count == 2 else min(_STEP, _ARC / (count - 1))
    radius = _APART / 2 / math.sin(step / 2)
    return [cmath.rect(radius, math.pi / 2 + (place - (count - 1) / 2) * step) for place in range(count)]


class Groups:
    def __init__(self, signals: Signals) -> None:
        self._signals, self._world = signals, signals.world
        self.of: dict[str, list[str]] = {}  # the members of one group share one list

    def restage(self) -> None:
        for role in [role for role in self.of if role not in self._world.rows]:
            self.leave(role)

    def company(self, role: str) -> list[str]:
        return [other for other in self.of.get(role, ()) if other != role]

    def join(self, role: str, host: str) -> None:
        if host not in self.company(role):
            self.leave(role)
            members = self.of.setdefault(host, [host])
            members.append(role)
            self.of[role] = members

    def leave(self, role: str) -> None:
        members = self.of.pop(role, [role])
        members.remove(role)
        if len(members) == 1:
            del self.of[members[0]]

    def arrange(self, members: Sequence[str], newcomer: str = "", host: str = "") -> None:
        """Automatic actors step to their places, and hybrid ones only turn. A newcomer's walk ends at a place too.

        A blocked play is left as the director set it.
        """
        world = self._world
        movers = [world.movement.scene.movers[role] for role in members]
        if world.prompter.running or not 1 < len(movers) <= LARGEST:
            return
        if any(mover.seated for mover in movers if mover.slug != newcomer):
            return
        walkers = {mover.slug for mover in movers if mover.slug == newcomer or self._may(mover, "automatic")}
        walkers -= set(world.bundle.rules.posted)
        if len(movers) == 2 and walkers <= {newcomer} and self._signals.modes.get(newcomer) != "automatic":
            self.turn_to(host, movers[members.index(newcomer)].at if newcomer else 0j, math.radians(50))
            return
        layouts = list(self._layouts(movers, walkers, newcomer))
        if not layouts:
            return
        _, centre, places = min(layouts, key=lambda layout: layout[0])
        centre += _CHEAT * (len(movers) > 2)
        for mover, place in places:
            if mover.slug == newcomer:
                self._walk(mover.slug, place, heading_of(centre - place), host)
            elif mover.slug in walkers and abs(place - mover.at) > _CLOSE_ENOUGH:
                self._walk(mover.slug, place, heading_of(centre - place), "")
                self._signals.record(mover.slug, "step", newcomer, "making_room")
            else:
                self.turn_to(mover.slug, centre, _FACING)

    def turn_to(self, role: str, spot: complex, beyond: float) -> None:
        """On the spot, if the actor has nothing else to do and would have to turn more than `beyond`."""
        mover = self._world.movement.scene.movers.get(role)
        if mover and self._may(mover, "hybrid", "automatic") and not self._world.prompter.running:
            heading = heading_of(spot - mover.at)
            if abs(mover.turn_to(heading)) > beyond:
                self._world.movement.take_place(role, None, heading)
                self._signals.record(role, "turn", "", "joining")

    def _may(self, mover: Mover, *modes: str) -> bool:
        signals = self._signals
        told = mover.held or mover.control or mover.slug in signals.facing
        told = told or mover.slug in self._world.house_rules.patrons.routines
        free = not (told or mover.seated or signals.is_gesturing(mover.slug))
        return free and signals.modes[mover.slug] in modes and (mover.yielding or not signals.is_walking(mover.slug))

    def _layouts(
        self, movers: list[Mover], walkers: set[str], newcomer: str
    ) -> Iterator[tuple[float, complex, list[tuple[Mover, complex]]]]:
        """Each way of fitting the circle to those who stay, with its cost."""
        scene, offsets = self._world.movement.scene, ring(len(movers))
        settled = [mover for mover in movers if mover.slug != newcomer]
        middle = sum(mover.at for mover in settled) / len(settled) - 0.3j
        settled.sort(key=lambda mover: cmath.phase((mover.at - middle) * -1j))
        arriving = [mover for mover in movers if mover.slug == newcomer]
        staying = [mover.at for mover in scene.movers.values() if mover.slug not in walkers]
        for gap in range(len(settled) + 1 if arriving else 1):
            order = list(zip([*settled[:gap], *arriving, *settled[gap:]], offsets))
            anchors = [each for each in order if each[0].slug not in walkers]
            anchors = anchors or [each for each in order if each[0].slug != newcomer]
            centre = sum(mover.at - offset for mover, offset in anchors) / len(anchors)
            places = [(mover, centre + offset) for mover, offset in order]
            goals = [place for mover, place in places if mover.slug in walkers]
            if all(
                scene.floor.clearance(goal) > BERTH + 0.05 and all(abs(goal - other) > _NEAREST for other in staying)
                for goal in goals
            ):
                weights = [0.3 if one.slug == newcomer else 1 if one.slug in walkers else 4 for one, _ in places]
                yield sum(abs(place - one.at) * weight for (one, place), weight in zip(places, weights)), centre, places

    def _walk(self, role: str, place: complex, heading: float, host: str) -> None:
        try:
            self._world.movement.take_place(role, place, heading, host)
        except TheaterError:
            return  # with no way there, the actor carries on as before
