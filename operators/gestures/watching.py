"""Watching a gesture, in the timeline or in a rehearsal."""

import bpy
from bpy.props import BoolProperty, StringProperty

from ...addon.gestures import framing, loan
from ...addon.live import current
from ...errors import TheaterError
from ...storyboards.names import slug
from ..base import TheaterOperator
from .choosing import UNLISTED, chosen_actor, in_hand, solved


def set_playing(context: bpy.types.Context, playing: bool) -> None:
    if context.screen and not bpy.app.background and context.screen.is_animation_playing != playing:
        bpy.ops.screen.animation_play()


class THEATER_OT_preview_gesture(TheaterOperator):
    """Watch the selected actor play the gesture as they would in a rehearsal"""

    bl_idname = "theater.preview_gesture"
    bl_label = "Preview"

    name: StringProperty(options=UNLISTED)
    library: BoolProperty(options=UNLISTED)

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import clips, posing, preview, shaping

        scene = context.scene
        actor = (scene.theater_gestures.draft and loan.borrowed(scene)) or chosen_actor(context)
        posing.keep_unkeyed(scene)
        if self.library:
            action, (title, clip) = None, solved(self.name, actor)
        else:
            action = in_hand(context, self.name)
            shaping.follow_edits(action)
            title, clip = action.name, clips.clip_of(action)
        if actor != loan.borrowed(scene):
            framing.look_at(context, actor)
        preview.start(scene, actor, clip, title)
        scene.theater_gestures.previewed = action
        set_playing(context, True)


class THEATER_OT_stop_preview(TheaterOperator):
    """Stop the preview, and put the actor back as they were"""

    bl_idname = "theater.stop_preview"
    bl_label = "Stop Preview"

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import preview

        set_playing(context, False)
        preview.stop(context.scene)
        if not context.scene.theater_gestures.draft:
            framing.look_back(context)


class THEATER_OT_play_gesture(TheaterOperator):
    """Have the selected actor play the gesture in the rehearsal"""

    bl_idname = "theater.play_gesture"
    bl_label = "Play"
    bl_options = {"INTERNAL"}

    name: StringProperty(options=UNLISTED)

    def run(self, context: bpy.types.Context) -> None:
        if not current.running():
            raise TheaterError("No rehearsal is running. Start one, or press Preview.")
        current.command(slug(chosen_actor(context).name), "gesture", slug(self.name or in_hand(context).name))


CLASSES = (THEATER_OT_preview_gesture, THEATER_OT_stop_preview, THEATER_OT_play_gesture)
