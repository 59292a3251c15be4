"""The driver for other programs, whose own end is drivers/connection.py.

A program is known by a token of its own making. It numbers each request and waits for the answer; after a lost
connection it asks again, and gets the same answer with nothing done twice. Streams have no number and no answer.
"""

import asyncio
import hashlib
import itertools
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from ...errors import TheaterError
from ...storyboards.choices import TRACKED_PARTS
from ...storyboards.commands import ANIMATE, Command, command
from ...storyboards.names import known
from .. import wire
from ..admission.keys import matches
from ..admission.stage_door import ROLE_QUOTA, Quota, is_local
from ..pictures import LARGEST_PICTURE
from ..tracking import written_pose
from ..world import Event
from . import perception
from .company.phone import plain_name
from .http.foyer import Foyer, Visitor
from .messages import Message, encoded, parsed

if TYPE_CHECKING:
    from .rehearsal import Rehearsal

MOST_PROGRAMS = 256
PICTURES_A_SECOND, BYTES_A_SECOND = 30, 2_000_000  # from each program
RETURN_WITHIN = 30.0  # seconds for which a lost program's roles wait for it
_PING, _PING_ANSWERED = 3.0, 3.0
_EVENTS_KEPT = 2048
_STEPS_PER_REVIEW = 6


@dataclass(eq=False)
class Program:
    sender: str
    name: str
    rank: str  # "director", "crew", "company", or "role" for the key of `own_role`
    own_role: str
    cursor: int  # the last event that it has been told
    connection: Visitor | None = None
    lost: float = 0.0  # when; 0 unless its roles are waiting for it
    number: int = 0  # of the last request
    answer: str = ""
    walking: set[str] = field(default_factory=set)
    quota: Quota = field(default_factory=lambda: Quota(ROLE_QUOTA))
    refusals: deque[Event] = field(default_factory=lambda: deque(maxlen=16))


