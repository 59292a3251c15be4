"""Filming, exporting and baking the chosen take."""

import bpy

from ..addon.film import subject
from ..addon.headless.chores import EXPORT, FILM, Chore
from .base import TheaterPanel, fields, paragraph

_SUBJECTS = {
    subject.TIMELINE: "Of the timeline, with your changes",
    subject.TAKE: "Of the chosen take",
    subject.PLAY: "Of the play as it is blocked",
}


def _chore(layout: bpy.types.UILayout, context: bpy.types.Context, chore: Chore, start: str, icon: str) -> None:
    if chore.running:
        row, done = layout.row(align=True), chore.running.fraction
        row.progress(factor=done, text=f"{done:.0%}" if done else "Preparing")
        row.operator("theater.cancel_film", text="", icon="X").export = chore is EXPORT
        return
    layout.operator(start, icon=icon)
    if chore.outcome:
        paragraph(layout, context, chore.outcome)
    if chore.made:
        layout.operator("theater.open_film", text="Open It", icon="FILE_FOLDER").export = chore is EXPORT


class THEATER_PT_film(TheaterPanel):
    bl_label = "Film and Export"
    bl_parent_id = "THEATER_PT_takes"

    def draw(self, context: bpy.types.Context) -> None:
        layout, production = self.layout, context.scene.theater
        if shown := subject.subject_of(context.scene):
            layout.label(text=_SUBJECTS[shown])
        _chore(layout, context, FILM, "theater.render_film", "RENDER_ANIMATION")
        layout.prop(production, "film_look", text="")
        column = layout.column(align=True)
        column.prop(production, "film_cuts")
        column.prop(production, "film_subtitles")
        _chore(layout, context, EXPORT, "theater.export_performance", "EXPORT")


class THEATER_PT_baking(TheaterPanel):
    bl_label = "Edit in the Timeline"
    bl_parent_id = "THEATER_PT_takes"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, production = self.layout, context.scene.theater
        fields(layout, production, "bake_tolerance")
        row = layout.row(align=True)
        row.operator("theater.bake_take", icon="ACTION").filepath = production.take
        row.operator("theater.put_take_away", text="", icon="X")
        if production.baked_take:
            paragraph(layout, context, f"In the timeline: {production.baked_take}")


CLASSES = (THEATER_PT_film, THEATER_PT_baking)
