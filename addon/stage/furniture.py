"""Puts models from the catalogue on the stage, and redraws them when their size changes."""

import re
from collections.abc import Sequence
from math import isfinite

import bpy
from mathutils import Matrix, Vector

from ...errors import TheaterError
from ...storyboards import names
from . import building, doors, parts
from .catalogue import CASING, LEAF, MAX_SIZE, MODELS, WALL
from .models import DRAW
from .models.lettering import letter
from .models.scenery import door_leaf
from .models.walls import wall
from .openings import heading_of, holes, is_wall, openings, world
from .shapes import Shape, placed


def _shape(model: str, name: str, size: Sequence[float]) -> Shape:
    shape, (width, depth, height) = Shape(), size
    if model == "flat":
        wall(shape, width, height)
        return shape
    DRAW[model](shape, width, depth, height)
    centre = (0.0, -depth / 2 - 0.003, height / 2)  # any closer, and it flickers from the back of the house
    if model == "box":
        letter(shape, name, centre, width * 0.8, min(height * 0.5, 0.2))
    elif model == "score_card":
        digits = re.findall(r"[0-9]", name) or ["0"]
        letter(shape, digits[-1], centre, width * 0.8, height * 0.76, bold=0.012)
    return shape


def score_card(digit: int | str) -> bpy.types.Mesh:
    """A card that faces -Y, with its origin at the middle of its bottom edge. Each digit's mesh is made once."""
    if str(digit) not in tuple("0123456789"):
        raise TheaterError(f"A score card shows one digit from 0 to 9, not '{str(digit)[:20]}'.")
    name = f"Score Card {digit}"
    made = (mesh for mesh in bpy.data.meshes if mesh.get("theater_card") == str(digit))
    mesh = next(made, None) or parts.new_mesh(_shape("score_card", name, MODELS["score_card"].size), name)
    mesh["theater_card"] = str(digit)
    return mesh


def _unused(name: str) -> str:
    """`Chair 2` makes a better address than Blender's `Chair.001`."""
    numbered = (f"{name} {n}" for n in range(2, len(bpy.data.objects) + 3))
    return next(choice for choice in (name, *numbered) if choice not in bpy.data.objects)


def add_piece(
    scene: bpy.types.Scene,
    model: str,
    name: str = "",
    position: Sequence[float] = (0.0, 0.0, 0.0),
    heading: float = 0.0,
    size: Sequence[float] | None = None,
) -> bpy.types.Object:
    model = names.known("model", model, MODELS)
    entry = MODELS[model]
    size = size or entry.size
    if not all(0.001 <= side <= MAX_SIZE for side in size) or not all(map(isfinite, (*position, heading))):
        raise TheaterError(f"A piece needs a position, and sides between 1 mm and {MAX_SIZE:g} m. Change its size.")
    name = _unused(name.strip() or names.title(model))
    obj = bpy.data.objects.new(name, parts.new_mesh(_shape(model, name, size), name))
    parts.collection(scene, "Set").objects.link(obj)
    obj.matrix_world = placed(position, heading)
    obj.hide_render = model == "mark"
    settings = obj.theater_piece
    # The model comes last, since a piece that has one is redrawn whenever its size is set.
    settings.size, settings.kind, settings.fixed, settings.model = size, entry.kind, entry.fixed, model
    if model == "door":
        leaf = bpy.data.objects.new(f"{name} Leaf", parts.new_mesh(_leaf(obj), f"{name} Leaf"))
        parts.collection(scene, "Set").objects.link(leaf)
        leaf.parent, leaf[LEAF], leaf.location.x = obj, True, CASING - size[0] / 2
        doors.watch(scene)
    if model in ("door", "window", "flat"):
        cut_walls(scene)
    return obj


def _leaf(door: bpy.types.Object) -> Shape:
    shape, (width, _, height) = Shape(), door.theater_piece.size
    door_leaf(shape, max(width - 2 * CASING, 0.01), max(height - CASING, 0.02))
    return shape


def redraw(scene: bpy.types.Scene, obj: bpy.types.Object) -> None:
    """After a change of size or name. A mesh that the user has modelled on is left alone."""
    settings = obj.theater_piece
    redrawn = settings.model != "flat" and parts.reshape(obj, _shape(settings.model, obj.name, settings.size))
    if redrawn and (leaf := doors.leaf_of(obj)):
        parts.reshape(leaf, _leaf(obj))
        leaf.location.x = CASING - settings.size[0] / 2
    if settings.model in ("door", "window", "flat"):
        cut_walls(scene)
    scene.view_layers[0].update()


def cut_walls(scene: bpy.types.Scene) -> None:
    """Redraws every wall and flat round the doors and windows that now stand in it."""
    pieces = openings(scene)
    for obj in [obj for obj in scene.objects if obj.theater_piece.model == "flat"]:
        shape, (width, _, height) = Shape(), obj.theater_piece.size
        wall(shape, width, height, holes(world(obj), width, pieces))
        parts.reshape(obj, shape)
    building.redraw_walls(scene)


def fit_to_wall(scene: bpy.types.Scene, obj: bpy.types.Object) -> None:
    """Moves a door or window into the nearest wall, or anything else against it."""
    start, (width, depth, _) = world(obj).translation.copy(), obj.theater_piece.size
    inside = obj.theater_piece.model in ("door", "window", "picture")
    spots = []
    for found in (found for found in scene.objects if found != obj and is_wall(found)):
        matrix = world(found)
        reach = max(0.0, (found.get(WALL) or found.theater_piece.size[0]) - width) / 2
        x = min(max((matrix.inverted_safe() @ start).x, -reach), reach)
        spot = matrix @ Vector((x, -0.015 if inside else -depth / 2 - 0.06, 0.0))
        spots.append(((spot.x, spot.y, start.z), heading_of(matrix)))
    if not spots:
        raise TheaterError("This stage has no wall. Add a flat first, or choose Walls for the sides.")
    spot, heading = min(spots, key=lambda spot: (Vector(spot[0]) - start).length)
    obj.matrix_world = placed(spot, heading) @ Matrix.Diagonal((*obj.scale, 1.0))
    cut_walls(scene)
