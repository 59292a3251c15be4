"""Thumbnails as Blender's previews. An Action's is saved with it, and shows in the Asset Browser too."""

import bpy

from ...animations.clip import Clip
from ...animations.editing.thumbnail import SIZE, thumbnail

_ICON = 32


def paint(preview: bpy.types.ImagePreview, clip: Clip) -> None:
    pixels = thumbnail(clip)
    preview.image_size, preview.icon_size = (SIZE, SIZE), (_ICON, _ICON)
    preview.image_pixels_float.foreach_set(pixels.ravel())
    preview.icon_pixels_float.foreach_set(pixels.reshape(_ICON, SIZE // _ICON, _ICON, -1, 4).mean(axis=(1, 3)).ravel())
