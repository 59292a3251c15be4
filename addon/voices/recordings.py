"""Attaches sound files to a role's lines."""

import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...animations.quat import Array
from ...errors import TheaterError
from ...rehearsal.voices import sounds
from ...storyboards.names import slug
from ...storyboards.voices import wording
from .. import versions
from ..blocking.scores import score_of
from .packed import pack

_RATE, _FPS = 32000, 25
_READ_SECONDS = sounds.LONGEST_SECONDS + 1


def lines_of(scene: bpy.types.Scene, actor: bpy.types.Object) -> list[str]:
    """Each only once, since lines of the same words share a recording."""
    role = slug(actor.name)
    said = {wording(beat.text): beat.text for beat in score_of(scene).beats if role in beat.roles}
    return [text for words, text in said.items() if words]


def lines_to_record(scene: bpy.types.Scene, actor: bpy.types.Object, first: str) -> list[str]:
    """`first`, then those after it; with no `first`, all that have no recording."""
    lines, done = lines_of(scene, actor), {wording(each.text) for each in actor.theater_voice.recordings}
    if not wording(first):
        return [text for text in lines if wording(text) not in done]
    place = next((at for at, text in enumerate(lines) if wording(text) == wording(first)), len(lines))
    return [first, *lines[place + 1 :]]


def attach(actor: bpy.types.Object, text: str, wav: bytes) -> None:
    voice, (samples, rate) = actor.theater_voice, sounds.decode(wav)
    same = (at for at, each in enumerate(voice.recordings) if wording(each.text) == wording(text))
    voice.chosen = next(same, len(voice.recordings))
    recording = voice.recordings[voice.chosen] if voice.chosen < len(voice.recordings) else voice.recordings.add()
    recording.text, recording.seconds = text, len(samples) / rate
    recording.sound = pack(bpy.data.sounds.load(str(sounds.path_of(sounds.keep(wav)))), f"{actor.name}: {text[:30]}")


def converted(file: Path) -> bytes:
    """Whatever Blender can play, as our kind of WAV."""
    if not file.is_file():
        raise TheaterError(f"There is no file at {file}. Choose a recording.")
    samples, rate = _decoded(file) if find_spec("aud") else _mixed_down(file)
    if not len(samples):
        raise TheaterError(f"{file.name} cannot be played. Choose a WAV, MP3, M4A, OGG or FLAC file.")
    if len(samples) > sounds.LONGEST_SECONDS * rate:
        raise TheaterError(f"{file.name} is over {sounds.LONGEST_SECONDS} s long. Cut it into one file a line.")
    if not len(samples := sounds.tidy(samples, rate)):
        raise TheaterError(f"{file.name} is silent. Choose another recording.")
    return sounds.encode(samples, rate)


def _decoded(file: Path) -> tuple[Array, int]:
    import aud

    try:
        sound: Any = aud.Sound(str(file))  # type: ignore[call-arg]
        return sound.limit(0, _READ_SECONDS).rechannel(1).resample(_RATE).data()[:, 0], _RATE
    except aud.error:
        return np.zeros(0), _RATE


def _mixed_down(file: Path) -> tuple[Array, int]:
    """For Debian's Blender 4, which has no `aud`. Blender 5 would go on mixing after the call returned."""
    desk, loaded = bpy.data.scenes.new("Recording"), set(bpy.data.sounds)
    try:
        desk.render.fps, desk.render.ffmpeg.audio_mixrate, desk.render.ffmpeg.audio_channels = _FPS, _RATE, "MONO"
        frames = versions.strips_of(desk).new_sound("Recording", str(file), 1, 1).frame_final_duration
        desk.frame_start, desk.frame_end = 1, min(frames + 1, _READ_SECONDS * _FPS)
        if frames > 1:
            with (
                tempfile.TemporaryDirectory() as scratch,
                bpy.context.temp_override(scene=desk, view_layer=desk.view_layers[0]),
            ):
                mix = Path(scratch, "mix.wav")
                bpy.ops.sound.mixdown(filepath=str(mix), container="WAV", codec="PCM", format="S16")
                return sounds.decode(mix.read_bytes())
    except RuntimeError:
        pass
    finally:
        bpy.data.scenes.remove(desk)
        bpy.data.batch_remove(set(bpy.data.sounds) - loaded)
    return np.zeros(0), _RATE