class Programs:
    def __init__(self, rehearsal: "Rehearsal", foyer: Foyer) -> None:
        self._rehearsal, self._foyer = rehearsal, foyer
        self.known: dict[str, Program] = {}  # by sender
        self._faces: dict[str, str] = {}  # who has put a picture on each role's face
        self._events: deque[Event] = deque(maxlen=_EVENTS_KEPT)
        self._counted = 0
        self._noted_early = 0  # of the events since the last step, for a program that asked before the next

    async def attend(self, connection: Visitor) -> None:
        with suppress(ConnectionClosed):
            try:
                program = self._greet(connection, parsed(await connection.recv()))
            except TheaterError as refusal:
                await connection.close(CloseCode.POLICY_VIOLATION, str(refusal))
                return
            try:
                await connection.send("{}")
                await self._serve(program, connection)
            finally:
                if program.connection is connection:
                    self._lose(program, for_good=connection.close_code == CloseCode.NORMAL_CLOSURE)

    def hear(self, events: list[Event]) -> None:
        """After each step."""
        if self.known:
            self._note(events)
            if self._rehearsal.world.steps % _STEPS_PER_REVIEW == 0:
                self._review(time.monotonic())
        self._noted_early = 0

    def tell(self, notices: list[tuple[str, str]]) -> None:
        """Of commands that were accepted, and then came to nothing."""
        for role, text in notices:
            holder = self._rehearsal.door.admitted.get(role)
            if holder and (program := self.known.get(holder.sender)):
                self._refuse(program, role, text)

    def turn_out(self, everyone: bool) -> None:
        """The keys are new, or else the network is shut out. No picture outlasts either."""
        self._rehearsal.world.driving.pictures.clear_all()
        for program in list(self.known.values()):
            connection = program.connection
            if everyone or not (connection and is_local(connection.address)):
                self._lose(program, for_good=True)
                if connection:
                    connection.transport.abort()

    def _greet(self, connection: Visitor, hello: Message) -> Program:
        door, key, token, roles = self._rehearsal.door, hello.get("key"), hello.get("token"), hello.get("roles")
        rank, own_role = self._rank(key)
        # With the key in it, so that a token alone is nobody.
        sender = "program " + hashlib.sha256(f"{token} {key}".encode(errors="replace")).hexdigest()[:16]
        if sender in door.removed:
            raise TheaterError("The director has removed this program. Ask to be let in again.")
        if not (program := self.known.get(sender)):
            self._make_room()
            name = plain_name(str(hello.get("name", ""))) or "A program"
            program = self.known[sender] = Program(sender, name, rank, own_role, self._counted)
        if not (program.connection or program.lost):
            # After a long absence, or in a new take, it carries on in the roles that it had, if they are free.
            for role in filter(roles.__contains__, self._rehearsal.world.rows) if isinstance(roles, list) else ():
                with suppress(TheaterError):
                    self._claim(program, role)
        if program.connection:
            program.connection.transport.abort()
        program.connection, program.lost = connection, 0.0
        self._foyer.leave(connection)
        connection.protocol.max_message_size = LARGEST_PICTURE + wire.LARGEST_PAGE_MESSAGE
        connection.ping_interval, connection.ping_timeout = _PING, _PING_ANSWERED
        connection.start_keepalive()
        return program

    def _make_room(self) -> None:
        """One that never came back is remembered until now, since it may yet repeat its last request."""
        if len(self.known) >= MOST_PROGRAMS:
            gone = [sender for sender, one in self.known.items() if not (one.connection or one.lost)]
            if not gone:
                raise TheaterError(f"A rehearsal has at most {MOST_PROGRAMS} programs. End some first.")
            del self.known[gone[0]]

    def _rank(self, key: object) -> tuple[str, str]:
        keys = self._rehearsal.door.keys
        for rank in ("director", "crew", "company"):
            if matches(key, getattr(keys, rank)):
                return rank, ""
        for role in self._rehearsal.world.rows:
            if matches(key, keys.role(role)):
                return "role", role
        raise TheaterError("That link's key lets no program in. Ask the director for a program's link.")

    async def _serve(self, program: Program, connection: Visitor) -> None:
        connection.takes = partial(self._take, program, connection)
        async for received in connection.paced(program.quota):
            if program.connection is not connection:
                return
            began = time.monotonic()
            line, _, picture = received.partition(b"\n") if isinstance(received, bytes) else (received, "", b"")
            message = parsed(line) if len(line) <= wire.LARGEST_PAGE_MESSAGE else {}
            number = message.get("number")
            if not isinstance(number, int):
                self._stream(program, message, picture)
            else:
                if number > program.number:
                    program.number, program.answer = number, encoded(self._answer(program, message, picture))
                await connection.send(program.answer)
            if isinstance(received, bytes) or len(received) > wire.LARGEST_PAGE_MESSAGE:
                due = began + max(1 / PICTURES_A_SECOND, len(received) / BYTES_A_SECOND)
                await asyncio.sleep(due - time.monotonic())

    def _take(self, program: Program, connection: Visitor, text: str) -> bool:
        message = parsed(text)
        streamed = "number" not in message and program.connection is connection
        if taken := streamed and program.quota.allows(time.monotonic()):
            self._stream(program, message, b"")
        return taken

    def _stream(self, program: Program, message: Message, picture: bytes) -> None:
        if refusal := self._answer(program, message, picture).get("refusal"):
            self._refuse(program, "", refusal)

    def _answer(self, program: Program, message: Message, picture: bytes) -> Message:
        with self._rehearsal.guard():
            try:
                return {"answer": self._carry_out(program, message, picture)}
            except TheaterError as refusal:
                return {"refusal": str(refusal)}
        return {"refusal": "Something went wrong in the rehearsal server. It goes on; please report this."}

    def _carry_out(self, program: Program, message: Message, picture: bytes) -> Any:
        world = self._rehearsal.world
        match message:
            case {"type": "command", "role": str(role), "verb": str(verb), "values": list(values)} if verb != "join":
                self._require(program, role, "crew" if verb == ANIMATE else "director")
                if given := command(role, verb, values):
                    world.driving.submit(given)
                    if verb == "walk":
                        program.walking.add(role)
                    elif role and verb in ("stop", "goto", "move", "approach", "sit", "use", "give", "exit"):
                        program.walking.discard(role)
            case {"type": "pose", "role": str(role), "joints": dict(joints), "face": dict() | None as face} if role:
                self._require(program, role)
                world.driving.pose(role, TRACKED_PARTS, *written_pose(joints, face))
            case {"type": "picture", "surface": str(surface)}:
                surface = known("surface", surface, world.driving.pictures.surfaces())
                self._require(program, surface * (surface in world.rows), "crew")
                world.driving.pictures.show(surface, picture)
                if surface in world.rows:
                    self._faces[surface] = program.sender
            case {"type": "claim", "role": str(role)}:
                return self._claim(program, role)
            case {"type": "prop", "name": str(name)}:
                self._require(program, "", "crew")
                return world.objects.named(name)
            case {"type": "production"}:
                return perception.production(world)
            case {"type": "actors", "role": str(role)}:
                return perception.actors(world, [known("role", role, world.rows)] if role else list(world.rows))
            case {"type": "props"}:
                return perception.props(world)
            case {"type": "events"}:
                return self._news(program)
            case _:
                raise TheaterError("The server did not understand this program. Use the same release at both ends.")
        return None

    def _require(self, program: Program, role: str, rank: str = "director") -> None:
        """A role must be held. What is no role's takes a rank."""
        door = self._rehearsal.door
        if role and not door.may_drive(program.sender, role):
            raise TheaterError(door.why_not(program.sender, role[:40]))
        if not role and program.rank not in (rank, "director"):
            raise TheaterError(f"That takes the {rank}'s key. Ask the director for that link.")

    def _claim(self, program: Program, name: str) -> str:
        """With no name: the key's own role, or the first that is free."""
        door, cast = self._rehearsal.door, self._rehearsal.world.rows
        if program.rank == "crew" or program.sender in door.removed:
            raise TheaterError("This program may play no role. Ask the director for a role's link.")
        free = (role for role in cast if role not in door.admitted)
        if not (role := name or program.own_role or next(free, "")):
            raise TheaterError("Every role is taken. Ask the director for one.")
        role = known("role", role, cast)
        if program.own_role not in ("", role):
            raise TheaterError(f"This link plays only {program.own_role}. Ask the director for another.")
        if not program.own_role and role in door.admitted and door.admitted[role].sender != program.sender:
            raise TheaterError(f"The role {role} is taken. Pick another, or ask the director for its own link.")
        door.admit(program.sender, role, time.monotonic())
        self._rehearsal.desk.review()
        return role

    def _note(self, events: list[Event]) -> None:
        heard = list(filter(perception.is_news, events[self._noted_early :]))
        self._events += heard
        self._counted += len(heard)
        self._noted_early = len(events)

    def _news(self, program: Program) -> list[Any]:
        self._note(self._rehearsal.world.events)
        fresh = list(itertools.islice(reversed(self._events), self._counted - program.cursor))
        news, program.cursor = [event[:4] for event in (*fresh[::-1], *program.refusals)], self._counted
        program.refusals.clear()
        return sorted(news, key=lambda event: event[0])

    def _refuse(self, program: Program, role: str, text: str) -> None:
        program.refusals.append(Event(self._rehearsal.world.seconds, role, "refusal", (text,), "world"))

    def _lose(self, program: Program, for_good: bool) -> None:
        """A walk with no goal ends at once. An errand goes on while the program may come back."""
        rehearsal = self._rehearsal
        program.connection, program.lost = None, time.monotonic()
        with rehearsal.guard():
            for role in program.walking:
                if rehearsal.door.may_drive(program.sender, role):
                    rehearsal.world.driving.submit(Command(role, "walk", (0.0, 0.0)))
            if for_good:
                del self.known[program.sender]
                self._release(program)

    def _release(self, program: Program) -> None:
        program.lost = 0.0
        self._rehearsal.desk.dismiss(self._rehearsal.door.roles_of(program.sender))
        self._bare_faces()

    def _review(self, now: float) -> None:
        for admission in self._rehearsal.door.admitted.values():
            if (program := self.known.get(admission.sender)) and program.connection:
                admission.heard = now
        for program in self.known.values():
            if program.lost and now - program.lost > RETURN_WITHIN:
                self._release(program)
        self._bare_faces()

    def _bare_faces(self) -> None:
        """So muting or dismissing a role takes its picture away."""
        for role, sender in list(self._faces.items()):
            if not self._rehearsal.door.may_drive(sender, role):
                self._rehearsal.world.driving.pictures.clear(role)
                del self._faces[role]
