"""Doubles for what a setting changes, so that the director's own pieces and actors stay as she arranged them."""

import bpy
from mathutils import Matrix

from .. import doubles
from ..cast.actors import clothe, look_of, new_part
from ..cast.looks import Look
from ..cast.presets import checked
from ..cast.properties import PART
from ..stage.plan import STRUCK


def moved(scene: bpy.types.Scene, family: list[bpy.types.Object], place: Matrix) -> bpy.types.Object:
    copy = doubles.double(scene, family)
    copy.matrix_basis = place
    return copy


def costume(actor: bpy.types.Object, wearer: bpy.types.Object, clothes: Look) -> list[bpy.types.Object]:
    """The actor's body and face in other clothes, on `wearer`: the actor or its stand-in."""
    parts = {name: new_part(wearer, name) for name in ("Body", "Face")}
    for part in parts.values():
        del part[PART]
        part.name = f"~{part.name.lstrip('~')}"
        part[doubles.STAND_IN] = part.data[doubles.STAND_IN] = part.hide_select = True
    clothe(actor.name, parts, look_of(actor) | checked(clothes))
    return list(parts.values())


def figure_parts(family: list[bpy.types.Object]) -> list[bpy.types.Object]:
    return [member for member in family if member.parent == family[0] and PART in member]


def hidden_by_director(thing: bpy.types.Object) -> tuple[bool, bool]:
    """In the viewport and in renders, whichever setting is shown."""
    viewport, render = thing.get(STRUCK, (thing.hide_viewport, thing.hide_render))
    return bool(viewport), bool(render)
