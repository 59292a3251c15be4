"""The table that says which of an armature's bones is which joint."""

import bpy
from bpy.props import CollectionProperty, EnumProperty, PointerProperty, StringProperty

REVISION = "theater_rig_revision"  # tells a running rehearsal that the table has changed


def _changed(row: bpy.types.PropertyGroup, _context: bpy.types.Context) -> None:
    row.id_data[REVISION] = row.id_data.get(REVISION, 0) + 1


class THEATER_BoneRow(bpy.types.PropertyGroup):
    """Its `name` is the canonical joint's."""

    bone: StringProperty(name="Bone", description="The bone that moves as this joint. May be empty", update=_changed)


class THEATER_Rig(bpy.types.PropertyGroup):
    bones: CollectionProperty(type=THEATER_BoneRow)  # empty until the armature is used as an actor
    section: EnumProperty(
        name="Body Part",
        description="Which part of the table to show",
        items=(
            ("TRUNK", "Trunk", "From the hips to the head", 0),
            ("ARMS", "Arms", "From the collarbones to the wrists", 1),
            ("LEGS", "Legs", "From the thighs to the toes", 2),
            ("FINGERS", "Fingers", "Three joints in each finger", 3),
        ),
        options=set(),
    )


CLASSES = (THEATER_BoneRow, THEATER_Rig)


def register() -> None:
    bpy.types.Object.theater_rig = PointerProperty(type=THEATER_Rig)


def unregister() -> None:
    del bpy.types.Object.theater_rig
