"""Builds the stage's objects again and again without losing anything that the user did to them.

Each object remembers where it was put, and each mesh what it was like. Whatever still matches is ours to change.
"""

import zlib
from array import array
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import bpy
from mathutils import Matrix

from ...errors import TheaterError
from ..doubles import STAND_IN
from . import finishes
from .shapes import Shape

PART = "theater_stage_part"
BOUNDS = "theater_bounds"
_NAME, _PLACE, _PRINT, _DEFAULTS = "theater_name", "theater_place", "theater_print", "theater_defaults"


@dataclass
class Part:
    name: str
    group: str
    data: Shape | Callable[[], Any] | None  # a mesh, what makes a light or camera, or an empty
    matrix: Matrix = field(default_factory=lambda: Matrix.Identity(4))
    kind: str = "NONE"
    settings: dict[str, Any] = field(default_factory=dict)  # of the object; `data.lens` reaches its data
    notes: dict[str, Any] = field(default_factory=dict)  # custom properties
    hidden: bool = False  # at first, where its outline would only clutter the view


def collection(scene: bpy.types.Scene, *path: str) -> bpy.types.Collection:
    """Our collection of that name, wherever the user has moved it and whatever it is called now."""
    if not path:
        return scene.collection
    found = next((c for c in scene.collection.children_recursive if c.get(PART) == path[-1]), None)
    if not found:
        found = bpy.data.collections.new(path[-1])
        found[PART] = path[-1]
        collection(scene, *path[:-1]).children.link(found)
    return found


def built(scene: bpy.types.Scene) -> dict[str, bpy.types.Object]:
    """Our objects by the names that we gave them. A copy of one is the user's."""
    return among(scene.objects)


def among(things: Iterable[bpy.types.Object]) -> dict[str, bpy.types.Object]:
    found: dict[str, bpy.types.Object] = {}
    for obj in things:
        name = obj.get(PART)
        if name and STAND_IN not in obj and (name not in found or obj.name == obj.get(_NAME)):
            found[name] = obj
    return found


def find(scene: bpy.types.Scene, name: str) -> bpy.types.Object | None:
    """One of `built`. Panels ask many times in each redraw, and it mostly still has the name that we gave it."""
    obj = scene.objects.get(name)
    return obj if obj and obj.get(PART) == obj.get(_NAME) == name and STAND_IN not in obj else built(scene).get(name)


def required(scene: bpy.types.Scene, name: str) -> Any:
    if found := find(scene, name):
        return found
    raise TheaterError(f"The stage has no {name}. Press Build Stage, or Put Back Deleted Parts.")


def given_name(obj: bpy.types.Object) -> str:
    """Without the number that Blender adds to our names in a file's second scene."""
    return obj[PART] if obj.get(_NAME) == obj.name else obj.name


def _fingerprint(mesh: bpy.types.Mesh) -> str:
    columns = [(mesh.vertices, "co", "f", 3), (mesh.polygons, "material_index", "i", 1)]
    columns += [(layer.uv, "vector", "f", 2) for layer in mesh.uv_layers]
    checksum = 0
    for items, name, code, width in columns:
        values = array(code, bytes(4 * width * len(items)))
        items.foreach_get(name, values)
        checksum = zlib.crc32(values, checksum)
    return f"{checksum} {len(mesh.color_attributes)} {bool(mesh.shape_keys)}"


def remodelled(obj: bpy.types.Object) -> bool:
    return obj.type == "MESH" and (obj.data.is_editmode or obj.data.get(_PRINT) != _fingerprint(obj.data))


def _fill(mesh: Any, shape: Shape) -> None:
    shape.fill(mesh)
    mesh[_PRINT] = _fingerprint(mesh)
    mesh[BOUNDS] = [float(end(axis)) for end in (min, max) for axis in zip(*shape.points)]


def new_mesh(shape: Shape, name: str) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new(name)
    _fill(mesh, shape)
    return mesh


def reshape(obj: Any, shape: Shape) -> bool:
    """Gives the object a new shape, unless the user has modelled on it."""
    if remodelled(obj) or obj.vertex_groups or len(obj.data.materials) != len(finishes.of_mesh(obj.data)):
        return False
    if obj.data.users > 1:  # a linked copy of the user's must stay as it is
        obj.data = obj.data.copy()
    _fill(obj.data, shape)
    return True


