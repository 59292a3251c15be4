"""The objects that actors hold, live and baked. Each is moved by a place (see animations/holding.py)."""

import bpy
from mathutils import Matrix

from ..storyboards.ground_plan import Piece
from . import doubles
from .stage.furniture import score_card
from .stage.openings import world


def new_card(scene: bpy.types.Scene, digit: int) -> bpy.types.Object:
    mesh = score_card(digit)
    if not mesh.users:
        mesh[doubles.STAND_IN] = True
    return _movable(scene, f"~Card {digit}", mesh)


def new_prop(
    scene: bpy.types.Scene, family: list[bpy.types.Object], piece: Piece, place: Matrix | None = None
) -> bpy.types.Object:
    """A double of the prop on an empty at the middle of its base, wherever its own origin and axes are.

    `place` is the prop's matrix when it is where `piece` says, if that is not where it is now.
    """
    carrier = _movable(scene, f"~{family[0].name}", None)
    carrier.empty_display_size = 0.01
    copy = doubles.double(scene, family)
    copy.parent, copy.matrix_basis = carrier, place or world(family[0])
    copy.matrix_parent_inverse = (
        Matrix.Translation(piece.position) @ Matrix.Rotation(piece.heading, 4, "Z")
    ).inverted()
    return carrier


def _movable(scene: bpy.types.Scene, name: str, mesh: bpy.types.Mesh | None) -> bpy.types.Object:
    thing = bpy.data.objects.new(name, mesh)
    thing.rotation_mode = "QUATERNION"
    return doubles.enlist(scene, thing)
