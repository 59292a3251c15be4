"""Keeps gestures in step with what is done to them in Blender's own editors."""

import bpy

from . import loan

_EDITING_KEYS = ("TRANSFORM_OT", "GRAPH_OT", "ACTION_OT", "POSE_OT", "THEATER_OT_drag")


@bpy.app.handlers.persistent  # type: ignore[untyped-decorator]
def _on_update(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    state = scene.theater_gestures
    if state.draft and state.limits and not state.preview and depsgraph.id_type_updated("OBJECT"):
        actor = loan.borrowed(scene)
        if actor and loan.action_of(actor) == state.draft:
            from . import posing

            posing.hold_within_limits(scene, actor)
    changed = depsgraph.id_type_updated("ACTION") or (state.draft and depsgraph.id_type_updated("SCENE"))
    if changed and not bpy.app.timers.is_registered(_when_free):
        bpy.app.timers.register(_when_free, first_interval=0.1)


def _when_free() -> float | None:
    """A tool that is moving keys holds pointers to them, so none may be added or removed until it ends."""
    windows = bpy.context.window_manager.windows
    if any(tool.bl_idname.startswith(_EDITING_KEYS) for window in windows for tool in window.modal_operators):
        return 0.2
    catch_up(bpy.context.scene)
    return None


def catch_up(scene: bpy.types.Scene) -> None:
    state = scene.theater_gestures
    worn = {action for actor in scene.objects if (action := loan.action_of(actor))}
    for action in worn:
        if action.theater_gesture.binding and action != state.preview and not action.library:
            from . import clips, editing, shaping

            shaping.follow_edits(action)
            if action == state.draft:
                shaping.keep_pace(action, clips.scene_fps(scene))
                editing.fit_timeline(scene)


def start() -> None:
    bpy.app.handlers.depsgraph_update_post.append(_on_update)


def stop() -> None:
    bpy.app.handlers.depsgraph_update_post.remove(_on_update)
    if bpy.app.timers.is_registered(_when_free):
        bpy.app.timers.unregister(_when_free)
