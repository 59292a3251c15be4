"""A take's voices as sound strips, one for each line or stretch of talk."""

import math
from collections.abc import Iterable

import bpy
import numpy as np

from ...rehearsal.takes.speech import Spoken
from ...rehearsal.voices import sounds
from ...storyboards.names import title
from .. import doubles, versions
from .packed import pack
from .properties import SPEECH

_FIRST_CHANNEL, _LAST_CHANNEL = 8, 128


def lay_voices(scene: bpy.types.Scene, speech: Iterable[Spoken], fps: float) -> None:
    bpy.data.batch_remove([sound for sound in bpy.data.sounds if SPEECH in sound and not sound.users])
    channels: dict[str, int] = {}
    for line in speech:
        samples, rate = sounds.decode(line.wav)
        frame = math.floor(1 + line.start * fps + 1e-6)
        samples = samples[round(line.offset * rate) :][: round(min(line.end - line.start, len(samples) / rate) * rate)]
        # A strip starts and ends on a frame, and a line between two.
        before = max(round((line.start - (frame - 1) / fps) * rate), 0)
        after = math.ceil(-(before + len(samples)) % (rate / fps))
        wav = sounds.encode(np.pad(samples, (before, after)), rate)
        channel = channels.setdefault(line.role, min(_FIRST_CHANNEL + len(channels), _LAST_CHANNEL))
        name = title(line.role or "room")
        strip = versions.strips_of(scene).new_sound(name, str(sounds.path_of(sounds.keep(wav))), channel, frame)
        strip[doubles.BAKED] = True
        pack(strip.sound, f"{name} at {line.start:.1f} s")
    if channels:
        scene.sync_mode = "AUDIO_SYNC"  # or a slow viewport would let the lips fall behind
