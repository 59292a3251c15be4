"""Baking the chosen take, and filming it."""

import bpy

from ..addon.chores import FILM
from .base import TheaterPanel, paragraph


class THEATER_PT_film(TheaterPanel):
    bl_label = "Film"
    bl_parent_id = "THEATER_PT_takes"

    def draw(self, context: bpy.types.Context) -> None:
        layout, production = self.layout, context.scene.theater
        row = layout.row(align=True)
        row.operator("theater.bake_take", icon="ACTION").filepath = production.take
        row.operator("theater.put_take_away", text="", icon="X")
        if production.baked_take:
            paragraph(layout, context, f"In the timeline: {production.baked_take}")
        layout.prop(production, "film_look", text="")
        layout.prop(production, "film_cuts")
        if FILM.running:
            row = layout.row(align=True)
            row.progress(factor=FILM.running.fraction, text=f"Filming {FILM.running.fraction:.0%}")
            row.operator("theater.cancel_film", text="", icon="X")
        else:
            layout.operator("theater.render_film", icon="RENDER_ANIMATION")
            if FILM.outcome:
                paragraph(layout, context, FILM.outcome)


CLASSES = (THEATER_PT_film,)
