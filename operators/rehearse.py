"""Starting, directing and stopping a rehearsal."""

from typing import Any

import bpy
from bpy.props import StringProperty

from ..addon.live import current
from ..errors import TheaterError
from .base import LiveOperator, Outcome, SharedOperator, TheaterOperator, enter_object_mode


def start_rehearsal(context: bpy.types.Context, *requests: dict[str, Any]) -> None:
    from ..addon.live import session

    enter_object_mode(context)
    context.view_layer.update()
    try:
        session.start(context.scene, *requests)
    except (TheaterError, OSError) as refusal:
        current.message = str(refusal)
        raise


class THEATER_OT_start_rehearsal(TheaterOperator):
    """Bring the stage to life for performers' phones and walking devices, and record a take"""

    bl_idname = "theater.start_rehearsal"
    bl_label = "Start Rehearsal"
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("A rehearsal is already running")
        return not current.viewer()

    def run(self, context: bpy.types.Context) -> None:
        start_rehearsal(context)


class THEATER_OT_stop_rehearsal(LiveOperator):
    """End the rehearsal and keep its take"""

    bl_idname = "theater.stop_rehearsal"
    bl_label = "Stop Rehearsal"
    bl_options = {"UNDO"}

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        if not current.status.get("unsaved"):
            return self.execute(context)
        warning = "Part of the take is only in memory. Unless some disk has room for it, its motion will be lost."
        ask = context.window_manager.invoke_confirm
        return ask(self, event, message=warning, confirm_text="Stop", icon="WARNING")

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.live import session

        current.message = ""
        session.stop()


class THEATER_OT_direct(SharedOperator):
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


class THEATER_OT_copy_log(TheaterOperator):
    """Copy the whole log of faults to the clipboard"""

    bl_idname = "theater.copy_log"
    bl_label = "Copy Log"
    bl_options = {"INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        context.window_manager.clipboard = "\n".join(map(str, current.log))


class THEATER_OT_clear_log(TheaterOperator):
    """Empty the log of faults"""

    bl_idname = "theater.clear_log"
    bl_label = "Clear"
    bl_options = {"INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        current.log.clear()


CLASSES = (
    THEATER_OT_start_rehearsal,
    THEATER_OT_stop_rehearsal,
    THEATER_OT_direct,
    THEATER_OT_dismiss_message,
    THEATER_OT_copy_log,
    THEATER_OT_clear_log,
)
