"""The Behaviour panel."""

import math
from typing import TYPE_CHECKING

import bpy

from ..addon.blocking.scores import chosen, score_of
from ..addon.cast.properties import active_actor
from ..storyboards.choices import FUNCTIONS
from ..storyboards.names import slug, title
from .base import TheaterPanel, paragraph

if TYPE_CHECKING:
    from ..storyboards.markup.model import Mark

_PAGE, _QUOTED = 14, 160


class THEATER_PT_behaviour(TheaterPanel):
    bl_label = "Behaviour"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        if actor := active_actor(context):
            column = layout.column(align=True)
            column.label(text=actor.name, icon="USER", translate=False)
            column.row(align=True).prop(actor.theater_manners, "mode", expand=True)
            row = column.row(align=True)
            row.active = actor.theater_manners.mode != "MANUAL"
            row.prop(actor.theater_manners, "liveliness")
        else:
            paragraph(layout, context, "Choose an actor to set how much they do unasked.", "INFO")
        row = layout.row()
        row.operator_menu_enum("theater.set_modes", "mode", text="Everyone")
        row.prop(context.scene.theater_manners, "seed")


class THEATER_PT_marks(TheaterPanel):
    bl_label = "Marks on This Line"
    bl_parent_id = "THEATER_PT_behaviour"

    def draw(self, context: bpy.types.Context) -> None:
        layout, scene = self.layout, context.scene
        beats = score_of(scene).beats
        if not beats or not (beat := beats[line := chosen(scene)]).roles:
            paragraph(layout, context, "Choose a speech in the Blocking panel.", "INFO")
            return
        from ..addon.behaviour import marks

        script, words = marks.script(scene), beat.text.split()
        shown, (index, correction) = script.marks(line), script.correction(line)
        quoted = beat.text if len(beat.text) <= _QUOTED else beat.text[:_QUOTED] + "..."
        paragraph(layout.box(), context, f"{title(beat.roles[0])}: {quoted}")
        pages = math.ceil(len(shown) / _PAGE)
        if pages > 1:
            layout.prop(scene.theater_manners, "page", text=f"Page (of {pages})")
        first = max(min(scene.theater_manners.page, pages) - 1, 0) * _PAGE
        column = layout.column(align=True)
        for number, mark in enumerate(shown[first : first + _PAGE], first):
            split = column.split(factor=0.33, align=True)
            split.label(text=words[mark.word], translate=False)
            row, own = split.row(align=True), mark in correction.added
            row.operator("theater.add_mark", text=_label(mark), depress=own, translate=False).replaces = number
            row.operator("theater.remove_mark", text="", icon="X").index = number
        row = layout.row(align=True)
        row.operator("theater.add_mark", icon="ADD")
        if index >= 0:
            row.operator("theater.reset_marks", text="", icon="LOOP_BACK")


class THEATER_UL_terms(bpy.types.UIList):
    """Blender's own rows will do."""


class THEATER_PT_terms(TheaterPanel):
    bl_label = "What Words Mean"
    bl_parent_id = "THEATER_PT_behaviour"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, manners = self.layout, context.scene.theater_manners
        row = layout.row()
        row.template_list("THEATER_UL_terms", "", manners, "terms", manners, "term", rows=2)
        buttons = row.column(align=True)
        buttons.operator("theater.add_term", text="", icon="ADD")
        buttons.operator("theater.remove_term", text="", icon="REMOVE")
        if manners.term < len(manners.terms):
            from ..addon.behaviour import marks

            term, column = manners.terms[manners.term], layout.column()
            column.use_property_split, column.use_property_decorate = True, False
            for name in ("name", "thing", "feature", "opposite"):
                column.prop(term, name)
            if term.thing and slug(term.thing) not in marks.in_sight(context.scene):
                paragraph(layout, context, f"Nothing on stage is called {term.thing}. Choose another.", "ERROR")


def _label(mark: "Mark") -> str:
    if mark.function == "reference_visual":
        return f"{'Point' if mark.new else 'Glance'}: {title(mark.target)}"
    return ": ".join(filter(None, (FUNCTIONS[mark.function][0], title(mark.target))))


CLASSES = (THEATER_PT_behaviour, THEATER_PT_marks, THEATER_UL_terms, THEATER_PT_terms)
