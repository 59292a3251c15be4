"""Building each venue, and reading the ground plan as a rehearsal does twice a second."""

import bpy

from ..addon.stage.building import build_stage
from ..addon.stage.catalogue import MODELS
from ..addon.stage.furniture import add_piece
from ..addon.stage.plan import ground_plan
from .figure import Figure, at_most, best_ms

VENUES = {"PROSCENIUM": "proscenium", "THRUST": "thrust", "ROUND": "in the round", "BLACK_BOX": "black box"}


def _first_build(kind: str) -> float:
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.context.scene.theater_stage.kind = kind
    return best_ms(lambda: build_stage(bpy.context.scene), repeats=1)


def measure(data: str) -> list[Figure]:
    figures = [
        at_most(f"A new stage: {name}", min(_first_build(kind) for _ in range(3)), 1000, "ms")
        for kind, name in VENUES.items()
    ]
    _first_build("PROSCENIUM")
    scene = bpy.context.scene
    for number, model in enumerate(MODELS):
        add_piece(scene, model, "", (number % 8 - 4, number // 8 - 2))
    bpy.context.view_layer.update()
    name = f"The ground plan of a stage with {len(MODELS)} pieces"
    figures.append(at_most(name, best_ms(lambda: ground_plan(scene), 30), 2, "ms"))
    stage = scene.theater_stage
    stage.width, stage.depth, stage.rows, stage.kind = 30, 30, 20, "ROUND"
    figures.append(at_most("The largest stage, built again", best_ms(lambda: build_stage(scene), 2), 1000, "ms"))
    return figures
