"""The Gestures panel."""

import bpy

from ..addon.gestures.properties import gestures
from .base import TheaterPanel


class THEATER_PT_gestures(TheaterPanel):
    bl_idname = "THEATER_PT_gestures"
    bl_label = "Gestures"

    def draw(self, context: bpy.types.Context) -> None:
        for action in gestures():
            self.layout.label(text=action.name, icon="ACTION")
        self.layout.operator("theater.save_gesture")


CLASSES = (THEATER_PT_gestures,)
