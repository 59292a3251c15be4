"""Finds a sensible place for a new piece, so that it never arrives inside another."""

from collections.abc import Iterable, Sequence
from math import cos, hypot, sin

import bpy

from ...storyboards.ground_plan import Piece
from .catalogue import MODELS
from .plan import ground_plan, tagged

Spot = tuple[float, float, float]
ON_WALLS = ("door", "window", "picture")
_SURFACES = ("desk", "table", "round_table", "coffee_table", "bar")


def _free(spot: Spot, size: Sequence[float], others: Iterable[Piece], gap: float) -> bool:
    for other in others:
        c, s, (width, depth, _) = abs(cos(other.heading)), abs(sin(other.heading)), other.size
        reach = ((size[0] + width * c + depth * s) / 2, (size[1] + width * s + depth * c) / 2)
        if all(abs(spot[axis] - other.position[axis]) < reach[axis] + gap for axis in (0, 1)):
            return False
    return True


def _around(centre: Sequence[float], width: float, depth: float, pitch: float) -> list[Spot]:
    """Nearest first, and beside rather than in front or behind."""
    across, along = int(width / 2 / pitch), int(depth / 2 / pitch)
    steps = [(x * pitch, y * pitch) for x in range(-across, across + 1) for y in range(along, -along - 1, -1)]
    return [(centre[0] + x, centre[1] + y, centre[2]) for x, y in sorted(steps, key=lambda s: hypot(s[0], 1.6 * s[1]))]


def spot_for(scene: bpy.types.Scene, model: str, size: Sequence[float], active: bpy.types.Object | None) -> Spot:
    """Hand props go on the selected piece or on a table; the rest go by the 3D cursor or on the back wall."""
    stage, plan, entry, objects = scene.theater_stage, ground_plan(scene), MODELS[model], tagged(scene)
    solid = plan.of_kind("obstacle", "seat", "entrance", "platform")
    cursor = (scene.cursor.location.x, scene.cursor.location.y, 0.0)
    spots, others, gap = _around(cursor, min(stage.width, 12) * 0.7, min(stage.depth, 9) * 0.8, 0.25), solid, 0.3
    if model == "rug":
        return cursor
    if model == "mark":
        others = plan.of_kind("obstacle", "seat", "mark")
    elif model in ON_WALLS and stage.kind != "ROUND":
        spots = _around((0.0, stage.depth / 2, 1.45 if model == "picture" else 0.0), stage.width * 0.6, 0, 0.25)
        others = {name: piece for name, piece in solid.items() if name in objects and objects[name].theater_piece.model}
        for obj in (obj for obj in scene.objects if obj.theater_piece.model == "picture"):
            others[obj.name] = Piece(obj.name, "obstacle", obj.location[:], 0.0, obj.theater_piece.size[:])
    elif entry.kind == "PROP" and not entry.fixed:
        tops = [name for name, obj in objects.items() if obj == active and name in solid and solid[name].size[2] < 1.3]
        tops += [name for name, obj in objects.items() if obj.theater_piece.model in _SURFACES and name in solid]
        if tops:
            (x, y, z), (width, depth, height) = solid[tops[0]].position, solid[tops[0]].size
            spots = _around((x, y, z + height), min(width, depth, 2) * 0.7, min(width, depth, 2) * 0.7, 0.05)
            others, gap = plan.of_kind("prop"), 0.03
    return next((spot for spot in spots if _free(spot, size, others.values(), gap)), spots[0])
