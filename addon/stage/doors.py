"""Doors that open for whoever comes near, by a driver that needs neither Python nor the add-on."""

from contextlib import suppress
from string import ascii_letters
from typing import Any

import bpy

from ...errors import TheaterError
from ..cast.properties import actors
from ..doubles import originals
from ..rigs.rig import Rig
from .catalogue import LEAF

_SWING = "delta_rotation_euler"
# From the threshold to the hips, which are about a metre up: shut beyond 1.3 m of floor, wide open within 0.7 m.
SHUT_BEYOND = 1.6
_EXPRESSION = f"1.65 * (1 - smoothstep(1.17, {SHUT_BEYOND}, min(9, {{}})))"


def leaf_of(door: bpy.types.Object) -> Any:
    return next((child for child in door.children if LEAF in child), None)


def watch(scene: bpy.types.Scene, stand_ins: dict[str, bpy.types.Object] | None = None) -> None:
    """Brings every door up to date with the cast, or with its stand-ins. A door watches up to 52 actors."""
    cast = [(stand_ins or {}).get(actor.name, actor) for actor in actors(scene) if actor.data.bones]
    open_for(leaves_among(originals(scene)), cast)


def leaves_among(things: list[bpy.types.Object]) -> list[bpy.types.Object]:
    return [obj for obj in things if LEAF in obj and obj.parent]


def open_for(leaves: list[bpy.types.Object], cast: list[bpy.types.Object]) -> None:
    """Each of `cast` is an actor, or a marker of someone's hips."""
    for leaf in leaves:
        wanted = cast[: len(ascii_letters)] if leaf.parent.theater_piece.automatic else []
        curve = leaf.animation_data and leaf.animation_data.drivers.find(_SWING, index=2)
        if ([variable.targets[0].id for variable in curve.driver.variables] if curve else []) != wanted:
            leaf.driver_remove(_SWING, 2)
            leaf.delta_rotation_euler.z = 0.0
            if wanted:
                _drive(leaf, wanted)


def _drive(leaf: Any, cast: list[bpy.types.Object]) -> None:
    driver = leaf.driver_add(_SWING, 2).driver
    for name, actor in zip(ascii_letters, cast):
        variable = driver.variables.new()
        variable.name, variable.type = name, "LOC_DIFF"
        near, door = variable.targets
        near.id, door.id = actor, leaf.parent
        with suppress(TheaterError):  # a rig that is not yet mapped is watched by its origin
            near.bone_target = Rig(actor).bone_names[0] if actor.pose else ""
    driver.expression = _EXPRESSION.format(",".join(ascii_letters[: len(cast)]))
