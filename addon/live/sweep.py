"""Hides the user's objects behind their stand-ins, and puts everything back.

All that it needs is marked on the objects themselves, so it also cleans up what an undo or an autosave brings back.
"""

import bpy

from .. import doubles

# On a hidden object, and by name on its scene: hiding is part of the scene, and undo may restore either alone.
_HIDDEN = "theater_hidden"


def hide(scene: bpy.types.Scene, original: bpy.types.Object) -> None:
    if original.name in bpy.context.view_layer.objects and not original.hide_get():
        if _HIDDEN not in scene:
            scene[_HIDDEN] = {}
        original[_HIDDEN] = scene[_HIDDEN][str(len(scene[_HIDDEN]))] = {
            "name": original.name,
            "selected": original.select_get(),
            "layer": bpy.context.view_layer.name,
        }
        original.hide_set(True)


def sweep() -> None:
    stand_ins = [thing for thing in bpy.data.objects if doubles.STAND_IN in thing and doubles.BAKED not in thing]
    if not stand_ins and not any(_HIDDEN in owner for owner in (*bpy.data.scenes, *bpy.data.objects)):
        return
    from ..stage.following import retarget

    for scene in bpy.data.scenes:
        retarget(scene, None, None)
    doubles.remove(stand_ins)
    # The object's own mark follows it through a change of name.
    marks = [thing.pop(_HIDDEN) | {"name": thing.name} for thing in bpy.data.objects if _HIDDEN in thing]
    for scene in bpy.data.scenes:
        for layer in scene.view_layers:
            layer.update()
        for mark in [*marks, *scene.pop(_HIDDEN, {}).values()]:
            layer = scene.view_layers.get(mark["layer"])
            if layer and (original := layer.objects.get(mark["name"])):
                original.hide_set(False, view_layer=layer)
                original.select_set(bool(mark["selected"]), view_layer=layer)
