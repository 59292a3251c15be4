"""Dressed stages for the pictures of venues, lights and cameras. Runs inside Blender."""

from math import radians
from typing import Any

import bpy
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece

# Model, position and heading in degrees.
SETS = {
    "PROSCENIUM": (
        ("door", (-2.1, 3), 0),
        ("window", (1.9, 3), 0),
        ("bookcase", (0, 2.76), 0),
        ("rug", (0, -0.3), 0),
        ("sofa", (-2.3, 0.1), 35),
        ("lamp", (-3.5, -0.5), 0),
        ("desk", (2.3, -0.1), -30),
        ("chair", (2.75, 0.7), -30),
        ("bell", (1.9, 0.0, 0.75), 0),
        ("notebook", (2.4, -0.1, 0.75), -20),
        ("plant", (3.2, 2.4), 0),
    ),
    "THRUST": (
        ("bottle_shelves", (-1.2, 2.72), 0),
        ("bar", (-1.2, 1.3), 0),
        ("bar_stool", (-1.9, 0.5), 180),
        ("bar_stool", (-0.7, 0.5), 180),
        ("glass", (-0.8, 1.2, 1.08), 0),
        ("jukebox", (2.6, 2.5), -10),
        ("picture", (1.1, 2.98, 1.5), 0),
        ("round_table", (2.6, -1.4), 0),
        ("chair", (3.45, -1.2), -75),
        ("chair", (2.5, -0.5), 0),
        ("bottle", (2.6, -1.4, 0.75), 0),
    ),
    "ROUND": (
        ("rug", (0, 0), 0),
        ("armchair", (-2.4, 0.5), 60),
        ("table", (2.2, 0.4), -25),
        ("chair", (2.55, 1.15), -25),
        ("stool", (3.3, -0.2), 0),
    ),
    "BLACK_BOX": (
        ("platform", (-1.9, 1.7), 0),
        ("bed", (2.3, 0.6), -15),
        ("door", (0.6, 2.2), 0),
        ("chair", (-2.0, 1.8, 0.54), 15),
    ),
}


def dressed_stage(kind: str) -> Any:
    """A new file with that venue, a set and two actors, ready to render as Solid view shows it."""
    bpy.ops.wm.read_homefile(use_empty=True)
    scene: Any = bpy.context.scene
    scene.theater_stage.kind = kind
    scene.theater_stage.sides = "LEGS" if kind == "BLACK_BOX" else "WALLS"
    bpy.ops.theater.build_stage()  # type: ignore[attr-defined]
    for model, position, degrees in SETS[kind]:
        add_piece(scene, model, "", position, radians(degrees))
    for name, x, degrees, look in (
        ("Ada", -0.7, 40, {"sex": 0.0, "top": "DRESS", "top_color": "#e8dcc0", "hair": "BUN"}),
        ("Ben", 0.6, -40, {"sex": 1.0, "top": "SUIT", "hair": "SIDE_PART"}),
    ):
        actor = add_actor(name, **look)
        actor.location, actor.rotation_euler.z = (x, -1.3, 0.0), radians(degrees)
    scene.render.engine, scene.display.shading.show_shadows = "BLENDER_WORKBENCH", True
    return scene
