"""A prop's rules, kept on its object, and the house rules, kept on the scene."""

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

from ...storyboards.choices import HOUSE_MOMENTS, PROP_MOMENTS

# The numbers are stored in files: add to the end of these tables only.
_WHO = [("EXCEPT", "Everyone But", "Every role but those named", 0), ("ONLY", "Only", "Only the roles named", 1)]


def _moments(table: dict[str, tuple[str, str]]) -> Any:
    items = [(key.upper(), *words, number) for number, (key, words) in enumerate(table.items())]
    return EnumProperty(name="When", items=items, description="When this effect happens, and to whom")


def _emotions(_self: object, _context: object, _typed: str) -> tuple[str, ...]:
    from ...animations.face import EMOTIONS

    return EMOTIONS


def _gestures(_self: object, _context: object, _typed: str) -> list[str]:
    from ...animations.gestures.library import NAMES
    from ...storyboards.names import slug
    from ..gestures.properties import gestures

    return [*(slug(action.name) for action in gestures()), *NAMES]


def _gaits(_self: object, _context: object, _typed: str) -> list[str]:
    from ...animations.gait.styles import STYLES

    return list(STYLES)


class _Effect(bpy.types.PropertyGroup):
    emotion: StringProperty(name="Emotion", search=_emotions, description="What the actor then feels")
    gesture: StringProperty(name="Gesture", search=_gestures, description="What the actor then does")
    remarks: StringProperty(name="Says", description="What the actor says. Put | between remarks to be taken in turn")
    gait: StringProperty(name="Walk", search=_gaits, description="How the actor walks from then on")


class TheaterPropEffect(_Effect):
    when: _moments(PROP_MOMENTS)


class TheaterHouseEffect(_Effect):
    when: _moments(HOUSE_MOMENTS)


class TheaterPropState(bpy.types.PropertyGroup):
    name: StringProperty(name="State", description="What this state is called. The prop opens in the first")
    off: BoolProperty(name="Off", description="There is nothing to watch or hear in this state")
    sound: PointerProperty(type=bpy.types.Sound, name="Plays", description="A sound that repeats in this state")
    shows: PointerProperty(type=bpy.types.Object, name="Shows", description="An object seen only in this state")


class TheaterPropRules(bpy.types.PropertyGroup):
    enabled: BoolProperty(name="Has Rules", description="Limit who may use this prop, and give its use effects")
    states: CollectionProperty(type=TheaterPropState)
    effects: CollectionProperty(type=TheaterPropEffect)
    users_are: EnumProperty(name="Used By", items=_WHO, description="Who may use it, watch it or listen to it")
    users: StringProperty(name="Roles", description="Role names, with commas between them")
    changers_are: EnumProperty(name="Changed By", items=_WHO, description="Who may change its state")
    changers: StringProperty(name="Roles", description="Role names, with commas between them")
    capacity: IntProperty(name="Capacity", min=0, description="How many may watch or listen at once. 0 sets no limit")
    reach: FloatProperty(
        name="Reach", default=3.0, min=0.5, max=100, unit="LENGTH", description="How far away it can be enjoyed"
    )
    remote: BoolProperty(
        name="Remote Control", description="Change it from anywhere, not one at a time at its controls"
    )
    limit: IntProperty(name="Limit", min=0, description="How many uses an actor can take. 0 is any number")


class TheaterHouseRules(bpy.types.PropertyGroup):
    posted: StringProperty(name="Stay Put", description="Roles that stay where they open, with commas between them")
    talking_reach: FloatProperty(
        name="Talking Reach", default=2.0, min=0.5, max=100, unit="LENGTH", description="How near counts as company"
    )
    effects: CollectionProperty(type=TheaterHouseEffect)


CLASSES = (TheaterPropEffect, TheaterHouseEffect, TheaterPropState, TheaterPropRules, TheaterHouseRules)


def register() -> None:
    bpy.types.Object.theater_rules = PointerProperty(type=TheaterPropRules)
    bpy.types.Scene.theater_house_rules = PointerProperty(type=TheaterHouseRules)


def unregister() -> None:
    del bpy.types.Object.theater_rules, bpy.types.Scene.theater_house_rules
