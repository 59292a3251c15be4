"""The Blocking panel."""

from typing import TYPE_CHECKING, Any

import bpy

from ..addon.blocking import listing
from ..addon.blocking.scores import score_of
from ..addon.live import current
from .base import TheaterPanel, paragraph

if TYPE_CHECKING:
    from ..storyboards.blocking.model import Beat, Cue

_MOST = 20  # rows of cues, notes or orphans; the rest are in the script
_QUOTED = 220
_FINDING_ICONS = {"cue": "ERROR", "hidden": "HIDE_ON", "collision": "MOD_PHYSICS", "long_cross": "TIME"}


def _chosen(context: bpy.types.Context) -> "Beat":
    beats = listing.shown().score.beats
    return beats[min(context.scene.theater_blocking.line, len(beats) - 1)]


class THEATER_UL_lines(bpy.types.UIList):
    def draw_item(
        self, context: Any, layout: Any, _data: Any, _item: Any, _icon: int, _owner: Any, _name: str, index: int
    ) -> None:
        if index < len(beats := listing.shown().score.beats):
            beat = beats[index]
            icon = "BOOKMARKS" if beat.kind == "heading" else "LAYER_ACTIVE" if beat.cues else "BLANK1"
            # Blender would cut the middle out of a label that is too long.
            letters = int((context.region.width / (context.preferences.system.ui_scale or 1.0) - 112) / 6.0)
            layout.label(text=listing.shown().label(beat, max(letters, 12)), icon=icon, translate=False)

    def draw_filter(self, context: bpy.types.Context, layout: bpy.types.UILayout) -> None:
        layout.prop(self, "filter_name", text="", icon="VIEWZOOM")

    def filter_items(self, context: bpy.types.Context, data: Any, name: str) -> tuple[list[int], list[int]]:
        if not self.filter_name or len(data.rows) != len(listing.shown().score.beats):
            return [], []
        wanted = self.filter_name.casefold()
        return [self.bitflag_filter_item * (wanted in words) for words in listing.shown().searchable], []


class THEATER_UL_findings(bpy.types.UIList):
    def draw_item(self, context: Any, layout: Any, _data: Any, item: Any, _icon: int, _owner: Any, _name: str) -> None:
        layout.label(text=item.message, icon=_FINDING_ICONS.get(item.kind, "INFO"), translate=False)

    def filter_items(self, context: bpy.types.Context, data: Any, name: str) -> tuple[list[int], list[int]]:
        wanted = self.filter_name.casefold()
        found = (wanted in finding.message.casefold() for finding in data.findings) if wanted else ()
        return [self.bitflag_filter_item * is_found for is_found in found], []


class THEATER_MT_scenes(bpy.types.Menu):
    """Jump to the start of a scene"""

    bl_label = "Scenes"

    def draw(self, context: bpy.types.Context) -> None:
        for scene in score_of(context.scene).scenes[:200]:
            self.layout.operator("theater.go_to_line", text=scene.title[:60], translate=False).line = scene.start


class THEATER_PT_blocking(TheaterPanel):
    bl_label = "Blocking"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, blocking = self.layout, context.scene.theater_blocking
        score = listing.refresh(context).score
        if not score.beats:
            paragraph(layout, context, "Import or write a script in the Play panel first.", "INFO")
            return
        row = layout.row()
        row.scale_y = 1.0 if listing.shown().has_moves else 1.5
        row.operator("theater.stage_play", icon="COMMUNITY")
        beat = _chosen(context)
        column = layout.column(align=True)
        if len(score.scenes) > 1:
            column.menu("THEATER_MT_scenes", text=score.scenes[beat.scene].title, translate=False)
        desk = context.window_manager.theater_blocking
        column.template_list("THEATER_UL_lines", "", desk, "rows", blocking, "line", rows=7)
        if blocking.message:
            paragraph(layout.box(), context, blocking.message, "ERROR")

        column = layout.column(align=True)
        column.enabled = not current.running()
        row = column.row(align=True)
        row.prop(blocking, "moment", expand=True)
        row.prop(blocking, "paths", text="", icon="CURVE_PATH")
        row.operator("theater.leave_picture", text="", icon="HOME")
        row = column.row(align=True)
        row.scale_y = 1.3
        row.operator("theater.set_blocking", icon="PINNED")
        row.prop(blocking, "timing", text="")
        number = min(blocking.line, len(score.beats) - 1)
        layout.operator("theater.run_play", text="Run from Here", icon="PLAY").beat = number
        if clock := listing.shown().clock(number):
            layout.label(text=clock, icon="TIME")


class _Part(TheaterPanel):
    bl_parent_id = "THEATER_PT_blocking"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(listing.shown().score.beats)


