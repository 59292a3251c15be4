"""The director's desk: inviting phones, the stage door, and who holds which role."""

from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ..addon.live import current, showing
from ..addon.screens import redraw_views
from ..storyboards.names import title
from .base import LiveOperator, Outcome, SharedOperator


class THEATER_OT_invite_phones(LiveOperator):
    """Listen to this network, not only to this computer. A phone still needs a key, or you to admit it"""

    bl_idname = "theater.invite_phones"
    bl_label = "Invite Phones"
    open: BoolProperty(default=True, options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        current.invited = current.code_shown = self.open
        current.send({"type": "invite", "open": self.open})


_role_items: list[tuple[str, str, str]] = []  # Blender does not keep an enum's strings alive


def _roles(_self: object, _context: object) -> list[tuple[str, str, str]]:
    roles = current.session.link.bundle.roles if current.session else ()
    _role_items[:] = [(role.slug, title(role.slug), "") for role in roles]
    return _role_items


class THEATER_OT_admit(LiveOperator):
    """Let this phone in, or give it this role"""

    bl_idname = "theater.admit"
    bl_label = "Admit"
    sender: StringProperty(options={"HIDDEN"})
    asked: StringProperty(options={"HIDDEN", "SKIP_SAVE"})
    picks: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})  # a page picks its own role once it is in
    role: EnumProperty(name="Role", items=_roles, description="The role that this phone will play")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        if self.asked or self.picks:
            return self.execute(context)
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "admit", "sender": self.sender, "role": "" if self.picks else self.asked or self.role})


class THEATER_OT_dismiss(LiveOperator):
    """Take this role back from its phone"""

    bl_idname = "theater.dismiss"
    bl_label = "Dismiss Performer"
    role: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "dismiss", "role": self.role})


class THEATER_OT_copy_keys(LiveOperator):
    """Copy each role's key, and the director's, to the clipboard. Give each performer only their own"""

    bl_idname = "theater.copy_keys"
    bl_label = "Copy Keys"

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.admission.keys import Keys

        keys = Keys(current.session.production_id)
        rows = [f"/theater/{role.slug}/join {keys.role(role.slug)}" for role in current.session.link.bundle.roles]
        context.window_manager.clipboard = "\n".join([*rows, f"/theater/go {keys.director}"])
        self.report({"INFO"}, "The keys are on the clipboard")


class THEATER_OT_revoke_keys(LiveOperator):
    """Make new keys and dismiss every phone. Old keys stop working for good"""

    bl_idname = "theater.revoke_keys"
    bl_label = "Revoke"

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        return context.window_manager.invoke_confirm(self, event)

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "revoke"})


class THEATER_OT_show_code(LiveOperator):
    """Fill the 3D view with the QR code, for a whole room to scan. It goes when the play starts"""

    bl_idname = "theater.show_code"
    bl_label = "Show Code"

    def run(self, context: bpy.types.Context) -> None:
        current.code_shown = not current.code_shown
        redraw_views()


class THEATER_OT_choose_address(LiveOperator):
    """Put this address in the QR code. Choose the one on the phones' network"""

    bl_idname = "theater.choose_address"
    bl_label = "Use This Address"
    address: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        current.address = self.address
        redraw_views()


class THEATER_OT_open_controller(LiveOperator):
    """Open the performers' page in this computer's browser, to play with the keyboard or a gamepad"""

    bl_idname = "theater.open_controller"
    bl_label = "Open Here"

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.admission.invitation import join_url

        bpy.ops.wm.url_open(url=join_url(showing.local_url(), current.status["company_key"]))


class THEATER_OT_show_desk_code(LiveOperator):
    """Show the code that puts the director's desk on your own phone. Keep it from the company"""

    bl_idname = "theater.show_desk_code"
    bl_label = "Desk on My Phone"

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.admission.keys import Keys

        icon = showing.code_icon(showing.join_url(Keys(current.session.production_id).director))

        def draw(popover: Any, _context: bpy.types.Context) -> None:
            popover.layout.label(text="Whoever scans this can direct", icon="LOCKED")
            popover.layout.template_icon(icon, scale=11)

        if not bpy.app.background:
            context.window_manager.popover(draw, ui_units_x=12)


class THEATER_OT_mute(LiveOperator):
    """Ignore this role's phone, or hear it again. Its understudy plays meanwhile"""

    bl_idname = "theater.mute"
    bl_label = "Mute"
    role: StringProperty(options={"HIDDEN"})
    muted: BoolProperty(default=True, options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "mute", "role": self.role, "muted": self.muted})


class THEATER_OT_reassign(LiveOperator):
    """Move this performer to another role. If that is taken, the two swap"""

    bl_idname = "theater.reassign"
    bl_label = "Reassign"
    role: StringProperty(options={"HIDDEN"})
    to: EnumProperty(name="Role", items=_roles, description="The performer's new role")

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "reassign", "role": self.role, "to": self.to})


class THEATER_OT_remove_phone(LiveOperator):
    """Send this phone away. For the rest of this rehearsal, no key lets it back in until you admit it"""

    bl_idname = "theater.remove_phone"
    bl_label = "Remove"
    sender: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "remove", "sender": self.sender})


class THEATER_OT_manage_role(LiveOperator):
    """Give this role to a phone, move its performer to another role, or remove them"""

    bl_idname = "theater.manage_role"
    bl_label = "Manage Role"
    bl_options = {"INTERNAL"}
    role: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        holders = [one for one in current.status["company"] if one["role"] == self.role]
        if holders and not bpy.app.background:
            context.window_manager.popup_menu(lambda menu, _: _offer(menu.layout, holders[0]), title=title(self.role))


def _offer(layout: bpy.types.UILayout, holder: dict[str, Any]) -> None:
    role, sender = holder["role"], holder["sender"]
    others = [phone for phone in current.status.get("phones", ()) if phone["sender"] != sender]
    for phone in others:
        give = layout.operator("theater.admit", text=f"Give to {phone['who']}", icon="USER", translate=False)
        give.sender, give.asked = phone["sender"], role
    if sender:
        layout.separator()
        layout.operator_menu_enum("theater.reassign", "to", text=f"Move {holder['who']} To").role = role
        layout.operator("theater.dismiss", text="Free the Role").role = role
        layout.operator("theater.remove_phone", text=f"Remove {holder['who']}", icon="X").sender = sender
    elif not others:
        layout.label(text="No phone has joined yet")


class THEATER_OT_reset_stage(SharedOperator):
    """Put everyone back in their opening place, at the top of the play. Performers keep their roles"""

    bl_idname = "theater.reset_stage"
    bl_label = "Reset"

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "reset"})


CLASSES = (
    THEATER_OT_invite_phones,
    THEATER_OT_admit,
    THEATER_OT_dismiss,
    THEATER_OT_copy_keys,
    THEATER_OT_revoke_keys,
    THEATER_OT_show_code,
    THEATER_OT_choose_address,
    THEATER_OT_open_controller,
    THEATER_OT_show_desk_code,
    THEATER_OT_mute,
    THEATER_OT_reassign,
    THEATER_OT_remove_phone,
    THEATER_OT_manage_role,
    THEATER_OT_reset_stage,
)
