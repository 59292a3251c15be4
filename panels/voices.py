"""The Voice panel: how the chosen actor sounds."""

import time
from functools import lru_cache
from typing import Any

import bpy

from ..addon.cast.properties import active_actor
from .base import TheaterPanel, paragraph

_LOOK_AGAIN = 2.0  # seconds


@lru_cache(maxsize=1)
def _advice(engine: str, name: str, _when: int) -> tuple[str, str]:
    """About the synthesizer, and about the loudspeaker. It searches folders, which is too slow for every redraw."""
    from ..rehearsal.voices import installed
    from ..storyboards.voices import Voice

    return installed.find().advice(Voice(engine.lower(), name=name)), "" if installed.players() else installed.NO_PLAYER


class THEATER_UL_recordings(bpy.types.UIList):
    def draw_item(self, context: Any, layout: Any, data: Any, item: Any, icon: int, active: Any, name: str) -> None:
        layout.label(text=item.text[:80], translate=False)
        layout.operator("theater.hear_voice", text="", icon="PLAY", emboss=False).text = item.text


class THEATER_PT_voice(TheaterPanel):
    bl_label = "Voice"
    bl_parent_id = "THEATER_PT_cast"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return active_actor(context) is not None

    def draw(self, context: bpy.types.Context) -> None:
        layout, voice, shared = self.layout, active_actor(context).theater_voice, context.scene.theater_voices
        synthesizer, loudspeaker = _advice(voice.engine, voice.voice_name, int(time.monotonic() / _LOOK_AGAIN))
        layout.prop(voice, "engine")
        if voice.engine == "PIPER":
            row = layout.row(align=True)
            row.operator("theater.find_piper")
            row.operator("theater.find_piper_voices")
        if voice.engine in ("PIPER", "SYSTEM"):
            layout.prop(voice, "voice_name")
        if synthesizer:
            paragraph(layout.box(), context, synthesizer, "INFO")
        if voice.engine != "SILENT":
            if voice.engine != "PIPER":
                layout.prop(voice, "sex")
            row = layout.row(align=True)
            row.prop(voice, "pitch")
            row.prop(voice, "pace")
            layout.operator("theater.hear_voice", icon="PLAY")
        layout.separator()
        layout.label(text="Whole cast")
        row = layout.split(factor=0.5)
        row.label(text="Language")
        row.prop(shared, "language", text="")
        layout.prop(shared, "aloud")
        if loudspeaker and shared.aloud:
            paragraph(layout.box(), context, loudspeaker, "INFO")


class THEATER_PT_recordings(TheaterPanel):
    bl_label = "Recordings"
    bl_parent_id = "THEATER_PT_voice"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, voice = self.layout, active_actor(context).theater_voice
        row = layout.row(align=True)
        row.prop(voice, "line", text="", placeholder="First line without one")
        row.operator("theater.choose_line_to_record", text="", icon="DOWNARROW_HLT")
        layout.operator("theater.attach_recording", icon="FILE_SOUND")
        if voice.recordings:
            layout.template_list("THEATER_UL_recordings", "", voice, "recordings", voice, "chosen", rows=3)
            layout.operator("theater.remove_recording", icon="X")


CLASSES = (THEATER_UL_recordings, THEATER_PT_voice, THEATER_PT_recordings)
