"""One visit: its lines to the server, the stage that it builds, and its one timer."""

import time
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy

from ...errors import TheaterError
from ...rehearsal.remote.address import Address
from ...rehearsal.remote.client import Client
from ...rehearsal.streaming.receiver import DAMAGED
from ...storyboards.bundle import Bundle
from ...storyboards.scenery import MISSHAPEN, Index
from ..live import beat, current, sweep
from ..live.view import View
from ..live.viewer import TICK, Viewer, tell
from ..screens import redraw_views
from . import marks, viewports
from .fetching import Progress, fetch_scenery
from .hearing import Hearing
from .stage import Stage
from .walking import WalkingDevice


class Visit(Viewer):
    def __init__(self, address: Address, name: str) -> None:
        super().__init__()
        self.client = Client(address, name)
        self.link = self.client.receiver
        self.progress: Progress | None = ("Connecting", 0.0)  # until the newest scenery is on show
        self.device: WalkingDevice | None = None
        self._hearing = Hearing(address, self.sounds)
        self._wanted = ""
        self._fetching: Generator[Progress, None, tuple[Index, Path]] | None = None
        self._scenery: tuple[Index, Path] | None = None
        self._stage: Stage | None = None
        self._shown: Bundle | None = None
        self._due_on_screen = True
        self._own_views: viewports.Views = {}
        self._stage_views: viewports.Views = {}
        self._overlay = _overlay_of(bpy.context.scene)

    @property
    def bundle(self) -> Bundle:
        return self.client.receiver.bundle

    @property
    def role(self) -> str:
        """The one that the keys and menus play."""
        return next(iter(self.client.roles), "")

    def palette(self, role: str) -> list[str]:
        roles = self.client.told["production"].get("roles", ())
        return next((one["palette"] for one in roles if one["slug"] == role), [])

    def own_gestures(self) -> list[str]:
        return dict(self.client.told["production"].get("library", ())).get("This production", [])

    def pieces(self) -> set[str]:
        """The slugs of the set's objects."""
        return {thing.piece for thing in self._scenery[0].things} if self._scenery else set()

    def tick(self) -> None:
        before = self._in_the_panel()
        for news in self.client.poll():
            self._hear(news)
        if self.device:
            self.device.poll(self.role)
        rendering = bpy.app.is_job_running("RENDER")  # nothing may touch the scene meanwhile
        if not rendering:
            self._fetch()
        if self.link.snapshot is not None:
            self._hearing.play(float(self.link.snapshot["time"]), self.bundle.rules, current.status.get("props", {}))
            if self._scenery and not rendering:
                self._show(*self._scenery)
        if before != self._in_the_panel():
            redraw_views()

    def strike(self) -> None:
        """Leaves the file as if there were no visit. The next tick builds the stage again."""
        if self._stage:
            self._due_on_screen = any(marks.VISITING in window.scene for window in _windows())
            self._stage_views = viewports.remember()
            if scene := marks.stage_scene():
                self._overlay = _overlay_of(scene)
            viewports.restore(self._own_views)
        self._stage = self.view = None
        sweep.sweep()
        marks.strike()

    def close(self) -> None:
        for part in (self._fetching, self.device, self._hearing, self.client):
            if part:
                part.close()
        self.strike()

    def _in_the_panel(self) -> object:
        return self.client.trouble, self.progress and (self.progress[0], round(self.progress[1], 2))

    def _hear(self, news: dict[str, Any]) -> None:
        super()._hear(news)
        self._hearing.hear(news)
        if news["type"] in ("status", "company"):
            holders = self.client.told["company"].get("holders", {})
            company = [{"role": role, "who": str(who), "sender": role} for role, who in holders.items()]
            current.status = (news if news["type"] == "status" else current.status) | {"company": company}
        if news["type"] in ("status", "company", "feedback"):
            redraw_views()

    def _fetch(self) -> None:
        wanted = current.status.get("scenery")
        if wanted and wanted != self._wanted:
            if self._fetching:
                self._fetching.close()
            self._wanted, self._fetching = wanted, fetch_scenery(self.client.address, wanted)
        if self._fetching:
            try:
                self.progress = next(self._fetching)
            except StopIteration as done:
                self.strike()
                self._scenery, self._fetching, self.progress = done.value, None, None
                self._hearing.expect(done.value[0].sounds)
        elif current.status and not self._scenery:
            self.progress = ("Waiting for the scenery", 0.0)

    def _show(self, index: Index, library: Path) -> None:
        if not (self._stage and (scene := marks.stage_scene())):
            self._build(index, library)
            return
        # Stand-ins can only be made in the scene that is shown.
        if scene != bpy.context.scene:
            return
        if not self.view or self._shown is not self.bundle or not self.view.intact():
            sweep.sweep()
            bundle = self._shown = self.bundle
            self._stage.arrange(scene, bundle)
            rules = self._stage.rules(bundle.rules)
            self.view = View(scene, replace(bundle, rules=rules), self._stage.cast(bundle), set())
        self.link.look(viewports.sights())
        self.view.show(scene, self.link, self._speaker)

    def _build(self, index: Index, library: Path) -> None:
        self.strike()
        window = _windows()[0]
        self._stage, self._own_views = Stage(index, library, window.scene.name), viewports.remember()
        scene = marks.stage_scene()
        for name, value in self._overlay.items():
            setattr(scene.theater_overlay, name, value)
        if self._due_on_screen:
            window.scene = scene
            viewports.face_the_stage()
            viewports.restore(self._stage_views)


def _overlay_of(scene: Any) -> dict[str, Any]:
    return {name: getattr(scene.theater_overlay, name) for name in type(scene.theater_overlay).__annotations__}


def _windows() -> Any:
    return bpy.context.window_manager.windows


def join(address: Address, name: str) -> None:
    current.visit, current.message = Visit(address, name), ""
    bpy.app.timers.register(tick)


def tick() -> float | None:
    """Blender calls this; a script with no window may."""
    if not current.visit:
        return None
    started = time.perf_counter()
    try:
        current.visit.tick()
    except (TheaterError, OSError) as fault:
        leave(str(fault))
        return None
    except Exception as fault:
        # Blender drops a timer that raises, which would leave a frozen stage.
        leave(
            DAMAGED if isinstance(fault, MISSHAPEN) else "The visit ended on a fault in the add-on. Please report it."
        )
        raise
    return current.visit.wait(started, TICK) if current.visit else None


def leave(reason: str = "") -> None:
    visit, current.visit = current.visit, None
    if visit:
        current.status = {}
        if bpy.app.timers.is_registered(tick):
            bpy.app.timers.unregister(tick)
        beat.let_sleep()
        visit.close()
        tell(reason)
