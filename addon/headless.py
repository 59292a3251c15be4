"""What the command line, and the film's job, ask of a Blender with no window."""

from pathlib import Path

import bpy

from ..errors import TheaterError
from ..storyboards.examples import NAMES
from ..storyboards.examples.example import example
from ..storyboards.packing import pack
from .baking import bake
from .bundling import Bundler
from .examples import load_example
from .film.render import render_film


def open_play(play: str) -> bpy.types.Scene:
    """An example's name, or the path of a .blend."""
    if play in NAMES:
        bpy.ops.wm.read_homefile(use_empty=True)
        scene = load_example(example(play))
        scene.theater.identity = f"example {play}"  # so that its keys hold from one run to the next
        return scene
    try:
        bpy.ops.wm.open_mainfile(filepath=play, load_ui=False, use_scripts=False)
    except RuntimeError as error:
        raise TheaterError(f"Blender cannot open {play}. Check that it opens in Blender 4.2 or newer.") from error
    return bpy.context.scene  # type: ignore[return-value]


def export_bundle(play: str, target: str) -> None:
    bundle = Bundler().bundle(open_play(play))
    if not bundle.roles:
        raise TheaterError(f"{Path(play).name} has no actors. Add some in the Theater tab, and save it.")
    Path(target).write_bytes(pack(bundle))


def film_take(play: str, take: str | None, target: str, look: str) -> None:
    scene = open_play(play)
    if take:
        for _ in bake(scene, Path(take)):
            pass
    elif not scene.theater.baked_take:
        raise TheaterError("This play has no take baked into it. Name one with --take.")
    render_film(scene, Path(target), look, scene.theater.film_cuts)


def film_file(file: str, scene: str, target: str) -> None:
    open_play(file)
    filmed = bpy.context.window.scene = bpy.data.scenes[scene]
    render_film(filmed, Path(target), filmed.theater.film_look, filmed.theater.film_cuts)
