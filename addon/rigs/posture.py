"""An armature's pose as plain lists, which can be kept on it and put back."""

from collections.abc import Mapping, Sequence

import bpy

CHANNELS = ("location", "rotation_quaternion", "rotation_euler", "rotation_axis_angle", "scale")


def posture_of(thing: bpy.types.Object) -> dict[str, list[float]]:
    bones = thing.pose.bones if thing.pose else ()
    return {name: [value for bone in bones for value in getattr(bone, name)] for name in CHANNELS if bones}


def take_posture(thing: bpy.types.Object, posture: Mapping[str, Sequence[float]]) -> None:
    """Nothing happens if the number of bones has changed since."""
    for name, values in posture.items():
        if (bones := thing.pose.bones) and len(values) == len(bones) * len(getattr(bones[0], name)):
            bones.foreach_set(name, list(values))
