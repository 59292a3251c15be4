"""The OSC driver: packets in, commands obeyed, refusals answered."""

import math
import time
from collections.abc import Sequence
from typing import Any

from ....errors import TheaterError
from ....storyboards.commands import ANIMATE, VERBS, Command
from ....storyboards.controls import Binding, Controls
from ....storyboards.names import known, slug
from ...admission.keys import matches
from ...admission.stage_door import StageDoor
from ...osc import Message, addresses, packets, vmc
from ...osc.learning import Bindings, Lesson
from ...osc.monitor import Monitor, Row, printable
from ...osc.schedule import FURTHEST, Schedule
from ...walkers.devices import Devices
from ...world import World
from .peers import Peer, host_of
from .replies import Replies
from .trackers import Trackers

_STREAMING = 0.3  # seconds; what arrived so shortly before Learn was pressed is not the control that is meant
_VMC = vmc.PREFIX.encode()


class Intake:
    def __init__(self, world: World, door: StageDoor, devices: Devices) -> None:
        self._world, self._door, self._devices = world, door, devices
        self.replies, self.trackers = Replies(world, door), Trackers(world, door)
        self.port_problems: dict[int, str] = {}
        self.garbage = (0, "")  # how often something unreadable has come from the company, and from whom last
        self._monitor = Monitor()
        self._controls, self._bindings = Controls(), Bindings(())
        self._lesson: Lesson | None = None
        self._lesson_number = 0
        self._driving = world.driving
        # Continuous controls that have passed every check since the last step. Until the next, they need only be kept.
        self._cleared: dict[tuple[Peer, str], tuple[str, str, int, Row]] = {}
        self._schedule: Schedule[tuple[Peer, Message, Command]] = Schedule()

    @property
    def heeded(self) -> float:
        return self._monitor.heeded

    def receive(self, packet: bytes, peer: Peer) -> int:
        """Returns how many messages it held."""
        now = time.monotonic()
        stream = self.trackers.stream_of(peer) if _VMC in packet else None
        if not (peer.local or (stream.quota.allows(now) if stream else self._hears(peer, now))):
            return 0
        try:
            messages = packets.timed(packet)
        except TheaterError as refusal:
            self.refuse(peer, refusal)
            return 0
        for number, (timetag, message) in enumerate(messages):
            address, values = message
            if stream and address.startswith(vmc.PREFIX):
                if peer.local or not number or stream.quota.allows(now):
                    self.trackers.hear(stream, message, now)
            # A bundle is no way round the quota.
            elif not peer.local and (number or stream) and not self._hears(peer, now):
                break
            elif timetag > packets.AT_ONCE or not self._keep(peer, address, values):
                try:
                    self._route(message, timetag, peer, now)
                except TheaterError as refusal:
                    self.refuse(peer, refusal, message)
        if stream and messages:
            self._monitor.note(peer.sender, vmc.PREFIX, (), f"Tracks {stream.tracker.role}", False, now)
        return len(messages)

    def settle(self) -> None:
        """Before each step: obeys what is due, and the newest value of each continuous control."""
        now = time.monotonic()
        self._cleared.clear()
        if self._world.bundle.controls is not self._controls:
            self._controls = self._world.bundle.controls
            self._bindings = Bindings(self._controls.bindings)
        for peer, message, given in self._schedule.due(time.time()):
            try:
                if not given.role or self._door.may_drive(peer.sender, given.role):
                    self._driving.submit(given)
            except TheaterError as refusal:
                self.refuse(peer, refusal, message)
        self._driving.settle()
        self.trackers.poll(now)

    def tell(self, role: str, message: str) -> None:
        self.replies.tell(role, message)

    def refuse(self, peer: Peer, refusal: TheaterError, message: Message | None = None) -> None:
        """Strangers learn nothing, and cannot write in the director's panel."""
        now, reason = time.monotonic(), str(refusal)
        if peer.local or self._door.roles_of(peer.sender):
            self.replies.refuse(peer, reason)
            self._world.notify("", reason)
            address, values = message or ("", ())
            if not message:
                self.note_garbage("this computer" if peer.local else peer.host)
            self._monitor.note(peer.sender, address, values, reason, True, now)
        else:
            reason = f"{peer.host} is not admitted. Admit it at the stage door, or give it a layout or a key."
            self._monitor.note("", "", (), reason, True, now)

    def note_garbage(self, who: str) -> None:
        self.garbage = (self.garbage[0] + 1, who)

    def request(self, request: dict[str, Any]) -> None:
        """The director's JSON."""
        match request:
            case {"do": "learn", "number": int(number), "role": str(role), "verb": str(verb), "name": str(name)}:
                wanted, now = Binding("", "", known("role", role, self._world.rows), verb, name), time.monotonic()
                self._lesson = Lesson(wanted, self._monitor.heard_since(now - _STREAMING), now)
                self._lesson_number = number
            case {"do": "stop_learning"}:
                self._lesson = None
            case {"do": "clear_monitor"}:
                self._monitor.clear()
            case {"do": "let_in", "senders": list(senders)}:
                self.trackers.let_in = set(map(str, senders))
            case {"do": "record", "role": str(role)}:
                self._world.tracking.record(role)
            case {"do": "stop_recording"}:
                self._world.tracking.finish_recording()
            case _:
                raise TheaterError("The server did not understand a request. Use the same release at both ends.")

    def status(self) -> dict[str, Any]:
        now = time.monotonic()
        return {
            "monitor": self._monitor.report(now),
            "lesson": self._lesson.status(now) | {"number": self._lesson_number} if self._lesson else {},
            "port_problems": [*map(list, self.port_problems.items())],
            **self.trackers.status(now),
            **self._world.tracking.status(),
        }

    def _hears(self, peer: Peer, now: float) -> bool:
        if not peer.is_tcp:
            return self._door.hears(peer.sender, now)
        if self._door.roles_of(peer.sender):
            self._door.hears(peer.sender, now)  # it is heard from, but its connection keeps it to the quota
            return True
        return self._door.hears(f"tcp {peer.host}", now)  # a new connection brings no new guesses at a key

    def _keep(self, peer: Peer, address: str, values: Sequence[Any]) -> bool:
        cleared = self._cleared.get((peer, address))
        if cleared is None:
            return False
        role, verb, size, row = cleared
        try:
            if len(values) != size or not math.isfinite(sum(values)):
                return False
        except TypeError:
            return False
        row.values = self._driving.newest.setdefault(role, {})[verb] = values
        row.count += 1
        return True

    def _route(self, message: Message, timetag: int, peer: Peer, now: float) -> None:
        if not addresses.is_ours(message.address):
            self._foreign(message, peer, now)
            return
        # Answering an answer could go on for ever.
        address = None if message.address == addresses.ERROR else addresses.read(message.address)
        if address is None or address.verb == addresses.FEEDBACK:
            return
        role = self._role(address, message, peer, now) if address.role else ""
        if address.verb in ("join", "hello", "track"):
            if address.verb == "track":
                self.trackers.choose(peer, role, [*address.names, *message.values])
            elif address.verb == "hello":
                self.replies.hello(role, peer, message.values)
            self.replies.attend(role, peer, asked=True)
            self._monitor.note(peer.sender, message.address, message.values, f"Plays {role}", False, now)
            return
        given = address.command(role, message.values)
        if given is None:
            return
        if given.verb == ANIMATE:
            keys = self._door.keys
            if not (peer.local or matches(address.key, keys.crew) or matches(address.key, keys.director)):
                raise TheaterError(f"Only the crew moves props. Send /theater/{ANIMATE}@KEY/..., with the crew's key.")
        elif not role and not any(matches(value, self._door.keys.director) for value in message.values[:2]):
            raise TheaterError(f"Only the director gives '{given.verb}'. Send the director's key with it.")
        due = packets.unix_time(timetag, time.time()) if timetag > packets.AT_ONCE else 0.0
        delay = due and due - time.time()
        if 0 < delay <= FURTHEST:
            self._schedule.add(due, peer.sender, (peer, message, given))
            outcome = f"Due in {delay:.1f} s"
        else:
            self._driving.submit(given)
            outcome = "Done at once: its clock is ahead" if delay > 0 else ""
        row = self._monitor.note(peer.sender, message.address, message.values, outcome, False, now)
        if role:
            self.replies.attend(role, peer, asked=bool(address.key))
            if VERBS[given.verb].continuous and not address.names:
                self._cleared[peer, message.address] = (role, given.verb, len(given.args), row)

    def _role(self, address: addresses.Address, message: Message, peer: Peer, now: float) -> str:
        """The role that the address names, if this sender may drive it, or shows a key that lets it."""
        door, sender, rows = self._door, peer.sender, self._world.rows
        role = address.role if address.role in rows else slug(address.role)
        if role not in rows:
            self._knock(peer, "", now)
            known("role", role, rows)
        if door.may_drive(sender, role):
            return role
        key = address.key or (address.verb == "join" and next(iter([*address.names, *message.values]), ""))
        if key and not peer.local and role not in door.roles_of(sender):
            removed = any(host_of(other) == peer.host for other in door.removed)  # also on a new connection
            if removed or not door.join(sender, role, key, now):
                self._knock(peer, role, now)
                raise TheaterError(f"That key does not give {role}, or the role is taken. Ask the director.")
        self._require(peer, role, now)
        return role

    def _require(self, peer: Peer, role: str, now: float) -> None:
        if not self._door.may_drive(peer.sender, role):
            self._knock(peer, role, now)
            raise TheaterError(self._door.why_not(peer.sender, role))

    def _foreign(self, message: Message, peer: Peer, now: float) -> None:
        """Learned controls, phones' sensors, and trackers that have no actor."""
        roles, lesson = self._door.roles_of(peer.sender), self._lesson
        bindings = list(self._bindings.matching(peer.host, message))
        if is_vmc := message.address.startswith(vmc.PREFIX):
            self.trackers.offer(peer, now)
        if not roles and not peer.local:
            self._knock(peer, bindings[0].role if bindings else lesson.wanted.role if lesson else "", now)
            raise TheaterError("It is not admitted.")
        outcome, ignored = "", False
        if is_vmc:
            message = Message(vmc.PREFIX, ())
            outcome, ignored = "This tracker moves no one. Give it an actor under Trackers.", True
        elif lesson and self._door.may_drive(peer.sender, lesson.wanted.role) and lesson.hear(peer.host, message, now):
            outcome = "Being learned"
        elif bindings:
            outcome = self._follow(bindings, message, peer, now)
        elif self._devices.sensor(peer.sender, roles[0] if roles else "", *message):
            outcome = "A walking sensor"
        elif message.address != "/ping":
            outcome, ignored = "Nothing is bound to it. Press Learn, or start it with /theater/ROLE/.", True
            # A layout that has been taught is bound to have controls to spare.
            if not lesson and peer.host not in self._bindings.senders:
                self._world.notify("", f"The address {printable(message.address)} was ignored. {outcome}")
        self._monitor.note(peer.sender, *message, outcome, ignored, now)

    def _follow(self, bindings: list[Binding], message: Message, peer: Peer, now: float) -> str:
        for binding in bindings:
            self._require(peer, binding.role, now)
            if given := self._bindings.command(binding, message, now):
                self._driving.submit(given)
                self.replies.attend(binding.role, peer)
        return f"{bindings[0].role}: {bindings[0].verb} {bindings[0].name}".rstrip()

    def _knock(self, peer: Peer, role: str, now: float) -> None:
        if not peer.local and (role or not self._door.roles_of(peer.sender)):
            self._door.knock(peer.sender, role, now)
