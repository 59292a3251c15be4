"""The scene's script: Fountain in a Text block, which is the one source of truth."""

from functools import lru_cache
from typing import TYPE_CHECKING

import bpy

from ..errors import TheaterError
from ..storyboards.names import slug
from .cast.properties import actors_by_role

if TYPE_CHECKING:
    from ..storyboards.scripts.model import Script

STARTER = """\
Title: {title}

# Act One

A room with a table and two chairs. ANN is sitting. BEN enters.

BEN
A speaker's name goes in capitals, after an empty line.

ANN
(standing up)
And what they do goes in parentheses. [[Notes go in double brackets.]]
"""


@lru_cache(maxsize=4)
def parsed(text: str) -> "Script":
    from ..storyboards.scripts.fountain import parse

    return parse(text)


def script_of(scene: bpy.types.Scene) -> "Script":
    """The same object for as long as the text stays the same; empty where there is no script."""
    text = scene.theater.script
    return parsed(text.as_string() if text else "")


def text_of(scene: bpy.types.Scene) -> bpy.types.Text:
    if not scene.theater.script:
        raise TheaterError("This production has no script. Import, paste or start one in the Script panel.")
    return scene.theater.script


def set_script(scene: bpy.types.Scene, title: str, fountain: str) -> bpy.types.Text:
    """Makes a new Text the scene's script. The one before stays in the file."""
    text = bpy.data.texts.new(title)
    rewrite(text, fountain)
    scene.theater.script, scene.theater.title = text, title
    for screen in bpy.data.screens:
        for area in screen.areas:
            if area.type == "TEXT_EDITOR" and area.spaces.active.text and area.spaces.active.text.get("theater_script"):
                area.spaces.active.text = text
    text["theater_script"] = True
    return text


def rewrite(text: bpy.types.Text, fountain: str) -> None:
    """Replaces the content, and leaves the cursor on its line."""
    line = text.current_line_index
    text.from_string(fountain)
    text.cursor_set(line)


def rename_roles(scene: bpy.types.Scene, names: dict[str, str]) -> None:
    from ..storyboards.scripts.roles import renamed

    text = text_of(scene)
    rewrite(text, renamed(text.as_string(), names))
    rename_actors(scene, names)


def rename_actors(scene: bpy.types.Scene, names: dict[str, str]) -> None:
    """An actor follows their role, unless it merges into one that has an actor already."""
    from ..storyboards.scripts.model import display_name

    cast = actors_by_role(scene)
    for role, name in names.items():
        if slug(role) in cast and slug(name) not in cast:
            cast[slug(name)] = cast.pop(slug(role))
            cast[slug(name)].name = display_name(" ".join(name.split()))


def show_script(context: bpy.types.Context, line: int | None = None) -> None:
    """In the window's Text Editor, or in a new one beside the 3D view. `line` counts from 0."""
    text = text_of(context.scene)
    screen = context.window.screen if context.window and not bpy.app.background else None
    if not screen:
        raise TheaterError("There is no window to show the script in. Start Blender without --background.")
    area = next((area for area in screen.areas if area.type == "TEXT_EDITOR"), None)
    if not area:
        before = set(screen.areas)
        if not screen.show_fullscreen:
            with context.temp_override(area=max(screen.areas, key=lambda area: area.width * area.height)):
                bpy.ops.screen.area_split(direction="VERTICAL", factor=0.4)
        area = next((area for area in screen.areas if area not in before), None)
        if not area:
            raise TheaterError("There is no room for the script. Leave the maximized view or widen the window.")
        area.type = "TEXT_EDITOR"
    editor = area.spaces.active
    editor.text, editor.show_word_wrap, editor.show_syntax_highlight = text, True, False
    if line is not None:
        text.cursor_set(line)
    editor.top = max(text.current_line_index - 5, 0)
