"""The Takes panel."""

import textwrap
import time
from typing import TYPE_CHECKING, Any

import bpy

from ..addon.live import current
from ..addon.takes import listing, screening
from ..storyboards.names import title
from ..storyboards.times import clock
from .base import TheaterPanel, paragraph

if TYPE_CHECKING:
    from ..rehearsal.takes.shelf import Entry

_NAMED = 6  # roles or scenes
_DELETED_SHOWN = 8


def _name(entry: "Entry") -> str:
    return entry.name or (
        entry.path.name if entry.problem else time.strftime("%d %b %H:%M:%S", time.localtime(entry.began))
    )


def _some(names: list[str]) -> str:
    return ", ".join(names[:_NAMED]) + f" and {len(names) - _NAMED} more" * (len(names) > _NAMED)


def _facts(entry: "Entry") -> list[str]:
    played = _some([title(role) for role in entry.played])
    return [
        time.strftime("%a %d %b %Y, %H:%M", time.localtime(entry.began)),
        *filter(None, [_some([textwrap.shorten(scene, 34, placeholder="...") for scene in entry.scenes])]),
        f"Played live: {played}" if played else "Played by understudies",
        *([f"Redone: {_some([title(role) for role in entry.redone])}"] if entry.redone else []),
    ]


class THEATER_UL_takes(bpy.types.UIList):
    def draw_item(self, context: Any, layout: Any, data: Any, item: Any, icon: int, owner: Any, active: str) -> None:
        if item.row >= len(listing.entries):
            return
        entry = listing.entries[item.row]
        signs = {"ERROR": entry.problem, "REC": entry.recording, "RECOVER_LAST": entry.recovered, "NONE": True}
        parts = layout.split(factor=0.65)
        parts.label(text=_name(entry), icon=next(filter(signs.get, signs)), translate=False)
        right = parts.row()
        right.alignment = "RIGHT"
        length = "" if entry.problem or entry.recording else clock(entry.seconds)
        right.label(text=f"{entry.rating}★  {length}" if entry.rating else length, translate=False)

    def draw_filter(self, context: Any, layout: Any) -> None:
        layout.prop(self, "filter_name", text="", icon="VIEWZOOM")

    def filter_items(self, context: Any, data: Any, propname: str) -> tuple[list[int], list[int]]:
        wanted = self.filter_name.casefold()
        if not wanted or len(data.rows) != len(listing.entries):
            return [], []
        texts = (" ".join([_name(one), one.notes, *one.scenes, *map(title, one.played)]) for one in listing.entries)
        return [self.bitflag_filter_item * (wanted in text.casefold()) for text in texts], []


class THEATER_PT_takes(TheaterPanel):
    bl_label = "Takes"

    def draw(self, context: bpy.types.Context) -> None:
        layout, fields = self.layout, context.window_manager.theater_takes
        listing.want(context)
        if redo := current.status.get("redo"):
            _draw_redo(layout.box(), context, redo)
        if not listing.entries:
            paragraph(layout, context, "Every rehearsal is recorded, and its take appears here.")
            return
        listed = layout.column()
        listed.enabled = not current.running()
        listed.template_list("THEATER_UL_takes", "", fields, "rows", fields, "chosen", rows=3, maxrows=6)
        entry = listing.chosen(context.scene)
        if not entry or current.running():
            return
        if entry.problem or entry.recording:
            paragraph(layout, context, entry.problem or "This take is still being recorded.", "INFO")
            layout.operator("theater.delete_take", icon="TRASH")
            return
        _draw_label(layout, context, entry)
        _draw_replay(layout, context, entry)
        row = layout.row(align=True)
        row.operator("theater.redo_role", text="Redo a Role", icon="FILE_REFRESH")
        row.operator("theater.take_to_blocking", icon="TEXT")


def _draw_redo(layout: bpy.types.UILayout, context: bpy.types.Context, redo: dict[str, Any]) -> None:
    paragraph(layout, context, f"Redoing {_some([title(role) for role in redo['free']])}", "FILE_REFRESH")
    if redo["state"] == "standby":
        paragraph(layout, context, "The count-in begins when each of them has a performer.")
        layout.operator("theater.direct", text="Count In Now", icon="TRIA_RIGHT").verb = "go"
    else:
        layout.label(text=f"{clock(redo['left'])} to go" if redo["state"] == "playing" else redo["call"])
    layout.operator("theater.stop_rehearsal", icon="SNAP_FACE")


