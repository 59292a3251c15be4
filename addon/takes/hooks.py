"""Has a replay and takes' files follow saving, undo and a turn of the view, and draws a redo's count-in."""

from typing import Any

import bpy
from bpy.app import handlers

from ..live import current
from ..screens import open_width
from . import history, screening

CLASSES: tuple[type[bpy.types.Operator], ...] = ()
_handles: list[Any] = []
_viewpoints: dict[int, Any] = {}


@handlers.persistent  # type: ignore[untyped-decorator]
def _show_again(*_arguments: object) -> None:
    """The live view's own guards are about to sweep the stand-ins away."""
    if replay := screening.showing():
        replay.view = None
        replay.wake()


@handlers.persistent  # type: ignore[untyped-decorator]
def _follow_undo(*_arguments: object) -> None:
    history.follow()


@handlers.persistent  # type: ignore[untyped-decorator]
def _end(*_arguments: object) -> None:
    history.forget()
    if screening.replay:
        screening.end()


def _draw() -> None:
    context = bpy.context
    if replay := screening.replay:
        view, matrix = context.region.as_pointer(), context.region_data.perspective_matrix.copy()
        if _viewpoints.get(view) != matrix or not replay.is_wanted(context.scene):
            _viewpoints[view] = matrix
            replay.wake()  # only those in view are posed
    if (redo := current.status.get("redo")) and redo["state"] != "playing" and not current.code_shown:
        from ..live import lettering

        width, height = open_width(context), context.region.height
        size = min(height, width) / (10 if redo["state"] == "counting" else 20)
        lettering.write([redo["call"]], size, width / 2, height * 0.72, lettering.GOLD)


_HOOKS = (
    *((hooks, _show_again) for hooks in (handlers.save_pre, handlers.undo_pre, handlers.redo_pre)),
    *((hooks, _follow_undo) for hooks in (handlers.undo_post, handlers.redo_post)),
    (handlers.load_pre, _end),
)


def register() -> None:
    for hooks, hook in _HOOKS:
        hooks.insert(0, hook)
    _handles.append(bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_PIXEL"))


def unregister() -> None:
    _end()
    for hooks, hook in _HOOKS:
        hooks.remove(hook)
    bpy.types.SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
