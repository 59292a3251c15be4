"""The Microphones panel: which of them a take records."""

import bpy

from ..addon.live import current
from ..storyboards.names import title
from .base import TheaterPanel, paragraph


def draw_signs(layout: bpy.types.UILayout, context: bpy.types.Context) -> None:
    """For the Rehearse panel itself, so that no closed panel hides a microphone, or the lack of one."""
    talk, column = current.status["talk"], layout.column(align=True)
    column.alert = True
    if talk["recording"]:
        column.label(text="Recording performers' voices", icon="SOUND")
    if talk["room"]:
        column.label(text="Recording the room's sound", icon="SOUND")
    elif context.scene.theater_voices.record_room:
        box = layout.box()
        if talk["room_page"]:
            paragraph(box, context, "The room is not heard. Turn the microphone on in your browser.", "ERROR")
        else:
            paragraph(box, context, "The room is not heard, since its page is closed.", "ERROR")
            box.operator("theater.open_room_page", icon="URL")


class THEATER_PT_microphones(TheaterPanel):
    bl_label = "Microphones"
    bl_parent_id = "THEATER_PT_rehearse"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, voices = self.layout, context.scene.theater_voices
        layout.prop(voices, "record_room")
        layout.prop(voices, "record")
        if not current.running():
            return
        talk = current.status["talk"]
        if talk["recording"] != voices.record:
            paragraph(
                layout, context, f"The web desk has switched this {'on' if talk['recording'] else 'off'}.", "INFO"
            )
        if talk["microphones"]:
            paragraph(layout, context, f"Microphones on: {', '.join(map(title, talk['microphones']))}")
        elif talk["recording"]:
            paragraph(layout, context, "No performer's microphone is on. Phones have one only over https.", "INFO")
        if talk["unwarned"]:
            names = ", ".join(map(title, talk["unwarned"]))
            paragraph(layout, context, f"Not recorded until they look at their page: {names}", "ERROR")


CLASSES = (THEATER_PT_microphones,)
