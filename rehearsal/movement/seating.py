"""Getting onto a seat and off it, also where a table leaves little room."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ...animations.gait.legs import seated_hips
from ...animations.quat import Array
from ...storyboards.ground_plan import Piece, ahead, heading_of
from ...storyboards.names import title
from . import paths
from .crowd import APART
from .floor import BERTH, Box, Boxes, Floor
from .mover import Errand, Mover, Perch
from .wayfinding import ELBOW_ROOM, Scene, Way, come_to_rest, no_way, turn, walk

_SECONDS = 1.35  # to sit down or get up
_SLIDING_SECONDS = 1.9  # the same from the side
_SHUFFLE = 0.5  # metres a second
_STRIDES = np.arange(0.0, 3.0, 0.05)


def perch_on(scene: Scene, seat: Piece, mover: Mover) -> Perch:
    """Where this body's hips and feet go."""
    forward, leg, depth = ahead(seat.heading), mover.leg, seat.size[1]
    thigh, knee = 0.48 * leg, 0.5 * leg
    height = _cushion(scene, seat)
    drop = float(seated_hips(np.array(height), np.array(leg))) - knee
    # Feet go out in front of a low seat, and in under a high one.
    span = math.sqrt(thigh**2 - min(abs(drop), 0.14 * leg) ** 2) + min(max(-0.7 * drop, -0.09 * leg), 0.14 * leg)
    edge = seat.centre + forward * depth / 2
    hips = edge - forward * min(0.66 * depth, span - 0.11 * leg, max(0.3 - 0.45 * drop, 0.15))
    return Perch(seat, height, hips, hips + forward * span, hips + forward * span)


def claimant(scene: Scene, seat: Piece, but: Mover) -> Mover | None:
    others = (other for other in scene.movers.values() if other is not but)
    return next((other for other in others if other.perch and other.perch.seat.slug == seat.slug), None)


def places_on(scene: Scene, seat: Piece, mover: Mover) -> Iterator[Piece]:
    """Those that no other has claimed: the seat itself, then the other places of the same sofa or bench."""
    others = (one for one in scene.floor.plan.of_kind("seat").values() if one.slug.startswith(f"{seat.slug}_seat_"))
    return (place for place in (seat, *others) if not claimant(scene, place, mover))


def _cushion(scene: Scene, seat: Piece) -> float:
    """Its height above the floor that the feet are on."""
    front = seat.before(seat.size[1] / 2 + 0.13)
    return seat.position[2] + seat.size[2] - float(scene.floor.height(front))


def seat_under(scene: Scene, at: complex) -> Piece | None:
    seats = list(scene.floor.plan.of_kind("seat").values())
    margins = Boxes([Box.of(seat) for seat in seats]).margins(at)
    return seats[margins.argmin()] if seats and margins.min() <= 0 else None


def advance(mover: Mover, perch: Perch, dt: float) -> None:
    """One step of sitting down or getting up, which goes on whatever becomes of the errand."""
    if perch.progress == perch.sitting:
        return
    sliding = perch.entry != perch.feet
    change = dt / (_SLIDING_SECONDS if sliding else _SECONDS)
    perch.progress = min(perch.progress + change, 1.0) if perch.sitting else max(perch.progress - change, 0.0)
    mover.face = perch.seat.heading
    if sliding:
        share = min(max((perch.progress + (0.12 if perch.sitting else -0.12) - 0.15) / 0.7, 0.0), 1.0)
        goal = perch.entry + (perch.feet - perch.entry) * share
        mover.head_for(goal, abs(goal - mover.at), 2 * _SHUFFLE)
        mover.squeezing = True


def sit(scene: Scene, mover: Mover, perch: Perch) -> Errand:
    """From anywhere on the open floor."""
    passage: list[complex] = []

    def choose() -> Way:
        route, passage[:] = way_in(scene, mover, mover.at, perch)
        # A long way in is walked facing forward, and a short one is a step to the side or back.
        return Way(route, None if _is_long(passage) else perch.seat.heading)

    mover.perch = perch
    yield from walk(scene, mover, choose)
    perch.entry = passage[-1] if _slides(perch, passage[-1]) else perch.feet
    yield from _squeeze(mover, passage, perch.seat.heading)
    if abs(mover.at - passage[-1]) > 0.1:
        raise no_way(mover, title(perch.seat.slug))
    yield from turn(mover, perch.seat.heading)
    yield from come_to_rest(mover)
    perch.sitting = True
    while perch.progress < 1:
        yield


def rise(scene: Scene, mover: Mover, toward: complex | None = None) -> Errand:
    perch = mover.perch
    if perch and perch.progress == 1:
        passage = _way_out(scene, mover, perch, toward)
        perch.entry = passage[-1] if passage and _slides(perch, passage[-1]) else perch.feet
    while mover.perch and mover.seated:
        mover.perch.sitting = False
        yield


def leave(scene: Scene, mover: Mover, toward: complex | None = None) -> Errand:
    """Gets up, and out onto the open floor."""
    yield from rise(scene, mover, toward)
    if perch := mover.perch:
        passage = _way_out(scene, mover, perch, toward)
        yield from _squeeze(mover, passage[::-1], None if _is_long(passage) else mover.heading)
        mover.perch = None


def open_floor(scene: Scene, mover: Mover) -> complex:
    """Where a walk would begin."""
    passage = mover.perch and _way_out(scene, mover, mover.perch, None)
    return passage[0] if passage else mover.at


