"""The Stage panel."""

import bpy

from .base import TheaterPanel


class THEATER_PT_stage(TheaterPanel):
    bl_idname = "THEATER_PT_stage"
    bl_label = "Stage"

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.operator("theater.build_stage")


CLASSES = (THEATER_PT_stage,)
