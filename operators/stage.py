"""The Stage panel's buttons."""

import bpy

from .base import TheaterOperator


class THEATER_OT_build_stage(TheaterOperator):
    """Build the venue with its marks, lights and cameras. Your own objects and edits are kept"""

    bl_idname = "theater.build_stage"
    bl_label = "Build Stage"

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.stage.building import build_stage

        build_stage(context.scene)


CLASSES = (THEATER_OT_build_stage,)
