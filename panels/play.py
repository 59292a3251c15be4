"""The Play panel."""

import bpy

from .base import TheaterPanel


class THEATER_PT_play(TheaterPanel):
    bl_label = "Play"

    def draw(self, context: bpy.types.Context) -> None:
        layout, production = self.layout, context.scene.theater
        layout.operator("theater.load_example", icon="COMMUNITY")
        layout.prop(production, "title")
        layout.prop(production, "script")


CLASSES = (THEATER_PT_play,)
