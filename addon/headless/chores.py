"""The films, exports and other files that are being made in the background, as their panels see them."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy

from ...errors import TheaterError
from ..screens import redraw_views

if TYPE_CHECKING:
    from .background import Background

_WATCH_SECONDS = 0.5


class Chore:
    def __init__(self, name: str, function: str, advice: str) -> None:
        self._name, self._function, self._advice = name, function, advice
        self.running: Background | None = None
        self.outcome = ""
        self.made: Path | None = None  # once it is written
        self._timer = self._watch  # Blender knows a timer by identity

    def start(self, result: Path, **arguments: Any) -> None:
        from .background import Background

        self.running, self.made, self._result = Background(self._function, self._advice, **arguments), None, result
        if not bpy.app.background:
            bpy.app.timers.register(self._timer, first_interval=_WATCH_SECONDS, persistent=True)
            return
        # With no window there are no timers, and a script expects the result when the call returns.
        self.running.process.wait()
        self._watch()
        if not self.made:
            raise TheaterError(self.outcome)

    def cancel(self) -> None:
        if self.running:
            self._end(f"The {self._name} was cancelled.")

    def _end(self, outcome: str) -> None:
        self.running.close()
        if bpy.app.timers.is_registered(self._timer):
            bpy.app.timers.unregister(self._timer)
        self.running, self.outcome = None, outcome
        redraw_views()

    def _watch(self) -> float | None:
        try:
            if self.running.finished():
                self.made = self._result
                self._end(f"Saved {self.made}")
        except TheaterError as failure:
            self._end(str(failure))
        redraw_views()
        return _WATCH_SECONDS if self.running else None


FILM = Chore("film", "addon.headless.tasks:film_file", "Try the Draft look.")
EXPORT = Chore("export", "addon.headless.tasks:export_chosen", "Try the BVH files alone, or a shorter take.")
STORYBOARD = Chore("storyboard", "addon.storyboard.printing:print_file", "Try Ground Plans Only.")
PRODUCTION = Chore("production file", "addon.headless.tasks:export_file", "Try again.")
