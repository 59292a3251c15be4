"""Renders the timeline as an MP4 with subtitles. It changes the open file, so it runs in a Blender of its own."""

import shutil
import tempfile
from pathlib import Path

import bpy

from ...errors import TheaterError
from .. import versions
from ..baking.keying import keyed_brightness
from ..stage.viewing import solid_look
from ..voices.packed import file_of
from .captions import lay_captions, save_captions
from .progress import announcing
from .shots import cut_to_speakers

_SIZES = {"DRAFT": (640, 360), "LIT": (1280, 720)}
_PICTURE_CHANNEL, _SUBTITLE_CHANNEL, _SOUND_CHANNEL = 1, 2, 3


def render_film(scene: bpy.types.Scene, target: Path, look: str, cuts: bool) -> None:
    if not scene.camera:
        raise TheaterError("There is no camera to film with. Press Build Stage, or add a camera.")
    target.parent.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=target.parent).close()  # a folder that cannot be written in fails now, not in an hour
    _set_look(scene, look)
    if cuts:
        cut_to_speakers(scene)
    film = _edit(scene)
    # Rendered elsewhere first, so that a film that fails or is cancelled never replaces a good one.
    with tempfile.TemporaryDirectory(dir=bpy.app.tempdir) as scratch:
        film.render.filepath = str(Path(scratch, "film.mp4"))
        try:
            with announcing("Filming", film, bpy.app.handlers.render_pre):
                bpy.ops.render.render(animation=True, scene=film.name)
        except RuntimeError as error:
            raise TheaterError(f"The film could not be rendered ({str(error).strip()}).") from error
        shutil.move(film.render.filepath, target)
    save_captions(scene, target.with_suffix(".srt"))


def _set_look(scene: bpy.types.Scene, look: str) -> None:
    render = scene.render
    if look in _SIZES:
        (render.resolution_x, render.resolution_y), render.resolution_percentage = _SIZES[look], 100
    if look == "LIT":
        render.engine = versions.eevee()
        scene.eevee.taa_render_samples = 16
    elif look == "DRAFT":
        render.engine = "BLENDER_WORKBENCH"
        solid_look(scene.display.shading)
        scene.display.render_aa = "FXAA"
        scene.view_settings.view_transform = "Standard"


def _edit(scene: bpy.types.Scene) -> bpy.types.Scene:
    """A second scene, whose strips lay subtitles and sounds over the first."""
    film = bpy.data.scenes.new("Film")
    render, source = film.render, scene.render
    film.frame_start, film.frame_end = scene.frame_start, scene.frame_end
    render.fps, render.fps_base = source.fps, source.fps_base
    # H.264 needs even sizes.
    render.resolution_x, render.resolution_y = (
        size * source.resolution_percentage // 200 * 2 for size in (source.resolution_x, source.resolution_y)
    )
    for setting in ("view_transform", "look", "exposure", "gamma"):
        setattr(film.view_settings, setting, getattr(scene.view_settings, setting))
    render.sequencer_gl_preview = "RENDERED"
    versions.set_output_format(film, "FFMPEG")
    render.ffmpeg.format, render.ffmpeg.codec, render.ffmpeg.constant_rate_factor = "MPEG4", "H264", "HIGH"

    strips = versions.strips_of(film)
    picture = strips.new_scene("Stage", scene, _PICTURE_CHANNEL, scene.frame_start)
    if source.engine.endswith("WORKBENCH"):  # which knows nothing of lamps, and would show a blackout in full light
        for frame, brightness in keyed_brightness(scene):
            picture.color_multiply = brightness
            picture.keyframe_insert("color_multiply", frame=frame)
    for sound in versions.strips_of(scene):
        if sound.type == "SOUND" and not sound.mute:
            render.ffmpeg.audio_codec = "AAC"
            file = file_of(sound.sound)
            copy = strips.new_sound(sound.name, file, _SOUND_CHANNEL, int(versions.sound_start(sound)))
            versions.trim_strip(copy, *versions.strip_span(sound))
            copy.volume = sound.volume
    if scene.theater.film_subtitles:
        lay_captions(scene, film, _SUBTITLE_CHANNEL)
    return film
