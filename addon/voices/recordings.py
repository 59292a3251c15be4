"""Attaches sound files to a role's lines."""

import tempfile
from pathlib import Path

import bpy

from ...errors import TheaterError
from ...rehearsal.voices import sounds
from ...storyboards.names import slug
from ...storyboards.voices import wording
from .. import versions
from ..blocking.scores import score_of
from .packed import pack

_RATE, _FPS = 32000, 25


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
    """Whatever Blender can play, as our kind of WAV. Its mixer does the work, since not every build has `aud`."""
    unreadable = TheaterError(f"{file.name} cannot be played. Choose a WAV, MP3, M4A, OGG or FLAC file.")
    if not file.is_file():
        raise TheaterError(f"There is no file at {file}. Choose a recording.")
    desk, loaded = bpy.data.scenes.new("Recording"), set(bpy.data.sounds)
    try:
        desk.render.fps, desk.render.ffmpeg.audio_mixrate, desk.render.ffmpeg.audio_channels = _FPS, _RATE, "MONO"
        frames = versions.strips_of(desk).new_sound("Recording", str(file), 1, 1).frame_final_duration
        if frames > sounds.LONGEST_SECONDS * _FPS:
            raise TheaterError(f"{file.name} is over {sounds.LONGEST_SECONDS} s long. Cut it into one file a line.")
        desk.frame_start, desk.frame_end = 1, frames + 1
        with tempfile.TemporaryDirectory() as scratch:
            mix = Path(scratch, "mix.wav")
            with bpy.context.temp_override(scene=desk, view_layer=desk.view_layers[0]):
                bpy.ops.sound.mixdown(
                    filepath=str(mix), relative_path=False, container="WAV", codec="PCM", format="S16"
                )
            samples, rate = sounds.decode(mix.read_bytes())
    except RuntimeError as error:
        raise unreadable from error
    finally:
        bpy.data.scenes.remove(desk)
        bpy.data.batch_remove(set(bpy.data.sounds) - loaded)
    if not len(samples := sounds.tidy(samples, rate)):
        raise unreadable if frames <= 1 else TheaterError(f"{file.name} is silent. Choose another recording.")
    return sounds.encode(samples, rate)
