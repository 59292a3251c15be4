"""The Gestures panel: the production's own gestures, the editor, and the library."""

import re
from typing import Any

import bpy

from ..addon.cast.properties import active_actor
from ..addon.gestures import controls, loan, shelf
from ..addon.gestures.properties import PARTS, gestures
from ..addon.live import current
from .base import TheaterPanel, paragraph


def _thumbnail(action: bpy.types.Action) -> int:
    return action.preview.icon_id if action.preview else 0


def _is_previewed(state: Any) -> bool:
    return bool(state.preview and state.previewed and state.previewed == (state.draft or state.chosen))


def _watch_button(layout: bpy.types.UILayout, context: bpy.types.Context, library: str = "") -> None:
    state = context.scene.theater_gestures
    if not library and _is_previewed(state):
        layout.operator("theater.stop_preview", text="Stop", icon="PAUSE", depress=True)
    elif current.running() and not state.draft:
        layout.operator("theater.play_gesture", icon="PLAY").name = library
    else:
        button = layout.operator("theater.preview_gesture", icon="PLAY")
        button.name, button.library = library, bool(library)


class THEATER_UL_gestures(bpy.types.UIList):
    def draw_item(
        self, _context: Any, layout: Any, _data: Any, action: Any, _icon: int, _owner: Any, _name: str
    ) -> None:
        layout.prop(action, "name", text="", emboss=False, icon_value=_thumbnail(action))

    def filter_items(self, _context: Any, data: Any, name: str) -> tuple[list[int], list[int]]:
        wanted = self.filter_name.casefold()
        shown = (
            action.theater_gesture.is_gesture and wanted in action.name.casefold() for action in getattr(data, name)
        )
        return [self.bitflag_filter_item * listed for listed in shown], []


class THEATER_MT_gestures(bpy.types.Menu):
    bl_label = "More"
    bl_description = "Copy, delete, export and share gestures"

    def draw(self, context: bpy.types.Context) -> None:
        layout, chosen = self.layout, context.scene.theater_gestures.chosen
        if chosen:
            layout.operator("theater.edit_gesture", text="Edit a Copy", icon="DUPLICATE").as_copy = True
            layout.operator("theater.delete_gesture", icon="TRASH")
            layout.separator()
            for skeleton, label in (("SECONDLIFE", "Export for Second Life..."), ("THEATER", "Export as BVH...")):
                export = layout.operator("theater.export_bvh", text=label, icon="EXPORT")
                export.gesture, export.skeleton = chosen.name, skeleton
            layout.separator()
            layout.operator("theater.export_gestures", text="Share Gestures...", icon="FILE_BLEND")
        layout.operator("theater.import_gestures", text="Take In Gestures...", icon="APPEND_BLEND")


