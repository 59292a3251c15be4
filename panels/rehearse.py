"""The Rehearse panel."""

import bpy

from ..addon.live import current
from ..storyboards.names import title
from .base import TheaterPanel, paragraph


class THEATER_PT_rehearse(TheaterPanel):
    bl_label = "Rehearse"

    def draw(self, context: bpy.types.Context) -> None:
        layout, status = self.layout, current.status
        button = layout.row()
        button.scale_y = 1.4
        if current.running():
            button.operator("theater.stop_rehearsal", icon="SNAP_FACE", depress=True)
        else:
            button.operator("theater.start_rehearsal", icon="PLAY")
        if current.message:
            box = layout.box()
            paragraph(box, context, current.message, "ERROR")
            box.operator("theater.dismiss_message")
        if not current.running():
            return
        row = layout.row()
        row.label(text="Recording {}:{:02}".format(*divmod(status["seconds"], 60)), icon="REC")
        row.operator("theater.direct", text="Freeze", icon="FREEZE", depress=status["frozen"]).verb = "freeze"


class THEATER_PT_phones(TheaterPanel):
    bl_label = "Phones"
    bl_parent_id = "THEATER_PT_rehearse"

    def draw(self, context: bpy.types.Context) -> None:
        layout, status = self.layout, current.status
        if not current.running():
            row = layout.row(align=True)
            row.prop(context.scene.theater, "osc_port", text="OSC")
            row.prop(context.scene.theater, "web_port", text="Web")
            return
        column = layout.column(align=True)
        for address in status["addresses"]:
            column.label(text=f"Send OSC to {address}, port {status['osc_port']}", translate=False)
        invited = status["invited"]
        layout.operator("theater.invite_phones", icon="URL", depress=invited).open = not invited
        if not invited:
            return
        layout.label(text=f"Company key: {status['company_key']}", translate=False)
        for sender, role in status["waiting"].items():
            row = layout.row()
            row.label(text=f"{sender} is at the door", icon="QUESTION", translate=False)
            admit = row.operator("theater.admit", text="Admit" if role else "Admit...")
            admit.sender, admit.asked = sender, role
        for role, sender in status["admitted"].items():
            row = layout.row()
            row.label(text=f"{title(role)}: {sender}", icon="CHECKMARK", translate=False)
            row.operator("theater.dismiss", text="", icon="X").role = role
        row = layout.row(align=True)
        row.operator("theater.copy_keys", icon="COPYDOWN")
        row.operator("theater.revoke_keys", icon="FILE_REFRESH")


CLASSES = (THEATER_PT_rehearse, THEATER_PT_phones)
