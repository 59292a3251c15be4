"""Quick renders laid out as contact sheets. Runs inside Blender."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector

IMAGES = Path(__file__).resolve().parents[2] / "docs/images"
FRONT, SIDE, THREE_QUARTER = (0.0, -1.0, 0.0), (1.0, 0.0, 0.0), (0.55, -1.0, 0.12)


def studio() -> None:
    """An empty file that renders fast, in Solid view's colours, on a plain ground."""
    bpy.ops.wm.read_homefile(use_empty=True)
    scene: Any = bpy.context.scene
    scene.render.engine = "BLENDER_WORKBENCH"
    scene.display.render_aa = "FXAA"
    scene.display.shading.color_type = "TEXTURE"
    scene.view_settings.view_transform = "Standard"
    scene.world = bpy.data.worlds.new("Studio")
    scene.world.color = (0.62, 0.64, 0.68)


def look_at(target: Sequence[float], side: Sequence[float], span: float) -> None:
    """Frames `span` metres, along the picture's longer edge, with no perspective."""
    scene: Any = bpy.context.scene
    if not scene.camera:
        scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
        scene.collection.objects.link(scene.camera)
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", span
    scene.camera.location = Vector(target) + Vector(side).normalized() * 20
    scene.camera.rotation_euler = Vector(side).to_track_quat("Z", "Y").to_euler()


def shoot(width: int, height: int) -> Any:
    """The camera's view as pixels (height, width, 4), bottom row first."""
    scene: Any = bpy.context.scene
    render = scene.render
    render.resolution_x, render.resolution_y, render.resolution_percentage = width, height, 100
    with tempfile.TemporaryDirectory() as scratch:
        render.filepath = str(Path(scratch, "shot.png"))
        bpy.ops.render.render(write_still=True)
        image: Any = bpy.data.images.load(render.filepath)
        pixels = np.empty(width * height * 4, dtype=np.float32)
        image.pixels.foreach_get(pixels)
        bpy.data.images.remove(image)
    return pixels.reshape(height, width, 4)


def save_sheet(path: Path, shots: Sequence[Any], columns: int) -> None:
    """Lays shots of one size out in reading order, as a .jpg or .png."""
    tiles = [*shots, *[np.ones_like(shots[0])] * (-len(shots) % columns)]
    rows = [np.hstack(tiles[start : start + columns]) for start in range(0, len(tiles), columns)]
    pixels = np.vstack(rows[::-1])
    image: Any = bpy.data.images.new("Sheet", pixels.shape[1], pixels.shape[0])
    image.pixels.foreach_set(pixels.ravel())
    image.file_format = "JPEG" if path.suffix == ".jpg" else "PNG"
    image.save(filepath=str(path), quality=88)
    bpy.data.images.remove(image)
