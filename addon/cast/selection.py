"""Makes an actor behave as one thing under the mouse, and shows its bones only while it is being posed."""

import bpy

from .properties import active_actor, is_actor, parts_of

_OWNER = object()


def select(context: bpy.types.Context, actor: bpy.types.Object, extend: bool = False) -> None:
    """With its meshes, so that Blender's Delete and Duplicate take the whole person."""
    layer = context.view_layer
    if actor.name not in layer.objects:
        return
    if not extend:
        if layer.objects.active not in (None, actor) and layer.objects.active.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        for other in list(layer.objects.selected):
            other.select_set(False)
    for thing in (actor, *parts_of(actor).values()):
        if thing.name in layer.objects:
            thing.select_set(True)
    layer.objects.active = actor


def _follow_click() -> None:
    context = bpy.context
    clicked, actor = context.view_layer.objects.active, active_actor(context)
    if (
        actor
        and clicked in parts_of(actor).values()
        and clicked.mode == "OBJECT"
        and context.scene.theater_cast.select_whole
    ):
        select(context, actor, extend=True)


def _follow_mode() -> None:
    for thing in bpy.context.scene.objects:
        if is_actor(thing) and thing.theater_actor.is_figure and thing.show_in_front != (thing.mode != "OBJECT"):
            thing.show_in_front = thing.mode != "OBJECT"


def _subscribe(*_: object) -> None:
    """Opening a file ends every subscription."""
    bpy.msgbus.clear_by_owner(_OWNER)
    for key, notify in (
        ((bpy.types.LayerObjects, "active"), _follow_click),
        ((bpy.types.Object, "mode"), _follow_mode),
    ):
        bpy.msgbus.subscribe_rna(key=key, owner=_OWNER, args=(), notify=notify)


def register() -> None:
    bpy.app.handlers.load_post.append(bpy.app.handlers.persistent(_subscribe))
    _subscribe()


def unregister() -> None:
    bpy.msgbus.clear_by_owner(_OWNER)
    bpy.app.handlers.load_post.remove(_subscribe)