def way_in(scene: Scene, mover: Mover, start: complex, perch: Perch) -> tuple[list[complex], list[complex]]:
    """The route to the open floor by the seat, and the passage from there to where sitting down begins."""
    options = [
        (route, passage)
        for passage in sorted(_all_passages(scene, mover, perch), key=lambda passage: _effort(passage, start))[:3]
        if (route := scene.paths.find(start, passage[0]))
    ]
    if not options:
        raise no_way(mover, title(perch.seat.slug))
    return min(options, key=lambda option: paths.length(start, option[0]) + _effort(option[1], None))


def _way_out(scene: Scene, mover: Mover, perch: Perch, toward: complex | None) -> list[complex]:
    """The passage that it would leave by, from its open end. Empty for one who needs none."""
    if mover.seated:
        passages = _all_passages(scene, mover, perch)
    else:
        passages = [] if _in_the_open(scene, perch, mover.at) else list(_passages(scene, mover, perch, mover.at))
    return min(passages, key=lambda passage: _effort(passage, toward), default=[])


def _slides(perch: Perch, entry: complex) -> bool:
    return abs(entry - perch.feet) > 0.15


def _is_long(passage: list[complex]) -> bool:
    return bool(passage) and paths.length(passage[0], passage) > 0.9


def _effort(passage: list[complex], far_end: complex | None) -> float:
    return 3 * paths.length(passage[0], passage) + (0 if far_end is None else abs(passage[0] - far_end))


def _in_the_open(scene: Scene, perch: Perch, at: complex) -> bool:
    """There is room to walk, or nothing but the seat itself is near."""
    boxes = scene.floor.boxes
    gaps = np.abs(boxes.away(at))
    return bool((gaps >= ELBOW_ROOM).all() or (gaps[boxes.centre != perch.seat.centre] >= 2 * BERTH).all())


def _all_passages(scene: Scene, mover: Mover, perch: Perch) -> list[list[complex]]:
    """Those that disturb no one who is sitting, if there are any."""
    sitters = np.array([other.middle for other in scene.movers.values() if other.seated and other is not mover])
    passages = _possible_passages(scene, mover, perch)

    def is_polite(points: Array) -> bool:
        return bool((paths.distances(points[:-1], points[1:], sitters[:, None]) > APART).all())

    return [passage for passage in passages if is_polite(np.array(passage))] or passages


def _possible_passages(scene: Scene, mover: Mover, perch: Perch) -> list[list[complex]]:
    """Upright to the front of the seat if there is room to stand there, or else to its sides, to slide in."""
    forward = ahead(perch.seat.heading)
    for entry in (perch.feet, perch.feet + 0.03 * forward, perch.feet - 0.03 * forward):
        if scene.floor.clearance(entry) > 0.08 and (found := list(_passages(scene, mover, perch, entry))):
            return found
    sides = (side + forward * 0.05 for side in _beside(perch, perch.hips))
    return [way for side in sides if scene.floor.clearance(side) > 0.08 for way in _passages(scene, mover, perch, side)]


def _beside(perch: Perch, at: complex) -> list[complex]:
    """The points level with `at`, just past each end of the seat."""
    axis = cmath.exp(1j * perch.seat.heading)
    along = ((at - perch.seat.centre) / axis).real
    return [at + axis * (side * (perch.seat.size[0] / 2 + 0.19) - along) for side in (1, -1)]


def _passages(scene: Scene, mover: Mover, perch: Perch, entry: complex) -> Iterator[list[complex]]:
    """Ways from the open floor to `entry`: straight, or along the seat's side and then across."""
    for doors, rest in _lanes(scene.floor, entry, ahead(perch.seat.heading), tuple(_beside(perch, entry))):
        if (vacant := scene.vacant(mover, doors)).any():
            yield [complex(doors[vacant.argmax()]), *rest]


@lru_cache(maxsize=256)  # a play uses the same few seats again and again
def _lanes(
    floor: Floor, entry: complex, forward: complex, sides: tuple[complex, ...]
) -> list[tuple[Array, list[complex]]]:
    """For each passage that the furniture leaves, where it may begin, nearest first, and the rest of it."""
    lanes = []
    starts = [([entry], forward * turn) for turn in (1, 1j, -1j, -1, 0.5 + 0.866j, 0.5 - 0.866j)]
    starts += [([side, entry], -forward) for side in sides if floor.clear(entry, side, 0.06)]
    for rest, direction in starts:
        doors: Array = rest[0] + direction * _STRIDES
        fit = (floor.clearance(doors) >= ELBOW_ROOM) & floor.clear(rest[0], doors, 0.06)
        if fit.any():
            lanes.append((doors[fit], rest))
    return lanes


def _squeeze(mover: Mover, points: list[complex], heading: float | None) -> Errand:
    """Goes from point to point with no regard for the furniture, since they were chosen to miss it."""
    for index, goal in enumerate(points):
        last, stalled = index == len(points) - 1, 0
        while (far := abs(goal - mover.at)) > (0.012 if last else 0.06) and stalled < 180:
            left = paths.length(mover.at, points[index:])
            mover.head_for(goal, left if last else min(left, far + 0.05), _SHUFFLE * (1.5 if far > 0.9 else 1))
            mover.face = heading if heading is not None and far < 0.9 else heading_of(goal - mover.at)
            mover.squeezing = True
            stalled += abs(mover.velocity) < 0.02
            yield
