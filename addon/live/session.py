"""One rehearsal in the director's Blender: its server, its link and its one timer."""

import time
from pathlib import Path
from typing import Any

import bpy

from ...errors import TheaterError
from ...rehearsal import wire
from ...rehearsal.feedback import palette
from ...rehearsal.keeping.incidents import Incidents
from ...rehearsal.keeping.keeper import Keeper
from ...rehearsal.keeping.link import Link
from ...rehearsal.takes.recorder import FREE_SPACE, SAVED_AGAIN
from ...storyboards.bundle import Bundle
from ..baking.set_aside import put_take_away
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
from ..voices import room
from ..voices.packed import file_of
from . import beat, current, sweep
from .view import View
from .viewer import TICK, Viewer, tell

_REVIEW_SECONDS = 0.5
_WORRYING_SECONDS = 2.0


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
        self.takes = takes_folder(scene)
        self.keeper = Keeper(self._sent, self.takes, production.osc_port, production.web_port, access())
        self.server, self.link = self.keeper.server, self.keeper.link
        self.waiting = False  # for a server that is silent, or is being started again
        self._incidents = Incidents()
        self._scene_name, self._set_back = scene.name, False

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

    def carry_on(self, reopened: bool = False) -> None:
        """After an undo or a redo, or with the same file opened again."""
        self._set_back = True
        if reopened:
            self._bundler = Bundler()
            self.supplier.close()
            self.supplier = Supplier()
            scenes = sorted(bpy.data.scenes, key=lambda scene: scene.name != self._scene_name)
            same = (
                one for one in scenes if (one.theater.identity or one.name) in (self.production_id, self._scene_name)
            )
            self._scene_uid = next((scene.session_uid for scene in same), -1)

    def tick(self) -> None:
        scene = self.scene
        if not scene:
            raise TheaterError("The rehearsal stopped because its scene is gone. Its take is saved.")
        for news in self.keeper.poll(self._sent, current.invited):
            self._hear(news)
        if self.waiting != (self.keeper.restarting or self.link.silence > _WORRYING_SECONDS):
            self.waiting = not self.waiting
            redraw_views()
        if self.keeper.restarting:
            return
        # Nothing may touch the scene under a render, and stand-ins can only be made in the one being shown.
        if scene != bpy.context.scene or bpy.app.is_job_running("RENDER") or self.link.snapshot is None:
            return
        if self._set_back:
            self._claim(scene)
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

    def _claim(self, scene: bpy.types.Scene) -> None:
        """Does again what starting did to the scene, so that the phones' keys hold and no baked take shows."""
        self._set_back, production = False, scene.theater
        if not production.identity:
            identify(scene)
            production.identity = self.production_id
        put_take_away(scene)
        production.take = self.server.whereabouts["take"]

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
        # A large production is reviewed less often, so that it takes about a two-hundredth of the time.
        self.next_review = time.monotonic() + min(max(_REVIEW_SECONDS, 200 * (time.thread_time() - started)), 2.0)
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
                for incident in self._incidents.since_last(news):
                    current.note(incident)
                current.status = news
                current.house_open = news["house"]["open"] and news["invited"]  # her phone may open and close it too
                music = sounding(self.link.bundle.rules, news["props"])
                self.sounds.repeat({name: file_of(bpy.data.sounds[name]) for name in music})
                redraw_views()
            case {"type": "sound", "text": name} if sound := sound_named(name):
                self.sounds.play(sound.name, file_of(sound))
            case {"type": "lost", "hung": hung}:
                current.note(f"The rehearsal server {'hung' if hung else 'stopped'}. Starting it again.")
                if current.status.get("unsaved"):
                    current.note("The motion that was held in memory is lost. Its triggers are kept.")
            case {"type": "restarted"}:
                self._take_up_the_new_server()
            case {"type": "notice", "text": text} if text == SAVED_AGAIN or text.endswith(FREE_SPACE):
                pass  # the panel shows these by themselves
            case _:
                super()._hear(news)

    def _take_up_the_new_server(self) -> None:
        self.link, self._devices, self.next_review = self.keeper.link, [], 0.0
        self.link.send(self._sent)
        if current.invited != self.server.whereabouts["invited"]:
            self.link.send({"type": "invite", "open": current.invited})
        self.supplier.close()
        self.supplier = Supplier()
        self._incidents.restarted()
        take = Path(self.server.whereabouts["take"])
        where = "the same take" if str(take) == current.status.get("take") else f"a new take, {take.stem}"
        current.note(f"The server is back, and the rehearsal goes on in {where}.")


def _problems(status: dict[str, Any]) -> set[str]:
    return {device["problem"] for device in status.get("devices", ())}


def start(scene: bpy.types.Scene, *requests: dict[str, Any]) -> None:
    """The `requests` go ahead of the phones' invitation."""
    current.session = Session(scene)
    for request in requests:
        current.send(request)
    put_take_away(scene)
    scene.theater.take = current.session.server.whereabouts["take"]  # for a file saved before the stop
    current.message = ""
    current.log.clear()
    current.code_shown = False
    current.send({"type": "house", "open": current.house_open})
    if current.invited:
        current.send({"type": "invite", "open": True})
    bpy.app.timers.register(tick, persistent=True)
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
        current.note(current.message)
        stop()
        return None
    except Exception:
        # Blender drops a timer that raises, which would leave a frozen stage and a running server.
        current.message = "The rehearsal stopped on a fault in the add-on; its take is saved. Please report this."
        stop()
        raise
    return current.session.wait(started, TICK) if current.session else None


def stop() -> None:
    unsaved = bool(current.status.get("unsaved"))
    session, current.session, current.status = current.session, None, {}
    if not session:
        return
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)
    beat.let_sleep()
    if last_words := session.keeper.stop(takes_folder(session.scene) if session.scene else session.takes, unsaved):
        current.message = last_words
        current.note(last_words)
    session.supplier.close()
    session.sounds.close()
    sweep.sweep()
    if scene := session.scene:
        scene.theater.take = session.server.whereabouts["take"]
    redraw_views()
