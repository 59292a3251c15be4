"""The pages' driver: who is let in, and what they may ask.

A page is known by a token of its own making, never by its address. Until it is inside, it is told nothing of the
production.
"""

import base64
import itertools
import time
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from ....errors import TheaterError
from ....storyboards.commands import command
from ....storyboards.names import known
from ... import wire
from ...admission import invitation
from ...admission.keys import matches
from ...admission.stage_door import KNOCK_SECONDS, LONGEST_QUEUE, Quota, is_local, make_room
from ...feedback import is_judge
from ..http.foyer import Foyer, Visitor
from ..messages import Message, encoded, parsed
from .phone import SILENCE, Guest, Phone, sender_of
from .views import Views

if TYPE_CHECKING:
    from ..rehearsal import Rehearsal

LARGEST_COMPANY = 200
GREETINGS = 4  # a second, from one address, by pages that are not yet known; so also guesses at a key
WAITING_AT_ONE_ADDRESS = 8
_GUESTS_KEPT = 1024
_GONE = 10.0  # seconds of silence
_PASS_SECONDS = 12 * 3600
_STEPS_PER_VIEW, _PAGES_A_STEP = 5, 5
_MISUNDERSTOOD = "The server did not understand this page. Reload it."


class Phones:
    def __init__(self, rehearsal: "Rehearsal", foyer: Foyer) -> None:
        self._rehearsal, self._foyer = rehearsal, foyer
        self.guests: dict[str, Guest] = {}  # by sender
        self.present: dict[str, Phone] = {}
        self._numbers = itertools.count(1)
        self._greetings: dict[str, Quota] = {}
        self._round: list[list[Phone]] = []  # those still to be told how things stand, last first
        self._views = Views(rehearsal, self.present)

    async def attend(self, connection: Visitor) -> None:
        with suppress(ConnectionClosed):
            phone = self._greet(connection, parsed(await connection.recv()))
            if not phone:
                await connection.close(CloseCode.TRY_AGAIN_LATER)
                return
            connection.takes = partial(self._take, phone)
            try:
                async for text in connection.paced(phone.quota):
                    if self.present.get(phone.guest.sender) is not phone:
                        await connection.close(wire.REPLACED)
                        return
                    self._hear(phone, parsed(text))
            finally:
                self._part(phone)

    def remember(self, guests: list[Guest]) -> None:
        """Those whom the server before this one knew."""
        self.guests = {guest.sender: guest for guest in guests}
        self._numbers = itertools.count(max((guest.number for guest in guests), default=0) + 1)

    def welcome(self, sender: str) -> None:
        """The director has admitted it. A guest from the house has only the role that she gives it."""
        if sender in self._rehearsal.web.audience.on_stage:
            return
        if (guest := self.guests.get(sender)) and not guest.member:
            guest.member = True
            guest.day_pass = self._rehearsal.door.keys.day_pass(sender, int(time.time()) + _PASS_SECONDS)

    def turn_out(self, sender: str, reason: str) -> None:
        if guest := self.guests.get(sender):
            guest.member, guest.day_pass = False, ""
        if phone := self.present.get(sender):
            phone.director, phone.reason = False, reason

    def hang_up_on_the_network(self) -> None:
        for phone in list(self.present.values()):
            if not is_local(phone.connection.address):
                self._drop(phone)

    def tell(self, role: str, text: str) -> None:
        holder = self._rehearsal.door.admitted.get(role)
        for sender, phone in self.present.items():
            if (holder and holder.sender == sender) or (phone.director and not role):
                phone.tell({"type": "notice", "text": text})

    def step(self) -> None:
        """A few pages at a time, so that a large company makes no step late."""
        if not self._round:
            present = list(self.present.values())
            starts = range(0, max(len(present), _STEPS_PER_VIEW * _PAGES_A_STEP), _PAGES_A_STEP)
            self._round = [present[start : start + _PAGES_A_STEP] for start in reversed(starts)]
            self._views.begin_round()
        if due := [phone for phone in self._round.pop() if self.present.get(phone.guest.sender) is phone]:
            self._review(due, time.monotonic())
        self._views.step()

    def _greet(self, connection: Visitor, hello: Message) -> Phone | None:
        door, now, token = self._rehearsal.door, time.monotonic(), hello.get("token")
        if hello.get("type") != "hello" or not isinstance(token, str) or len(token) < 16:
            return None
        sender = sender_of(token)
        guest = self.guests.get(sender)
        returning = bool(guest and (guest.member or door.roles_of(sender)))
        if not self._allows(sender if returning else connection.address, now):
            return None
        if not guest:
            self._forget_a_guest()
            guest = self.guests[sender] = Guest(sender, next(self._numbers))
        phone = Phone(connection, self._rehearsal.post, guest, now)
        self._examine(phone, hello, now)
        guest.rename(str(hello.get("name") or "Director" * phone.director))
        inside = guest.member or bool(door.roles_of(sender))
        peers = [other for other in self.present.values() if other.inside == inside and other.guest is not guest]
        neighbours = sum(other.connection.address == connection.address for other in peers)
        full = len(peers) >= LARGEST_COMPANY if inside else len(peers) >= LONGEST_QUEUE
        if not phone.director and (full or (not inside and neighbours >= WAITING_AT_ONE_ADDRESS)):
            return None
        if earlier := self.present.get(sender):
            self._part(earlier)
            self._foyer.enter(earlier.connection)  # it is told at its next heartbeat, if it has one left
        self.present[sender] = phone
        # A new take is a new server, and the company carries on in the roles that it had.
        if guest.member and not returning and isinstance(hello.get("roles"), list):
            for role in self._rehearsal.world.rows:
                if role in hello["roles"] and role not in door.admitted:
                    door.admit(sender, role, now)
        self._usher(phone, now)
        return phone

    def _allows(self, who: str, now: float) -> bool:
        if who not in self._greetings:
            make_room(self._greetings, _GUESTS_KEPT)
            self._greetings[who] = Quota(GREETINGS)
        return self._greetings[who].allows(now)

    def _forget_a_guest(self) -> None:
        """One who holds a role is never forgotten for the sake of a stranger."""
        if len(self.guests) >= _GUESTS_KEPT:
            busy = self.present.keys() | {one.sender for one in self._rehearsal.door.admitted.values()}
            del self.guests[min(self.guests.keys() - busy, key=lambda sender: self.guests[sender].member)]

    def _examine(self, phone: Phone, hello: Message, now: float) -> None:
        door, guest, key = self._rehearsal.door, phone.guest, hello.get("key")
        phone.director = matches(key, door.keys.director)
        if phone.director:
            guest.member = True
            door.admit(guest.sender, "", now)
        elif guest.sender in door.removed:
            phone.reason = "removed"
        elif matches(key, door.keys.company) or door.keys.honours(hello.get("pass"), guest.sender, time.time()):
            guest.member = True
        elif key and not guest.member:
            roles = [role for role in self._rehearsal.world.rows if matches(key, door.keys.role(role))]
            if not (roles and door.join(guest.sender, roles[0], key, now)):
                phone.reason = "wrong key"
                self._foyer.noticed(phone.connection.address, "wrong key")

    def _usher(self, phone: Phone, now: float) -> None:
        """Keeps a page on the side of the door where it belongs."""
        door, sender = self._rehearsal.door, phone.guest.sender
        inside = phone.guest.member or bool(door.roles_of(sender))
        if inside != phone.inside:
            phone.inside, phone.knocked = inside, now
            phone.start_afresh()
            if inside:
                self._foyer.leave(phone.connection)
                self._foyer.noticed(phone.connection.address, "admitted")
                door.waiting.pop(sender, None)
            else:
                self._foyer.enter(phone.connection, KNOCK_SECONDS + _GONE)
                door.knock(sender, "", now)
        if not inside:
            # Other strangers may have pushed it out of the queue.
            if sender not in door.waiting and sender not in door.removed and now - phone.knocked < KNOCK_SECONDS:
                door.knock(sender, "", phone.knocked)
            reason = phone.reason if now - phone.knocked < KNOCK_SECONDS else "no answer"
            phone.show("door", encoded({"type": "door", "reason": reason}))

    def _part(self, phone: Phone) -> None:
        """Its roles wait for it."""
        if self.present.get(phone.guest.sender) is phone:
            del self.present[phone.guest.sender]
            self._rehearsal.door.waiting.pop(phone.guest.sender, None)
            self._still(phone)

    def _drop(self, phone: Phone) -> None:
        self._part(phone)
        phone.connection.transport.abort()

    def _still(self, phone: Phone) -> None:
        door = self._rehearsal.door
        for role in door.roles_of(phone.guest.sender):
            if role not in door.muted:
                self._rehearsal.desk.still(role)

    def _take(self, phone: Phone, text: str) -> bool:
        if taken := self.present.get(phone.guest.sender) is phone and phone.quota.allows(time.monotonic()):
            self._hear(phone, parsed(text))
        return taken

    def _hear(self, phone: Phone, message: Message) -> None:
        phone.heard, phone.stalled = time.monotonic(), False
        if not message and phone.inside:
            self._rehearsal.intake.note_garbage(phone.guest.who)
        with self._rehearsal.guard():
            try:
                self._answer(phone, message)
            except TheaterError as refusal:
                phone.tell({"type": "notice", "text": str(refusal)})

    def _answer(self, phone: Phone, message: Message) -> None:
        rehearsal, sender = self._rehearsal, phone.guest.sender
        door = rehearsal.door
        match message:
            case {"type": "ping", "at": int(at) | float(at), "delay": int() | None as delay}:
                phone.delay = None if delay is None else min(max(delay, 0), 9999)
                phone.tell({"type": "pong", "at": at, "bars": phone.bars(phone.heard)})
            case {"type": "name", "name": str(name)}:
                phone.guest.rename(name)
            case _ if not (phone.guest.member or door.roles_of(sender)):
                pass
            case {"type": "command", "role": str(role), "verb": str(verb), "values": list(values)} if verb != "join":
                if not role and not phone.director:
                    raise TheaterError("Only the director gives that. Ask the director.")
                if role and not door.may_drive(sender, role):
                    raise TheaterError(door.why_not(sender, role[:40]))
                if given := command(role, verb, values):
                    rehearsal.world.driving.submit(given)
            case {"type": "watch", "role": str(role)}:
                phone.watching = role
            case {"type": "picture", "name": str(name)}:
                if name in rehearsal.world.gesturing.names():
                    phone.pictures[name] = None
            case {"type": "claim", "role": str(role)}:
                door.admit(sender, self._open_role(phone, role), phone.heard)
                rehearsal.desk.review()
            case {"type": "leave", "role": str(role)}:
                rehearsal.desk.dismiss([role] if role in door.roles_of(sender) else [])
            case {"type": "layout", "app": str(app), "role": str(role), "gestures": list(gestures)}:
                phone.tell(self._layout(phone, app, self._open_role(phone, role), gestures))
            case {"type": "code"} if phone.director:
                base, house = rehearsal.url_for(phone.connection), bool(message.get("house"))
                url = (
                    invitation.audience_url(base, door.keys.audience)
                    if house
                    else invitation.join_url(base, door.keys.company)
                )
                phone.tell({"type": "code", "house": house, "url": url, "rows": invitation.code_rows(url)})
            case _ if phone.director:
                rehearsal.desk.manage(message)
            case _:
                raise TheaterError(_MISUNDERSTOOD)

    def _open_role(self, phone: Phone, name: str) -> str:
        door = self._rehearsal.door
        role = known("role", name, self._rehearsal.world.rows)
        if role not in door.roles_of(phone.guest.sender) and (role in door.admitted or not phone.guest.member):
            raise TheaterError("That role is taken. Pick another, or ask the director for it.")
        return role

    def _layout(self, phone: Phone, app: str, role: str, gestures: list[Any]) -> Message:
        from ...layouts import APPS, layout

        rehearsal, bundle = self._rehearsal, self._rehearsal.world.bundle
        if phone.guest.sender in rehearsal.web.audience.on_stage:
            raise TheaterError("A layout holds the role's key, so it is only for the company. Play on this page.")
        if not self._allows(phone.guest.sender, phone.heard):
            raise TheaterError("That is many layouts at once. Wait a moment.")
        app = known("app", app, APPS)
        playable = rehearsal.world.gesturing.names()
        names = [name for name in gestures[:12] if name in playable] + ["cards"] * is_judge(bundle, role)
        host, port = rehearsal.osc_address(phone.connection), rehearsal.whereabouts()["osc_port"]
        filename, data = layout(app, bundle, role, rehearsal.door.keys.role(role), host, port, names)
        advice = APPS[app][1].format(host=host, port=port)
        return {"type": "layout", "filename": filename, "data": base64.b64encode(data).decode(), "advice": advice}

    def _review(self, phones: list[Phone], now: float) -> None:
        for phone in phones:
            if now - phone.heard > _GONE:
                self._drop(phone)
                continue
            if now - phone.heard > SILENCE and not phone.stalled:
                phone.stalled = True
                self._still(phone)
            for role in self._rehearsal.door.roles_of(phone.guest.sender):
                self._rehearsal.door.admitted[role].heard = phone.heard
            self._usher(phone, now)
            self._views.send_state(phone, now)
