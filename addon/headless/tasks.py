"""What the command line, and the film's job, ask of a Blender with no window."""

import tempfile
from pathlib import Path

import bpy

from ...errors import TheaterError
from ...storyboards import production
from ...storyboards.examples import NAMES
from ...storyboards.examples.example import example
from ...storyboards.scripts import importing
from ..baking.performing import bake_play
from ..baking.takes import bake, is_trimmed_anew
from ..blocking.scores import score_of
from ..blocking.staging import stage_play
from ..bundling import Bundler
from ..examples import load_example
from ..film.export import export_performance
from ..film.render import render_film
from ..film.subject import TIMELINE, subject_of
from ..scenery.making import make
from ..scripts import set_script
from .jobs import announce


def open_play(play: str, title: str | None = None) -> bpy.types.Scene:
    """An example's name, or the path of a .blend or of a script. `title` picks one play of a collection."""
    if play in NAMES:
        bpy.ops.wm.read_homefile(use_empty=True)
        scene = load_example(example(play))
        scene.theater.identity = f"example {play}"  # so that its keys hold from one run to the next
        return scene
    if not play.lower().endswith(".blend"):
        return _stage_script(Path(play), title)
    try:
        bpy.ops.wm.open_mainfile(filepath=play, load_ui=False, use_scripts=False)
    except RuntimeError as error:
        raise TheaterError(f"Blender cannot open {play}. Check that it opens in Blender 4.2 or newer.") from error
    return bpy.context.scene  # type: ignore[return-value]


def open_scene(file: str, name: str) -> bpy.types.Scene:
    open_play(file)
    scene = bpy.context.window.scene = bpy.data.scenes[name]
    return scene


def _stage_script(path: Path, title: str | None) -> bpy.types.Scene:
    imported = importing.read(path, title)
    bpy.ops.wm.read_homefile(use_empty=True)
    scene = bpy.context.scene
    set_script(scene, imported.title, imported.text)
    announce("Staging the play")
    for _ in stage_play(scene):
        pass
    scene.theater.title, scene.theater.identity = imported.title, f"script {path} {imported.title}"
    return scene  # type: ignore[return-value]


def export_production(play: str, target: str, title: str | None = None) -> None:
    scene = open_play(play, title)
    bundle = Bundler().bundle(scene)
    if not bundle.roles:
        raise TheaterError(f"{Path(play).name} has no actors. Add some in the Theater tab, and save it.")
    try:
        scenery = make(scene, bundle)
    except TheaterError as refusal:
        announce(f"Pages and other Blenders will not see the stage. {refusal}")
        scenery = b""
    production.write(Path(target), production.Production(bundle, scenery))


def export_file(file: str, scene: str, target: str) -> None:
    """A relative `target` is beside the file."""
    shown = open_scene(file, scene)
    bundle = Bundler().bundle(shown)
    production.write(Path(file).parent / target, production.Production(bundle, make(shown, bundle)))


def _perform(scene: bpy.types.Scene, take: str | None, part: str = "", exact: bool = False) -> None:
    """Bakes the take, or with none the play as it is blocked, or the scene of it that `part` names."""
    announce("Baking the take" if take else "Performing the play")
    if exact:
        scene.theater.bake_tolerance = 0.0
    with tempfile.TemporaryDirectory(dir=bpy.app.tempdir) as scratch:
        for _ in bake(scene, Path(take)) if take else bake_play(scene, Path(scratch), part):
            pass


def _open_performed(play: str, take: str | None, title: str | None, part: str, exact: bool = False) -> bpy.types.Scene:
    scene = open_play(play, title)
    if take or score_of(scene).beats or not scene.theater.baked_take:
        _perform(scene, take, part, exact)
    return scene


def film_take(play: str, take: str | None, target: str, look: str, title: str | None = None, part: str = "") -> None:
    scene = _open_performed(play, take, title, part)
    render_film(scene, Path(target), look, scene.theater.film_cuts)


def export_take(play: str, take: str | None, target: str, formats: list[str], title: str, part: str) -> list[str]:
    return export_performance(_open_performed(play, take, title, part, exact=True), Path(target), formats)


def _open_chosen(file: str, scene: str, take: str, exact: bool = False) -> bpy.types.Scene:
    """A copy of the director's file, with what her panel has chosen in the timeline."""
    shown = open_scene(file, scene)
    if subject_of(shown) != TIMELINE or is_trimmed_anew(shown, Path(take)):
        _perform(shown, take, exact=exact)
    return shown


def film_file(file: str, scene: str, take: str, target: str) -> None:
    filmed = _open_chosen(file, scene, take)
    render_film(filmed, Path(target), filmed.theater.film_look, filmed.theater.film_cuts)


def export_chosen(file: str, scene: str, take: str, target: str, formats: list[str]) -> None:
    export_performance(_open_chosen(file, scene, take, exact=True), Path(target), formats)
