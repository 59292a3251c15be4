"""The house, close-up, plan, seat and eyes cameras."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import cos, pi, radians, sin
from typing import Any

import bpy
from mathutils import Matrix, Quaternion, Vector

from .catalogue import VIEWS
from .lights import aimed
from .parts import Part
from .shapes import placed
from .venue import Venue

SPEAKER = "Speaker"  # the empty that the close-up and the follow spot hang on
SPOT_AIM = "Follow Spot Aim"
SPEAKER_HEIGHTS = (1.55, -0.6)  # where the speaker waits, and from there to the follow spot's aim
EYE_HEIGHT = 1.6  # where the eyes camera waits for an actor
_DISTANCE, _LENS = 2.3, 56.0
_SWING = radians(55)  # how far the close-up may leave the audience's line of sight
_THREE_QUARTERS = radians(25)


def close_up_angle(heading: float) -> float:
    """The side from which to film a face, as a heading from the actor to the camera."""
    facing = (heading + pi) % (2 * pi) - pi
    return min(max(facing - min(max(facing, -_THREE_QUARTERS), _THREE_QUARTERS), -_SWING), _SWING)


def close_up(head_position: Sequence[float], heading: float) -> tuple[Vector, Quaternion, float]:
    """The location, rotation and lens for head and chest, with the eyes a third of the way down.

    The camera stays on the audience's side, so that left and right never swap across a cut.
    """
    angle, head = close_up_angle(heading), Vector(head_position)
    location = head + Vector((_DISTANCE * sin(angle), -_DISTANCE * cos(angle), 0.1))
    return location, aimed(location, head - Vector((0, 0, 0.09))).to_quaternion(), _LENS


def eye_line(head: Sequence[float], heading: float) -> Matrix:
    """Between the eyes, looking along -Y: a little downward, to bring the actor's own hands into the picture."""
    return placed(head, heading) @ placed((0.0, -0.13, 0.07), tilt=radians(16))


def house_view(venue: Venue) -> tuple[Vector, Vector, float]:
    """Where the house camera stands, what it looks at, and its lens."""
    if venue.kind in ("THRUST", "ROUND"):
        reach = max(venue.width, venue.height * 2, venue.depth)
        y, z, target, lens = -venue.back - reach * 0.85, reach * 0.42, Vector((0, 0, venue.height * 0.36)), 30.0
    else:
        y = venue.frame - max(venue.width + 2.6, (venue.height + 2.3) * 16 / 9) * 0.92
        z, target, lens = venue.height * 0.62, Vector((0, venue.frame, venue.height * 0.49)), 33.0
    # It rises until it sees the downstage marks over every seat.
    front = -venue.back * 0.75
    for bank in venue.banks():
        for x, row, _ in bank.line:
            if abs(x) < 1 and y - 1 < row < front - 1:
                z = max(z, bank.floor + 1.8, (bank.floor + 0.95) * (front - y) / (front - row))
    return Vector((0, y, z)), target, lens


def seat_view(venue: Venue, row: int, seat: int) -> Matrix:
    """From a seated spectator's eyes. Rows and seats count from 1, and stop at the last."""
    seats = venue.seats()[min(row, venue.rows) - 1] if venue.rows else []
    x, y, z, _ = seats[min(seat, len(seats)) - 1] if seats else (0.0, -venue.back - 3, venue.house_floor, 0.0)
    return aimed((x, y, z + 1.2), (0, 0, 1.3))


def _camera(view: str, matrix: Matrix, **data: float | str) -> Part:
    name = f"{VIEWS[view][0]} Camera"
    settings = {
        f"data.{key}": value for key, value in {"display_size": 0.12, "passepartout_alpha": 0.95, **data}.items()
    }
    return Part(name, "Cameras", partial(bpy.data.cameras.new, name), matrix, settings=settings, hidden=view != "HOUSE")


def cameras(venue: Venue, row: int, seat: int) -> Iterator[Part]:
    at, target, lens = house_view(venue)
    yield _camera("HOUSE", aimed(at, target), lens=lens, clip_end=300)
    yield Part(SPEAKER, "Cameras", None, placed((0, 0, SPEAKER_HEIGHTS[0])), settings={"empty_display_size": 0.001})
    yield Part(SPOT_AIM, "Lights", None, placed((0, 0, SPEAKER_HEIGHTS[1])), settings={"empty_display_size": 0.001})
    location, rotation, lens = close_up((0, 0, 0), 0.0)
    yield _camera("CLOSE_UP", Matrix.LocRotScale(location, rotation, None), lens=lens)
    xs, ys = zip(*venue.outline())
    span = max(max(xs) - min(xs), (max(ys) - min(ys)) * 16 / 9) + 1.5
    # It looks down from under the borders and the grid.
    above = placed((0, (min(ys) + max(ys)) / 2, max(venue.height - 0.9, 2.4)))
    yield _camera("PLAN", above, type="ORTHO", ortho_scale=span, clip_start=0.01, clip_end=30)
    yield _camera("SEAT", seat_view(venue, row, seat), lens=24)
    yield _camera("EYES", aimed((0, 0, EYE_HEIGHT), (0, -1, EYE_HEIGHT)), lens=14, clip_start=0.04, display_size=0.02)


def connect(built: dict[str, Any]) -> None:
    """Hangs the close-up and the follow spot on the speaker."""
    for name in ("Close-up Camera", SPOT_AIM):
        if name in built and not built[name].parent:
            built[name].parent = built.get(SPEAKER)
    if lamp := built.get("Follow Spot Lamp"):
        track = lamp.constraints.get("Aim") or lamp.constraints.new("DAMPED_TRACK")
        track.name, track.track_axis, track.target = "Aim", "TRACK_NEGATIVE_Z", track.target or built.get(SPOT_AIM)
