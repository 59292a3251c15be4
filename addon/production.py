"""The production's own settings, kept on its scene."""

import os
from pathlib import Path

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

from ..storyboards.defaults import OSC_PORT, WEB_PORT
from .versions import RELATIVE_PATH

FORMAT = 1


class TheaterSubtitle(bpy.types.PropertyGroup):
    start: FloatProperty(name="Start", description="The frame at which the line appears")
    end: FloatProperty(name="End", description="The frame at which the line goes")
    speaker: StringProperty(name="Speaker", description="Who speaks the line")
    text: StringProperty(name="Text", description="The line")


class TheaterProduction(bpy.types.PropertyGroup):
    format_version: IntProperty(default=0, options={"HIDDEN"})
    identity: StringProperty(options={"HIDDEN"})  # picks this production's keys out of the user's settings
    title: StringProperty(name="Title", default="Untitled", description="The play's title, which also names its takes")
    script: PointerProperty(type=bpy.types.Text, name="Script", description="The play's text, in Fountain")

    osc_port: IntProperty(
        name="OSC Port", default=OSC_PORT, min=0, max=65535, description="The port that OSC apps send to. 0 picks one"
    )
    web_port: IntProperty(
        name="Web Port", default=WEB_PORT, min=0, max=65535, description="The server's web port. 0 picks one"
    )
    takes_folder: StringProperty(
        name="Takes",
        subtype="DIR_PATH",
        options=RELATIVE_PATH,
        description="Where takes are recorded. If empty: beside the .blend, or in Documents while it is unsaved",
    )
    take: StringProperty(
        name="Take", subtype="FILE_PATH", options=RELATIVE_PATH, description="The chosen take; at first, the newest"
    )
    baked_take: StringProperty(options={"HIDDEN"})
    subtitles: CollectionProperty(type=TheaterSubtitle)

    bake_tolerance: FloatProperty(
        name="Within (mm)",
        default=10.0,
        min=0.0,
        max=100.0,
        step=100,
        precision=1,
        description="Baking leaves out keys, but no fingertip, joint or prop strays further than this from what was "
        "performed, and no standing foot by more than 0.3 of it. Zero keys every frame",
    )
    film_look: EnumProperty(
        name="Look",
        description="How the film is rendered",
        items=[
            ("DRAFT", "Draft", "Small and quick, in Solid view's colours", 0),
            ("LIT", "Stage Lighting", "High definition, with lights and shadows (EEVEE)", 1),
            ("SCENE", "My Render Settings", "The engine and size in Blender's own Render and Output tabs", 2),
        ],
        default="DRAFT",
    )
    film_subtitles: BoolProperty(
        name="Subtitles in the Picture",
        default=True,
        description="Print the lines in the film itself. An .srt file is saved beside it either way",
    )
    film_cuts: BoolProperty(
        name="Cut to Speakers", default=True, description="Cut from the scene's camera to whoever is speaking"
    )


def identify(scene: bpy.types.Scene) -> None:
    """Marks the scene as a production, once."""
    if not scene.theater.identity:
        scene.theater.identity = os.urandom(16).hex()
        scene.theater.format_version = FORMAT


def scene_fps(scene: bpy.types.Scene) -> float:
    return scene.render.fps / scene.render.fps_base


def takes_folder(scene: bpy.types.Scene) -> Path:
    from ..storyboards.folders import recordings_folder

    chosen = scene.theater.takes_folder or "//takes"
    unsaved = chosen.startswith("//") and not bpy.data.filepath
    return recordings_folder() if unsaved else Path(bpy.path.abspath(chosen))


CLASSES = (TheaterSubtitle, TheaterProduction)


def register() -> None:
    bpy.types.Scene.theater = PointerProperty(type=TheaterProduction)


def unregister() -> None:
    del bpy.types.Scene.theater
