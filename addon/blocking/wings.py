"""Where actors wait while they are off, and whether a point is on the stage."""

import bpy

from ..stage.building import venue_of

_GAP = 0.8


def waiting_place(scene: bpy.types.Scene, number: int) -> tuple[float, float, float]:
    """In files along the two far walls of the wings, out of the audience's sight but there to be dragged on."""
    venue = venue_of(scene)
    in_a_file = max(int((venue.back + venue.backstage) / _GAP), 1)
    file, place = divmod(number // 2, in_a_file)
    beyond = venue.rows + 2.0 if venue.kind == "ROUND" else 0.0
    x = venue.width / 2 + venue.wings + beyond - 0.5 + _GAP * file
    return (x if number % 2 else -x, place * _GAP, 0.0)


def is_on_stage(scene: bpy.types.Scene, at: complex) -> bool:
    venue = venue_of(scene)
    if venue.kind == "ROUND":
        return abs(complex(2 * at.real / venue.width, 2 * at.imag / venue.depth)) < 1.05
    return abs(at.real) < venue.half_width(at.imag) + 0.1 and -venue.back - 1.2 < at.imag < venue.back
