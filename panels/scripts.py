"""The Script and Roles parts of the Play panel."""

import bpy
from bpy.props import BoolProperty

from ..addon.live import current
from ..addon.scripts import script_of
from .base import TheaterPanel, paragraph

_FEW_ROLES, _MOST_ROLES = 8, 150


class THEATER_PT_script(TheaterPanel):
    bl_label = "Script"
    bl_parent_id = "THEATER_PT_play"

    def draw(self, context: bpy.types.Context) -> None:
        column = self.layout.column(align=True)
        column.operator("theater.import_script", icon="IMPORT")
        row = column.row(align=True)
        row.operator("theater.paste_script", text="Paste", icon="PASTEDOWN")
        row.operator("theater.new_script", text="New", icon="FILE_NEW")
        if context.scene.theater.script:
            row = column.row(align=True)
            row.operator("theater.edit_script", text="Edit", icon="TEXT")
            row.operator("theater.export_script", text="Export", icon="EXPORT")
            if not current.running():
                self.layout.operator("theater.stage_play", icon="COMMUNITY")


class THEATER_PT_roles(TheaterPanel):
    bl_label = "Roles and Speeches"
    bl_parent_id = "THEATER_PT_play"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.scene.theater.script)

    def draw(self, context: bpy.types.Context) -> None:
        layout, window_manager = self.layout, context.window_manager
        roles = sorted(script_of(context.scene).roles.items(), key=lambda entry: -entry[1].speeches)
        if not roles:
            paragraph(layout, context, "No dialogue yet. Put a name in capitals, and its line below it.", "INFO")
            return
        shown = roles[: _MOST_ROLES if window_manager.theater_all_roles else _FEW_ROLES]
        split = layout.split(factor=0.8, align=True)
        names, counts = split.column(align=True), split.column(align=True)
        counts.alignment = "RIGHT"
        for slug, role in shown:
            button = names.operator("theater.rename_role", text=role.name, translate=False)
            button.role, button.name = slug, role.name
            counts.label(text=str(role.speeches))
        row = layout.row()
        if len(roles) > _FEW_ROLES:
            text = f"All {len(roles)}" if len(roles) <= _MOST_ROLES else f"{_MOST_ROLES} of {len(roles)}"
            row.prop(window_manager, "theater_all_roles", text=text)
        row.operator("theater.tidy_roles")


CLASSES = (THEATER_PT_script, THEATER_PT_roles)


def register() -> None:
    bpy.types.WindowManager.theater_all_roles = BoolProperty(
        name="All Roles", description="List every role, not only those with the most speeches"
    )


def unregister() -> None:
    del bpy.types.WindowManager.theater_all_roles
