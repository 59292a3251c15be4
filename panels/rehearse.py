"""The Rehearse panel, and the director's desk under it."""

import bpy

from ..addon.live import current, showing
from ..storyboards.names import title
from .base import TheaterPanel, paragraph
from .playing import THEATER_PT_running
from .talk import draw_signs

_ROLES_LISTED = 16  # in a larger cast, only those that a phone holds
_LOG_SHOWN = 4
_CHECKS = (
    ("Wrong network", "The page never opens. Put the phone on this computer's Wi-Fi, and not on a guest network."),
    ("Firewall", "It never opens on any phone. Allow Blender's Python to accept incoming connections."),
    ("Wrong port", "An OSC app moves nothing and is not at the door. It must send to {address}, port {osc_port}."),
    ("Not admitted", "The phone is listed at the stage door. Press Admit, or have it scan the code."),
)


def draw_message(layout: bpy.types.UILayout, context: bpy.types.Context) -> None:
    if current.message:
        box = layout.box()
        paragraph(box, context, current.message, "ERROR")
        box.operator("theater.dismiss_message")


def draw_freeze(layout: bpy.types.UILayout) -> None:
    row, frozen = layout.row(align=True), bool(current.status["frozen"])
    row.operator("theater.direct", text="Freeze All", icon="FREEZE", depress=frozen).verb = "freeze"
    row.operator("theater.reset_stage", icon="LOOP_BACK")


class THEATER_PT_rehearse(TheaterPanel):
    bl_label = "Rehearse"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return not current.visit

    def draw(self, context: bpy.types.Context) -> None:
        layout, status = self.layout, current.status
        button = layout.row()
        button.scale_y = 1.4
        if current.running():
            button.operator("theater.stop_rehearsal", icon="SNAP_FACE", depress=True)
        else:
            button.operator("theater.start_rehearsal", icon="PLAY")
        draw_message(layout, context)
        if not current.session:
            return
        if current.session.waiting:
            line = layout.row()
            line.alert = True
            line.label(text="Waiting for the server...", icon="SORTTIME")
        elif status["unsaved"]:
            box = layout.box()
            box.alert = True
            paragraph(box, context, status["unsaved"], "DISK_DRIVE")
            box.alert = False
            paragraph(box, context, "Or choose a folder on another disk. Stop Rehearsal then saves it there.")
            box.prop(context.scene.theater, "takes_folder", text="")
        else:
            layout.label(text="Recording {}:{:02}".format(*divmod(status["seconds"], 60)), icon="REC")
        draw_signs(layout, context)
        draw_freeze(layout)
        _draw_invitation(layout, context)


def _draw_invitation(layout: bpy.types.UILayout, context: bpy.types.Context) -> None:
    """Above GO, since what is under it shifts with every line."""
    invited, column = current.status["invited"], layout.column(align=True)
    text = "Phones Are Invited" if invited else "Invite Phones"
    column.operator("theater.invite_phones", text=text, icon="URL", depress=invited).open = not invited
    row = column.row(align=True)
    code = row.row(align=True)
    code.enabled = invited
    code.operator("theater.show_code", depress=current.code_shown)
    row.operator("theater.open_controller")
    if current.status["trouble"] and current.code_shown:
        paragraph(layout.box(), context, current.status["trouble"], "ERROR")


class THEATER_PT_log(TheaterPanel):
    bl_label = "Log"
    bl_parent_id = "THEATER_PT_rehearse"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(current.log)

    def draw(self, context: bpy.types.Context) -> None:
        for entry in reversed(current.log[-_LOG_SHOWN:]):
            paragraph(self.layout, context, str(entry))
        row = self.layout.row(align=True)
        row.operator("theater.copy_log", text=f"Copy All {len(current.log)}", icon="COPYDOWN")
        row.operator("theater.clear_log", icon="X")


class THEATER_PT_phones(TheaterPanel):
    bl_label = "Phones"
    bl_parent_id = "THEATER_PT_rehearse"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, status = self.layout, current.status
        if not current.running():
            paragraph(layout, context, "Start a rehearsal to invite them.")
            return
        column = layout.column(align=True)
        if status["invited"]:
            column.template_icon(showing.code_icon(showing.join_url()), scale=7)
            column.label(text=f"Open {showing.typed_address()}", translate=False)
            column.label(text=f"Key {showing.spaced_key()}", translate=False)
        column.label(text=f"OSC to {showing.address()}, port {status['osc_port']}", translate=False)
        for address in status["addresses"]:
            if address != showing.address():
                column.operator("theater.choose_address", text=f"Use {address}", translate=False).address = address
        if status["trouble"] and not current.code_shown:
            paragraph(layout.box(), context, status["trouble"], "ERROR")


