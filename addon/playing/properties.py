"""The list of settings that the .blend stores. What belongs to each is marked on the objects themselves."""

from typing import Any

import bpy
from bpy.props import CollectionProperty, IntProperty, PointerProperty, StringProperty


def _show(playing: Any, context: bpy.types.Context) -> None:
    from .settings import show

    if 0 <= playing.active_setting < len(playing.settings):
        show(playing.id_data, playing.settings[playing.active_setting].name)


class TheaterSetting(bpy.types.PropertyGroup):
    name: StringProperty(
        name="Name", description="Named as a scene of the script, it comes on with that scene. A scene cue can call any"
    )
    number: IntProperty(options={"HIDDEN"})  # what objects know it by, so that it can be renamed


class TheaterPlaying(bpy.types.PropertyGroup):
    settings: CollectionProperty(type=TheaterSetting)
    active_setting: IntProperty(name="Setting", description="The setting that is shown", options=set(), update=_show)
    shown: IntProperty(options={"HIDDEN"})  # the number of the setting that the objects are arranged for
    numbered: IntProperty(options={"HIDDEN"})  # the last number given out


CLASSES = (TheaterSetting, TheaterPlaying)


def register() -> None:
    bpy.types.Scene.theater_playing = PointerProperty(type=TheaterPlaying)


def unregister() -> None:
    del bpy.types.Scene.theater_playing
