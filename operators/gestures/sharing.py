"""Passing gestures between productions."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy_extras.io_utils import ExportHelper, ImportHelper

from ...addon.gestures.properties import gestures
from ..base import TheaterOperator


class THEATER_OT_export_gestures(TheaterOperator, ExportHelper):
    """Write gestures to a small .blend file, for another production to take in"""

    bl_idname = "theater.export_gestures"
    bl_label = "Share Gestures"
    bl_options = {"REGISTER"}

    filename_ext = ".blend"
    filter_glob: StringProperty(default="*.blend", options={"HIDDEN"})
    only_chosen: BoolProperty(name="Only the Chosen One", description="Leave out the other gestures in the list")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        # Blender would offer the name of the production's own file.
        self.filepath = self.filepath or "gestures.blend"
        return set(super().invoke(context, event))

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import sharing

        chosen = context.scene.theater_gestures.chosen
        shared = [action for action in gestures() if action == chosen or not self.only_chosen]
        sharing.write(Path(bpy.path.abspath(self.filepath)), shared)


class THEATER_OT_import_gestures(TheaterOperator, ImportHelper):
    """Take in the gestures of another production, or of a shared file"""

    bl_idname = "theater.import_gestures"
    bl_label = "Take In Gestures"

    filter_glob: StringProperty(default="*.blend", options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import sharing

        new, present = sharing.read(context.scene, Path(bpy.path.abspath(self.filepath)))
        self.report({"INFO"}, f"Gestures added: {new}" + (f". Already here: {present}" if present else ""))


CLASSES = (THEATER_OT_export_gestures, THEATER_OT_import_gestures)
