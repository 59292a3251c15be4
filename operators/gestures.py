"""The Gestures panel's buttons."""

import bpy
from bpy.props import StringProperty

from ..addon.live import current
from ..errors import TheaterError
from .base import TheaterOperator


class THEATER_OT_save_gesture(TheaterOperator):
    """Keep the actor's keyed poses as a gesture that any actor can play"""

    bl_idname = "theater.save_gesture"
    bl_label = "Save as Gesture"

    name: StringProperty(name="Name", description="What performers call the gesture")

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.gestures import clips

        actor = context.active_object
        if not (actor and actor.type == "ARMATURE" and actor.animation_data and actor.animation_data.action):
            raise TheaterError("There are no keyed poses to save. Select an actor, pose it and press I.")
        action = actor.animation_data.action
        clips.adopt(actor, action, self.name or action.name, clips.scene_fps(context.scene))
        current.production_changed()


CLASSES = (THEATER_OT_save_gesture,)
