"""What moves by itself, and what other programs drive."""

import bpy

from ..addon.stage.properties import selected_piece
from .base import TheaterPanel, fields
from .rehearse import LivePanel


class THEATER_PT_stage_motion(TheaterPanel):
    bl_label = "Moves by Itself"
    bl_parent_id = "THEATER_PT_stage_piece"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        obj = selected_piece(context)
        return bool(obj and obj.theater_piece.kind == "PROP" and not obj.theater_piece.fixed)

    def draw(self, context: bpy.types.Context) -> None:
        piece = selected_piece(context).theater_piece
        fields(self.layout, piece, "spin", "falls")
        fields(self.layout, piece, "bob", "swing").active = not piece.falls


class THEATER_PT_programs(LivePanel):
    bl_label = "Programs"
    bl_parent_id = "THEATER_PT_apps"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        column = self.layout.column(align=True)
        for key, text in (("company", "Link for Actors"), ("crew", "Link for the Crew")):
            column.operator("theater.copy_program_link", text=text, icon="COPYDOWN").key = key
        self.layout.operator("theater.clear_pictures", icon="X")


CLASSES = (THEATER_PT_stage_motion, THEATER_PT_programs)