class THEATER_PT_cues(_Part):
    bl_label = "Cues and Notes"

    def draw(self, context: bpy.types.Context) -> None:
        from ..storyboards.blocking.syntax import write

        layout, beat, names = self.layout, _chosen(context), listing.shown().names
        if beat.text:
            box = layout.box()
            paragraph(box, context, listing.shown().label(beat, _QUOTED))
            if directions := " ".join(f"({text})" for _, text in beat.directions):
                paragraph(box, context, directions[:_QUOTED])
        column, heading = layout.column(align=True), ""
        for index, cue in enumerate(beat.cues[:_MOST]):
            if beat.roles and heading != (heading := _place(beat, cue)):
                column.label(text=heading, translate=False)
            row = column.row(align=True)
            row.operator("theater.edit_cue", text=write(cue, beat.roles, names), translate=False).index = index
            row.operator("theater.delete_cue", text="", icon="X").index = index
        if len(beat.cues) > _MOST:
            column.operator("theater.show_line", text=f"{len(beat.cues) - _MOST} More in the Script")
        for index, note in enumerate(beat.notes[:_MOST]):
            row = layout.box().row()
            paragraph(row, context, f"{names.get(note.role, note.role or 'All')}: {note.text[:_QUOTED]}", "TEXT")
            row.operator("theater.edit_note", text="", icon="GREASEPENCIL", emboss=False).index = index
        row = layout.row(align=True)
        row.operator("theater.edit_cue", icon="ADD")
        row.operator("theater.edit_note", icon="ADD")
        row.operator("theater.cues_from_directions", text="", icon="SHADERFX")
        row.operator("theater.show_line", text="", icon="TEXT")


def _place(beat: "Beat", cue: "Cue") -> str:
    if cue.place == "word":
        return f'On "{" ".join(beat.text.split()[cue.word : cue.word + 3])}"'
    return cue.place.title()


class THEATER_PT_loose_cues(_Part):
    bl_label = "Orphans and Mistakes"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        score = listing.shown().score
        return bool(score.beats and (score.orphans or score.problems or listing.shown().pending))

    def draw(self, context: bpy.types.Context) -> None:
        layout, score = self.layout, listing.shown().score
        if pending := listing.shown().pending:
            text = f"Cut lines had {pending.orphaned} cues or notes." if pending.orphaned else "A role has a new name."
            paragraph(layout, context, text, "INFO")
            button = layout.operator("theater.go_to_line", text="List Them" if pending.orphaned else "Follow It")
            button.line = context.scene.theater_blocking.line
        for problem in score.problems[:_MOST]:
            box = layout.box()
            box.operator(
                "theater.go_to_line", text=problem.text[:60], icon="ERROR", translate=False
            ).line = problem.beat
            paragraph(box, context, problem.message)
        column, was_on = layout.column(align=True), None
        for index, orphan in enumerate(score.orphans[:_MOST]):
            if was_on != (was_on := orphan.was_on):
                column.label(text=f"Was on {was_on or 'a line of its own'}", translate=False)
            row = column.row(align=True)
            row.operator("theater.place_orphan", text=orphan.text, icon="IMPORT", translate=False).index = index
            button = row.operator("theater.place_orphan", text="", icon="X")
            button.index, button.delete = index, True
        if (more := len(score.orphans[_MOST:]) + len(score.problems[_MOST:])) > 0:
            layout.label(text=f"And {more} more")


class THEATER_PT_check(_Part):
    bl_label = "Check"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, desk = self.layout, context.window_manager.theater_blocking
        is_current = desk.checked == listing.shown().stamp
        text = "Check Again" if desk.checked else "Check the Blocking"
        layout.operator("theater.check_blocking", text=text, icon="CHECKMARK" if is_current else "FILE_REFRESH")
        if desk.findings:
            layout.template_list("THEATER_UL_findings", "", desk, "findings", desk, "finding", rows=4)
            if 0 <= desk.finding < len(desk.findings):
                paragraph(layout, context, desk.findings[desk.finding].message)
        elif is_current:
            layout.label(text="Nothing to fix")


class THEATER_PT_versions(_Part):
    bl_label = "Versions of This Scene"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, scene = self.layout, listing.shown().score.scenes[_chosen(context).scene]
        if not scene.has_two:
            layout.operator("theater.blocking_version", text="Second Version", icon="DUPLICATE").action = "COPY"
            return
        row = layout.row(align=True)
        for version in "AB":
            side, is_played = row.row(align=True), version == scene.version
            side.enabled = not is_played
            side.operator("theater.blocking_version", text=f"Version {version}", depress=is_played).action = "SWITCH"
        other = "B" if scene.version == "A" else "A"
        layout.operator("theater.blocking_version", text=f"Drop Version {other}", icon="TRASH").action = "DROP"


CLASSES = (
    THEATER_UL_lines,
    THEATER_UL_findings,
    THEATER_MT_scenes,
    THEATER_PT_blocking,
    THEATER_PT_cues,
    THEATER_PT_loose_cues,
    THEATER_PT_check,
    THEATER_PT_versions,
)
