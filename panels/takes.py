"""The Takes panel."""

import bpy

from .base import TheaterPanel


class THEATER_PT_takes(TheaterPanel):
    bl_label = "Takes"

    def draw(self, context: bpy.types.Context) -> None:
        layout, production = self.layout, context.scene.theater
        layout.prop(production, "take", text="")
        layout.prop(production, "takes_folder", text="Folder")


CLASSES = (THEATER_PT_takes,)