def _draw_label(layout: bpy.types.UILayout, context: bpy.types.Context, entry: "Entry") -> None:
    fields, column = context.window_manager.theater_takes, layout.column(align=True)
    column.prop(context.scene.theater_take, "title", text="", placeholder="Name")
    column.prop(context.scene.theater_take, "notes", text="", placeholder="Notes")
    row = layout.row(align=True)
    for stars in range(1, 6):
        icon = "SOLO_ON" if stars <= entry.rating else "SOLO_OFF"
        row.operator("theater.rate_take", text="", icon=icon, emboss=False).stars = stars
    end = row.row()
    end.alignment = "RIGHT"
    end.operator("theater.delete_take", text="Delete", icon="TRASH")
    facts = layout.column(align=True)
    for fact in [*_facts(entry), *([entry.notes[:400]] if len(entry.notes) > 30 else [])]:
        paragraph(facts, context, fact)
    if entry.recovered:
        paragraph(layout, context, "Recovered after a crash. It has what was recorded until then.", "RECOVER_LAST")
    if fields.problem:
        paragraph(layout.box(), context, fields.problem, "ERROR")


def _draw_replay(layout: bpy.types.UILayout, context: bpy.types.Context, entry: "Entry") -> None:
    fields, replay, column = context.window_manager.theater_takes, screening.showing(), layout.column(align=True)
    row = column.row(align=True)
    row.scale_y = 1.3
    if not replay:
        row.operator("theater.replay_take", icon="PLAY")
    else:
        text, icon = ("Pause", "PAUSE") if replay.playing else ("Play", "PLAY")
        row.operator("theater.skip_line", text="", icon="PREV_KEYFRAME").forward = False
        row.operator("theater.replay_take", text=text, icon=icon)
        row.operator("theater.skip_line", text="", icon="NEXT_KEYFRAME")
        row.operator("theater.end_replay", text="", icon="X")
        text = f"{clock(replay.time)} of {clock(replay.length)}"
        column.prop(fields, "position", text=text, slider=True, translate=False)
        row = column.row(align=True)
        row.operator("theater.trim_take", text="Start Here").mark = "START"
        row.operator("theater.trim_take", text="End Here").mark = "END"
    if replay or entry.seconds < entry.whole_seconds:
        row = column.row(align=True)
        row.prop(context.scene.theater_take, "start")
        row.prop(context.scene.theater_take, "end")
        row.operator("theater.trim_take", text="", icon="LOOP_BACK").mark = "WHOLE"
    column.operator("theater.trim_take", text="Trim to the Play", icon="TIME").mark = "PLAY"
    if replay and replay.problem:
        paragraph(layout.box(), context, replay.problem, "ERROR")


class THEATER_PT_takes_files(TheaterPanel):
    bl_label = "Files"
    bl_parent_id = "THEATER_PT_takes"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = 1  # under Film and Export

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.prop(context.scene.theater, "take")
        self.layout.prop(context.scene.theater, "takes_folder", text="Folder")


class THEATER_PT_takes_deleted(TheaterPanel):
    bl_label = "Deleted Takes"
    bl_parent_id = "THEATER_PT_takes"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(listing.deleted) and not current.running()

    def draw(self, context: bpy.types.Context) -> None:
        for entry in listing.deleted[:_DELETED_SHOWN]:
            row = self.layout.row(align=True)
            row.label(text=f"{_name(entry)}  {clock(entry.seconds)}", translate=False)
            row.operator("theater.bring_take_back", text="", icon="LOOP_BACK").filepath = str(entry.path)
            row.operator("theater.destroy_take", text="", icon="X").filepath = str(entry.path)
        if len(listing.deleted) > _DELETED_SHOWN:
            self.layout.label(text=f"and {len(listing.deleted) - _DELETED_SHOWN} more")


CLASSES = (THEATER_UL_takes, THEATER_PT_takes, THEATER_PT_takes_deleted, THEATER_PT_takes_files)
