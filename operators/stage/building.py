"""Builds the venue and furnishes it."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatVectorProperty, StringProperty

from ...addon.stage.catalogue import MAX_SIZE, MODELS
from ...addon.stage.properties import selected_piece
from ...storyboards.names import title
from ..base import Outcome, TheaterOperator


def _select(context: bpy.types.Context, obj: bpy.types.Object) -> None:
    if context.mode == "OBJECT" and obj.name in context.view_layer.objects:
        for other in context.selected_objects:
            other.select_set(False)
        obj.select_set(True)
        context.view_layer.objects.active = obj


class THEATER_OT_build_stage(TheaterOperator):
    """Build the venue with its marks, lights and cameras. Your own objects and edits are kept"""

    bl_idname = "theater.build_stage"
    bl_label = "Build Stage"

    restore: BoolProperty(
        name="Put Back Deleted Parts",
        description="Also build the parts of the venue that you deleted",
        options={"SKIP_SAVE"},
    )

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.stage.building import build_stage

        if kept := build_stage(context.scene, self.restore):
            self.report({"INFO"}, f"Kept as you changed them: {', '.join(kept)}")


class THEATER_OT_add_piece(TheaterOperator):
    """Add furniture, scenery or a prop"""

    bl_idname = "theater.add_piece"
    bl_label = "Add to Stage"

    model: EnumProperty(
        name="Piece", description="What to add", items=[(key, title(key), model.about) for key, model in MODELS.items()]
    )
    name: StringProperty(name="Name", description="What scripts and performers call it", options={"SKIP_SAVE"})
    size: FloatVectorProperty(
        name="Size",
        description="Width, depth and height; 0 is the usual",
        subtype="XYZ_LENGTH",
        min=0.0,
        max=MAX_SIZE,
        options={"SKIP_SAVE"},
    )

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        return MODELS[properties.model].about

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        if self.model != "box":
            return self.execute(context)
        self.size = MODELS["box"].size
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.stage.furniture import add_piece
        from ...addon.stage.placing import spot_for

        size = [side or usual for side, usual in zip(self.size, MODELS[self.model].size)]
        spot = spot_for(context.scene, self.model, size, context.view_layer.objects.active)
        _select(context, add_piece(context.scene, self.model, self.name, spot, 0.0, size))


class THEATER_OT_fit_to_wall(TheaterOperator):
    """Move this piece to the nearest wall or flat. A door or a window goes into it"""

    bl_idname = "theater.fit_to_wall"
    bl_label = "Fit to Wall"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return selected_piece(context) is not None and bool(selected_piece(context).theater_piece.model)

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.stage.furniture import fit_to_wall

        fit_to_wall(context.scene, selected_piece(context))


class THEATER_OT_load_ground_plan(TheaterOperator):
    """Lay a picture of the ground plan on the floor, to build over. It never shows in renders"""

    bl_idname = "theater.load_ground_plan"
    bl_label = "Load Plan Picture"

    filepath: StringProperty(
        name="File", description="A scan or drawing, with downstage at its foot", subtype="FILE_PATH"
    )
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.stage.tracing import lay_picture

        _select(context, lay_picture(context.scene, Path(bpy.path.abspath(self.filepath))))


CLASSES = (THEATER_OT_build_stage, THEATER_OT_add_piece, THEATER_OT_fit_to_wall, THEATER_OT_load_ground_plan)
