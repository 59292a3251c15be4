"""Each actor's mode, and the production's seed."""

import bpy
from bpy.props import EnumProperty, FloatProperty, IntProperty, PointerProperty

MODES = (
    ("MANUAL", "Manual", "Breathes and blinks, and otherwise does only what a performer or a cue says", 1),
    ("HYBRID", "Hybrid", "Looks, listens, greets and gestures unasked, but never sets off, sits or speaks unasked", 0),
    ("AUTOMATIC", "Automatic", "Also walks unasked, to meet people and use props, while no performer has the role", 2),
)


class ActorManners(bpy.types.PropertyGroup):
    mode: EnumProperty(name="Mode", description="How much the actor does unasked", items=MODES, default="HYBRID")
    liveliness: FloatProperty(
        name="Liveliness",
        description="How often and how widely the hands join in speech. At 0, they make no beats",
        default=0.5,
        min=0.0,
        max=1.0,
        subtype="FACTOR",
    )


class Manners(bpy.types.PropertyGroup):
    seed: IntProperty(
        name="Seed", description="The same seed gives the same glances and gestures. Change it for others", min=0
    )


CLASSES = (ActorManners, Manners)


def register() -> None:
    bpy.types.Object.theater_manners = PointerProperty(type=ActorManners)
    bpy.types.Scene.theater_manners = PointerProperty(type=Manners)


def unregister() -> None:
    del bpy.types.Object.theater_manners, bpy.types.Scene.theater_manners
