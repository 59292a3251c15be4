"""Writing BVH files."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from ...addon.cast.properties import actors
from ...addon.versions import RELATIVE_PATH
from ...errors import TheaterError
from ..base import LongFileOperator, Steps
from ..rigs import active_armature
from .options import UP_AXES

REPORT = "theater_bvh_report"  # the panel shows the last export's, since an upload's settings must be copied


def _gesture_names(_self: Any, _context: bpy.types.Context, _text: str) -> list[str]:
    from ...addon.gestures.properties import gestures
    from ...animations.gestures.library import NAMES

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
        items=(("AUTO", "Automatic", "Y, or the axis of an imported file", 0), *UP_AXES),
    )
    in_place: BoolProperty(name="In Place", description="Keep the hips over the origin instead of travelling")
    fingers: BoolProperty(
        name="Fingers",
        description="Include the finger joints of Bento avatars, if the motion shapes them",
        default=True,
    )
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
        if not self.properties.is_property_set("filepath"):  # the last export gives only the folder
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
        cast = ("whole_cast", "overwrite") if self.whole_cast else () if self.what == "GESTURE" else ("whole_cast",)
        for name in (*cast, "skeleton", "fps", *details, "in_place"):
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
        from ...addon.bvh.exporting import export
        from ...animations.bvh.exporting import Options

        what = self._what()
        take = self.take or context.scene.theater.take
        name = {"ACTION": self.action, "GESTURE": self.gesture, "TAKE": take and bpy.path.abspath(take)}[what]
        if not name and what != "ACTION":
            raise TheaterError(f"Choose the {what.lower()} to export.")
        if not self.filepath:
            raise TheaterError("Choose a file to write.")
        unit, up = self.units.replace("AUTO", "").lower(), self.up.replace("AUTO", "")
        fingers = None if self.fingers else False
        options = Options(self.skeleton, self.fps, unit, up, self.in_place, fingers, self.overwrite)
        context.view_layer.update()
        cast, report = self._cast(context, what), []
        files = export(Path(bpy.path.abspath(self.filepath)), options, cast, **{what.lower(): name})
        for done, lines in enumerate(files, 1):
            report += lines
            yield min(done / max(len(cast or actors(context.scene)), 1), 1.0)
        written = [line for line in report if line.startswith("Wrote")]
        summary = written if len(written) == 1 else [f"Wrote {len(written)} files."]
        lines = [*summary, *dict.fromkeys(line for line in report if line not in written)]
        context.window_manager[REPORT] = "\n".join(lines)
        self.report({"INFO"}, " ".join(lines))
