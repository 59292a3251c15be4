"""The house: inviting an audience, and bringing one of it up on the stage."""

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ..addon.live import current, showing
from ..storyboards.names import title
from .base import LiveOperator


class THEATER_OT_invite_audience(LiveOperator):
    """Open the house to whoever has the audience's link, or close it. They can watch and applaud, and nothing else"""

    bl_idname = "theater.invite_audience"
    bl_label = "Invite an Audience"
    open: BoolProperty(default=True, options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "house", "open": self.open})
        if self.open and not current.invited:
            current.invited = True
            current.send({"type": "invite", "open": True})


class THEATER_OT_copy_audience_link(LiveOperator):
    """Copy the audience's link to the clipboard. It stays the same until you revoke the keys"""

    bl_idname = "theater.copy_audience_link"
    bl_label = "Copy Link"

    def run(self, context: bpy.types.Context) -> None:
        context.window_manager.clipboard = showing.audience_url()
        self.report({"INFO"}, "The audience's link is on the clipboard")


class THEATER_OT_watch_here(LiveOperator):
    """Open the audience's page in this computer's browser, to see what they see"""

    bl_idname = "theater.watch_here"
    bl_label = "Open Here"

    def run(self, context: bpy.types.Context) -> None:
        bpy.ops.wm.url_open(url=showing.audience_url(showing.local_url()))


_free: list[tuple[str, str, str]] = []  # Blender does not keep an enum's strings alive


def _free_roles(_self: object, _context: object) -> list[tuple[str, str, str]]:
    company = current.status.get("company", ())
    _free[:] = [(one["role"], title(one["role"]), "") for one in company if not one["sender"]]
    return _free


class THEATER_OT_invite_up(LiveOperator):
    """Offer this spectator a role that no performer holds. If they accept, their page becomes its controller"""

    bl_idname = "theater.invite_up"
    bl_label = "Invite Up"
    sender: StringProperty(options={"HIDDEN"})
    role: EnumProperty(name="Role", items=_free_roles, description="The guest's role")

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "invite up", "sender": self.sender, "role": self.role})


class THEATER_OT_send_back(LiveOperator):
    """Return this guest to their seat and the role to its understudy, or withdraw the offer"""

    bl_idname = "theater.send_back"
    bl_label = "Send Back"
    sender: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "send back", "sender": self.sender})


CLASSES = (
    THEATER_OT_invite_audience,
    THEATER_OT_copy_audience_link,
    THEATER_OT_watch_here,
    THEATER_OT_invite_up,
    THEATER_OT_send_back,
)
