"""Light twins of stand-ins, for actors who are far away. Blender moves five of them in the time of one full figure."""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy
import numpy as np

from ...animations import quat
from ...animations.face import UNITS
from ...animations.pose import Pose
from ...animations.quat import Array, X
from ...animations.skeleton import PARENTS
from .. import doubles
from ..cast import materials, meshes
from ..cast.distant import ABOVE, BONES, KEPT, LIKENESS, distant, read, worn

_OPEN = UNITS.index("jawOpen")


class Twins:
    """By row of the cast. Their bones rest on the stage's own axes, so one sum gives the channels of all."""

    def __init__(self, size: int) -> None:
        self.armatures, self.meshes = [""] * size, [""] * size
        self._collection = ""
        self._before, self._after = np.array([quat.identity(size, len(BONES))] * 2, np.float32)
        self._hips, self._gapes, self._scales = np.zeros((size, 3)), np.zeros(size), np.ones((size, 1))

    def make(self, scene: bpy.types.Scene, models: dict[int, tuple[list[bpy.types.Object], str]]) -> None:
        """Each model is a stand-in's family, and its likeness. One that was reworked gets no twin."""
        skeletons = {}
        stock: dict[object, bpy.types.Material] = {}
        for row, (family, likeness) in models.items():
            if not (found := read(likeness)):
                continue
            (look, scale), name = found, f"{family[0].name} afar"
            model = distant(look)
            paints = (
                materials.stock(look, model.surface.paints, stock) if LIKENESS in family[0] else worn(family, model)
            )
            if not paints:
                continue
            armature = _new(name, bpy.data.armatures.new(name))
            armature.scale = (scale,) * 3
            part = _new(f"{name} body", bpy.data.meshes.new(name))
            meshes.fill(part.data, model.surface)
            meshes.shape(part.data, model.points)
            meshes.skin(part, np.broadcast_to(np.arange(len(BONES)), model.weights.shape), model.weights, BONES)
            meshes.paint(part.data, model.surface, paints, look["blush"])
            part.parent = part.modifiers.new("Armature", "ARMATURE").object = armature
            skeletons[armature], self.armatures[row], self.meshes[row] = model.joints, armature.name, part.name
            self._before[row, _SLOTS[1:-1]] = quat.inverse(model.turns[PARENTS[KEPT[1:]]])
            self._after[row, _SLOTS[:-1]] = model.turns[KEPT]
            self._hips[row], self._gapes[row], self._scales[row] = model.joints[0], model.gape, scale
        if skeletons:
            with _editing(list(skeletons)):
                for armature, joints in skeletons.items():
                    _add_bones(armature.data.edit_bones, joints)
        made = [bpy.data.objects[name] for row in models for name in (self.armatures[row], self.meshes[row]) if name]
        afar = bpy.data.collections.new("~Afar")
        afar[doubles.STAND_IN], self._collection = True, afar.name
        afar.children.link(skins := bpy.data.collections.new("~Afar bodies"))
        skins[doubles.STAND_IN] = True
        for thing in made:
            thing.hide_select = True
            (skins if thing.parent else afar).objects.link(thing)
        scene.collection.children.link(afar)
        for thing in made:
            thing.hide_set(True)

    def show(self, rows: Array, pose: Pose) -> None:
        """`pose` has the whole cast."""
        straight = quat.multiply(pose.rotations.take(_JOINTS, axis=1).astype(np.float32), self._after)
        turns = quat.multiply(self._before, straight)
        turns[:, _SLOTS[-1]] = quat.about(X, self._gapes * pose.face[:, _OPEN])
        turns, hips = turns.reshape(len(pose), -1), (pose.root / self._scales - self._hips).tolist()
        # Blender would search its whole list of objects for each name.
        afar = bpy.data.collections.get(self._collection)
        at_hand: dict[str, bpy.types.Object] = dict(afar.objects.items()) if afar else {}
        for row in rows.tolist():
            name = self.armatures[row]
            bones = (at_hand.get(name) or bpy.data.objects[name]).pose.bones
            bones.foreach_set("rotation_quaternion", turns[row])
            bones[0].location = hips[row]


def _depth_first(bone: int) -> list[int]:
    return [bone, *(below for child in np.flatnonzero(bone == ABOVE) for below in _depth_first(child))]


_SLOTS = np.argsort(_depth_first(0))  # each bone's place in a pose
_JOINTS = np.append(KEPT, 0)[_depth_first(0)]  # in that order; the jaw has none


def _new(name: str, data: bpy.types.ID) -> bpy.types.Object:
    thing = bpy.data.objects.new(name, data)
    data[doubles.STAND_IN] = thing[doubles.STAND_IN] = thing.hide_render = True
    return thing


def _add_bones(bones: bpy.types.ArmatureEditBones, joints: Array) -> None:
    for name, above, (x, y, z) in zip(BONES, ABOVE.tolist(), joints.tolist()):
        bone = bones.new(name)
        bone.head, bone.tail, bone.parent = (x, y, z), (x, y + 0.05, z), bones[above] if above >= 0 else None


@contextmanager
def _editing(armatures: list[bpy.types.Object]) -> Iterator[None]:
    """In a scene of their own, so that the director's mode and selection stay as they are."""
    scene = bpy.data.scenes.new("Fitting")
    layer = scene.view_layers[0]
    try:
        for armature in armatures:
            scene.collection.objects.link(armature)
        layer.update()
        for armature in armatures:
            armature.select_set(True, view_layer=layer)
        first = layer.objects.active = armatures[0]
        # With no 3D view, since one that hides armatures would keep them out of Edit Mode.
        with bpy.context.temp_override(
            scene=scene, view_layer=layer, active_object=first, object=first, edit_object=None, area=None, region=None
        ):
            bpy.ops.object.mode_set(mode="EDIT")
            yield
            bpy.ops.object.mode_set(mode="OBJECT")
    finally:
        bpy.data.scenes.remove(scene)
