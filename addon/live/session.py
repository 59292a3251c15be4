"""One rehearsal in the director's Blender: its server, its link and its one timer."""

import time
from typing import Any

import bpy

from ...errors import TheaterError
from ...rehearsal import wire
from ...rehearsal.child import ChildServer
from ...rehearsal.feedback import palette
from ...rehearsal.keys import Keys
from ...rehearsal.link import Link
from ...rehearsal.server.ports import LOOPBACK
from ...storyboards.bundle import Bundle
from ..bundling import Bundler
from ..controls import live as controls
from ..devices.properties import connections
from ..gestures.properties import being_edited
from ..internet import access
from ..playing.equipment import sound_named
from ..playing.settings import fingerprint
from ..production import identify, takes_folder
from ..rules.showing import sounding
from ..scenery.sending import Supplier
from ..screens import redraw_views
from ..set_aside import put_take_away
from ..voices import room
from ..voices.packed import file_of
from . import current, sweep
from .view import View
from .viewer import TICK, Viewer, tell

_REVIEW_SECONDS = 0.5


class Session(Viewer):
    link: Link

    def __init__(self, scene: bpy.types.Scene) -> None:
        super().__init__()
        identify(scene)
        self._scene_uid = scene.session_uid
        self._bundler = Bundler()
        self._sent = self._bundler.bundle(scene)
        if not self._sent.roles:
            raise TheaterError("There is no one to rehearse. Press Load Example, or Add Actor, first.")
        self.production_id = self._sent.production_id
        self.next_review = 0.0
        self._devices: list[dict[str, Any]] = []
        self.supplier = Supplier()
        production = scene.theater
        key = Keys(self.production_id).director
        self.server = ChildServer(self._sent, takes_folder(scene), production.osc_port, production.web_port, access())
        try:
            self.link = Link(LOOPBACK, self.server.whereabouts["local_port"], key)
        except (TheaterError, OSError):
            self.server.stop()
            raise

    @property
    def scene(self) -> bpy.types.Scene | None:
        return next((scene for scene in bpy.data.scenes if scene.session_uid == self._scene_uid), None)

    @property
    def bundle(self) -> Bundle:
        """As the server has it. The link's own leaves the director's gestures out."""
        return self._sent.in_setting(self.link.bundle.setting)

    def palette(self, role: str) -> list[str]:
        return palette(self.bundle, role)

    def own_gestures(self) -> list[str]:
        return list(dict.fromkeys([*self._sent.variants, *self._sent.gestures]))

    def tick(self) -> None:
        scene = self.scene
        if not scene:
            raise TheaterError("The rehearsal stopped because its scene is gone. Its take is saved.")
        for news in self.link.poll():
            self._hear(news)
        # Nothing may touch the scene under a render, and stand-ins can only be made in the one being shown.
        if scene != bpy.context.scene or bpy.app.is_job_running("RENDER") or self.link.snapshot is None:
            return
        if current.status.get("invited") or current.status.get("scenery_wanted"):
            self._supply(scene)
        view = self.view
        stale = not view or view.bundle is not self.link.bundle or not view.intact()
        if stale or time.monotonic() >= self.next_review:
            self._review(scene, stale, glance=not stale and self.next_review > 0)
        if self.view:
            self.view.show(scene, self.link, self._speaker)

    def review(self) -> None:
        """Passes edits on at once, ahead of a command that depends on them."""
        if self.scene and self.view:
            self._review(self.scene, not self.view.intact())

    def _review(self, scene: bpy.types.Scene, stale: bool, glance: bool = False) -> None:
        """Passes the director's edits on to the server and to the stand-ins."""
        started = time.thread_time()
        controls.follow(scene)
        room.follow(scene, current.status)
        try:
            bundle = self._bundler.bundle(scene, glance)
        except TheaterError as refusal:
            tell(str(refusal))
            bundle = self._sent
        # A large production is reviewed less often, so that it takes about a hundredth of the time.
        self.next_review = time.monotonic() + min(max(_REVIEW_SECONDS, 100 * (time.thread_time() - started)), 2.0)
        if bundle != self._sent:
            self._sent = bundle
            self.link.send(bundle)
        if (devices := connections(scene)) != self._devices:
            self._devices = devices
            self.link.send({"type": "devices", "do": "connect", "devices": devices})
        present = dict(scene.objects.items())
        cast = {role: member for role, member in self._bundler.cast.items() if member.name in present}
        in_hand = being_edited(scene) | {m.name for m in cast.values() if present[m.name].mode != "OBJECT"}
        if stale or (cast, in_hand, fingerprint(scene)) != (self.view.cast, self.view.in_hand, self.view.arrangement):
            self.view = View(scene, self.link.bundle, cast, in_hand)

    def _supply(self, scene: bpy.types.Scene) -> None:
        try:
            if scenery := self.supplier.poll(scene, self._sent):
                self.link.send(wire.SCENERY + scenery)
        except (TheaterError, OSError, RuntimeError) as failure:  # the last is from saving the copy
            tell(str(failure))

    def _hear(self, news: dict[str, Any]) -> None:
        match news:
            case {"type": "status"} if news != current.status:
                if current.message in _problems(current.status) - _problems(news):
                    current.message = ""
                if news["play"]["state"] != current.status.get("play", news["play"])["state"]:
                    current.code_shown = False
                current.status = news
                current.house_open = news["house"]["open"] and news["invited"]  # her phone may open and close it too
                music = sounding(self.link.bundle.rules, news["props"])
                self.sounds.repeat({name: file_of(bpy.data.sounds[name]) for name in music})
                redraw_views()
            case {"type": "sound", "text": name} if sound := sound_named(name):
                self.sounds.play(sound.name, file_of(sound))
            case _:
                super()._hear(news)


def _problems(status: dict[str, Any]) -> set[str]:
    return {device["problem"] for device in status.get("devices", ())}


def start(scene: bpy.types.Scene) -> None:
    current.session = Session(scene)
    put_take_away(scene)
    scene.theater.take = current.session.server.whereabouts["take"]  # for a file saved before the stop
    current.message = ""
    current.code_shown = False
    current.send({"type": "house", "open": current.house_open})
    if current.invited:
        current.send({"type": "invite", "open": True})
    bpy.app.timers.register(tick)
    tick()


def tick() -> float | None:
    """Blender calls this; a script with no window may, to see the stand-ins move."""
    if not current.session:
        return None
    started = time.perf_counter()
    try:
        current.session.tick()
    except TheaterError as fault:
        current.message = str(fault)
        stop()
        return None
    except Exception:
        # Blender drops a timer that raises, which would leave a frozen stage and a running server.
        current.message = "The rehearsal stopped on a fault in the add-on; its take is saved. Please report this."
        stop()
        raise
    return max(TICK - (time.perf_counter() - started), 0.001)


def stop() -> None:
    session, current.session, current.status = current.session, None, {}
    if not session:
        return
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)
    current.message = session.server.stop() or current.message
    session.link.close()
    session.supplier.close()
    session.sounds.close()
    sweep.sweep()
    if scene := session.scene:
        scene.theater.take = session.server.whereabouts["take"]
    redraw_views()
