"""Hides the user's objects behind their stand-ins, borrows her lights and camera, and puts everything back.

All that it needs is marked on the objects themselves, so it also cleans up what an undo or an autosave brings back.
"""

from math import isclose

import bpy

from .. import doubles
from ..baking.set_aside import set_values, values_of
from . import pictures

# On a hidden object, and by name on its scene: hiding is part of the scene, and undo may restore either alone.
_HIDDEN = "theater_hidden"
_REVEALED, _BORROWED, _CAMERA = "theater_revealed", "theater_borrowed", "theater_own_camera"
_WORTH_RESTING = 60  # objects, which is twenty figures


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


def rest_collections(scene: bpy.types.Scene) -> None:
    """Disables those that hold nothing but hidden originals. Blender spends time on every object that is not."""
    for collection in scene.collection.children_recursive:
        things = collection.all_objects
        if len(things) >= _WORTH_RESTING and collection.is_editable and all(_HIDDEN in thing for thing in things):
            borrow(collection, "hide_viewport", (True,))


def wake_collections() -> None:
    for collection in bpy.data.collections:
        _return_loans(collection)


def reveal(thing: bpy.types.Object) -> None:
    """Shows a piece of another setting than the one that the director is working on."""
    from ..stage.plan import STRUCK

    if STRUCK in thing:
        thing[_REVEALED], thing.hide_viewport = STRUCK, bool(thing[STRUCK][0])


def own(owner: bpy.types.ID, name: str) -> tuple[float, ...]:
    """A property as the director left it. If she has changed it since it was borrowed, that counts."""
    now, loan = values_of(owner, name), owner.get(_BORROWED, {}).get(name)
    return tuple(loan["was"]) if loan and all(map(isclose, now, loan["is"])) else now


def borrow(owner: bpy.types.ID, name: str, values: tuple[float, ...]) -> None:
    was = own(owner, name)
    set_values(owner, name, values)
    if _BORROWED not in owner:
        owner[_BORROWED] = {}
    owner[_BORROWED][name] = {"was": was, "is": values_of(owner, name)}


def look_through(scene: bpy.types.Scene, camera: bpy.types.Object | None) -> None:
    """With None, through the director's own camera again."""
    loan = scene.get(_CAMERA)
    was = loan.get("was") if loan is not None and scene.camera in (None, loan.get("is")) else scene.camera
    if loan is not None:
        del scene[_CAMERA]
    if camera:
        scene[_CAMERA] = {"is": camera} | ({"was": was} if was else {})
    if scene.camera != (camera or was):
        scene.camera = camera or was


def _return_loans(owner: bpy.types.ID) -> None:
    if _BORROWED in owner:
        for name in list(owner[_BORROWED]):
            set_values(owner, name, own(owner, name))
        del owner[_BORROWED]


def _give_back() -> None:
    for scene in bpy.data.scenes:
        if _CAMERA in scene:
            look_through(scene, None)
    wake_collections()
    for owner in (*bpy.data.lights, *bpy.data.objects):
        _return_loans(owner)
        # The mark names the note that says that the piece is still struck.
        if _REVEALED in owner and owner.pop(_REVEALED) in owner:
            owner.hide_viewport = True


def sweep() -> None:
    _give_back()
    pictures.put_away()
    stand_ins = [thing for thing in bpy.data.objects if doubles.STAND_IN in thing and doubles.BAKED not in thing]
    if not stand_ins and not any(_HIDDEN in owner for owner in (*bpy.data.scenes, *bpy.data.objects)):
        return
    from ..stage.following import retarget

    for scene in bpy.data.scenes:
        retarget(scene, None, None)
    doubles.remove(stand_ins)
    bpy.data.batch_remove([one for one in (*bpy.data.collections, *bpy.data.materials) if doubles.STAND_IN in one])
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
