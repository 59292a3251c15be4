"""Hides the user's objects behind their stand-ins, and puts everything back.

All that it needs is marked on the objects themselves, so it also cleans up what an undo or an autosave brings back.
"""

import bpy

from .. import doubles

_HIDDEN = "theater_hidden"  # its value says whether the object was selected


def hide(original: bpy.types.Object) -> None:
    if original.name in bpy.context.view_layer.objects and not original.hide_get():
        original[_HIDDEN] = original.select_get()
        original.hide_set(True)


def sweep() -> None:
    stand_ins = [thing for thing in bpy.data.objects if doubles.STAND_IN in thing and doubles.BAKED not in thing]
    hidden = [thing for thing in bpy.data.objects if _HIDDEN in thing]
    if not stand_ins and not hidden:
        return
    from ..stage.following import retarget

    for scene in bpy.data.scenes:
        retarget(scene, None, None)
    doubles.remove(stand_ins)
    layers = [layer for scene in bpy.data.scenes for layer in scene.view_layers]
    for layer in layers:
        layer.update()
    for original in hidden:
        selected = original.pop(_HIDDEN)
        for layer in layers:
            if original.name in layer.objects and original.hide_get(view_layer=layer):
                original.hide_set(False, view_layer=layer)
                original.select_set(bool(selected), view_layer=layer)
