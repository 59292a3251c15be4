"""The user's own characters."""

import bpy

from ..errors import TheaterError
from .base import TheaterOperator


def active_armature(context: bpy.types.Context) -> bpy.types.Object | None:
    """The active object, or the armature that moves it."""
    thing = context.view_layer.objects.active
    while thing and thing.type != "ARMATURE":
        thing = thing.find_armature() or thing.parent
    return thing


class _OwnArmature(TheaterOperator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        armature = active_armature(context)
        cls.poll_message_set("Select your own character's armature, in Object or Pose Mode")
        return bool(armature and not armature.theater_actor.is_figure and armature.mode != "EDIT")


class THEATER_OT_use_as_actor(_OwnArmature):
    """Make an actor of the selected character. Its bones are found by name or by shape"""

    bl_idname = "theater.use_as_actor"
    bl_label = "Use as Actor"

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.rigs.adopting import adopt, fill_table

        armature = active_armature(context)
        context.view_layer.update()
        # The table stays even if the skeleton is refused, so that it can be completed by hand.
        if not armature.theater_rig.bones and not armature.library:
            fill_table(armature)
        notes = adopt(armature)
        self.report({"INFO"}, " ".join([f"{armature.name} has joined the cast.", *notes]))


class THEATER_OT_guess_bones(_OwnArmature):
    """Fill the table in again from the bones' names and shape, discarding your corrections"""

    bl_idname = "theater.guess_bones"
    bl_label = "Find Bones Again"

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.rigs.adopting import fill_table

        fill_table(active_armature(context))


class THEATER_OT_try_bones(_OwnArmature):
    """Pose the character, to see whether the table is right"""

    bl_idname = "theater.try_bones"
    bl_label = "Try a Pose"

    pose: bpy.props.EnumProperty(
        name="Pose",
        description="What to show",
        items=(
            ("T_POSE", "T-Pose", "Arms straight out with the palms down, and legs straight", 0),
            ("STANCE", "Stand", "At ease, with the arms hanging", 1),
        ),
    )

    def run(self, context: bpy.types.Context) -> None:
        import numpy as np

        from ..addon.rigs.rig import Rig
        from ..animations import quat
        from ..animations.editing.stance import STANCE

        armature = active_armature(context)
        if armature.animation_data and armature.animation_data.action:
            raise TheaterError(f"{armature.name} is playing an action, which would hide the pose. Unlink it first.")
        rig = Rig(armature)
        rotations = STANCE if self.pose == "STANCE" else quat.identity(len(STANCE))
        rig.show(armature, rig.on_stage(rotations[None], np.zeros((1, 3))))


class THEATER_OT_leave_cast(_OwnArmature):
    """Take your own character out of the cast. It stays in the scene"""

    bl_idname = "theater.leave_cast"
    bl_label = "Leave the Cast"

    def run(self, context: bpy.types.Context) -> None:
        active_armature(context).theater_actor.is_actor = False


CLASSES = (THEATER_OT_use_as_actor, THEATER_OT_guess_bones, THEATER_OT_try_bones, THEATER_OT_leave_cast)
