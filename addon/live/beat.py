"""When the next tick is due: in step with the server, and with no time lost to Blender's naps between frames."""

from typing import Any

import bpy

_YIELDING = 0.25  # of a tick, by which the beat falls back when it has come just ahead of the server's
_alarms: dict[int, Any] = {}  # one at most, by the pointer of its window, which frees it when closed


class Beat:
    def __init__(self) -> None:
        self._due, self._shown = 0.0, None

    def wait(self, started: float, period: float, snapshot: Any) -> float:
        """What a timer returns, which Blender counts from when it `started`. A late tick does not delay the next."""
        self._due = max(self._due + period * (1 + _YIELDING * (snapshot is self._shown)), started)
        self._shown = snapshot
        return self._due - started


def keep_awake(period: float) -> None:
    """Blender sleeps for 5 ms after every frame, however late the next is, unless a window has an event waiting."""
    manager = bpy.context.window_manager
    if not bpy.app.background and manager.windows and not _open_alarms():
        _alarms.clear()
        _alarms[manager.windows[0].as_pointer()] = manager.event_timer_add(period / 2, window=manager.windows[0])


def let_sleep() -> None:
    for alarm in _open_alarms():
        bpy.context.window_manager.event_timer_remove(alarm)
    _alarms.clear()


def _open_alarms() -> list[Any]:
    windows = bpy.context.window_manager.windows if _alarms else ()
    return [_alarms[pointer] for window in windows if (pointer := window.as_pointer()) in _alarms]
