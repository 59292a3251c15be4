"""Reads the scene's tagged objects as the ground plan. A rehearsal asks twice a second, so this must be quick."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from math import copysign, cos, dist, pi, sin
from typing import Any

import bpy
from mathutils import Matrix, Vector

from ...storyboards.ground_plan import GroundPlan, Piece
from ...storyboards.names import slug
from ..doubles import STAND_IN
from .catalogue import ARM, CASING, SEAT_DEPTH, Size, places, steps
from .openings import REACH, heading_of, is_wall, world
from .parts import BOUNDS, given_name
from .screens import screen_objects, screen_of

OUTLINE = "theater_outline"
STRUCK = "theater_struck"  # on a piece that is hidden because it belongs to another scene
_THINNEST = 0.08
Placing = Callable[[bpy.types.Object], Matrix | None]  # where each object is, or None for one that is not there


def _free(name: str, taken: Any) -> str:
    return next(f"{name}_{n}" for n in count(2) if f"{name}_{n}" not in taken) if name in taken else name


def tagged(scene: bpy.types.Scene) -> dict[str, bpy.types.Object]:
    """Every object that actors know of, by its slug. Where two names give one slug, the later gets a number."""
    objects = [obj for obj in scene.objects if obj.theater_piece.kind != "NONE" and STAND_IN not in obj]
    named = [(slug(given_name(obj)) or "piece", obj) for obj in sorted(objects, key=lambda obj: obj.name)]
    found = dict(reversed(named))
    for name, obj in named:
        if found[name] != obj:
            found[_free(name, found)] = obj
    return dict(sorted(found.items()))


def prop_objects(scene: bpy.types.Scene) -> dict[str, bpy.types.Object]:
    return {name: obj for name, obj in tagged(scene).items() if obj.theater_piece.kind == "PROP"}


def _altered(obj: bpy.types.Object) -> bool:
    """Whether one of our models has outgrown its stated size, which otherwise leaves out taps, knobs and steps."""
    corners = obj.bound_box
    return obj.type != "MESH" or dist((*corners[0], *corners[6]), obj.data.get(BOUNDS, (0.0,) * 6)) > 1e-4


def _empty_bounds(obj: Any) -> tuple[Vector, Vector]:
    """Imported furniture is often an empty that holds meshes, or that shows a collection of them."""
    members: list[tuple[Matrix, Any]] = []
    if obj.instance_type == "COLLECTION" and (shown := obj.instance_collection):
        members = [(Matrix.Translation(-shown.instance_offset) @ world(each), each) for each in shown.all_objects]
    elif obj.theater_piece.kind not in ("MARK", "ENTRANCE"):
        members = [(world(obj).inverted_safe() @ world(each), each) for each in obj.children_recursive]
    points = [matrix @ Vector(corner) for matrix, each in members if each.type == "MESH" for corner in each.bound_box]
    if not points:
        side = 0.0 if obj.theater_piece.kind == "MARK" else obj.empty_display_size / 2
        points = [Vector((-side, -side, 0)), Vector((side, side, 2 * side))]
    return Vector([min(axis) for axis in zip(*points)]), Vector([max(axis) for axis in zip(*points)])


def _whole(name: str, obj: bpy.types.Object, matrix: Matrix) -> Piece:
    """The upright box round an object."""
    settings = obj.theater_piece
    if settings.model and not _altered(obj):
        half = Vector(settings.size) / 2
        centre = Vector((0, 0, half.z))
    else:
        low, high = _empty_bounds(obj) if obj.type == "EMPTY" else (Vector(obj.bound_box[0]), Vector(obj.bound_box[6]))
        half, centre = (high - low) / 2, (high + low) / 2
    heading, (x, y, z) = heading_of(matrix), matrix @ centre
    if obj.scale.x < 0:  # a mirror image faces the same way
        heading -= copysign(pi, heading)
    upright = Matrix.Rotation(-heading, 3, "Z") @ matrix.to_3x3()
    w, d, h = (2 * (abs(a * half.x) + abs(b * half.y) + abs(c * half.z)) for a, b, c in upright)
    behaviours = settings.behaviours if settings.kind == "PROP" else ()
    return Piece(name, settings.kind.lower(), (x, y, z - h / 2), heading, (w, d, h), settings.fixed, behaviours)


def _within(whole: Piece, suffix: str, kind: Any, x: float, y: float, size: Size) -> Piece:
    c, s, (x0, y0, z) = cos(whole.heading), sin(whole.heading), whole.position
    return Piece(whole.slug + suffix, kind, (x0 + x * c - y * s, y0 + x * s + y * c, z), whole.heading, size)


def _seats(whole: Piece, settings: Any) -> Iterator[Piece]:
    width, depth, height = whole.size
    cushion = settings.cushion * height if settings.model else settings.seat_height
    arm = ARM if settings.model in ("sofa", "armchair") else 0.0
    inner, sat_on = max(width - 2 * arm, 0.1), depth if depth < SEAT_DEPTH + 0.15 else SEAT_DEPTH
    if settings.model == "bed":
        inner *= 0.6  # no one sits on the pillow
        for side in (-1, 1):
            yield _within(whole, "_end", "obstacle", side * width * 0.4, 0, (width * 0.2, depth, height))
    number = places(inner)
    # The plain name goes to the middle place.
    for order, place in enumerate(sorted(range(number), key=lambda place: abs(place - (number - 1) / 2))):
        suffix, x = f"_seat_{order + 1}" if order else "", inner * ((place + 0.5) / number - 0.5)
        yield _within(whole, suffix, "seat", x, (sat_on - depth) / 2, (inner / number, sat_on, cushion))
    if sat_on < depth:
        yield _within(whole, "_back", "obstacle", 0, sat_on / 2, (width, depth - sat_on, height))
    for side in (-1, 1) if arm else ():
        yield _within(whole, "_arm", "obstacle", side * (width - arm) / 2, 0, (arm, depth, cushion * 1.4))


def _wall(whole: Piece, doorways: list[Piece]) -> Iterator[Piece]:
    """What is left of a wall between the entrances that stand in it."""
    (width, depth, height), c, s = whole.size, cos(whole.heading), sin(whole.heading)
    gaps = []
    for doorway in doorways:
        x, y = doorway.position[0] - whole.position[0], doorway.position[1] - whole.position[1]
        if abs(y * c - x * s) < REACH + depth / 2 and abs(cos(doorway.heading - whole.heading)) > 0.8:
            gaps.append((x * c + y * s - doorway.size[0] / 2, x * c + y * s + doorway.size[0] / 2))
    start = -width / 2
    for left, right in [*sorted(gaps), (width / 2, width / 2)]:
        end = min(left, width / 2)
        if end - start > 0.01:
            yield _within(whole, "", "obstacle", (start + end) / 2, 0, (end - start, max(depth, _THINNEST), height))
        start = max(start, right)


def _pieces(whole: Piece, obj: bpy.types.Object, doorways: list[Piece]) -> Iterator[Piece]:
    settings, (width, depth, height) = obj.theater_piece, whole.size
    if whole.kind == "seat":
        yield from _seats(whole, settings)
    elif whole.kind == "obstacle" and (is_wall(obj) or (depth < REACH and not settings.model)):
        yield from _wall(whole, doorways)
    elif whole.kind == "entrance" and settings.model == "door":
        yield replace(whole, size=(max(width - 2 * CASING, 0.0), depth, height))
        for side in (-1, 1):
            yield _within(whole, "_post", "obstacle", side * (width - CASING) / 2, 0, (CASING, depth, height))
    else:
        yield whole
        if whole.kind == "prop" and whole.fixed:
            yield _within(whole, "_body", "obstacle", 0, 0, whole.size)
        if whole.kind == "platform" and settings.model == "platform" and not _altered(obj):
            sx, sy, sz = (now / drawn for now, drawn in zip(whole.size, settings.size))
            for x, y, (w, d, h) in steps(settings.size):
                yield _within(whole, "_step", "platform", x * sx, y * sy, (w * sx, d * sy, h * sz))


def as_shown(obj: bpy.types.Object) -> Matrix | None:
    return None if STRUCK in obj else world(obj)


def ground_plan(scene: bpy.types.Scene, place: Placing = as_shown) -> GroundPlan:
    return Survey(scene).plan(place)


class Survey:
    """Reads the scene once, for any number of arrangements of it. It must not outlive an edit."""

    def __init__(self, scene: bpy.types.Scene) -> None:
        self._everything, self._outline, self._screens = tagged(scene), _outline(scene), screen_objects(scene)
        self._wholes: dict[str, tuple[Matrix, Piece]] = {}
        self._parts: dict[str, tuple[Piece, list[Piece], list[Piece]]] = {}

    def plan(self, place: Placing) -> GroundPlan:
        places = ((name, place(obj)) for name, obj in self._everything.items())
        wholes = [self._whole(name, matrix) for name, matrix in places if matrix is not None]
        doorways = [piece for piece in wholes if piece.kind == "entrance"]
        pieces: dict[str, Piece] = {}
        taken = set(self._everything)
        for whole in wholes:
            for piece in self._pieces(whole, doorways):
                if piece.slug != whole.slug or piece.slug in pieces:
                    piece = replace(piece, slug=_free(piece.slug, taken)) if piece.slug in taken else piece
                    taken.add(piece.slug)
                pieces[piece.slug] = piece
        shown = ((obj, place(obj)) for obj in self._screens)
        screens = tuple(screen_of(obj, matrix) for obj, matrix in shown if matrix is not None)
        return GroundPlan(self._outline, tuple(pieces.values()), screens)

    def _whole(self, name: str, matrix: Matrix) -> Piece:
        if name not in self._wholes or self._wholes[name][0] != matrix:
            self._wholes[name] = matrix, _whole(name, self._everything[name], matrix)
        return self._wholes[name][1]

    def _pieces(self, whole: Piece, doorways: list[Piece]) -> list[Piece]:
        doorways = doorways if whole.kind == "obstacle" else []
        if self._parts.get(whole.slug, ())[:2] != (whole, doorways):
            self._parts[whole.slug] = whole, doorways, list(_pieces(whole, self._everything[whole.slug], doorways))
        return self._parts[whole.slug][2]


def _outline(scene: bpy.types.Scene) -> tuple[tuple[float, float], ...]:
    floor = next((obj for obj in scene.objects if OUTLINE in obj), None)
    if floor is None:
        return GroundPlan().outline
    matrix, flat = world(floor), floor[OUTLINE].to_list()
    corners: Any = tuple((matrix @ Vector((x, y, 0.0)))[:2] for x, y in zip(flat[::2], flat[1::2]))
    return corners[::-1] if matrix.is_negative else corners
