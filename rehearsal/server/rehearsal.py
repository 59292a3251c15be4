"""One running rehearsal: the world, its drivers and its take, stepped by the clock."""

import asyncio
import gc
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.speech import SPOKEN
from .. import snapshot
from ..admission.access import Access, is_far
from ..admission.keys import Keys
from ..admission.stage_door import StageDoor, is_local
from ..playing.outbox import send_cues
from ..processes.assistant import Assistant
from ..takes.recorder import SAVED_AGAIN, Recorder
from ..voices.loudspeaker import Loudspeaker
from ..voices.studio import Studio
from ..walkers.devices import Devices
from ..world import STEP, World
from . import ports
from .bookmark import Bookmark
from .booth import Booth
from .company.post import Post
from .desk import Desk
from .house.postures import Postures
from .http.foyer import Visitor
from .http.library import Library
from .osc.connections import Connections
from .osc.intake import Intake
from .osc.listening import OscPorts
from .web import Web

_LONGEST_CATCH_UP = 2.0  # seconds; a computer that slept does not replay the night
_STEPS_PER_STATUS = 6
_NOTICES_PER_STEP = 4
_REPEAT_NOTICE_AFTER = 2.0
_SHOWN_EVENTS = (*SPOKEN, "sound")


class Rehearsal:
    def __init__(
        self,
        bundle: Bundle,
        host: str,
        osc_port: int,
        web_port: int,
        takes: Path,
        access: Access | None = None,
        bookmark: Path | None = None,
    ) -> None:
        """If an earlier server has left its place in the `bookmark` file, this one goes on from there."""
        self.access = access = Access() if access is None else access
        self.world = World(bundle)
        self.world.prompter.call_beginners()
        self.door = StageDoor(Keys(bundle.production_id))
        self.devices = Devices(self.world, takes)
        self.intake = Intake(self.world, self.door, self.devices)
        self.desk = Desk(self)
        self.stopping = False
        self.abandoned = False  # by a Blender that was killed
        self.spare_folder: Path | None = None  # for a take that does not fit in its own
        self.fault = ""  # the newest of our own
        self.began = time.monotonic()  # when the take's clock read zero
        self._osc = OscPorts(self.intake, Connections(self.intake, self.door, self.desk.dismiss), self.guard)
        self.post, self.booth = Post(), Booth(self)
        self.postures = Postures(self)
        self.library = Library()
        self.web = Web(self, access)
        self._noticed: dict[str, float] = {}
        self._bind(host, osc_port, web_port)
        self.invited = self._host != ports.LOOPBACK or bool(access)
        self._private = ports.open_private(web_port) if access else None
        self._bookmark = Bookmark(bookmark) if bookmark else None
        self.recorder = Recorder(takes, bundle.title, live=True, take=self._bookmark.take if self._bookmark else None)
        self._unsaved = ""
        self._studio = self.world.speech.studio = Studio()
        self._loudspeaker = Loudspeaker()
        self.fitter = self.world.fittings.assistant = Assistant()
        if self._bookmark and self._bookmark.found:
            self._bookmark.go_on(self)
        self._capture()
        self.recorder.hand_over(self.world.steps)

    def whereabouts(self) -> dict[str, Any]:
        return {
            "osc_port": self._osc_port,
            "http_port": self._web_port,
            "local_port": self._private.getsockname()[1] if self._private else self._web_port,
            "url": self.access.url(self._addresses[0], self._web_port),
            "public_url": self.access.public_url,
            "take": str(self.recorder.path),
            "addresses": self._addresses,
            "invited": self.invited,
        }

    async def run(self, ready: Callable[[], None]) -> None:
        """Until `stopping` is set."""
        try:
            await self._listen()
            if self._private:
                await self.web.listen_privately(self._private)
            gc.freeze()  # or a full collection would walk all that was imported, and take two steps
            ready()
            due = time.monotonic()
            while not self.stopping:
                due = max(due + STEP, time.monotonic() - _LONGEST_CATCH_UP)
                self.began = due - STEP - self.world.seconds
                await asyncio.sleep(max(due - time.monotonic(), 0))
                self._step()
            # What arrived before the stop belongs to the take.
            self._osc.drain()
            self._step()
        finally:
            self.close()

    def close(self) -> None:
        self._osc.close()
        self.devices.close()
        self._studio.close()
        self._loudspeaker.close()
        self.fitter.close()
        self.booth.assistant.close()
        self.web.links.close()
        self.recorder.close(not self.abandoned, self.spare_folder)

    async def move_to(self, host: str) -> None:
        """Listens on another address, with the same ports."""
        self._osc.read()
        self._osc.unbind()
        self.web.stop_listening()
        try:
            self._bind(host, self._osc_port, self._web_port)
        except TheaterError:
            self._bind(self._host, self._osc_port, self._web_port)
            raise
        finally:
            await self._listen()
        self.invited = host != ports.LOOPBACK
        if not self.invited:
            self.web.hang_up_on_the_network()

    def url_for(self, visitor: Visitor) -> str:
        """The address by which a visitor came is known to work from its network."""
        direct = not (visitor.relayed or is_local(visitor.address))
        return self.access.url(visitor.local_address[0] if direct else self._addresses[0], self._web_port)

    def osc_address(self, visitor: Visitor) -> str:
        """Where an OSC app beside this visitor should send."""
        if is_far(visitor.address) and not self.access.unencrypted:
            raise TheaterError("An OSC app would send your key over the internet unencrypted. Play from this page.")
        if visitor.relayed and self._host == ports.LOOPBACK:
            raise TheaterError("This rehearsal takes no OSC from other computers. Play from this page.")
        return self._addresses[0] if visitor.relayed else visitor.local_address[0]

    @contextmanager
    def guard(self) -> Iterator[None]:
        """The show goes on: a fault in one command or step is reported, and ends nothing.

        Every command is obeyed in here and answered later, so none is seen to take effect before it is safe.
        """
        try:
            yield
        except TheaterError as refusal:
            self.world.notify("", str(refusal))
        except Exception as fault:
            message = f"Something went wrong ({fault!r:.100}). The rehearsal goes on; please report this."
            if message not in self._noticed:
                with suppress(OSError):  # the disk may be full
                    traceback.print_exc()
            self.fault = message
            self.world.notify("", message)
        finally:
            self.recorder.witness(self.world.events)

    def _bind(self, host: str, osc_port: int, web_port: int) -> None:
        self._osc.bind(host, osc_port)
        try:
            self._web_listener = ports.open_tcp(host, web_port, "web")
        except TheaterError:
            self._osc.unbind()
            raise
        self._web_port = self._web_listener.getsockname()[1]
        self._host, self._osc_port = self._osc.host, self._osc.port
        self._addresses = ports.addresses(self._host)

    async def _listen(self) -> None:
        self._osc.listen()
        await self.web.listen(self._web_listener)

    def _step(self) -> None:
        self._osc.also_on({tracker.port for tracker in self.world.bundle.controls.trackers})
        for work in (
            self._osc.read,
            self.devices.poll,
            self.web.talk.step,
            self.intake.settle,
            self.world.step,
            self.intake.replies.publish,
            self.world.prompter.study,
        ):
            with self.guard():
                work()
        self._capture()
        with self.guard():
            self.postures.step()
        self.post.step()
        self.recorder.hand_over(self.world.steps)

    def _capture(self) -> None:
        world = self.world
        events, world.events = world.events, []
        self.shown_bundle, self.shown_state = world.bundle, snapshot.capture(world)
        soundings, world.speech.soundings = world.speech.soundings, []
        self.recorder.gather(world, self.shown_state, events, soundings)
        for sounding in soundings:
            if world.bundle.voices.aloud or not sounding.sound:
                self._loudspeaker.follow(sounding)
        send_cues(world, events)
        self.web.programs.hear(events)
        if self.recorder.fault != self._unsaved:
            self._unsaved = self.recorder.fault
            world.notify("", self._unsaved or SAVED_AGAIN)
        if self._bookmark:
            with self.guard():
                self._bookmark.move_on(self)
        news = [
            {
                "type": event.verb,
                "role": event.role,
                "text": event.args[0],
                "time": world.time,
                "seconds": event.args[1:],
            }
            for event in events
            if event.verb in _SHOWN_EVENTS
        ]
        news += self.library.voices(soundings, world.time)
        news += [{"type": "notice", "text": text} for text in self._fresh_notices()]
        self.web.publish(news, self.desk.status() if world.steps % _STEPS_PER_STATUS == 0 else None)

    def _fresh_notices(self) -> list[str]:
        notices, self.world.notices = self.world.notices, []
        now = self.world.seconds
        self._noticed = {text: at for text, at in self._noticed.items() if now - at < _REPEAT_NOTICE_AFTER}
        self.web.programs.tell(notices)
        fresh = []
        for role, text in list(dict.fromkeys(notices))[-_NOTICES_PER_STEP:]:
            if text not in self._noticed:
                self._noticed[text] = now
                self.intake.tell(role, text)
                self.web.phones.tell(role, text)
                fresh.append(text)
                # Only a terminal is sure to be read; a full pipe would stop the clock.
                if sys.stderr and sys.stderr.isatty():
                    print(text, file=sys.stderr)
        return fresh
