"""A stand-in's face without shape keys. Blender copies all of a mesh's keys whenever one value changes."""

import bpy
import numpy as np

from ...animations.quat import Array
from ..rigs import faces

MIXED = "theater_mixed_face"  # on a part that has expressions, but no keys


class MixedFace:
    """Moves the vertices of a stand-in's own mesh as its keys would."""

    def __init__(self, part: bpy.types.Object) -> None:
        blocks = part.data.shape_keys.key_blocks
        slots, self._mixer = faces.mixer(tuple(blocks.keys()))
        shapes = np.empty((len(blocks), 3 * len(part.data.vertices)), np.float32)
        for block, shape in zip(blocks, shapes):
            block.points.foreach_get("co", shape)
        shapes[1:] -= shapes[0]
        self.name, self._points = part.name, shapes[0].copy()
        for slot in set(range(1, len(blocks))) - set(slots.tolist()):
            self._points += blocks[slot].value * shapes[slot]
        moves = shapes[slots]
        self._moving = np.flatnonzero(moves.any(axis=0))
        self._rest, self._moves = self._points[self._moving], moves.take(self._moving, axis=1)
        part[MIXED] = True
        self._shown = np.full(len(slots), -1.0)

    def show(self, units: Array) -> None:
        weights = np.minimum(units @ self._mixer, 1.0)
        if np.abs(weights - self._shown).max() > faces.UNSEEN:
            self._shown, used = weights, np.flatnonzero(weights > faces.UNSEEN)
            mixed = np.einsum("u,un->n", weights[used].astype(np.float32), self._moves.take(used, axis=0))
            self._points[self._moving] = self._rest + mixed
            mesh = bpy.data.objects[self.name].data
            mesh.attributes["position"].data.foreach_set("vector", self._points)
            mesh.update_tag()


def mixed_faces(families: dict[int, list[bpy.types.Object]]) -> dict[int, list[MixedFace]]:
    """Takes the keys off these stand-ins' faces. Those with drivers, masks or another basis are left to Blender."""
    plain = {row: [p for p in family if faces.has_face(p) and _is_plain(p)] for row, family in families.items()}
    mixed = {row: list(map(MixedFace, parts)) for row, parts in plain.items()}
    bpy.data.batch_remove([part.data.shape_keys for parts in plain.values() for part in parts])
    return mixed


def _is_plain(part: bpy.types.Object) -> bool:
    keys = part.data.shape_keys
    driven, basis = keys.animation_data and keys.animation_data.drivers, keys.reference_key
    odd = (b.mute or b.vertex_group or b.relative_key != basis or b.slider_max < 1 for b in keys.key_blocks[1:])
    return keys.use_relative and not (driven or part.show_only_shape_key or any(odd))
