"""BVH files to and from armatures."""

from pathlib import Path

import bpy
import numpy as np

from ...animations.bvh import layout, writing
from ...errors import TheaterError
from ..rigs.rig import Rig


def export_action(armature: bpy.types.Object, filepath: str | Path, skeleton: str = "THEATER") -> None:
    action = armature.animation_data and armature.animation_data.action
    if not action:
        raise TheaterError(f"{armature.name} has no action to export. Bake a take, or key a pose first.")
    render, rig = bpy.context.scene.render, Rig(armature)
    first, last = action.frame_range
    pose = rig.sample(armature, action, np.arange(first, last + 0.5))
    writing.write(layout.from_pose(rig.body, pose, render.fps / render.fps_base, layout.Space()), Path(filepath))
