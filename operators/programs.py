"""Letting other programs in."""

import bpy
from bpy.props import EnumProperty

from ..addon.live import current, showing
from .base import LiveOperator


class THEATER_OT_copy_program_link(LiveOperator):
    """Copy a link for a program. It works from other computers once phones are invited"""

    bl_idname = "theater.copy_program_link"
    bl_label = "Copy a Program's Link"
    key: EnumProperty(
        name="Drives",
        description="What the program may do",
        items=(
            ("company", "For Actors", "It may play any role that is free"),
            ("crew", "For Props and Pictures", "It may move props and show pictures on the set, and plays no role"),
        ),
    )

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.admission.invitation import join_url
        from ..rehearsal.admission.keys import Keys

        key = getattr(Keys(current.session.production_id), self.key)
        base = showing.base_url() if current.status["invited"] else showing.local_url()
        context.window_manager.clipboard = join_url(base, key)
        self.report({"INFO"}, "The link is on the clipboard")


class THEATER_OT_clear_pictures(LiveOperator):
    """Take every program's picture off the set and the faces. To keep them off, press Revoke under Keys"""

    bl_idname = "theater.clear_pictures"
    bl_label = "Clear Pictures"

    def run(self, context: bpy.types.Context) -> None:
        current.send({"type": "clear_pictures"})


CLASSES = (THEATER_OT_copy_program_link, THEATER_OT_clear_pictures)
