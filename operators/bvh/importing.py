"""Bringing a BVH file in, and thinning its keys."""

import math
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, StringProperty
from bpy_extras.io_utils import ImportHelper

from ...addon.cast.properties import actors
from ...errors import TheaterError
from ..base import LongFileOperator, Steps, TheaterOperator
from ..gestures.choosing import chosen_actor
from ..rigs import active_armature
from .options import UP_AXES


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
    return FloatProperty(name=f"{name} (s)", description=description, min=0, max=1e6, step=10, options={"SKIP_SAVE"})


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
        items=(("AUTO", "Automatic", "Judge by how the figure stands", 0), *UP_AXES),
    )

    def browse(self, context: bpy.types.Context) -> None:
        self.retarget = self.retarget and (bool(active_armature(context)) or len(actors(context.scene)) < 2)
        super().browse(context)

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.use_property_split, self.layout.use_property_decorate = True, False
        for name in ("retarget", *["in_place"] * self.retarget, "start", "end", "tolerance", "up"):
            self.layout.prop(self, name)

    def steps(self, context: bpy.types.Context) -> Steps:
        from ...addon.bvh import importing
        from ...animations.bvh.reading import reading
        from ...animations.progress import between

        path, actor = Path(bpy.path.abspath(self.filepath)), active_armature(context)
        bvh = yield from between(0.0, 0.3, reading(path))
        first, last = importing.frames_between(bvh, self.start, self.end)
        if self.retarget and not actor:
            actor = chosen_actor(context)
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
        from ...addon.curves import reduce_keys
        from ...addon.gestures.shaping import take_stock
        from ...addon.versions import curves_of

        armature = active_armature(context)
        action = armature.animation_data.action
        before = sum(len(curve.keyframe_points) for curve in curves_of(action))
        reduce_keys(action, self.tolerance, armature.matrix_world.median_scale)
        if action.theater_gesture.is_gesture:
            take_stock(action)
        after = sum(len(curve.keyframe_points) for curve in curves_of(action))
        armature.update_tag(refresh={"TIME"})
        self.report({"INFO"}, f"{action.name} has {after:,} keys instead of {before:,}.")