class THEATER_PT_gestures(TheaterPanel):
    bl_idname = "THEATER_PT_gestures"
    bl_label = "Gestures"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        state = context.scene.theater_gestures
        if state.preview and not _is_previewed(state):
            row = self.layout.row()
            row.scale_y = 1.3
            row.operator("theater.stop_preview", icon="PAUSE", depress=True)
        if state.draft:
            self._draw_editor(context, state)
        else:
            self._draw_list(context, state)

    def _draw_list(self, context: bpy.types.Context, state: Any) -> None:
        layout, actor = self.layout, active_actor(context)
        row = layout.row(align=True)
        row.operator("theater.new_gesture", icon="ADD")
        row.menu("THEATER_MT_gestures", text="", icon="DOWNARROW_HLT")
        worn = actor and loan.action_of(actor)
        if actor and not state.preview and (not worn.theater_gesture.is_gesture if worn else actor.mode == "POSE"):
            layout.operator("theater.save_gesture", icon="KEYINGSET")
        if not gestures():
            return
        layout.template_list("THEATER_UL_gestures", "", bpy.data, "actions", state, "row", rows=3)
        if state.chosen:
            row = layout.row()
            row.box().template_icon(_thumbnail(state.chosen), scale=3.2)
            column = row.column()
            column.scale_y = 1.7
            _watch_button(column, context)
            column.operator("theater.edit_gesture", icon="POSE_HLT").name = state.chosen.name

    def _draw_editor(self, context: bpy.types.Context, state: Any) -> None:
        layout = self.layout
        layout.prop(state, "title")
        if not loan.borrowed(context.scene):
            paragraph(layout, context, "The actor is gone. Select another to go on.", "INFO")
            layout.operator("theater.edit_gesture", text="Go On with This Actor", icon="POSE_HLT")
        else:
            # Every button keeps its place during a preview, so that a second click stops it.
            posing = layout.column()
            posing.enabled = not state.preview
            self._draw_posing(posing, context, state)
            row = layout.row(align=True)
            row.scale_y = 1.3
            row.operator("theater.key_pose", icon="KEY_HLT")
            _watch_button(row, context)
        row = layout.row(align=True)
        row.scale_y = 1.3
        row.operator("theater.save_gesture", text="Save", icon="CHECKMARK")
        row.operator("theater.cancel_gesture", icon="X")

    def _draw_posing(self, layout: bpy.types.UILayout, context: bpy.types.Context, state: Any) -> None:
        settings = state.draft.theater_gesture
        frames = settings.noted("frames")
        now = frames[-1] if state.preview and frames else context.scene.frame_current_final
        passed = sum(frame <= now + 0.5 for frame in frames)
        on_pose, at_end = passed and frames[passed - 1] >= now - 0.5, passed == len(frames)
        if not settings.noted("posed"):
            advice = "Drag the dots on the actor to make a pose."
        elif at_end and on_pose:
            advice = "Happy with this pose? Press Key Pose."
        else:
            advice = (
                "Drag the dots for another pose, or Preview and Save."
                if at_end
                else "Drag the dots on the actor to change this pose."
            )
        paragraph(layout.box(), context, advice, "INFO")

        row = layout.row(align=True)
        row.operator("theater.show_actor_alone", text="", icon="HIDE_OFF", depress=bool(context.space_data.local_view))
        for side in ("RIGHT", "FRONT", "LEFT"):
            row.operator("theater.view_pose", text=side.title()).side = side
        column = layout.column(align=True)
        row = column.row(align=True)
        row.operator_menu_enum("theater.shape_right_hand", "shape")
        row.operator_menu_enum("theater.shape_left_hand", "shape")
        row = column.row(align=True)
        row.operator_menu_enum("theater.key_face", "emotion")
        row.operator_menu_enum("theater.mirror_pose", "how")
        row = column.row(align=True)
        row.operator("theater.copy_pose", text="Copy")
        row.operator("theater.paste_pose", text="Paste")
        row.operator("theater.reset_pose")

        column = layout.column(align=True)
        row = column.row(align=True)
        row.operator("theater.step_pose", text="", icon="TRIA_LEFT").forward = False
        place = row.box()
        place.scale_y = 0.5
        place.label(text=f"Pose {passed} of {len(frames)}" if on_pose else "New pose" if at_end else "Between poses")
        row.operator("theater.step_pose", text="", icon="TRIA_RIGHT").forward = True
        row.operator("theater.delete_pose", text="", icon="TRASH")
        row = column.row(align=True)
        row.enabled = bool(on_pose and passed > 1)
        row.prop(state.controls, "travel")


class _Subpanel(TheaterPanel):
    bl_parent_id = "THEATER_PT_gestures"
    bl_options = {"DEFAULT_CLOSED"}


class _PosePanel(_Subpanel):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        state = context.scene.theater_gestures
        return bool(state.draft and not state.preview and loan.borrowed(context.scene))


