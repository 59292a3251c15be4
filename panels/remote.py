"""The Join a Rehearsal panel, and the one that saves a production for hosting."""

from typing import Any

import bpy

from ..addon.headless.chores import PRODUCTION
from ..addon.live import current
from ..storyboards.names import title
from .base import TheaterPanel, fields, paragraph
from .devices import INSTRUCTIONS, draw_ports
from .playing import draw_running
from .rehearse import draw_freeze, draw_message
from .walking import draw_controls


class THEATER_MT_free_roles(bpy.types.Menu):
    """The role that you play. Understudies play those that no one holds"""

    bl_label = "Take a Role"

    def draw(self, context: bpy.types.Context) -> None:
        holders = current.visit.client.told["company"].get("holders", {})
        for role in current.visit.bundle.roles:
            row = self.layout.row()
            row.enabled = role.slug not in holders
            text = role.name if row.enabled else f"{role.name} ({holders[role.slug]})"
            row.operator("theater.take_role", text=text, translate=False).role = role.slug
        if current.visit.role:
            self.layout.separator()
            self.layout.operator("theater.take_role", text="Only Watch")


class THEATER_MT_own_ports(bpy.types.Menu):
    """The serial port that your walking device is plugged into"""

    bl_label = "Walking Device"

    def draw(self, context: bpy.types.Context) -> None:
        draw_ports(self.layout, "theater.use_own_device")


class THEATER_PT_join(TheaterPanel):
    bl_label = "Join a Rehearsal"
    bl_order = 1  # under Takes, which far more people need
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return not current.running()

    def draw(self, context: bpy.types.Context) -> None:
        layout, visit = self.layout, current.visit
        if not visit:
            fields(layout, context.window_manager.theater_visit, "link", "player")
        button = layout.row()
        button.scale_y = 1.4
        if visit:
            button.operator("theater.leave_rehearsal", text="Leave" if visit.view else "Cancel", depress=True)
        else:
            button.operator("theater.join_rehearsal", icon="URL")
        draw_message(layout, context)
        if not visit:
            return
        if visit.client.trouble:
            paragraph(layout.box(), context, f"{visit.client.trouble} Trying again...", "ERROR")
        elif visit.progress:
            layout.progress(factor=visit.progress[1], text=visit.progress[0])
        elif "play" in current.status:
            paragraph(layout, context, visit.bundle.title[:80], "LINKED")
        if visit.view:
            row = layout.row(align=True)
            through = context.space_data.region_3d.view_perspective == "CAMERA"
            row.operator("view3d.view_camera", text="Director's Camera", depress=through)
            row.prop_enum(context.space_data.shading, "type", "SOLID", text="")
            row.prop_enum(context.space_data.shading, "type", "RENDERED", text="")
            row = layout.row(align=True)
            for name in ("names", "bubbles", "line"):
                row.prop(context.scene.theater_overlay, name, toggle=True)


class THEATER_PT_join_director(TheaterPanel):
    bl_label = "Run the Play"
    bl_parent_id = "THEATER_PT_join"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(current.visit and current.visit.client.rank == "director" and "play" in current.status)

    def draw(self, context: bpy.types.Context) -> None:
        draw_running(self.layout, context, current.status["play"])
        draw_freeze(self.layout)


class THEATER_PT_join_role(TheaterPanel):
    bl_label = "My Role"
    bl_parent_id = "THEATER_PT_join"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(current.visit and current.visit.client.told["company"])

    def draw(self, context: bpy.types.Context) -> None:
        layout, role = self.layout, current.visit.role
        layout.enabled = current.visit.client.can_play
        layout.menu("THEATER_MT_free_roles", text=title(role) if role else "Take a Role", icon="USER")
        if not role:
            return
        told = current.visit.client.told["feedback"].get("roles", {}).get(role, {})
        if told.get("line"):
            box = layout.box()
            box.active = told["my_turn"]
            paragraph(box, context, f"{'Now' if told['my_turn'] else 'Next'}: {told['line'][:200]}")
        draw_controls(layout)
        self._draw_device(context, current.visit.device)

    def _draw_device(self, context: bpy.types.Context, device: Any) -> None:
        if not device:
            self.layout.menu("THEATER_MT_own_ports", icon="PLUGIN")
            return
        box, report = self.layout.box(), device.report
        row = box.row(align=True)
        row.label(text="Sending" if report.get("sending") else "Waiting for it", icon="PLUGIN")
        row.operator("theater.use_own_device", text="", icon="X")
        if report.get("problem"):
            paragraph(box, context, report["problem"], "ERROR")
        if calibrating := report.get("calibrating"):
            paragraph(box, context, INSTRUCTIONS[calibrating["part"]])
            box.progress(factor=calibrating["progress"])
        else:
            box.operator("theater.calibrate_own_device")


class THEATER_PT_scenery(TheaterPanel):
    bl_label = "Scenery"
    bl_parent_id = "THEATER_PT_rehearse"
    bl_options = {"HIDE_HEADER"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(current.session and current.session.supplier.making)

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.progress(factor=current.session.supplier.making.fraction, text="Sending the stage")


class THEATER_PT_production_file(TheaterPanel):
    bl_label = "Production File"
    bl_parent_id = "THEATER_PT_internet"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        if PRODUCTION.running:
            row = self.layout.row(align=True)
            row.progress(factor=PRODUCTION.running.fraction, text="Saving")
            row.operator("theater.cancel_production", text="", icon="X")
            return
        self.layout.operator("theater.save_production", icon="EXPORT")
        paragraph(self.layout, context, PRODUCTION.outcome or "One file, for a computer that hosts the rehearsal.")


CLASSES = (
    THEATER_MT_free_roles,
    THEATER_MT_own_ports,
    THEATER_PT_join,
    THEATER_PT_join_director,
    THEATER_PT_join_role,
    THEATER_PT_scenery,
    THEATER_PT_production_file,
)