def put(obj: Any, matrix: Matrix) -> None:
    location, rotation, obj.scale = matrix.decompose()
    obj.location, obj.rotation_euler = location, rotation.to_euler()
    obj[_PLACE] = _place(obj)


def _place(obj: bpy.types.Object) -> list[float]:
    return [*obj.location, *obj.rotation_euler, *obj.rotation_quaternion, *obj.scale]


def moved(obj: bpy.types.Object) -> bool:
    return any(abs(now - then) > 1e-5 for now, then in zip(_place(obj), obj[_PLACE]))


def _treasured(obj: Any) -> bool:
    """Whether removing it would lose some work of the user's."""
    if moved(obj) or remodelled(obj) or obj.name != obj[_NAME] or obj.modifiers or obj.constraints or obj.children:
        return True
    ours = finishes.of_mesh(obj.data) if obj.type == "MESH" else []
    repainted = [slot.material and slot.material.get(finishes.FINISH) for slot in obj.material_slots] != ours
    return repainted or bool(obj.animation_data and obj.animation_data.action)


def set_defaults(owner: Any, settings: dict[str, Any]) -> None:
    """Sets each value, unless the user has changed it since we last did."""
    before = dict(owner.get(_DEFAULTS, {}))
    for path, value in settings.items():
        inner, _, name = path.rpartition(".")
        target = owner.path_resolve(inner) if inner else owner
        if path not in before or before[path] == getattr(target, name):
            setattr(target, name, value)
            before[path] = getattr(target, name)
    owner[_DEFAULTS] = before


def _create(scene: bpy.types.Scene, part: Part) -> bpy.types.Object:
    data = new_mesh(part.data, part.name) if isinstance(part.data, Shape) else part.data and part.data()
    obj = bpy.data.objects.new(part.name, data)
    collection(scene, "Stage", part.group).objects.link(obj)
    obj[PART], obj[_NAME], obj[_PLACE] = part.name, obj.name, _place(obj)
    obj.theater_piece.kind = part.kind
    if part.hidden:
        for layer in scene.view_layers:
            with suppress(RuntimeError):  # the user has excluded its collection from this layer
                obj.hide_set(True, view_layer=layer)
    obj.display.show_shadows = False  # so that in Solid view only actors and furniture cast them
    return obj


def _update(obj: bpy.types.Object, part: Part, fresh: bool) -> bool:
    """Returns whether it could be brought wholly up to date."""
    shaped = fresh or not isinstance(part.data, Shape) or reshape(obj, part.data)
    unmoved = not moved(obj)
    if unmoved:
        put(obj, part.matrix)
    set_defaults(obj, part.settings)
    if shaped:
        for name, value in part.notes.items():
            obj[name] = value
    return shaped and unmoved


def remove(obj: bpy.types.Object) -> None:
    data = obj.data
    bpy.data.objects.remove(obj)
    if isinstance(data, bpy.types.Mesh) and not data.users:
        bpy.data.meshes.remove(data)


def synchronize(scene: bpy.types.Scene, wanted: list[Part], restore: bool = False) -> list[str]:
    """Makes the scene hold these parts, except those that the user deleted. Returns the names of edits kept."""
    stage, existing, kept = scene.theater_stage, built(scene), []
    for copy in [obj for obj in scene.objects if PART in obj and STAND_IN not in obj and obj != existing[obj[PART]]]:
        del copy[PART]
    deleted = set() if restore else set(stage.parts.splitlines()) - set(existing)
    for part in wanted:
        if part.name not in deleted:
            found = existing.pop(part.name, None)
            obj = found or _create(scene, part)
            if not _update(obj, part, fresh=not found):
                kept.append(obj.name)
    for obj in existing.values():
        if _treasured(obj):
            kept.append(obj.name)
        else:
            remove(obj)
    stage.parts = "\n".join(sorted(deleted | {part.name for part in wanted}))
    stage.deleted, stage.kept = len(deleted), ", ".join(kept)
    return kept
