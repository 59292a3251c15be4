"""Disposable copies that move in place of the user's own objects. The mark on each lets a sweep find them all."""

from collections import defaultdict
from collections.abc import Iterable

import bpy

STAND_IN = "theater_stand_in"  # on every double
BAKED = "theater_baked"  # also on those that a bake made, which stay until the take is put away
_ORIGINAL = "theater_double_of"


def families(scene: bpy.types.Scene, roots: Iterable[bpy.types.Object]) -> list[list[bpy.types.Object]]:
    """Each root, then its descendants. `Object.children` would search the whole file for each one."""
    children = defaultdict(list)
    for thing in scene.objects:
        children[thing.parent].append(thing)
    found = [[root] for root in roots]
    for family in found:
        for member in family:
            family += children[member]
    return found


def originals(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    return [thing for thing in scene.objects if STAND_IN not in thing]


def stands_for(thing: bpy.types.Object) -> str:
    """The name of a copy's original, or else its own."""
    return str(thing.get(_ORIGINAL, thing.name))


def double(scene: bpy.types.Scene, family: list[bpy.types.Object]) -> bpy.types.Object:
    """Copies a family, free of its animation and of all that is outside it. Returns the root's copy."""
    copies = {original: original.copy() for original in family}
    for original, copy in copies.items():
        copy.name, copy[_ORIGINAL] = f"~{original.name}", original.name
        copy.parent = copies.get(original.parent)
        copy.matrix_parent_inverse = original.matrix_parent_inverse
        _silence(copy)
        if copy.type == "MESH" and copy.data.shape_keys:
            copy.data = copy.data.copy()
            copy.data[STAND_IN] = True
            _silence(copy.data.shape_keys)
        for modifier in copy.modifiers:
            if getattr(modifier, "object", None) in copies:
                modifier.object = copies[modifier.object]
        enlist(scene, copy)
        copy.hide_set(original.hide_get())
    root = copies[family[0]]
    root.constraints.clear()
    root.matrix_world = family[0].matrix_world
    for bone in root.pose.bones if root.pose else ():
        bone.matrix_basis.identity()
        for constraint in list(bone.constraints):
            if getattr(constraint, "target", None) not in (None, root):
                bone.constraints.remove(constraint)
    return root


def enlist(scene: bpy.types.Scene, thing: bpy.types.Object) -> bpy.types.Object:
    thing[STAND_IN] = True
    thing.hide_select = True
    scene.collection.objects.link(thing)
    return thing


def _silence(owner: bpy.types.ID) -> None:
    """Drivers stay, since rigs need them."""
    if animation := owner.animation_data:
        animation.action = None
        for track in list(animation.nla_tracks):
            animation.nla_tracks.remove(track)


def remove(doubles: list[bpy.types.Object]) -> None:
    own = {thing.data for thing in doubles if thing.type in ("MESH", "ARMATURE") and STAND_IN in thing.data}
    # Each removal searches the whole file, so they go together.
    if doubles:
        bpy.data.batch_remove(doubles)
    if unused := [data for data in own if not data.users]:
        bpy.data.batch_remove(unused)
