"""What all of the Theater tab's panels share."""

import textwrap
from typing import Any

import bpy

from ..addon.gestures import loan
from ..addon.remote.marks import VISITING


class TheaterPanel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Theater"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        """A visited stage is not the user's to edit."""
        return VISITING not in context.scene


class AboveGestures(TheaterPanel):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        """It makes way for the gesture editor, which would begin below the window's edge."""
        return super().poll(context) and not (context.scene.theater_gestures.draft and loan.borrowed(context.scene))


def fields(layout: Any, owner: Any, *names: str) -> Any:
    column = layout.column(align=True)
    column.use_property_split, column.use_property_decorate = True, False
    for name in names:
        column.prop(owner, name)
    return column


def paragraph(layout: bpy.types.UILayout, context: bpy.types.Context, text: str, icon: str = "NONE") -> None:
    """A label that wraps, since Blender's own cuts long messages short."""
    scale = context.preferences.system.ui_scale or 1.0
    letters = int((context.region.width / scale - (60 if icon == "NONE" else 85)) / 6.2)
    column = layout.column(align=True)
    column.scale_y = 0.8
    for number, line in enumerate(textwrap.wrap(text, max(letters, 16))):
        shown = icon if number == 0 or icon == "NONE" else "BLANK1"
        column.label(text=line, icon=shown, translate=False)
