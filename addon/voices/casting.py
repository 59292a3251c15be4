"""Reads the cast's voices from the scene."""

from dataclasses import replace

import bpy

from ...storyboards.voices import Voices, default_voices, wording
from ..cast.properties import actors_by_role
from .packed import digest_of


def voices_of(scene: bpy.types.Scene) -> Voices:
    company, settings = actors_by_role(scene), scene.theater_voices
    cast = default_voices({role: (_is_female(one), one.theater_actor.look.age) for role, one in company.items()})
    recordings = {}
    for role, actor in company.items():
        own, usual = actor.theater_voice, cast[role]
        cast[role] = replace(
            usual,
            engine=own.engine.lower(),
            pitch=round(usual.pitch + own.pitch, 2),
            pace=round(usual.pace * own.pace, 2),
            name=own.voice_name,
            language=settings.language,
        )
        if kept := [each for each in own.recordings if each.sound and each.sound.packed_file]:
            recordings[role] = {wording(each.text): digest_of(each.sound) for each in kept}
    return Voices(cast, recordings, settings.aloud and not bpy.app.background, settings.record, settings.record_room)


def _is_female(actor: bpy.types.Object) -> bool:
    chosen = actor.theater_voice.sex
    return actor.theater_actor.look.sex < 0.5 if chosen == "LOOK" else chosen == "FEMALE"