class LivePanel(TheaterPanel):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return current.running()


class THEATER_PT_phone_keys(LivePanel):
    bl_label = "Keys"
    bl_parent_id = "THEATER_PT_phones"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        desk = self.layout.row()
        desk.enabled = current.status["invited"]
        desk.operator("theater.show_desk_code", icon="LOCKED")
        row = self.layout.row(align=True)
        row.operator("theater.copy_keys", icon="COPYDOWN")
        row.operator("theater.revoke_keys", icon="FILE_REFRESH")


class THEATER_PT_phone_help(LivePanel):
    bl_label = "A Phone Cannot Connect"
    bl_parent_id = "THEATER_PT_phones"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        if not current.status["invited"]:
            paragraph(self.layout, context, "Only this computer is heard. Press Invite Phones.")
            return
        for cause, advice in _CHECKS:
            box = self.layout.box()
            box.label(text=cause, icon="QUESTION")
            paragraph(box, context, advice.format(address=showing.address(), osc_port=current.status["osc_port"]))


class THEATER_PT_company(LivePanel):
    bl_label = "Company"
    bl_parent_id = "THEATER_PT_rehearse"

    def draw(self, context: bpy.types.Context) -> None:
        layout, company = self.layout, current.status["company"]
        if current.status["door"]:
            self._draw_door(layout.box())
        for holder in company:
            if not (holder["sender"] or holder["muted"] or len(company) <= _ROLES_LISTED):
                continue
            role, muted = holder["role"], holder["muted"]
            column = layout.column(align=True)
            row = column.row(align=True)
            icon = "USER" if holder["who"] else "GHOST_ENABLED"
            row.operator("theater.manage_role", text=title(role), icon=icon, translate=False).role = role
            mute = row.operator("theater.mute", text="", icon="MUTE_IPO_OFF" if muted else "MUTE_IPO_ON", depress=muted)
            mute.role, mute.muted = role, not muted
            if holder["who"]:
                row = column.box().row()
                row.scale_y = 0.6
                row.label(text=holder["who"], translate=False)
                signal = row.row()
                signal.alignment, signal.alert = "RIGHT", holder["bars"] < 2
                bars = "●" * holder["bars"] + "○" * (3 - holder["bars"]) if holder["sender"] else ""
                signal.label(text=f"{holder['signal']}  {bars}", translate=False)
        if not any(holder["who"] for holder in company):
            paragraph(layout, context, "Understudies play every role that no one holds.")
        held = {holder["sender"] for holder in company}
        if idle := [phone["who"] for phone in current.status["phones"] if phone["sender"] not in held]:
            paragraph(layout, context, f"Without a role: {', '.join(idle)}")

    def _draw_door(self, box: bpy.types.UILayout) -> None:
        box.label(text="At the stage door", icon="QUESTION")
        for visitor in current.status["door"]:
            column = box.column(align=True)
            column.label(text=visitor["who"], translate=False)
            row = column.row(align=True)
            text = f"Admit as {title(visitor['role'])}" if visitor["role"] else "Admit" + "..." * (not visitor["picks"])
            admit = row.operator("theater.admit", text=text, translate=False)
            admit.sender, admit.asked, admit.picks = visitor["sender"], visitor["role"], visitor["picks"]
            row.operator("theater.remove_phone", text="", icon="X").sender = visitor["sender"]


class THEATER_PT_screen(TheaterPanel):
    bl_label = "On Screen"
    bl_parent_id = "THEATER_PT_rehearse"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        row = self.layout.row(align=True)
        for name in ("names", "bubbles", "line"):
            row.prop(context.scene.theater_overlay, name, toggle=True)
        self.layout.prop(context.scene.theater_overlay, "detail")
        self.layout.operator("theater.open_projector", icon="FULLSCREEN_ENTER")


class THEATER_PT_apps(TheaterPanel):
    bl_label = "Apps and Devices"
    bl_parent_id = "THEATER_PT_rehearse"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = 1  # after the parts that every rehearsal needs

    def draw(self, context: bpy.types.Context) -> None:
        if current.running():
            return
        ports = self.layout.row(align=True)
        ports.prop(context.scene.theater, "osc_port", text="OSC")
        ports.prop(context.scene.theater, "web_port", text="Web")


CLASSES = (
    THEATER_PT_rehearse,
    THEATER_PT_running,  # first, so that GO is in sight
    THEATER_PT_log,
    THEATER_PT_company,
    THEATER_PT_phones,
    THEATER_PT_phone_keys,
    THEATER_PT_phone_help,
    THEATER_PT_screen,
    THEATER_PT_apps,
)
