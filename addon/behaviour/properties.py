"""Each actor's mode, and the production's seed, domain knowledge and changed marks."""

from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    FloatProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)

from ...storyboards.choices import FEATURES
from ...storyboards.names import title

MODES = (
    ("MANUAL", "Manual", "Breathes and blinks, and otherwise does only what a performer or a cue says", 1),
    ("HYBRID", "Hybrid", "Looks, listens, greets and gestures unasked, but never sets off, sits or speaks unasked", 0),
    ("AUTOMATIC", "Automatic", "Also walks unasked, to meet people and use props, while no performer has the role", 2),
)
# Files keep these numbers, so FEATURES only ever grows at its end.
FEATURE_ITEMS = [(name, title(name), shown, number) for number, (name, shown) in enumerate(FEATURES.items(), start=1)]


def things(_owner: Any, context: bpy.types.Context, _typed: str) -> list[str]:
    from .marks import in_sight

    return [title(name) for name in in_sight(context.scene)]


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


class TheaterTerm(bpy.types.PropertyGroup):
    name: StringProperty(
        name="Words", description="A word or phrase, and after commas, others that mean the same", maxlen=300
    )
    thing: StringProperty(
        name="Names", description="The actor or piece of the set that a speaker means by it", search=things
    )
    feature: EnumProperty(
        name="Shown As",
        description="What the hands do on this word",
        items=[("NONE", "Nothing", "The hands do not illustrate it", 0), *FEATURE_ITEMS],
    )
    opposite: StringProperty(
        name="Opposite", description="A line with both words sets them against each other", maxlen=100
    )


class TheaterMark(bpy.types.PropertyGroup):
    function: StringProperty(options={"HIDDEN"})
    word: IntProperty(options={"HIDDEN"})
    target: StringProperty(options={"HIDDEN"})
    new: BoolProperty(options={"HIDDEN"})


class TheaterCorrection(bpy.types.PropertyGroup):
    """See storyboards.markup.model.Correction."""

    role: StringProperty(options={"HIDDEN"})
    text: StringProperty(options={"HIDDEN"})
    repeat: IntProperty(options={"HIDDEN"})
    added: CollectionProperty(type=TheaterMark)
    removed: CollectionProperty(type=TheaterMark)


class Manners(bpy.types.PropertyGroup):
    terms: CollectionProperty(type=TheaterTerm)
    term: IntProperty(name="Word", description="Choose a word to say what it means", min=0)
    corrections: CollectionProperty(type=TheaterCorrection)
    page: IntProperty(name="Page", description="A long speech's marks come a page at a time", min=1, default=1)
    seed: IntProperty(
        name="Seed", description="The same seed gives the same glances and gestures. Change it for others", min=0
    )


CLASSES = (ActorManners, TheaterTerm, TheaterMark, TheaterCorrection, Manners)


def register() -> None:
    bpy.types.Object.theater_manners = PointerProperty(type=ActorManners)
    bpy.types.Scene.theater_manners = PointerProperty(type=Manners)


def unregister() -> None:
    del bpy.types.Object.theater_manners, bpy.types.Scene.theater_manners
