"""Keeps live poses out of the user's data, whatever she does during a rehearsal."""

import signal
from pathlib import Path

import bpy
from bpy.app import handlers

from ..remote import marks
from . import beat, current, sweep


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
def _go_on_after_undo(*_arguments: object) -> None:
    if current.session:
        current.session.carry_on()
        current.note("Undo or redo changed the production. The rehearsal goes on, and its take is untouched.")


@handlers.persistent  # type: ignore[untyped-decorator]
def _before_opening(path: str = "", *_arguments: object) -> None:
    """The rehearsal's own file, reverted or opened again, is only one more edit."""
    beat.let_sleep()
    if current.session and _is_open(path):
        _clear_the_stage()
    else:
        _end_the_rehearsal()


@handlers.persistent  # type: ignore[untyped-decorator]
def _after_opening(*_arguments: object) -> None:
    if current.session:
        current.session.carry_on(reopened=True)
        current.note("The file was opened again. The rehearsal goes on, with the production as it was saved.")


def _is_open(path: str) -> bool:
    from ...storyboards.folders import is_same_file  # which loads a library that Blender's start can do without

    return is_same_file(Path(path), bpy.data.filepath)


def _end_the_rehearsal() -> None:
    current.message = ""
    current.log.clear()
    if current.session:
        from . import session

        take = Path(current.session.server.whereabouts["take"])
        current.note(f"Another file was opened, which ended the rehearsal. Its take is {take.name}.")
        session.stop()
    if current.visit:
        from ..remote import visit

        visit.leave()
        current.message = ""
    current.invited = current.house_open = False


_GUARDS = (
    (handlers.save_pre, _clear_the_stage),
    # Before, so that undo never reuses data that points to a stand-in; after, since a step may hold some.
    (handlers.undo_pre, _clear_the_stage),
    (handlers.undo_post, _clear_the_stage),
    (handlers.redo_pre, _clear_the_stage),
    (handlers.redo_post, _clear_the_stage),
    (handlers.undo_post, _go_on_after_undo),
    (handlers.redo_post, _go_on_after_undo),
    (handlers.load_pre, _before_opening),
    (handlers.load_post, _after_opening),
    (handlers.load_post, _clear_the_stage),  # autosave calls no handler, so its files hold stand-ins
    *(
        (hooks, _strike_the_visited_stage)
        for hooks in (handlers.save_pre, handlers.undo_post, handlers.redo_post, handlers.load_post)
    ),
)
CLASSES: tuple[type[bpy.types.Operator], ...] = ()


def register() -> None:
    if hasattr(signal, "SIGPIPE"):  # Python ignores it, but not Blender's, which a write to a broken line would end
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    for hooks, guard in _GUARDS:
        hooks.append(guard)


def unregister() -> None:
    _end_the_rehearsal()
    for hooks, guard in _GUARDS:
        hooks.remove(guard)
