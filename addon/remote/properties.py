"""What is typed into the Join panel. It is kept here, outside Blender's data, so that no file ever holds a key."""

from typing import Any

import bpy
from bpy.props import PointerProperty, StringProperty

typed = {"link": "", "player": ""}


def _field(key: str, **options: Any) -> Any:
    return StringProperty(get=lambda _: typed[key], set=lambda _, text: typed.update({key: text}), **options)


class TheaterVisit(bpy.types.PropertyGroup):
    link: _field("link", name="Link", description="The link that the director sent you", subtype="PASSWORD")
    player: _field("player", name="Name", description="What the director and the company see you as")


CLASSES = (TheaterVisit,)


def register() -> None:
    bpy.types.WindowManager.theater_visit = PointerProperty(type=TheaterVisit)


def unregister() -> None:
    del bpy.types.WindowManager.theater_visit
