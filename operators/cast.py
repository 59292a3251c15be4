"""Casting: adding, restyling and removing actors."""

import bpy
from bpy.props import StringProperty

from .base import TheaterOperator


class THEATER_OT_add_actor(TheaterOperator):
    """Add a new person to the cast"""

    bl_idname = "theater.add_actor"
    bl_label = "Add Actor"

    name: StringProperty(name="Name", description="The role's name", default="Actor")

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.cast.actors import add_actor

        context.view_layer.objects.active = add_actor(self.name)


CLASSES = (THEATER_OT_add_actor,)
