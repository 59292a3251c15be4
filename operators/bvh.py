"""BVH in and out."""

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from ..errors import TheaterError
from .base import TheaterOperator


class THEATER_OT_export_bvh(TheaterOperator, ExportHelper):
    """Save the active armature's action as a BVH file"""

    bl_idname = "theater.export_bvh"
    bl_label = "Export BVH"
    bl_options = {"REGISTER"}

    filename_ext = ".bvh"
    filter_glob: StringProperty(default="*.bvh", options={"HIDDEN"})
    skeleton: EnumProperty(
        name="Skeleton",
        description="Which joints the file has",
        items=[
            ("SOURCE", "Own Bones", "The armature's own bones", 0),
            ("THEATER", "Theater", "52 joints with Mixamo's names, resting in a T-pose", 1),
        ],
        default="THEATER",
    )

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.bvh import export_action

        armature = context.active_object
        if not armature or armature.type != "ARMATURE":
            raise TheaterError("Select the actor or armature to export.")
        export_action(armature, bpy.path.abspath(self.filepath), self.skeleton)


CLASSES = (THEATER_OT_export_bvh,)
