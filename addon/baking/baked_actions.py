"""Tells a baked Action that is as the bake left it from one that the director has polished."""

import zlib
from collections.abc import Iterable

import bpy

from .. import versions

_STAMP = "theater_as_baked"
_KINDS = ("OBJECT", "KEY", "LIGHT", "CAMERA")


def stamp(actions: Iterable[bpy.types.Action], take: str) -> None:
    for action in actions:
        action[_STAMP] = {"take": take, "keys": _fingerprint(action)}


def is_polished(action: bpy.types.Action) -> bool:
    return _STAMP in action and action[_STAMP]["keys"] != _fingerprint(action)


def discard_earlier(take: str) -> None:
    """Before a take is baked again: the new Actions replace those that nothing uses and no one has changed."""
    earlier = [action for action in bpy.data.actions if _STAMP in action and action[_STAMP]["take"] == take]
    unused = [action for action in earlier if action.users == action.use_fake_user]
    bpy.data.batch_remove([action for action in unused if not is_polished(action)])


def _fingerprint(action: bpy.types.Action) -> str:
    """Baked keys are joined by straight lines or steps, so a handle counts only once a key's kind has changed."""
    import numpy as np

    digest = zlib.crc32(action.name.encode())
    for curve in {curve: None for kind in _KINDS for curve in versions.curves_of(action, kind)}:
        keys = curve.keyframe_points
        points, kinds = np.empty(2 * len(keys), np.float32), np.empty(len(keys), np.uint8)
        keys.foreach_get("co", points)
        keys.foreach_get("interpolation", kinds)
        for part in (points.tobytes(), kinds.tobytes(), bytes([curve.mute, len(curve.modifiers) > 0])):
            digest = zlib.crc32(part, digest)
    return f"{digest:08x}"
