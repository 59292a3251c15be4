"""Puts any actor, the director's own characters too, on bones that take canonical rotations as they are."""

from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Quaternion

from ...animations import quat
from ...animations.face import UNITS
from ...animations.quat import Array
from ...animations.skeleton import JOINTS, PARENTS, joint_positions
from ..cast import bones, meshes
from ..rigs import anatomy, faces
from ..rigs.rig import Rig

_INFLUENCES = 4  # as many as a page can use
_UNSEEN = 5e-5  # metres; smaller moves are dropped, so that the exporter stores only the points that a unit moves


class Skin:
    """Its meshes stay as they were modelled, and each bone rests in the turn that undoes its way to the T-pose."""

    def __init__(self, actor: bpy.types.Object, node: str, has_face: bool) -> None:
        self._has_face = has_face
        self.node, self._actor, self._rig = node, actor, Rig(actor)
        measured = anatomy.measure(actor, anatomy.bone_names(actor), self._rig.scale)
        standing = Quaternion(measured.stand.tolist()).to_matrix().to_4x4() @ Matrix.Scale(self._rig.scale, 4)
        self._to_body = Matrix.Translation((-measured.origin).tolist()) @ standing
        self._rests, body = quat.inverse(measured.turns), measured.body
        self.joints = joint_positions(
            self._rests, (np.array(self._to_body) @ (*measured.joints[0], 1))[:3], body.joints
        )
        self.tips = self.joints + quat.rotate(self._rests, body.tips - body.joints)
        actor.data.pose_position = "REST"

    def armature(self, scene: bpy.types.Scene) -> bpy.types.Object:
        made = bpy.data.objects.new(self.node, bpy.data.armatures.new(self.node))
        scene.collection.objects.link(made)
        with bones.editing(made) as edit_bones:
            for name, parent, head, rest in zip(JOINTS, PARENTS, self.joints.tolist(), self._rests.tolist()):
                bone = edit_bones.new(f"{self.node}_{name}")
                bone.tail = (0.0, 1.0, 0.0)
                bone.matrix = Matrix.LocRotScale(head, Quaternion(rest), None)
                bone.parent = edit_bones[f"{self.node}_{JOINTS[parent]}"] if parent >= 0 else None
        return made

    def bind(self, copy: bpy.types.Object, original: bpy.types.Object, place: Matrix) -> None:
        """`copy` has the mesh of `original`, which is one of the actor's parts and stands at `place`."""
        matrix = self._to_body @ self._actor.matrix_world.inverted_safe() @ place
        meshes.skin(copy, *self._weights(copy, original))
        for group in copy.vertex_groups:
            group.name = f"{self.node}_{group.name}"
        copy.data.transform(matrix)
        if matrix.is_negative:
            copy.data.flip_normals()
        rest = points_of(copy.data)
        for unit, moves in _face_units(original, len(rest)).items() if self._has_face else ():
            if not copy.data.shape_keys:
                copy.shape_key_add(name="Basis")
            moves = moves @ np.array(matrix.to_3x3(), np.float32).T
            moves[np.abs(moves).max(axis=1) < _UNSEEN] = 0.0
            block = copy.shape_key_add(name=unit, from_mix=False)
            block.value = 0.0
            block.points.foreach_set("co", (rest + moves).ravel())

    def _weights(self, copy: Any, original: Any) -> tuple[Array, Array]:
        """Each point's joints, and their weights out of 255. A bone that is no joint gives its share to its own."""
        shares = np.zeros((len(copy.data.vertices), len(JOINTS)))
        if any(modifier.type == "ARMATURE" for modifier in original.modifiers):
            deforming = {bone.name for bone in self._actor.data.bones if bone.use_deform}
            joints = [max(self._rig.joint_of(g.name), 0) if g.name in deforming else -1 for g in copy.vertex_groups]
            for row, vertex in zip(shares, copy.data.vertices):
                for member in vertex.groups:
                    if member.group < len(joints) and joints[member.group] >= 0:
                        row[joints[member.group]] += member.weight
        carrier = original
        while carrier.parent and carrier.parent != self._actor:
            carrier = carrier.parent
        shares[~shares.any(axis=1), max(self._rig.joint_of(carrier.parent_bone), 0)] = 1.0
        strongest = np.argsort(-shares, axis=1, kind="stable")[:, :_INFLUENCES]
        weights = np.take_along_axis(shares, strongest, axis=1)
        copy.vertex_groups.clear()
        return strongest, np.round(255 * weights / weights.sum(axis=1, keepdims=True)).astype(np.uint8)


def points_of(mesh: Any) -> Array:
    values = np.empty((len(mesh.vertices), 3), np.float32)
    if len(values):
        mesh.attributes["position"].data.foreach_get("vector", values.ravel())
    return values


def relax_face(part: Any) -> None:
    if keys := part.type == "MESH" and part.data.shape_keys:
        keys.animation_data_clear()
        for slot in faces.mixer(tuple(keys.key_blocks.keys()))[0].tolist():
            keys.key_blocks[slot].value = 0.0


def _face_units(part: Any, count: int) -> dict[str, Array]:
    """How each unit moves the mesh, after its modifiers."""
    if not (keys := part.type == "MESH" and part.data.shape_keys):
        return {}

    def shape() -> Array:
        return points_of(part.evaluated_get(bpy.context.evaluated_depsgraph_get()).data)

    (slots, mixes), rest, moves = faces.mixer(tuple(keys.key_blocks.keys())), shape(), []
    for slot in slots.tolist():
        keys.key_blocks[slot].value = 1.0
        moved = shape()
        keys.key_blocks[slot].value = 0.0
        moves.append(moved - rest if len(moved) == len(rest) == count else np.zeros((count, 3), np.float32))
    units = np.tensordot(mixes.astype(np.float32), moves, 1) if moves else ()
    return {unit: move for unit, move in zip(UNITS, units) if np.abs(move).max() > _UNSEEN}
