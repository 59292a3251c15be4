"""The Own Character subpanel, with its table of bones."""

import bpy

from ..operators.rigs import active_armature
from .base import TheaterPanel, paragraph

_TRUNK = {"Hips": "Hips", "Spine": "Waist", "Spine1": "Ribs", "Spine2": "Chest", "Neck": "Neck", "Head": "Head"}
_LIMBS = {
    "ARMS": {"Shoulder": "Collar", "Arm": "Arm", "ForeArm": "Forearm", "Hand": "Hand"},
    "LEGS": {"UpLeg": "Thigh", "Leg": "Shin", "Foot": "Foot", "ToeBase": "Toes"},
    "FINGERS": {
        f"Hand{finger}{n}": f"{finger} {n}"
        for finger in ("Thumb", "Index", "Middle", "Ring", "Pinky")
        for n in (1, 2, 3)
    },
}
_NEEDED = {"Hips", "Arm", "ForeArm", "Hand", "UpLeg", "Leg", "Foot"}


class THEATER_PT_own_character(TheaterPanel):
    bl_label = "Own Character"
    bl_parent_id = "THEATER_PT_cast"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, armature = self.layout, active_armature(context)
        if not armature or armature.theater_actor.is_figure:
            paragraph(layout, context, "Import a rigged human (Mixamo, Rigify, VRM, MPFB, Second Life) and select it.")
            layout.operator("theater.use_as_actor", icon="ARMATURE_DATA")
            return
        if armature.theater_actor.is_actor:
            layout.operator("theater.leave_cast", icon="X")
        else:
            layout.operator("theater.use_as_actor", icon="ARMATURE_DATA")
        rig = armature.theater_rig
        if not rig.bones:
            return
        layout.row().prop(rig, "section", expand=True)
        if rig.section == "TRUNK":
            _rows(layout, armature, "", _TRUNK)
        else:
            for side in ("Left", "Right"):
                layout.label(text=side)
                _rows(layout, armature, side, _LIMBS[rig.section])
        row = layout.row(align=True)
        row.operator("theater.try_bones", text="Try a T-Pose").pose = "T_POSE"
        row.operator("theater.try_bones", text="Try Standing").pose = "STANCE"
        layout.operator("theater.guess_bones", icon="FILE_REFRESH")


def _rows(layout: bpy.types.UILayout, armature: bpy.types.Object, side: str, labels: dict[str, str]) -> None:
    column, table = layout.column(align=True), armature.theater_rig.bones
    chosen = [row.bone for row in table]
    for part, label in labels.items():
        if entry := table.get(side + part):
            found = entry.bone in armature.data.bones and chosen.count(entry.bone) == 1
            split = column.split(factor=0.3, align=True)
            split.alert = not found and (part in _NEEDED or bool(entry.bone))
            split.label(text=label)
            split.prop_search(entry, "bone", armature.data, "bones", text="")


CLASSES = (THEATER_PT_own_character,)
