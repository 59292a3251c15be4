"""The house: pages that watch. A spectator can applaud and take a role that the director offers, and nothing else.

A performer's page watches through here too, beside its controller's socket, and takes no seat.
"""

import asyncio
import itertools
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from websockets.exceptions import ConnectionClosed

from ....errors import TheaterError
from ....storyboards.names import known
from ...admission.keys import matches
from ...admission.stage_door import Quota
from ..company.phone import Guest, Phone, sender_of
from ..http.foyer import Foyer, Visitor
from ..messages import Message, encoded, parsed
from .applause import Applause
from .projectionist import Projectionist
from .showing import Showing

if TYPE_CHECKING:
    from ..rehearsal import Rehearsal

LARGEST_HOUSE = 300
LISTED = 40  # of the house, in the director's list
QUOTA = 15  # messages a second
_STEPS_PER_REVIEW, _STEPS_PER_COUNT, _STEPS_PER_ROLL_CALL = 3, 15, 120
_QUIET = 3.0  # seconds
_GONE = 40.0  # seconds of silence; a slow phone says nothing while it builds the stage


@dataclass(eq=False)
class Viewer(Phone):
    quota: Quota = field(default_factory=lambda: Quota(QUOTA))
    backstage: bool = False  # a performer's view
    volunteer: bool = False
    offered: str = ""  # a role

    @property
    def who(self) -> str:
        return self.guest.name or f"Spectator {self.guest.number}"


