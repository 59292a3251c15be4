"""The library as a menu of thumbnails. They are drawn a few at a time, once somebody looks."""

import time
from typing import Any

import bpy
import bpy.utils.previews

_SLICE = 0.05  # seconds of drawing between two redraws
_items: list[tuple[str, str, str, int, int]] = []  # Blender needs the strings kept alive
_previews: Any = None


def items(_owner: Any, _context: bpy.types.Context | None) -> list[tuple[str, str, str, int, int]]:
    if not _items:
        from ...animations.gestures.library import GESTURES

        _items.extend((name, g.title, g.description, 0, number) for number, (name, g) in enumerate(GESTURES.items()))
    return _items


def want_thumbnails() -> None:
    if not all(item[3] for item in items(None, None)) and not bpy.app.timers.is_registered(_draw_some):
        bpy.app.timers.register(_draw_some)


def _draw_some() -> float | None:
    from ...animations.gestures import library
    from ...animations.reference import REFERENCE
    from ..screens import views
    from .thumbnails import paint

    global _previews
    _previews = bpy.utils.previews.new() if _previews is None else _previews
    deadline = time.monotonic() + _SLICE
    for name, title, about, _, number in _items[len(_previews) :]:
        preview = _previews.new(name)
        paint(preview, library.solve(name, REFERENCE))
        _items[number] = name, title, about, preview.icon_id, number
        if time.monotonic() > deadline:
            return 0.01
    for area in views():
        area.tag_redraw()
    return None


def clear() -> None:
    global _previews
    if bpy.app.timers.is_registered(_draw_some):
        bpy.app.timers.unregister(_draw_some)
    if _previews is not None:
        bpy.utils.previews.remove(_previews)
    _previews = None
    _items.clear()
