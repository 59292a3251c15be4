"""The On Paper panel."""

import bpy

from ..addon.headless.chores import STORYBOARD
from ..operators.storyboard import SHEETS
from .base import TheaterPanel, paragraph


class THEATER_PT_paper(TheaterPanel):
    bl_label = "On Paper"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, paper = self.layout, context.scene.theater_paper
        choices = layout.column()
        choices.enabled = not STORYBOARD.running
        choices.prop(paper, "pictures")
        if paper.pictures != "NONE":
            choices.prop(paper, "look")
        choices.prop(paper, "folder")
        if STORYBOARD.running:
            row = layout.row(align=True)
            row.progress(factor=STORYBOARD.running.fraction, text=f"Storyboard {STORYBOARD.running.fraction:.0%}")
            row.operator("theater.cancel_storyboard", text="", icon="X")
            return
        layout.operator("theater.make_storyboard", icon="RENDERLAYERS")
        if STORYBOARD.outcome:
            paragraph(layout, context, STORYBOARD.outcome)
        if STORYBOARD.made:
            row = layout.row(align=True)
            for name, (label, _) in SHEETS.items():
                row.operator("theater.open_sheet", text=label).sheet = name


CLASSES = (THEATER_PT_paper,)