class Audience:
    def __init__(self, rehearsal: "Rehearsal", foyer: Foyer) -> None:
        self._rehearsal, self._foyer = rehearsal, foyer
        self.seated: dict[str, Viewer] = {}  # by sender
        self._backstage: dict[str, Viewer] = {}
        self.on_stage: dict[str, str] = {}  # the names of those who were invited up, by sender
        self._numbers = itertools.count(1)
        self._size = 0  # as the house is told it
        self._showing, self._applause = Showing(rehearsal.world), Applause(rehearsal.world)
        self._projectionist = Projectionist(rehearsal.world.driving.pictures)

    @property
    def viewers(self) -> list[Viewer]:
        return [*self.seated.values(), *self._backstage.values()]

    async def attend(self, connection: Visitor) -> None:
        with suppress(ConnectionClosed):
            hello = parsed(await connection.recv())
            if reason := self._refusal(hello):
                await connection.send(encoded({"type": "refused", "reason": reason}))
                return
            viewer = self._seat(connection, hello)
            connection.takes = partial(self._take, viewer)
            try:
                async for text in connection.paced(viewer.quota):
                    if viewer.inside is False:
                        return
                    self._hear(viewer, text)
            finally:
                self._part(viewer)

    def publish(self, news: list[Message]) -> None:
        """After each step."""
        world = self._rehearsal.world
        self._showing.hear(news)
        for cue in (one for one in news if one["type"] == "sound"):
            for viewer in self.viewers:
                viewer.tell(cue)
        if world.steps % _STEPS_PER_COUNT == 2:  # seldom, since each new count goes to everyone
            self._applause.review()
            self._size = len(self.seated)
        if world.steps % _STEPS_PER_REVIEW == 2:
            self._inform()
        if world.steps % _STEPS_PER_REVIEW == 0:
            self._projectionist.send(time.monotonic())
        if world.steps % _STEPS_PER_ROLL_CALL == 1:
            self._call_the_roll()

    def open_house(self, is_open: bool) -> None:
        self._rehearsal.door.house_open = is_open
        self._rehearsal.library.wanted |= is_open  # so that the stage is ready for the first to come
        if not is_open:
            self.clear("closed")

    def clear(self, reason: str) -> None:
        for sender in [*self.seated, *self.on_stage]:
            self.turn_out(sender, reason)

    def turn_out(self, sender: str, reason: str) -> None:
        self.send_back(sender)
        if viewer := self.seated.get(sender):
            self._dismiss(viewer, reason)

    def invite_up(self, sender: str, name: str) -> None:
        """The role stays its understudy's until the spectator accepts."""
        world = self._rehearsal.world
        role = known("role", name, world.rows)
        if sender not in self.seated:
            raise TheaterError("That spectator has left. Invite another.")
        if role in self._rehearsal.door.admitted:
            raise TheaterError("A performer holds that role. Free it first, or pick another.")
        for other in self.seated.values():
            if other.offered == role:
                self._offer(other, "")
        self._offer(self.seated[sender], role)

    def send_back(self, sender: str) -> None:
        """Also withdraws an offer."""
        if sender in self.seated:
            self._offer(self.seated[sender], "")
        if self.on_stage.pop(sender, None) is not None:
            self._rehearsal.desk.dismiss(self._rehearsal.door.roles_of(sender))

    def overview(self) -> dict[str, Any]:
        """For the director. Those who matter most to her come first: guests, the invited, volunteers, the named."""
        door = self._rehearsal.door
        guests = [
            {"sender": sender, "who": who, "plays": roles[0], "offered": "", "volunteer": False}
            for sender, who in self.on_stage.items()
            if (roles := door.roles_of(sender))
        ]
        seated = sorted(self.seated.values(), key=lambda one: (not one.offered, not one.volunteer, not one.guest.name))
        others = [
            {
                "sender": one.guest.sender,
                "who": one.who,
                "plays": "",
                "offered": one.offered,
                "volunteer": one.volunteer,
            }
            for one in seated[:LISTED]
            if one.guest.sender not in self.on_stage
        ]
        return {
            "open": door.house_open,
            "size": len(self.seated),
            "applause": self._applause.clapping,
            "spectators": guests + others,
        }

    def _refusal(self, hello: Message) -> str:
        door, token, key = self._rehearsal.door, hello.get("token"), hello.get("key")
        if not isinstance(token, str) or len(token) < 16:
            return "wrong key"
        sender = sender_of(token)
        if hello.get("backstage"):
            return "" if self._is_inside(sender) else "closed"
        if not door.lets_watch(key):
            return "closed" if matches(key, door.keys.audience) else "wrong key"
        if sender in door.removed:
            return "removed"
        return "full" if len(self.seated) >= LARGEST_HOUSE and sender not in self.seated else ""

    def _is_inside(self, sender: str) -> bool:
        phone = self._rehearsal.web.phones.present.get(sender)
        return bool(phone and phone.inside)

    def _seat(self, connection: Visitor, hello: Message) -> Viewer:
        guest, backstage = Guest(sender_of(hello["token"]), 0), bool(hello.get("backstage"))
        room = self._backstage if backstage else self.seated
        if earlier := room.get(guest.sender):
            self._dismiss(earlier, "replaced")
        guest.rename(str(hello.get("name") or ""))
        guest.number = 0 if backstage else next(self._numbers)
        viewer = room[guest.sender] = Viewer(
            connection, self._rehearsal.post, guest, time.monotonic(), backstage=backstage
        )
        self._foyer.leave(connection)
        self._inform()
        for kind, text in self._showing.states.items():
            viewer.show(kind, text)
        if not backstage and guest.sender in self.on_stage:  # a guest who has gone back to the seats by herself
            self.send_back(guest.sender)
        return viewer

    def _take(self, viewer: Viewer, text: str) -> bool:
        if taken := viewer.inside is not False and viewer.quota.allows(time.monotonic()):
            self._hear(viewer, text)
        return taken

    def _hear(self, viewer: Viewer, text: str | bytes) -> None:
        viewer.heard = time.monotonic()
        with self._rehearsal.guard(), suppress(TheaterError):  # or it could write in the director's panel
            self._answer(viewer, parsed(text))

    def _answer(self, viewer: Viewer, message: Message) -> None:
        sender = viewer.guest.sender
        match message:
            case {"type": "view"}:
                self._rehearsal.postures.look(viewer.connection, message)
            case {"type": "pictures"}:
                self._projectionist.ask(viewer, viewer.heard)
            case _ if viewer.backstage:
                pass
            case {"type": "clap"}:
                self._applause.clap(sender)
            case {"type": "about", "name": str(name), "volunteer": bool(volunteer)}:
                viewer.guest.rename(name)
                viewer.volunteer = volunteer
            case {"type": "answer", "yes": bool(yes)} if viewer.offered:
                door, role = self._rehearsal.door, viewer.offered
                viewer.volunteer = False
                self._offer(viewer, "")
                if yes and role in self._rehearsal.world.rows and role not in door.admitted:
                    door.admit(sender, role, viewer.heard)
                    self.on_stage[sender] = viewer.who
                    viewer.tell({"type": "come up"})

    def _offer(self, viewer: Viewer, role: str) -> None:
        viewer.offered = role
        viewer.show("offer", encoded({"type": "offer", "role": role}))

    def _inform(self) -> None:
        rehearsal = self._rehearsal
        for kind in self._showing.review(self._applause.clapping, self._size, rehearsal.library.index):
            company = [one for one in rehearsal.web.phones.present.values() if kind == "applause" and one.inside]
            for page in (*self.viewers, *company):
                page.show(kind, self._showing.states[kind])

    def _call_the_roll(self) -> None:
        """Pages answer this, since the timers of a tab that is hidden all but stop."""
        now, door = time.monotonic(), self._rehearsal.door
        self.on_stage = {sender: who for sender, who in self.on_stage.items() if door.roles_of(sender)}
        call = encoded({"type": "call", "step": self._rehearsal.world.steps})
        for viewer in self.viewers:
            if now - viewer.heard > _GONE or (viewer.backstage and not self._is_inside(viewer.guest.sender)):
                self._dismiss(viewer, "closed")
            elif now - viewer.heard > _QUIET:
                viewer.show("call", call)

    def _dismiss(self, viewer: Viewer, reason: str) -> None:
        """The page hangs up when it reads why."""
        self._part(viewer)
        viewer.start_afresh()
        viewer.tell({"type": "refused", "reason": reason})
        asyncio.get_running_loop().call_later(_QUIET, viewer.connection.transport.abort)

    def _part(self, viewer: Viewer) -> None:
        room = self._backstage if viewer.backstage else self.seated
        viewer.inside = False
        self._rehearsal.postures.leave(viewer.connection)
        self._projectionist.leave(viewer)
        if room.get(viewer.guest.sender) is viewer:
            del room[viewer.guest.sender]
