"""BVH in and out."""

import math
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, StringProperty
from bpy_extras.io_utils import ExportHelper, ImportHelper

from ..addon.cast.properties import actors
from ..addon.versions import RELATIVE_PATH
from ..errors import TheaterError
from .base import LongFileOperator, Steps, TheaterOperator
from .rigs import active_armature

REPORT = "theater_bvh_report"  # the panel shows the last export's, since an upload's settings must be copied
_UP_AXES = (("Y", "Y", "As in most programs", 1), ("Z", "Z", "As in Blender", 2))


def _tolerance(default: float) -> Any:
    return FloatProperty(
        name="Reduce Keys",
        description="Drop every key that the motion can do without, if no joint then strays by more than this",
        subtype="ANGLE",
        default=math.radians(default),
        min=0.0,
        max=math.radians(20),
    )


def _seconds(name: str, description: str) -> Any:
    return FloatProperty(
        name=name, description=description, min=0, max=1e6, unit="TIME_ABSOLUTE", options={"SKIP_SAVE"}
    )


class THEATER_OT_import_bvh(LongFileOperator, ImportHelper):
    """Load motion capture or a QAvimator animation as a gesture on the selected actor"""

    bl_idname = "theater.import_bvh"
    bl_label = "Import BVH"

    filter_glob: StringProperty(default="*.bvh;*.avm", options={"HIDDEN"})
    retarget: BoolProperty(
        name="Onto the Actor",
        description="Make a gesture on the selected actor. Turn off to get the file's own skeleton as an armature",
        default=True,
        options={"SKIP_SAVE"},
    )
    start: _seconds("Start", "Leave out everything before this many seconds")
    end: _seconds("End", "Leave out everything after this many seconds. Zero keeps it all")
    tolerance: _tolerance(0.0)
    in_place: BoolProperty(name="In Place", description="Stay on the spot instead of travelling")
    up: EnumProperty(
        name="Up",
        description="Which axis is up in the file",
        items=(("AUTO", "Automatic", "Judge by how the figure stands", 0), *_UP_AXES),
    )

    def browse(self, context: bpy.types.Context) -> None:
        self.retarget = self.retarget and bool(active_armature(context))
        super().browse(context)

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.use_property_split, self.layout.use_property_decorate = True, False
        for name in ("retarget", *["in_place"] * self.retarget, "start", "end", "tolerance", "up"):
            self.layout.prop(self, name)

    def steps(self, context: bpy.types.Context) -> Steps:
        from ..addon.bvh import importing
        from ..animations.bvh.reading import reading
        from ..animations.progress import between

        path, actor = Path(bpy.path.abspath(self.filepath)), active_armature(context)
        bvh = yield from between(0.0, 0.3, reading(path))
        first, last = importing.frames_between(bvh, self.start, self.end)
        if not self.retarget:
            kept = bvh.frames(slice(first, last + 1))
            action = importing.as_armature(context, path.stem, kept, self.up, self.tolerance)
        elif actor and actor.mode != "EDIT":
            context.view_layer.update()
            work = importing.as_gesture(actor, path.stem, bvh, (first, last), self.up, self.in_place, self.tolerance)
            action = yield from between(0.3, 0.8, work)
        else:
            raise TheaterError("Select the actor who is to perform this, or turn off Onto the Actor.")
        importing.show_all_of(context.scene, action)
        summary = f"Imported {action.name}: {(last - first) / bvh.fps:.1f} s."
        self.report({"WARNING" if bvh.notes else "INFO"}, " ".join([summary, *bvh.notes]))


class THEATER_OT_reduce_keys(TheaterOperator):
    """Thin out the keys of the selected actor's action, so that imported or baked motion can be edited"""

    bl_idname = "theater.reduce_keys"
    bl_label = "Reduce Keys"

    tolerance: _tolerance(1.0)

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        armature = active_armature(context)
        cls.poll_message_set("Select an actor who has an action")
        return bool(armature and armature.animation_data and armature.animation_data.action)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.curves import reduce_keys
        from ..addon.gestures.shaping import take_stock
        from ..addon.versions import curves_of

        armature = active_armature(context)
        action = armature.animation_data.action
        before = sum(len(curve.keyframe_points) for curve in curves_of(action))
        reduce_keys(action, self.tolerance, armature.matrix_world.median_scale)
        if action.theater_gesture.is_gesture:
            take_stock(action)
        after = sum(len(curve.keyframe_points) for curve in curves_of(action))
        armature.update_tag(refresh={"TIME"})
        self.report({"INFO"}, f"{action.name} has {after:,} keys instead of {before:,}.")


def _gesture_names(_self: Any, _context: bpy.types.Context, _text: str) -> list[str]:
    from ..addon.gestures.properties import gestures
    from ..animations.gestures.library import NAMES

    return [*(action.name for action in gestures()), *NAMES]


