"""What the .blend stores of each role's voice. The places of programs and of Piper's voices are never among it."""

from typing import Any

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

from ..live.fields import LIVE

SPEECH = "theater_speech"  # marks a Sound that is a spoken line, and so no sound cue
ENGINES = (
    ("AUTOMATIC", "Automatic", "The system's own speech on macOS and Windows, and otherwise eSpeak NG", 0),
    ("SYSTEM", "System", "The speech that comes with macOS and Windows", 1),
    ("ESPEAK", "eSpeak NG", "A small, quick and robotic synthesizer with over a hundred languages", 2),
    ("PIPER", "Piper", "Natural voices, from voice files that you download", 3),
    ("SILENT", "Recordings Only", "A line with no recording has only its subtitle and its lips", 4),
)
SEXES = (
    ("LOOK", "As the Actor", "Follow the sex of the actor's figure", 0),
    ("FEMALE", "Female", "A woman's voice", 1),
    ("MALE", "Male", "A man's voice", 2),
)


def _piper_voices(voice: Any, _context: bpy.types.Context, _typed: str) -> list[str]:
    from ...rehearsal.voices import installed

    return list(installed.find().models) if voice.engine == "PIPER" else []


class TheaterRecording(bpy.types.PropertyGroup):
    text: StringProperty(name="Line", description="The words that it says", options=set())
    sound: PointerProperty(name="Sound", description="The recording, packed in this file", type=bpy.types.Sound)
    seconds: FloatProperty(name="Length", description="In seconds", options=set())


class TheaterVoice(bpy.types.PropertyGroup):
    engine: EnumProperty(
        name="Speech", description="What speaks a line that has no recording", items=ENGINES, options=set()
    )
    sex: EnumProperty(name="Sex", description="Whose voice it is", items=SEXES, options=set())
    pitch: FloatProperty(
        name="Pitch",
        description="Semitones above or below the role's usual voice",
        min=-6,
        max=6,
        precision=1,
        step=50,
        options=set(),
    )
    pace: FloatProperty(
        name="Pace", description="How fast the role speaks. 1 is usual", default=1.0, min=0.5, max=2.0, options=set()
    )
    voice_name: StringProperty(
        name="Voice",
        description="One of Piper's voices, or the name of one of the system's. If empty, one is picked to suit",
        search=_piper_voices,
        options=set(),
    )
    line: StringProperty(name="Line", description="The line that the next recording is for", options=set())
    recordings: CollectionProperty(name="Recordings", description="Lines in a real voice", type=TheaterRecording)
    chosen: IntProperty(name="Recording", description="A line that has a recording", options=set())


class TheaterVoices(bpy.types.PropertyGroup):
    aloud: BoolProperty(
        name="Hear Voices Live",
        description="Play the voices on this computer during a rehearsal. Takes and films have them either way",
        default=True,
        options=set(),
    )
    record: BoolProperty(
        name="Record Performers",
        description="Keep what performers say into their microphones in the take. Each is shown a red sign first",
        **LIVE,
    )
    record_room: BoolProperty(
        name="Record the Room",
        description="Keep what this computer's microphone hears in the take. A page opens in your browser to record it",
        **LIVE,
    )
    language: StringProperty(
        name="Language",
        description="The play's language as a code, such as en, en-us, fr or de",
        default="en",
        maxlen=24,
        options=set(),
    )


CLASSES = (TheaterRecording, TheaterVoice, TheaterVoices)


def register() -> None:
    bpy.types.Object.theater_voice = PointerProperty(type=TheaterVoice)
    bpy.types.Scene.theater_voices = PointerProperty(type=TheaterVoices)


def unregister() -> None:
    del bpy.types.Object.theater_voice, bpy.types.Scene.theater_voices