class THEATER_PT_gesture_joint(_PosePanel):
    bl_label = "Turn a Joint"

    def draw(self, context: bpy.types.Context) -> None:
        layout, state, bone = self.layout, context.scene.theater_gestures, context.active_pose_bone
        if bone:
            layout.label(text=re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", bone.name), icon="BONE_DATA", translate=False)
            column = layout.column(align=True)
            for motion in controls.JOINT:
                column.prop(state.controls, motion)
        else:
            paragraph(layout, context, "Click a dot, or show the bones and click one.")
        layout.prop(loan.borrowed(context.scene), "show_in_front", text="Show Bones")
        layout.prop(state, "limits")


class THEATER_PT_gesture_face(_PosePanel):
    bl_label = "Face"

    def draw(self, context: bpy.types.Context) -> None:
        column = self.layout.column(align=True)
        for name in controls.FACE:
            column.prop(context.scene.theater_gestures.controls, name)


class _SettingsPanel(_Subpanel):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        state = context.scene.theater_gestures
        return bool(state.draft or state.chosen)

    def draw(self, context: bpy.types.Context) -> None:
        state = context.scene.theater_gestures
        self.draw_settings(self.layout, (state.draft or state.chosen).theater_gesture)


class THEATER_PT_gesture_motion(_SettingsPanel):
    bl_label = "Motion"

    def draw_settings(self, layout: bpy.types.UILayout, settings: Any) -> None:
        column = layout.column(align=True)
        column.prop(settings, "interpolation", text="")
        if settings.interpolation == "KOCHANEK_BARTELS":
            for name in ("tension", "continuity", "bias"):
                column.prop(settings, name)
        column = layout.column(align=True)
        for name in ("speed", "exaggeration", "anticipation", "follow_through"):
            column.prop(settings, name)
        layout.prop(settings, "plant_feet")


class THEATER_PT_gesture_playing(_SettingsPanel):
    bl_label = "Playing"

    def draw_settings(self, layout: bpy.types.UILayout, settings: Any) -> None:
        column = layout.column(align=True)
        column.row(align=True).prop(settings, "ending", expand=True)
        row = column.row(align=True)
        for name in {"ONCE": (), "LOOP": ("loop_start", "loop_end"), "HOLD": ("hold_frame",)}[settings.ending]:
            row.prop(settings, name)
        column = layout.column(align=True)
        for name in ("ease_in", "ease_out", "priority", "gaze"):
            column.prop(settings, name)
        layout.prop(settings, "ease_overlaps")
        layout.prop(settings, "automatic_mask")
        if settings.automatic_mask:
            posed = settings.noted("posed")
            paragraph(layout, bpy.context, ", ".join(label for part, label, _, _ in PARTS if part in posed))
        else:
            layout.grid_flow(row_major=True, columns=2, align=True).prop(settings, "parts")
        layout.prop(settings, "button")


class THEATER_PT_gesture_moments(_SettingsPanel):
    bl_label = "Props and Sounds"

    def draw_settings(self, layout: bpy.types.UILayout, settings: Any) -> None:
        for index, moment in enumerate(settings.moments):
            column = layout.column(align=True)
            row = column.row(align=True)
            row.prop(moment, "kind", text="")
            row.prop(moment, "frame")
            row.operator("theater.remove_moment", text="", icon="X").index = index
            row = column.row(align=True)
            if moment.kind == "SOUND":
                row.prop(moment, "sound", text="")
                row.operator("theater.choose_sound", text="", icon="FILEBROWSER").index = index
                continue
            if moment.kind == "TAKE":
                row.prop(moment, "prop", text="", icon="OBJECT_DATA")
            row.prop(moment, "hand", text="")
        layout.operator("theater.add_moment", icon="ADD")


class THEATER_PT_gesture_library(_Subpanel):
    bl_label = "Library"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return not context.scene.theater_gestures.draft

    def draw(self, context: bpy.types.Context) -> None:
        layout, windows = self.layout, context.window_manager
        shelf.want_thumbnails()
        name, _, about, _, _ = next(item for item in shelf.items(None, None) if item[0] == windows.theater_library)
        layout.template_icon_view(windows, "theater_library", show_labels=True, scale=5.0, scale_popup=3.6)
        layout.prop(windows, "theater_library", text="")
        paragraph(layout, context, about)
        row = layout.row(align=True)
        _watch_button(row, context, name)
        copy = row.operator("theater.edit_gesture", text="Edit a Copy", icon="DUPLICATE")
        copy.name, copy.library = name, True


CLASSES = (
    THEATER_UL_gestures,
    THEATER_MT_gestures,
    THEATER_PT_gestures,
    THEATER_PT_gesture_joint,
    THEATER_PT_gesture_face,
    THEATER_PT_gesture_motion,
    THEATER_PT_gesture_playing,
    THEATER_PT_gesture_moments,
    THEATER_PT_gesture_library,
)