class THEATER_OT_export_bvh(LongFileOperator, ExportHelper):
    """Save an action, a gesture or a take as BVH, for Second Life or any other program"""

    bl_idname = "theater.export_bvh"
    bl_label = "Export BVH"
    bl_options = {"REGISTER"}

    filename_ext = ".bvh"
    filter_glob: StringProperty(default="*.bvh", options={"HIDDEN"})
    what: EnumProperty(
        name="Export",
        description="Which motion to save",
        items=(
            ("ACTION", "Action", "What the actor does in the timeline, or any other action", 0),
            ("GESTURE", "Gesture", "One of your gestures, or one of the library's", 1),
            ("TAKE", "Take", "A recorded rehearsal. It need not be baked", 2),
        ),
        options={"SKIP_SAVE"},
    )
    action: StringProperty(name="Action", description="If empty, the actor's own", options={"SKIP_SAVE"})
    gesture: StringProperty(name="Gesture", description="Its name", search=_gesture_names, options={"SKIP_SAVE"})
    take: StringProperty(
        name="Take", description="The .take file; if empty, the Takes panel's", options={"SKIP_SAVE", *RELATIVE_PATH}
    )
    whole_cast: BoolProperty(
        name="Whole Cast", description="A file for every actor, with the role added to its name", options={"SKIP_SAVE"}
    )
    skeleton: EnumProperty(
        name="Skeleton",
        description="Which joints the file has",
        items=(
            ("SOURCE", "Own Bones", "The armature's own bones. An imported BVH keeps its joints, units and axes", 0),
            ("THEATER", "Theater", "52 joints with Mixamo's names, resting in a T-pose", 1),
            ("SECONDLIFE", "Second Life", "Ready to upload to Second Life or OpenSim", 2),
        ),
        default="THEATER",
    )
    fps: FloatProperty(name="Frame Rate", description="Frames a second. Zero keeps the motion's own", min=0, max=1000)
    units: EnumProperty(
        name="Units",
        description="The unit of length in the file",
        items=(
            ("AUTO", "Automatic", "Metres, or the unit of an imported file", 0),
            ("M", "Metres", "As in Blender, Unity and Godot", 1),
            ("CM", "Centimetres", "As in MotionBuilder, Maya and Unreal", 2),
            ("IN", "Inches", "As in Second Life", 3),
        ),
    )
    up: EnumProperty(
        name="Up",
        description="Which axis is up in the file",
        items=(("AUTO", "Automatic", "Y, or the axis of an imported file", 0), *_UP_AXES),
    )
    in_place: BoolProperty(name="In Place", description="Keep the hips over the origin instead of travelling")
    fingers: BoolProperty(name="Fingers", description="Include the finger joints of Bento avatars")
    overwrite: BoolProperty(
        name="Overwrite", description="Replace the roles' files from an earlier export", options={"SKIP_SAVE"}
    )

    def _what(self) -> str:
        if self.properties.is_property_set("what"):
            return self.what
        return "GESTURE" if self.gesture else "TAKE" if self.take else "ACTION"

    def browse(self, context: bpy.types.Context) -> None:
        self.what, armature = self._what(), active_armature(context)
        self.take = self.take or context.scene.theater.take
        if self.what == "GESTURE" and not self.gesture and (chosen := context.scene.theater_gestures.chosen):
            self.gesture = chosen.name
        name = self.gesture or (Path(self.take).stem if self.what == "TAKE" else armature and armature.name)
        if not self.properties.is_property_set("filepath", ghost=False):
            folder = Path(self.filepath or bpy.data.filepath).parent
            self.filepath = str(folder / f"{bpy.path.clean_name(name or 'motion')}.bvh")
        super().browse(context)

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        layout.use_property_split, layout.use_property_decorate = True, False
        layout.prop(self, "what")
        if self.what == "ACTION":
            layout.prop_search(self, "action", bpy.data, "actions")
        else:
            layout.prop(self, self.what.lower())
        details = ("fingers",) if self.skeleton == "SECONDLIFE" else ("units", "up")
        for name in ("whole_cast", *["overwrite"] * self.whole_cast, "skeleton", "fps", *details, "in_place"):
            layout.prop(self, name)

    def _cast(self, context: bpy.types.Context, what: str) -> list[bpy.types.Object]:
        if self.whole_cast and what == "TAKE":
            return []
        armature = active_armature(context)
        cast = actors(context.scene) if self.whole_cast else [armature] if armature else []
        if not cast and what == "ACTION":
            raise TheaterError(
                "There is no cast yet." if self.whole_cast else "Select the actor or armature to export."
            )
        return cast

    def steps(self, context: bpy.types.Context) -> Steps:
        from ..addon.bvh.exporting import export
        from ..animations.bvh.exporting import Options

        what = self._what()
        take = self.take or context.scene.theater.take
        name = {"ACTION": self.action, "GESTURE": self.gesture, "TAKE": take and bpy.path.abspath(take)}[what]
        if not name and what != "ACTION":
            raise TheaterError(f"Choose the {what.lower()} to export.")
        if not self.filepath:
            raise TheaterError("Choose a file to write.")
        unit, up = self.units.replace("AUTO", "").lower(), self.up.replace("AUTO", "")
        options = Options(self.skeleton, self.fps, unit, up, self.in_place, self.fingers, self.overwrite)
        context.view_layer.update()
        cast, report = self._cast(context, what), []
        files = export(Path(bpy.path.abspath(self.filepath)), options, cast, **{what.lower(): name})
        for done, lines in enumerate(files, 1):
            report += lines
            yield min(done / max(len(cast or actors(context.scene)), 1), 1.0)
        written = [line for line in report if line.startswith("Wrote")]
        summary = written if len(written) == 1 else [f"Wrote {len(written)} files."]
        context.window_manager[REPORT] = " ".join([*summary, *dict.fromkeys(x for x in report if x not in written)])
        self.report({"INFO"}, context.window_manager[REPORT])


def _import_entry(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(THEATER_OT_import_bvh.bl_idname, text="Theater Motion (.bvh, .avm)")


def _export_entry(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(THEATER_OT_export_bvh.bl_idname, text="Theater Motion (.bvh)")


CLASSES = (THEATER_OT_import_bvh, THEATER_OT_reduce_keys, THEATER_OT_export_bvh)


def register() -> None:
    bpy.types.TOPBAR_MT_file_import.append(_import_entry)
    bpy.types.TOPBAR_MT_file_export.append(_export_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_export_entry)
    bpy.types.TOPBAR_MT_file_import.remove(_import_entry)
