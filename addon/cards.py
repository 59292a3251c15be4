"""Score cards as objects, for the live view and for baking."""

import bpy

from . import doubles
from .stage.furniture import score_card


def new_card(scene: bpy.types.Scene, digit: int) -> bpy.types.Object:
    mesh = score_card(digit)
    if not mesh.users:
        mesh[doubles.STAND_IN] = True
    return doubles.enlist(scene, bpy.data.objects.new(f"~Card {digit}", mesh))
