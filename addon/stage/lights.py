"""The lighting rig. The lamps of one channel share one Light, so a channel dims and is keyed as one."""

from collections.abc import Iterator
from functools import partial
from math import atan, cos, dist, pi, sin
from typing import Any

import bpy
from mathutils import Matrix, Vector

from . import parts
from .catalogue import FULL
from .parts import PART, Part
from .shapes import Point, Shape, ellipse
from .venue import SIDES, Venue

# What each channel gives at its focus, in watts for each square metre of throw.
CHANNELS = {"Front": 26.0, "Back": 22.0, "Side Left": 20.0, "Side Right": 20.0, "House": 16.0, "Follow Spot": 55.0}
_SMALL = Matrix.Scale(0.04, 4)  # shrinks the cone that Blender draws across the viewport; the light is the same


def aimed(at: Point, target: Point) -> Matrix:
    """For a lamp or a camera."""
    return Matrix.Translation(at) @ (Vector(at) - Vector(target)).to_track_quat("Z", "Y").to_matrix().to_4x4()


def channels(scene: bpy.types.Scene) -> dict[str, bpy.types.Light]:
    """Every light in the scene: ours by channel, then the user's own by name."""
    lamps: Any = (obj for obj in scene.objects if obj.type == "LIGHT" and (PART in obj.data or not obj.hide_render))
    lights = {obj.data.get(PART, obj.data.name): obj.data for obj in lamps}
    return {name: lights[name] for name in (*CHANNELS, *sorted(lights)) if name in lights}


def _channel(scene: bpy.types.Scene, name: str) -> bpy.types.Light:
    light = channels(scene).get(name)
    if light is None or PART not in light:
        light = bpy.data.lights.new(name, "SPOT")
        light[PART], light[FULL], light.energy = name, 1.0, 0.0
        light.cutoff_distance = 0.1  # unused but for the length of the line drawn along the beam
        light.spot_blend, light.shadow_soft_size = (0.15, 0.03) if name == "Follow Spot" else (0.7, 0.2)
    return light


def _hang(venue: Venue) -> Iterator[tuple[str, str, Point, Point, float]]:
    """Each lamp's name, channel, position, focus, and the radius that it covers there."""
    half, back, top = venue.width / 2, venue.back, venue.height
    wash = max(half, back) * 0.95
    for side, sign in SIDES.items():
        if venue.kind == "ROUND":
            x, y = sign * half * cos(pi / 4), back * sin(pi / 4)
            yield f"Front {side}", "Front", (x, -y, top), (-x * 0.1, 0, 0.8), wash
            yield f"Back {side}", "Back", (x, y, top), (-x * 0.1, 0, 0.8), wash
            yield f"Side {side}", f"Side {side}", (sign * half, 0, top), (0, 0, 1.0), wash * 0.8
            continue
        front = (sign * half * 0.92, -back - half * 0.8, top - 0.3)
        yield f"Front {side}", "Front", front, (sign * half * 0.1, -back * 0.15, 0.8), wash
        behind = (sign * venue.half_width(back) * 0.5, back - 0.4, top + 0.2)
        yield f"Back {side}", "Back", behind, (sign * half * 0.3, -back * 0.25, 0.5), wash * 0.75
        boom = (sign * (half - 0.1), venue.frame + 0.7, top - 0.5)
        yield f"Side {side}", f"Side {side}", boom, (-sign * half * 0.15, venue.frame * 0.2, 1.0), wash * 0.7
    reach = 2.0 + venue.rows
    if venue.kind in ("ROUND", "THRUST"):
        yield "House", "House", (half * 0.9, -back - 1.0, top + reach + half), (0, 0, 0), (wash + reach) * 1.4
    else:
        yield "House", "House", (0, -back - reach - half, top + reach), (0, -back - 2, 0), (half + reach) * 1.6
    yield "Follow Spot", "Follow Spot", (half * 0.3, -back - half * 2.2, top + 2.0), (0, 0, 1.2), 1.15


def _lantern() -> Shape:
    s = Shape()
    s.lathe(
        "black_floor", (0, 0, 0), [(0.1, 0.03), (0.13, 0.0), (0.11, 0.08), (0.12, 0.3), (0.07, 0.38), (0, 0.38)], 10
    )
    s.lathe("shade", (0, 0, 0), [(0, 0.03), (0.1, 0.03)], 10)
    return s


def _grid(venue: Venue) -> Part:
    """Where no arch hides the rig, its pipes and lanterns are part of the picture."""
    s, lantern, top, half = Shape(), _lantern(), venue.height + 0.45, venue.width / 2
    if venue.kind == "ROUND":
        spots = ellipse(venue.width, venue.depth, 16)
        pipes = list(zip(spots, [*spots[1:], spots[0]]))
    else:
        lines = [venue.depth * share for share in (-0.46, -0.05, 0.42)]
        pipes = [((-half - 0.6, y), (half + 0.6, y)) for y in lines]
        spots = [(half * share, y) for y in lines for share in (-0.8, -0.4, 0.0, 0.4, 0.8)]
    for start, end in pipes:
        s.rod("black_floor_worn", (*start, top), (*end, top), 0.025)
    for x, y in spots:
        s.rod("black", (x, y, top), (x, y, top - 0.3), 0.015, sides=4)
        s.add(lantern, aimed((x, y, top - 0.3), (x * 0.3, 0, 0)) @ Matrix.Translation((0, 0, -0.2)))
    return Part("Lighting Grid", "Lights", s, settings={"visible_shadow": False})


def rig(scene: bpy.types.Scene, venue: Venue) -> Iterator[Part]:
    for name, channel, at, focus, _ in _hang(venue):
        yield Part(f"{name} Lamp", "Lights", partial(_channel, scene, channel), aimed(at, focus) @ _SMALL)
    if venue.kind in ("ROUND", "BLACK_BOX"):
        yield _grid(venue)


def focus(scene: bpy.types.Scene, venue: Venue) -> None:
    """Suits each channel's beam and power to the venue's size, keeping its level."""
    lights = channels(scene)
    for _, channel, at, target, radius in _hang(venue):
        light = lights.get(channel)
        if light and FULL in light and light.type == "SPOT":
            throw = dist(at, target)
            parts.set_defaults(light, {"spot_size": 2 * atan(radius / throw)})
            if not light.animation_data:  # keys are in watts
                full = CHANNELS[channel] * throw**2
                light.energy, light[FULL] = light.energy / light[FULL] * full, full
