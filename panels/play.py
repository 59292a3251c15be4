"""The Play panel."""

import bpy

from ..storyboards.examples import ABOUT
from .base import AboveGestures


class THEATER_MT_examples(bpy.types.Menu):
    """Set up a short sketch with its stage, cast and cues, ready to rehearse"""

    bl_label = "Load Example"

    def draw(self, context: bpy.types.Context) -> None:
        for name, (title, _) in ABOUT.items():
            self.layout.operator("theater.load_example", text=title).name = name


class THEATER_PT_play(AboveGestures):
    bl_label = "Play"

    def draw(self, context: bpy.types.Context) -> None:
        layout, production = self.layout, context.scene.theater
        layout.menu("THEATER_MT_examples", icon="COMMUNITY")
        layout.prop(production, "title")
        layout.prop(production, "script")


CLASSES = (THEATER_MT_examples, THEATER_PT_play)
