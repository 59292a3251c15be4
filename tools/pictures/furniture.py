"""Every model of the catalogue, each filling its tile, with its name."""

from typing import Any

import bpy
from _sheets import IMAGES, look_at, save_sheet, shoot, studio
from bl_ext.user_default.virtual_theater.addon.stage import finishes, viewing
from bl_ext.user_default.virtual_theater.addon.stage.catalogue import MODELS
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.storyboards.names import title
from mathutils import Matrix, Vector

COLUMNS, ROW, NAMES = 8, 1.12, {"box": "Piano", "score_card": "Card 7"}

studio()
scene: Any = bpy.context.scene
viewing.solid_look(scene.display.shading)
scene.display.render_aa, scene.world.color = "8", (0.42, 0.42, 0.44)
turn = Matrix.Rotation(0.36, 4, "X") @ Matrix.Rotation(-0.5, 4, "Z")
for number, model in enumerate(MODELS):
    centre = Vector((number % COLUMNS, 0, -ROW * (number // COLUMNS)))
    piece = add_piece(scene, model, NAMES.get(model, ""))
    points = [turn @ vertex.co for vertex in piece.data.vertices]
    low, high = (Vector([end(axis) for axis in zip(*points)]) for end in (min, max))
    scale = 0.82 / max(high.x - low.x, high.z - low.z)
    piece.matrix_world = Matrix.Translation(centre - (low + high) * scale / 2) @ turn @ Matrix.Scale(scale, 4)
    piece.hide_render, piece.theater_piece.model = False, ""  # so that the door cuts no hole in the flat
    text: Any = bpy.data.curves.new(model, "FONT")
    text.body, text.size, text.align_x = title(model), 0.11, "CENTER"
    text.materials.append(finishes.material("ink"))
    label = bpy.data.objects.new(model, text)
    label.location, label.rotation_euler.x = centre - Vector((0, 1, 0.55)), 1.5708
    scene.collection.objects.link(label)
rows = -(-len(MODELS) // COLUMNS)
look_at(((COLUMNS - 1) / 2, 0, -ROW * (rows - 1) / 2 - 0.06), (0, -1, 0), COLUMNS + 0.1)
save_sheet(IMAGES / "furniture.jpg", [shoot(1800, round(1800 * (ROW * rows + 0.1) / (COLUMNS + 0.1)))], 1)
