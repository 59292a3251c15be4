"""Motion on the stage as a BVH file, in the units and axes that the user asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .. import skeleton
from ..body import Body
from ..pose import Pose
from ..quat import Array
from .document import Bvh, Joint, channels_for, compose

UNITS = {"m": 1.0, "cm": 0.01, "in": 0.0254}  # in metres


@dataclass(frozen=True)
class Space:
    """By default, what Blender's own importer expects: metres, Y up, the audience toward +Z."""

    unit: str = "m"
    up: str = "Y"

    def points(self, vectors: Array) -> Array:
        scaled = vectors / UNITS[self.unit]
        return scaled if self.up == "Z" else scaled[..., [0, 2, 1]] * (1, 1, -1)

    def turns(self, rotations: Array) -> Array:
        return rotations if self.up == "Z" else rotations[..., [0, 1, 3, 2]] * np.array([1, 1, 1, -1], np.int8)

    def order(self, y_up_order: str) -> str:
        return y_up_order if self.up == "Y" else y_up_order.translate(str.maketrans("YZ", "ZY"))


def from_tree(
    names: Sequence[str],
    parents: Array,
    heads: Array,
    tips: Array,
    rotations: Array,
    translations: Mapping[int, Array],
    fps: float,
    space: Space,
) -> Bvh:
    """Any skeleton with one root, listed depth first, whose joints have the stage's axes at rest."""
    # Readers disagree on whether the root's OFFSET adds to its position; with none, all agree.
    offsets = space.points(heads - heads[np.maximum(parents, 0)])
    ends, rotations = space.points(tips - heads), space.turns(rotations)
    places = {index: space.points(place) for index, place in translations.items()}
    joints = []
    for index, name in enumerate(names):
        # The middle axis locks at a right angle, so it is the one that the joint uses least.
        sideways = abs(tips[index, 0] - heads[index, 0]) > abs(tips[index, 2] - heads[index, 2])
        order = space.order("ZXY" if index and sideways else "XZY" if index else "YZX")
        channels = channels_for(rotations[:, index], order, index in places)
        end = None if index in parents else ends[index]
        # Most readers end a name at its first space.
        joints.append(Joint("_".join(name.split()), int(parents[index]), offsets[index], channels, end))
    return compose(joints, rotations, places, fps)


def from_pose(body: Body, pose: Pose, fps: float, space: Space) -> Bvh:
    """The canonical skeleton, with this body's proportions."""
    tree = skeleton.JOINTS, skeleton.PARENTS, body.joints, body.tips
    return from_tree(*tree, pose.rotations, {0: pose.root}, fps, space)
