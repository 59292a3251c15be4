"""Starting, directing and stopping a rehearsal."""

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ..addon.live import current
from ..errors import TheaterError
from ..storyboards.names import title
from .base import TheaterOperator


class THEATER_OT_start_rehearsal(TheaterOperator):
    """Bring the stage to life for performers' phones and walking devices, and record a take"""

    bl_idname = "theater.start_rehearsal"
    bl_label = "Start Rehearsal"
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("A rehearsal is already running")
        return not current.running()

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.live import session

        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        context.view_layer.update()
        try:
            session.start(context.scene)
        except (TheaterError, OSError) as refusal:
            current.message = str(refusal)
            raise


class LiveOperator(TheaterOperator):
    """Acts on the running rehearsal, not on the file, so there is nothing to undo."""

    bl_options: set[str] = set()

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Start a rehearsal first")
        return current.running()


class THEATER_OT_stop_rehearsal(LiveOperator):
    """End the rehearsal and keep its take"""

    bl_idname = "theater.stop_rehearsal"
    bl_label = "Stop Rehearsal"
    bl_options = {"UNDO"}

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.live import session

        current.message = ""
        session.stop()


class THEATER_OT_direct(LiveOperator):
    """Give one of the director's commands"""

    bl_idname = "theater.direct"
    bl_label = "Direct"
    verb: StringProperty(options={"HIDDEN"})

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        from ..storyboards.commands import DIRECTOR_VERBS

        return DIRECTOR_VERBS[properties.verb or "go"].summary

    def run(self, context: bpy.types.Context) -> None:
        current.command("", self.verb)


class THEATER_OT_dismiss_message(TheaterOperator):
    """Clear this message"""

    bl_idname = "theater.dismiss_message"
    bl_label = "Dismiss"
    bl_options = {"INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        current.message = ""


class THEATER_OT_invite_phones(LiveOperator):
    """Listen to this network, not only to this computer. A phone still needs a key, or you to admit it"""

    bl_idname = "theater.invite_phones"
    bl_label = "Invite Phones"
    open: BoolProperty(default=True, options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "invite", "open": self.open})


_role_items: list[tuple[str, str, str]] = []  # Blender does not keep an enum's strings alive


def _roles(_self: object, _context: object) -> list[tuple[str, str, str]]:
    roles = current.session.link.bundle.roles if current.session else ()
    _role_items[:] = [(role.slug, title(role.slug), "") for role in roles]
    return _role_items


class THEATER_OT_admit(LiveOperator):
    """Let this phone play a role"""

    bl_idname = "theater.admit"
    bl_label = "Admit"
    sender: StringProperty(options={"HIDDEN"})
    asked: StringProperty(options={"HIDDEN", "SKIP_SAVE"})
    role: EnumProperty(name="Role", items=_roles, description="The role that this phone will play")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        return self.execute(context) if self.asked else context.window_manager.invoke_props_dialog(self)  # type: ignore[return-value]

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "admit", "sender": self.sender, "role": self.asked or self.role})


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
        from ..rehearsal.keys import Keys

        keys = Keys(current.session.production_id)
        rows = [f"/theater/{role.slug}/join {keys.role(role.slug)}" for role in current.session.link.bundle.roles]
        context.window_manager.clipboard = "\n".join([*rows, f"/theater/go {keys.director}"])
        self.report({"INFO"}, "The keys are on the clipboard")


class THEATER_OT_revoke_keys(LiveOperator):
    """Make new keys and dismiss every phone. Old keys stop working for good"""

    bl_idname = "theater.revoke_keys"
    bl_label = "Revoke"

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        return context.window_manager.invoke_confirm(self, event)  # type: ignore[return-value]

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "revoke"})


CLASSES = (
    THEATER_OT_start_rehearsal,
    THEATER_OT_stop_rehearsal,
    THEATER_OT_direct,
    THEATER_OT_dismiss_message,
    THEATER_OT_invite_phones,
    THEATER_OT_admit,
    THEATER_OT_dismiss,
    THEATER_OT_copy_keys,
    THEATER_OT_revoke_keys,
)
