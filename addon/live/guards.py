"""Keeps live poses out of the user's data, whatever she does during a rehearsal."""

import bpy
from bpy.app import handlers

from ..remote import marks
from . import current, sweep


@handlers.persistent  # type: ignore[untyped-decorator]
def _clear_the_stage(*_arguments: object) -> None:
    """The next tick brings the stand-ins back."""
    sweep.sweep()
    if current.session:
        current.session.view = None


@handlers.persistent  # type: ignore[untyped-decorator]
def _strike_the_visited_stage(*_arguments: object) -> None:
    """The next tick builds it again."""
    (current.visit or marks).strike()


@handlers.persistent  # type: ignore[untyped-decorator]
def _end_the_rehearsal(*_arguments: object) -> None:
    if current.session:
        from . import session

        session.stop()
    if current.visit:
        from ..remote import visit

        visit.leave()
    current.message, current.invited, current.house_open = "", False, False


_GUARDS = (
    (handlers.save_pre, _clear_the_stage),
    # Before, so that undo never reuses data that points to a stand-in; after, since a step may hold some.
    (handlers.undo_pre, _clear_the_stage),
    (handlers.undo_post, _clear_the_stage),
    (handlers.redo_pre, _clear_the_stage),
    (handlers.redo_post, _clear_the_stage),
    (handlers.load_pre, _end_the_rehearsal),
    (handlers.load_post, _clear_the_stage),  # autosave calls no handler, so its files hold stand-ins
    *(
        (hooks, _strike_the_visited_stage)
        for hooks in (handlers.save_pre, handlers.undo_post, handlers.redo_post, handlers.load_post)
    ),
)
CLASSES: tuple[type[bpy.types.Operator], ...] = ()


def register() -> None:
    for hooks, guard in _GUARDS:
        hooks.append(guard)


def unregister() -> None:
    _end_the_rehearsal()
    for hooks, guard in _GUARDS:
        hooks.remove(guard)
