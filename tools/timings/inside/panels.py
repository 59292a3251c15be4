"""Times each panel's drawing with every panel open, and looks for timers that outlive their work."""

import gc
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import bpy
from bl_ext.user_default.virtual_theater import registration
from bl_ext.user_default.virtual_theater.addon.blocking.scores import score_of
from bl_ext.user_default.virtual_theater.addon.gestures import shelf

from ..records import Record
from .live import is_shown
from .production import choose_actor, context, theater
from .stopwatch import Stopwatch, Waits

_REDRAWS = 5
_SETTLING = 60.0  # seconds, in which work that was begun must end
_draws: dict[str, list[float]] = defaultdict(list)


def _timed(name: str, draw: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    def timed(panel: Any, context: Any) -> None:
        started = time.thread_time()
        draw(panel, context)
        _draws[name].append((time.thread_time() - started) * 1000)

    return timed


def _open_all() -> Waits:
    """Python can only open a panel by registering it anew."""
    kinds = [kind for module in registration.MODULES for kind in module.CLASSES if issubclass(kind, bpy.types.Panel)]
    for kind in reversed(kinds):
        bpy.utils.unregister_class(kind)
    for kind in kinds:
        kind.bl_options, kind.draw = set(), _timed(kind.__name__.removeprefix("THEATER_PT_"), kind.draw)
        bpy.utils.register_class(kind)
    context.space_data.show_region_ui = True
    yield from _redraw()
    next(region for region in context.area.regions if region.type == "UI").active_panel_category = "Theater"
    yield from _redraw()


def _redraw() -> Waits:
    _draws.pop("", None)
    handler = bpy.types.SpaceView3D.draw_handler_add(lambda: _draws[""], (), "UI", "POST_PIXEL")
    context.area.tag_redraw()
    yield lambda: "" in _draws
    bpy.types.SpaceView3D.draw_handler_remove(handler, "UI")
    del _draws[""]


def _measure(slowest: dict[str, float]) -> Waits:
    _draws.clear()
    for _ in range(_REDRAWS):
        yield from _redraw()
    for name, times in _draws.items():
        slowest[name] = max(slowest.get(name, 0.0), statistics.median(times))


def _timers() -> list[str]:
    """Blender does not list its timers, so every callable is asked. The one that is running here is the tour's."""
    found = (one for one in gc.get_objects() if callable(one) and bpy.app.timers.is_registered(one))
    return [repr(timer) for timer in found if not getattr(timer, "__module__", "").startswith("timings.")]


def _idle(watch: Stopwatch, after: str) -> Waits:
    settled = time.monotonic() + _SETTLING
    yield lambda: time.monotonic() > settled or not _timers()
    watch.records.add(Record(f"idle {after}", fault=", ".join(_timers())))


def panels(watch: Stopwatch) -> Waits:
    scene, slowest = context.scene, dict[str, float]()
    yield from _idle(watch, "after loading")
    beats = score_of(scene).beats
    theater.go_to_line(line=max(range(len(beats)), key=lambda at: (bool(beats[at].roles), len(beats[at].cues))))
    choose_actor()
    yield from _open_all()
    yield lambda: all(item[3] for item in shelf.items(None, None))
    yield from _measure(slowest)
    context.view_layer.objects.active = next(thing for thing in scene.objects if thing.theater_piece.model)
    yield from _measure(slowest)
    choose_actor()
    theater.edit_gesture(name="wave", library=True)
    yield from _measure(slowest)
    theater.preview_gesture()
    theater.stop_preview()
    theater.cancel_gesture()
    yield from _idle(watch, "after a preview")
    theater.run_play()
    yield is_shown
    yield from _measure(slowest)
    theater.stop_rehearsal()
    yield from _idle(watch, "after a rehearsal")
    theater.bake_take()
    yield from _measure(slowest)
    theater.put_take_away()
    yield from _idle(watch, "after a bake")
    context.space_data.show_region_ui = False
    for name, ms in sorted(slowest.items(), key=lambda pair: -pair[1]):
        watch.records.add(Record(name, ms))
