"""Sliders that show the pose at the current frame, and key it when they are moved. They store nothing."""

import math
from typing import Any

import bpy
from bpy.props import FloatProperty

from .. import versions


def _both(*stems: str) -> tuple[str, ...]:
    return tuple(stem + side for stem in stems for side in ("Left", "Right"))


FACE = {
    "smile": ("Smile", _both("mouthSmile")),
    "frown": ("Frown", _both("mouthFrown")),
    "mouth_open": ("Mouth Open", ("jawOpen",)),
    "pucker": ("Pucker", ("mouthPucker",)),
    "tongue": ("Tongue Out", ("tongueOut",)),
    "cheeks": ("Puffed Cheeks", ("cheekPuff",)),
    "sneer": ("Sneer", _both("noseSneer")),
    "brows_up": ("Brows Up", (*_both("browOuterUp"), "browInnerUp")),
    "brows_down": ("Brows Down", _both("browDown")),
    "eyes_wide": ("Eyes Wide", _both("eyeWide")),
    "right_eye": ("Right Eye Shut", ("eyeBlinkRight",)),
    "left_eye": ("Left Eye Shut", ("eyeBlinkLeft",)),
}
JOINT = {"bend": "Bend the joint", "sideways": "Turn the joint to one side", "twist": "Twist it about its bone"}


def _face_slider(label: str, units: tuple[str, ...]) -> Any:
    def read(controls: Any) -> float:
        scene = controls.id_data
        face = scene.theater_gestures.draft and scene.theater_gestures.draft.theater_gesture.face
        curves = face and versions.curves_of(face, "KEY")
        curve = curves and curves.find(f'key_blocks["{units[0]}"].value')
        return curve.evaluate(scene.frame_current_final) if curve else 0.0

    def write(controls: Any, weight: float) -> None:
        from . import posing

        posing.set_units(controls.id_data, units, weight)

    about = "How strongly the face shows this, in this pose"
    return FloatProperty(
        name=label, description=about, min=0.0, max=1.0, subtype="FACTOR", get=read, set=write, options=set()
    )


def _joint_slider(motion: str, about: str) -> Any:
    def read(controls: Any) -> float:
        from . import posing

        return posing.joint_angle(controls.id_data, bpy.context.view_layer.objects.active, motion)

    def write(controls: Any, angle: float) -> None:
        from . import posing

        posing.turn_joint(controls.id_data, motion, angle)

    span = {"min": -math.pi, "max": math.pi, "step": 300, "precision": 0, "subtype": "ANGLE"}
    return FloatProperty(name=motion.title(), description=about, get=read, set=write, options=set(), **span)


def _travel(controls: Any) -> float:
    scene = controls.id_data
    if not (draft := scene.theater_gestures.draft):
        return 0.0
    now = scene.frame_current_final
    earlier = [frame for frame in draft.theater_gesture.noted("frames") if frame < now - 0.5]
    return (now - earlier[-1]) / draft.theater_gesture.fps if earlier else 0.0


def _set_travel(controls: Any, seconds: float) -> None:
    from . import posing

    posing.space_pose(controls.id_data, seconds)


_SLIDERS = {
    **{name: _face_slider(*control) for name, control in FACE.items()},
    **{motion: _joint_slider(motion, about) for motion, about in JOINT.items()},
    "travel": FloatProperty(
        name="Reached In (s)",
        description="Seconds from the pose before to this one. Later poses move along",
        min=0.0,
        max=60.0,
        step=10,
        get=_travel,
        set=_set_travel,
        options=set(),
    ),
}
THEATER_PoseControls = type("THEATER_PoseControls", (bpy.types.PropertyGroup,), {"__annotations__": _SLIDERS})
