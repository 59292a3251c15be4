"""Replaying the chosen take."""

import bpy
from bpy.props import BoolProperty

from ..addon.screens import redraw_views
from ..addon.takes import listing, screening
from .base import Outcome, TheaterOperator, enter_object_mode
from .takes import WithTake


class THEATER_OT_replay_take(WithTake):
    """Play or pause the take on stand-ins, with its sound, lights and cameras. Nothing is baked"""

    bl_idname = "theater.replay_take"
    bl_label = "Replay"

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        if not context.scene.theater.baked_take:
            return self.execute(context)
        message = "The baked take is put away first. Its Actions stay in the file."
        return context.window_manager.invoke_confirm(self, event, message=message, confirm_text="Replay")

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.baking.set_aside import put_take_away
        from ..addon.gestures import preview
        from ..addon.takes.replay import Replay

        scene, replay = context.scene, screening.showing()
        if not replay or replay.path != listing.chosen_path(scene):
            path = listing.required(scene).path
            screening.end()
            preview.stop(scene)
            enter_object_mode(context)
            if scene.theater.baked_take:
                put_take_away(scene)
                bpy.ops.ed.undo_push(message="Put Take Away")
            replay = screening.replay = Replay(scene, path)
        (replay.pause if replay.playing else replay.play)()


class _WhileReplaying(TheaterOperator):
    bl_options: set[str] = set()

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Press Replay first")
        return screening.replay is not None


class THEATER_OT_skip_line(_WhileReplaying):
    """Go to the start of the next line, or of the one before"""

    bl_idname = "theater.skip_line"
    bl_label = "Skip a Line"
    forward: BoolProperty(default=True, options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        if replay := screening.showing():
            replay.skip(self.forward)


class THEATER_OT_end_replay(_WhileReplaying):
    """End the replay, and show your own actors again"""

    bl_idname = "theater.end_replay"
    bl_label = "End Replay"

    def run(self, context: bpy.types.Context) -> None:
        screening.end()
        redraw_views()


CLASSES = (THEATER_OT_replay_take, THEATER_OT_skip_line, THEATER_OT_end_replay)
