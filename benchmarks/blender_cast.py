"""How long casting keeps the director waiting, with Blender's own update of the scene included."""

import itertools

import bpy

from ..addon.cast import figure
from ..addon.cast.actors import add_actor
from .figure import Figure, at_most, best_ms

_CAST = 12


def measure(data: str) -> list[Figure]:
    bpy.ops.wm.read_homefile(use_empty=True)
    numbers = itertools.count()

    def add() -> None:
        bpy.ops.theater.add_actor()
        bpy.context.view_layer.update()

    def add_first() -> None:
        for remembered in (figure.data, figure.surface, figure.face_units):
            remembered.cache_clear()
        add()

    figures = [at_most("A new actor, reading the figures' file", best_ms(add_first, 3), 500, "ms")]
    for number in range(_CAST - 3):
        add_actor(f"Extra {number}")
    figures.append(at_most(f"A new actor, in a cast of {_CAST}", best_ms(add), 500, "ms"))
    look = bpy.context.view_layer.objects.active.theater_actor.look
    changes = {
        "A body slider": ("weight", (-0.5, 0.5)),
        "A face slider": ("nose_size", (-0.5, 0.5)),
        "A colour": ("top_color", ((1, 0, 0), (0, 0, 1))),
        "Another costume": ("top", ("SUIT", "SWEATER")),
    }
    for name, (setting, values) in changes.items():

        def change(setting: str = setting, values: tuple[object, ...] = values) -> None:
            setattr(look, setting, values[next(numbers) % 2])
            bpy.context.view_layer.update()

        figures.append(at_most(name, best_ms(change), 100, "ms"))
    return figures
