"""Live voices: who may talk and who may listen, the signalling for WebRTC, and a voice's way to the lips and the take.

Talk has a socket of its own, so that no sound ever waits behind a picture. Who is in is the stage door's affair.
"""

import os
import re
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from ....errors import TheaterError
from ....storyboards.commands import Command
from ... import wire
from ...admission.keys import matches
from ...voices import live
from ..company.phone import sender_of
from ..http.foyer import Foyer, Visitor
from ..messages import Message, encoded, parsed
from .relay import Relay
from .talker import Talker

if TYPE_CHECKING:
    from ..rehearsal import Rehearsal

LARGEST_MESH = 8  # each sends its voice to each of the others, which a phone's uplink must bear
LARGEST_AUDIENCE = 300
_GONE = 75.0  # seconds; a hidden page's timers may run only once a minute
_STEPS_PER_REVIEW, _STEPS_PER_TICKET_CHECK = 5, 60
_LIPS_LAG = 0.03  # seconds in which they ease to a level
_BROWSER_LAG = 0.04  # seconds from a microphone to its page, in Chromium
_ICE = re.compile(r"(stuns?|turns?):(?:([^:]*):(.*)@)?([^@]+)")


class Talk:
    def __init__(self, rehearsal: "Rehearsal", foyer: Foyer) -> None:
        self._rehearsal, self._foyer = rehearsal, foyer
        self._talkers: dict[str, Talker] = {}
        self._mesh: dict[int, Talker] = {}  # by number
        self._relay = Relay()
        self._ice = ice_servers(os.environ.get("THEATER_ICE", ""))
        self._asked = rehearsal.world.bundle.voices.record  # what the production last said
        self.recording = self._asked  # of performers' voices; the web desk may switch it too

    async def attend(self, connection: Visitor) -> None:
        with suppress(ConnectionClosed):
            if not (talker := self._greet(connection, parsed(await connection.recv()))):
                await connection.close(CloseCode.TRY_AGAIN_LATER)
                return
            place = _place_of(talker)
            if earlier := self._talkers.pop(place, None):
                earlier.standing = ""
                self._foyer.enter(earlier.connection)  # it is told at its next heartbeat, if it has one left
            self._talkers[place] = talker
            try:
                async for message in connection.paced(talker.quota):
                    if self._talkers.get(place) is not talker:
                        await connection.close(wire.REPLACED)
                        return
                    talker.heard = time.monotonic()
                    with self._rehearsal.guard():
                        if isinstance(message, bytes):
                            self._hear(talker, message)
                        else:
                            self._answer(talker, parsed(message))
            finally:
                if self._talkers.get(place) is talker:
                    del self._talkers[place]

    def step(self) -> None:
        world = self._rehearsal.world
        if world.bundle.voices.record != self._asked:
            self.recording = self._asked = world.bundle.voices.record
        if world.steps % _STEPS_PER_REVIEW == 0:
            self._review(time.monotonic())
        for talker in self._talkers.values():
            while talker.levels and talker.levels[0][0] <= world.seconds:
                level = talker.levels.popleft()[1]
                if talker.role in world.rows and (level or world.speech.level_of(talker.role)):
                    self._rehearsal.world.driving.submit(Command(talker.role, "voice", (level,)))
        self._relay.step(self._talkers.values())

    def status(self) -> Message:
        room, speakers = self._talkers.get("room"), [one for one in self._talkers.values() if one.speaks and one.role]
        return {
            "recording": self.recording,
            "microphones": [one.role for one in speakers],
            "unwarned": [one.role for one in speakers if self.recording and not one.warned],
            "room_page": bool(room),
            "room": bool(room and time.monotonic() - room.kept < 1.0),
        }

    def _greet(self, connection: Visitor, hello: Message) -> Talker | None:
        if not isinstance(token := hello.get("token"), str):
            return None
        talker = Talker(connection, sender_of(token), hello.get("key"), time.monotonic(), bool(hello.get("watching")))
        talker.standing = self._standing(talker, self._rehearsal.door.roles_of(talker.sender))
        audience = sum(one.standing == "audience" for one in self._talkers.values())
        if not talker.standing or (talker.standing == "audience" and audience >= LARGEST_AUDIENCE):
            return None
        self._foyer.leave(connection)
        talker.send(self._news(talker, []))
        return talker

    def _standing(self, talker: Talker, roles: list[str]) -> str:
        door, guest = self._rehearsal.door, self._rehearsal.web.phones.guests.get(talker.sender)
        if talker.watching:
            return "audience" if talker.sender not in door.removed and door.lets_watch(talker.key) else ""
        if guest and guest.member:
            return "company"
        return "guest" if roles else "room" if matches(talker.key, door.keys.room) else ""

    def _review(self, now: float) -> None:
        world, door = self._rehearsal.world, self._rehearsal.door
        held: dict[str, list[str]] = {}
        for role, admission in door.admitted.items():
            held.setdefault(admission.sender, []).append(role)
        for one in self._talkers.values():
            roles = [] if one.watching else held.get(one.sender, [])
            due = not one.watching or (world.steps + one.number) % _STEPS_PER_TICKET_CHECK < _STEPS_PER_REVIEW
            if one.standing and due:
                one.standing = self._standing(one, roles)
            one.role = one.wanted if one.wanted in roles else next(iter(roles), "")
            one.silenced = one.role in door.muted or one.role in world.recorded
            one.warned &= self.recording
            if not one.standing or now - one.heard > _GONE:
                one.standing = ""
                one.connection.transport.abort()
        inside = [one for one in self._talkers.values() if one.standing and not one.watching]
        self._mesh = {one.number: one for one in [one for one in inside if one.standing == "company"][:LARGEST_MESH]}
        speakers = [one for one in inside if one.speaks]
        world.speech.live = {role for one in speakers for role in held.get(one.sender, ())}
        for one in inside:
            if (news := self._news(one, speakers)) != one.told:
                one.told = news
                one.send(news)

    def _news(self, talker: Talker, speakers: list[Talker]) -> str:
        voices, meshed = self._rehearsal.world.bundle.voices, talker.number in self._mesh
        return encoded(
            {
                "type": "talk",
                "me": talker.number,
                "role": talker.role,
                "silenced": talker.silenced,
                "recording": voices.record_room if talker.standing == "room" else self.recording,
                "speakers": [one.number for one in speakers],
                "peers": [number for number in self._mesh if meshed and number != talker.number],
                "ice": self._ice if meshed else [],
            }
        )

    def _answer(self, talker: Talker, message: Message) -> None:
        match message:
            case {"type": "state", "microphone": bool(on), "role": str(role), "warned": bool(warned), "direct": [*ids]}:
                talker.microphone, talker.wanted, talker.warned = on, role, warned and self.recording
                talker.direct = frozenset(number for number in self._mesh if number in ids)
            case {"type": "ping", "at": int(at)}:
                talker.send(encoded({"type": "pong", "at": at}))
            case {"type": "signal", "to": int(to)} if talker.number in self._mesh and to in self._mesh:
                self._mesh[to].send(encoded(message | {"from": talker.number}))

    def _hear(self, talker: Talker, message: bytes) -> None:
        rehearsal, packet = self._rehearsal, live.packet_in(message)
        if not packet or not (talker.speaks or talker.standing == "room"):
            return
        now = talker.heard - rehearsal.began
        came = talker.timekeeper.place(packet.number, now)
        if talker.standing == "room":
            # It sounded as the stage moved. A performer's voice has come as far as their gestures have.
            wanted, start = rehearsal.world.bundle.voices.record_room, came - live.SECONDS - _BROWSER_LAG
        else:
            due = came + talker.cushion.wait(now - came, packet.level)
            talker.levels.append((due, packet.level))
            if packet.small:
                self._relay.carry(talker, packet)
            wanted, start = self.recording and talker.warned and bool(talker.role), due + _LIPS_LAG
        if wanted and packet.keep and start >= 0 and (sound := packet.full or packet.small):
            talker.kept = talker.heard
            rehearsal.recorder.keep_talk(start, talker.role, sound)


def ice_servers(setting: str) -> list[dict[str, str]]:
    """From words such as `stun:HOST:PORT` and `turn:USER:PASSWORD@HOST:PORT`."""
    servers = []
    for word in setting.split():
        parts = _ICE.fullmatch(word)
        if not parts or (parts[1].startswith("turn") and not parts[3]):
            raise TheaterError("THEATER_ICE is not understood. Write stun:HOST:PORT or turn:USER:PASSWORD@HOST:PORT.")
        servers.append({"urls": f"{parts[1]}:{parts[4]}", "username": parts[2] or "", "credential": parts[3] or ""})
    return servers


def _place_of(talker: Talker) -> str:
    """There is one room, and a browser may both play and watch."""
    return "room" if talker.standing == "room" else talker.sender + " watching" * talker.watching
