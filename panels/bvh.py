"""BVH, under the Gestures and Takes panels."""

import re

import bpy

from ..operators.bvh.exporting import REPORT
from .base import TheaterPanel, paragraph


def _last_report(layout: bpy.types.UILayout, context: bpy.types.Context) -> None:
    for line in context.window_manager.get(REPORT, "").splitlines():
        if line.startswith("On upload"):
            column = layout.box().column(align=True)
            for setting in re.split("(?<=:) |, (?=[A-Z])", line.removesuffix(".")):
                column.label(text=setting, translate=False)
        else:
            paragraph(layout, context, line, "INFO")


class THEATER_PT_gesture_files(TheaterPanel):
    bl_label = "BVH and Second Life"
    bl_parent_id = "THEATER_PT_gestures"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        """An export would have the gesture as it was last saved, not the one in the editor."""
        return not context.scene.theater_gestures.draft

    def draw(self, context: bpy.types.Context) -> None:
        column = self.layout.column(align=True)
        column.operator("theater.import_bvh", icon="IMPORT")
        column.operator("theater.reduce_keys", icon="IPO_LINEAR")
        export = self.layout.operator("theater.export_bvh", text="Export for Second Life", icon="EXPORT")
        export.what, export.skeleton = "GESTURE", "SECONDLIFE"
        _last_report(self.layout, context)


class THEATER_PT_take_files(TheaterPanel):
    bl_label = "BVH"
    bl_parent_id = "THEATER_PT_takes"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        column = self.layout.column(align=True)
        export = column.operator("theater.export_bvh", text="Export the Take", icon="EXPORT")
        export.what, export.whole_cast = "TAKE", True
        column.operator("theater.export_bvh", text="Export Actor's Action", icon="ACTION").what = "ACTION"
        _last_report(self.layout, context)


CLASSES = (THEATER_PT_gesture_files, THEATER_PT_take_files)
