"""Keeps gestures in step with what is done to them in Blender's own editors."""

import bpy

from ..production import scene_fps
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
            from . import editing, shaping

            shaping.follow_edits(action)
            if action == state.draft:
                shaping.keep_pace(action, scene_fps(scene))
                editing.fit_timeline(scene)


def renew_preview_soon() -> None:
    """Once for many steps of a slider."""
    if not bpy.app.timers.is_registered(renew_preview):
        bpy.app.timers.register(renew_preview, first_interval=0.25)


def renew_preview() -> None:
    from . import clips, preview

    scene = bpy.context.scene
    state, actor, frame = scene.theater_gestures, loan.borrowed(scene), scene.frame_current
    if state.preview and state.previewed and actor:
        preview.start(scene, actor, clips.clip_of(state.previewed), state.previewed.name)
        scene.frame_set(min(frame, scene.frame_preview_end))


def start() -> None:
    bpy.app.handlers.depsgraph_update_post.append(_on_update)


def stop() -> None:
    bpy.app.handlers.depsgraph_update_post.remove(_on_update)
    for timer in filter(bpy.app.timers.is_registered, (_when_free, renew_preview)):
        bpy.app.timers.unregister(timer)
