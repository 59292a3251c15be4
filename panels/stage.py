"""The Stage panel."""

from typing import Any

import bpy

from ..addon.stage.catalogue import FULL, MODELS, VIEWS
from ..addon.stage.properties import selected_piece
from ..storyboards.names import slug, title
from .base import AboveGestures, TheaterPanel, fields, paragraph


class THEATER_MT_add_piece(bpy.types.Menu):
    """Add furniture, scenery or a prop, near the 3D cursor"""

    bl_label = "Add to Stage"

    def draw(self, context: bpy.types.Context) -> None:
        row, columns = self.layout.row(), {}
        row.operator_context = "INVOKE_DEFAULT"
        for name, model in MODELS.items():
            if model.group not in columns:
                columns[model.group] = row.column()
                columns[model.group].label(text=model.group)
                columns[model.group].separator()
            columns[model.group].operator("theater.add_piece", text=title(name)).model = name


class THEATER_UL_looks(bpy.types.UIList):
    def draw_item(
        self, context: bpy.types.Context, layout: Any, data: Any, look: Any, icon: int, owner: Any, field: str
    ) -> None:
        layout.prop(look, "name", text="", emboss=False)
        layout.operator("theater.go_to_look", text="", icon="PLAY", emboss=False).name = look.name


class THEATER_PT_stage(AboveGestures):
    bl_idname = "THEATER_PT_stage"
    bl_label = "Stage"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, stage = self.layout, context.scene.theater_stage
        row = layout.row(align=True)
        row.prop(stage, "kind", text="")
        if stage.parts:
            row.operator("theater.build_stage", text="", icon="FILE_REFRESH")
        else:
            fields(layout, stage, "width", "depth", "height")
            layout.operator("theater.build_stage", icon="HOME")
        if stage.deleted:
            layout.operator("theater.build_stage", text="Put Back Deleted Parts").restore = True
        layout.menu("THEATER_MT_add_piece", icon="ADD")


class StageDetail(TheaterPanel):
    bl_parent_id = "THEATER_PT_stage"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.scene.theater_stage.parts)


class THEATER_PT_stage_piece(StageDetail):
    bl_label = "Selected Piece"
    bl_options = set()

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return selected_piece(context) is not None

    def draw(self, context: bpy.types.Context) -> None:
        from ..addon.stage import doors, finishes, screens

        obj = selected_piece(context)
        piece = obj.theater_piece
        column = fields(self.layout, piece, "label", "kind")
        if piece.kind == "SEAT" and not piece.model:
            column.prop(piece, "seat_height")
        if piece.kind == "PROP":
            column.prop(piece, "fixed")
        if screens.can_be_a_screen(obj) and not screens.is_always_a_screen(obj):
            column.prop(piece, "screen")
        if obj.type == "MESH" and finishes.SLOTS in obj.data:
            column.prop(piece, "color")
        if piece.model:
            column = fields(self.layout, piece)
            for index, text in enumerate(("Width", "Depth", "Height")):
                column.prop(piece, "size", index=index, text=text)
            if piece.model == "door" and (leaf := doors.leaf_of(obj)):
                column.prop(leaf, "rotation_euler", index=2, text="Ajar")
                self.layout.prop(piece, "automatic")
            if piece.kind != "PROP" or piece.fixed:
                self.layout.operator("theater.fit_to_wall", icon="SNAP_ON")
        if piece.kind != "NONE" and slug(obj.name) != obj.name.lower():
            self.layout.label(text=f"In cues: {slug(obj.name)}", translate=False)


class THEATER_PT_stage_venue(StageDetail):
    bl_label = "Size and Shape"

    def draw(self, context: bpy.types.Context) -> None:
        from ..addon.stage.tracing import picture

        layout, stage = self.layout, context.scene.theater_stage
        fields(layout, stage, "width", "depth", "height")
        fields(layout, stage, "wings", *(() if stage.kind == "ROUND" else ("backstage",)), "rows")
        if stage.kind != "ROUND":
            fields(layout, stage, "sides", "wall_angle")
        if stage.kept:
            paragraph(layout, context, f"Kept as you changed them: {stage.kept}", "INFO")
        layout.prop(stage.controls, "mark_names")
        layout.operator("theater.load_ground_plan", icon="IMAGE_DATA")
        if laid := picture(context.scene):
            fields(layout, stage.controls, "picture_width").prop(laid, "color", index=3, text="Opacity", slider=True)


class THEATER_PT_stage_lights(StageDetail):
    bl_label = "Lights and Curtain"

    def draw(self, context: bpy.types.Context) -> None:
        from ..addon.stage.lights import channels

        layout, stage = self.layout, context.scene.theater_stage
        if context.space_data.shading.type in ("SOLID", "WIREFRAME"):
            paragraph(layout, context, "Lights show in Rendered view.")
        column = layout.column(align=True)
        for name, light in channels(context.scene).items():
            row = column.split(factor=0.8, align=True)
            row.prop(light, "theater_level" if FULL in light else "energy", text=name, slider=FULL in light)
            row.prop(light, "color", text="")
        fields(layout, stage.controls, "spot")
        row = layout.row()
        row.template_list("THEATER_UL_looks", "", stage, "looks", stage, "active_look", rows=4)
        buttons = row.column(align=True)
        for operator, icon in (("save_look", "ADD"), ("remove_look", "REMOVE"), ("key_look", "KEY_HLT")):
            buttons.operator(f"theater.{operator}", text="", icon=icon)
        fields(layout, stage, "seconds")
        if stage.kind != "ROUND":
            column = layout.column(align=True)
            column.prop(stage.controls, "curtain", text="Curtain", slider=True)
            row = column.row(align=True)
            for text in ("Open", "Close"):
                row.operator("theater.move_curtain", text=text).open = text == "Open"
                row.operator("theater.key_curtain", text="", icon="KEY_HLT").open = text == "Open"


class THEATER_PT_stage_cameras(StageDetail):
    bl_label = "Cameras"

    def draw(self, context: bpy.types.Context) -> None:
        from ..addon.stage.parts import PART

        layout, stage = self.layout, context.scene.theater_stage
        used = context.scene.camera and context.scene.camera.get(PART)
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        for view, (name, _) in VIEWS.items():
            grid.operator("theater.use_camera", text=name, depress=used == f"{name} Camera").view = view
        grid.operator("theater.face_stage")
        if used == "Seat Camera":
            fields(layout, stage, "seat_row", "seat_number")
        elif used == "Eyes Camera":
            fields(layout, stage.controls, "eyes")
        row = fields(layout, stage).row(align=True)
        row.prop(stage.controls, "speaker")
        row.operator("theater.key_speaker", text="", icon="KEY_HLT")


CLASSES = (
    THEATER_MT_add_piece,
    THEATER_UL_looks,
    THEATER_PT_stage,
    THEATER_PT_stage_piece,
    THEATER_PT_stage_venue,
    THEATER_PT_stage_lights,
    THEATER_PT_stage_cameras,
)
