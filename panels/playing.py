"""Running the play, each scene's setting, and what sound and OSC cues need."""

from typing import Any

import bpy

from ..addon.live import current
from ..storyboards.names import title
from .base import TheaterPanel, paragraph

_STATES = {
    "standby": ("Standing by", "PAUSE"),
    "running": ("Running", "PLAY"),
    "go": ("Holding for GO", "ERROR"),
    "ended": ("The end", "CHECKMARK"),
}


class THEATER_PT_running(TheaterPanel):
    bl_label = "Run the Play"
    bl_parent_id = "THEATER_PT_rehearse"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.scene.theater.script)

    def draw(self, context: bpy.types.Context) -> None:
        layout, play = self.layout, current.status.get("play")
        if not play:
            layout.operator("theater.run_play", icon="PLAY")
            layout.operator_menu_enum("theater.bake_play", "part", icon="ACTION")
        else:
            draw_running(layout, context, play)


def draw_running(layout: bpy.types.UILayout, context: bpy.types.Context, play: dict[str, Any]) -> None:
    _draw_buttons(layout, play)
    text, icon = _STATES.get(play["state"]) or (f"Waiting for {title(play['waiting_for'][0])}", "USER")
    row = layout.row()
    row.label(text=text, icon=icon, translate=False)
    count = row.row()
    count.alignment = "RIGHT"
    count.label(text=f"{min(play['place'] + 1, play['beats'])}/{play['beats']}")
    for heading, line in (("", play["now"]), ("Next, ", play["next"])):
        if line:
            box = layout.box()
            box.active = not heading or not play["now"]
            paragraph(box, context, f"{heading}{line[0]}: {line[1][:100]}")
    for role in play["held"]:
        row = layout.row()
        row.label(text=title(role), icon="USER", translate=False)
        row.operator("theater.call_understudy", text="Understudy").role = role


def _draw_buttons(layout: bpy.types.UILayout, play: dict[str, Any]) -> None:
    column = layout.column(align=True)
    go = column.row(align=True)
    go.scale_y, go.alert, go.enabled = 1.6, play["state"] == "go", play["state"] != "ended"
    go.operator("theater.direct", text="GO", icon="TRIA_RIGHT").verb = "go"
    row = column.row(align=True)
    row.operator("theater.direct", text="Back", icon="TRIA_LEFT").verb = "back"
    hold = row.row(align=True)
    hold.enabled = play["state"] not in ("standby", "ended")
    hold.operator("theater.direct", text="Hold", icon="PAUSE", depress=play["holding"]).verb = "hold"
    if current.running():  # it lists the script, which a visitor has not got
        column.operator("theater.restart_from", text="Restart From...", icon="VIEWZOOM")


class THEATER_PT_settings(TheaterPanel):
    bl_label = "Scene Settings"
    bl_parent_id = "THEATER_PT_stage"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, playing = self.layout, context.scene.theater_playing
        if not playing.settings:
            paragraph(layout, context, "A setting is one scene's own set, costumes and prop presets.")
            layout.operator("theater.add_setting", icon="ADD")
            return
        row = layout.row()
        row.template_list("UI_UL_list", "theater_settings", playing, "settings", playing, "active_setting", rows=3)
        buttons = row.column(align=True)
        buttons.operator("theater.add_setting", text="", icon="ADD")
        buttons.operator("theater.remove_setting", text="", icon="REMOVE")
        layout.label(text="What is selected:")
        column = layout.column(align=True)
        row = column.row(align=True)
        row.operator("theater.change_setting", text="Only Here").change = "ONLY"
        row.operator("theater.change_setting", text="Not Here").change = "STRIKE"
        column.operator("theater.change_setting", text="Own Place or Costume").change = "OWN"
        column.operator("theater.change_setting", text="Same Everywhere").change = "SHARE"
        if thing := context.active_object:
            from ..addon.playing.settings import described

            if description := described(context.scene, thing):
                paragraph(layout, context, description, "INFO")


class THEATER_PT_sounds(TheaterPanel):
    bl_label = "Sounds"
    bl_parent_id = "THEATER_PT_stage"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        for sound in bpy.data.sounds:
            if sound.use_fake_user:
                row = self.layout.row(align=True)
                row.prop(sound, "name", text="", icon="SOUND")
                row.operator("theater.remove_sound", text="", icon="X").name = sound.name
        self.layout.operator("theater.add_sound", icon="ADD")


class THEATER_PT_osc_cues(TheaterPanel):
    bl_label = "OSC Cues"
    bl_parent_id = "THEATER_PT_apps"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        from ..rehearsal.playing.destinations import approved

        destinations = approved()
        if not destinations:
            paragraph(self.layout, context, "Cues go only to destinations that you approve on this computer.")
        for name, (host, port) in destinations.items():
            row = self.layout.row()
            row.label(text=f"{name}: {host}, {port}", translate=False)
            row.operator("theater.withdraw_destination", text="", icon="X").name = name
        self.layout.operator("theater.approve_destination", icon="ADD")


CLASSES = (THEATER_PT_settings, THEATER_PT_sounds, THEATER_PT_osc_cues)
