"""A picture of the ground plan, laid on the floor to build over. It shows in the viewport and never in a render."""

from pathlib import Path
from typing import Any

import bpy

from ...errors import TheaterError
from . import parts

PICTURE = "theater_plan_picture"
MAX_BYTES = 50_000_000
_LIFT = 0.04  # any lower, and a view from above loses it in the floor


def picture(scene: bpy.types.Scene) -> Any:
    return next((obj for obj in scene.objects if PICTURE in obj and obj.data), None)


def width_share(obj: Any) -> float:
    """Blender sizes a picture by its longer side, and a director measures across the stage."""
    return max(obj.data.size[0], 1) / max(*obj.data.size, 1)


def lay_picture(scene: bpy.types.Scene, path: Path) -> bpy.types.Object:
    """A new picture takes the place and size of the last."""
    if not path.is_file():
        raise TheaterError(f"There is no file '{path.name}'. Choose a picture of the ground plan.")
    if path.stat().st_size > MAX_BYTES:
        raise TheaterError(f"'{path.name}' is over {MAX_BYTES // 10**6} MB. Save it smaller, as a JPEG or PNG.")
    unreadable = TheaterError(f"'{path.name}' is not a picture that Blender reads. Save it as a JPEG or PNG.")
    try:
        image: Any = bpy.data.images.load(str(path))
    except RuntimeError as error:
        raise unreadable from error
    if image.source != "FILE" or not image.size[0]:
        bpy.data.images.remove(image)
        raise unreadable
    image.pack()
    if obj := picture(scene):
        obj.data = image
        return obj
    obj = bpy.data.objects.new("Ground Plan Picture", None)
    parts.collection(scene, "Stage").objects.link(obj)
    obj[PICTURE], obj.empty_display_type, obj.location.z = True, "IMAGE", _LIFT
    obj.data, obj.use_empty_image_alpha, obj.color[3] = image, True, 0.7
    obj.empty_display_size = scene.theater_stage.width / width_share(obj)
    return obj
