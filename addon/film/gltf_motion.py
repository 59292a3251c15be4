"""Plays the timeline, and gives its motion to the nodes of a model that was exported from the same scene."""

from typing import Any

import bpy
import numpy as np

from ...animations.glb import Animated
from ...animations.quat import Array

_Y_UP = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])
_MATRICES_AT_ONCE = 100_000


def sample(scene: bpy.types.Scene, animated: Animated) -> None:
    nodes = _Nodes(scene, animated.model)
    frames = range(scene.frame_start, scene.frame_end + 1)
    stretch = _MATRICES_AT_ONCE // nodes.rows + 1
    for first in range(0, len(frames), stretch):
        worlds, faces = [], []
        for frame in frames[first : first + stretch]:
            scene.frame_set(frame)
            worlds.append(nodes.worlds())
            faces.append([_read(blocks, "value", 1)[order, 0] for blocks, order in nodes.faces.values()])
        animated.move(nodes.moved, nodes.relative(np.array(worlds)))
        for node, weights in zip(nodes.faces, zip(*faces)):
            animated.add(node, "weights", np.array(weights))


class _Nodes:
    """Which object or bone each node is. Each has a row among the matrices: the world, the objects, then the bones."""

    def __init__(self, scene: bpy.types.Scene, model: dict[str, Any]) -> None:
        self._scene, self._model = scene, model
        self._objects = {thing.name: (row, thing) for row, thing in enumerate(scene.objects, 1)}
        self.rows = len(self._objects) + 1
        self._armatures: dict[bpy.types.Object, int] = {}  # the row of each one's first bone
        self.moved: list[int] = []
        self.faces: dict[int, tuple[Any, list[int]]] = {}  # shape keys, and the model's order of them
        self._links: list[tuple[int, int]] = []  # the rows of each moved node and of its parent
        self._own_axes: list[int] = []  # the exporter turns every node's axes but those of bones and cameras
        for node in model["scenes"][0].get("nodes", ()):
            self._match(node, 0, None, None)

    def _match(self, node: int, above: int, owner: Any, parent_bone: Any) -> None:
        entry = self._model["nodes"][node]
        name, is_bare = entry.get("name", ""), not entry.keys() & {"mesh", "camera"}
        bone = owner.pose.bones.get(name) if owner in self._armatures and is_bare else None
        if bone and bone.parent == parent_bone:
            row = self._armatures[owner] + owner.pose.bones.find(name)
        else:
            bone, (row, thing) = None, self._objects.get(name, (0, None))
            if not thing or (owner and owner.instance_type != "NONE" and thing.parent != owner):
                return  # an instance, which its parent carries
            owner = thing
            if thing.pose:
                self._armatures[thing] = self.rows
                self.rows += len(thing.pose.bones)
            if "mesh" in entry and (targets := self._model["meshes"][entry["mesh"]].get("extras")):
                blocks = thing.data.shape_keys.key_blocks
                self.faces[node] = blocks, [blocks.find(target) for target in targets["targetNames"]]
        if "skin" in entry:
            row = above  # its bones alone place it
        else:
            self.moved.append(node)
            self._links.append((row, above))
            self._own_axes += [row] * (bone is not None or "camera" in entry)
        for child in entry.get("children", ()):
            self._match(child, row, owner, bone)

    def worlds(self) -> Array:
        objects = _matrices(self._scene.objects, "matrix_world")
        bones = [
            objects[self._objects[armature.name][0] - 1] @ _matrices(armature.pose.bones, "matrix")
            for armature in self._armatures
        ]
        return np.concatenate([np.eye(4)[None], objects, *bones])

    def relative(self, worlds: Array) -> Array:
        """From (frames, rows, 4, 4) in Blender's axes, to each moved node within its parent in glTF's."""
        turned = worlds @ _Y_UP.T
        turned[:, self._own_axes] = worlds[:, self._own_axes]
        rows, above = np.array(self._links, int).reshape(-1, 2).T
        parents = turned[:, above]
        parents[np.linalg.det(parents) == 0] = np.eye(4)  # what has no size hides its children anyway
        return np.linalg.solve(parents, turned[:, rows])


def _read(things: Any, name: str, size: int) -> Array:
    values = np.empty((len(things), size), np.float32)
    things.foreach_get(name, values.ravel())
    return values


def _matrices(things: Any, name: str) -> Array:
    return _read(things, name, 16).reshape(-1, 4, 4).swapaxes(1, 2).astype(float)
