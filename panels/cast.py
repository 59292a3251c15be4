"""The Cast panel."""

import bpy

from .base import TheaterPanel


class THEATER_PT_cast(TheaterPanel):
    bl_idname = "THEATER_PT_cast"
    bl_label = "Cast"

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.operator("theater.add_actor", icon="ADD")


CLASSES = (THEATER_PT_cast,)
