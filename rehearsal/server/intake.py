"""The OSC driver: packets in, commands obeyed, refusals answered."""

import time
from collections.abc import Callable

from ...errors import TheaterError
from ...storyboards.commands import VERBS, Command
from ...storyboards.names import known, slug
from .. import osc
from ..keys import matches
from ..osc.addresses import is_ours
from ..stage_door import StageDoor, is_local
from ..walkers.devices import Devices
from ..world import World


class Intake:
    def __init__(self, world: World, door: StageDoor, devices: Devices) -> None:
        self._world, self._door, self._devices = world, door, devices
        self._newest: dict[str, dict[str, Command]] = {}  # continuous controls, by role and verb
        self.replies: dict[str, tuple[str, Callable[[bytes], None]]] = {}  # who last drove each role, and the way back

    def receive(self, packet: bytes, sender: str, reply: Callable[[bytes], None]) -> None:
        now, local = time.monotonic(), is_local(sender)
        if not local and not self._door.hears(sender, now):
            return
        try:
            messages = osc.decode(packet)
        except TheaterError as refusal:
            self._refuse(refusal, sender, reply)
            return
        for number, message in enumerate(messages):
            # A bundle is no way round the quota.
            if number and not local and not self._door.hears(sender, now):
                return
            try:
                self._route(message, sender, reply, now)
            except TheaterError as refusal:
                self._refuse(refusal, sender, reply)

    def submit(self, command: Command) -> None:
        """For a command whose sender has the right to give it."""
        if command.role:
            command = command._replace(role=known("role", command.role, self._world.rows))
            if VERBS[command.verb].continuous:
                self._newest.setdefault(command.role, {})[command.verb] = command
                return
        # A `stop` must not be overtaken by the `walk` that came before it.
        self._settle(command.role)
        self._world.obey(command)

    def settle(self) -> None:
        """Before each step: obeys the newest value of each continuous control."""
        for role in list(self._newest):
            self._settle(role)

    def _settle(self, role: str) -> None:
        for command in self._newest.pop(role, {}).values():
            try:
                self._world.obey(command)
            except TheaterError as refusal:
                self._world.notify(role, str(refusal))

    def tell(self, role: str, message: str) -> None:
        if role in self.replies and self._door.may_drive(self.replies[role][0], role):
            self.replies[role][1](osc.encode(osc.ERROR, message))

    def _route(self, message: osc.Message, sender: str, reply: Callable[[bytes], None], now: float) -> None:
        if not is_ours(message.address):
            self._foreign(message, sender, now)
            return
        # Answering an answer could go on for ever.
        command = None if message.address == osc.ERROR else osc.to_command(message)
        if command is None:
            return
        if not command.role:
            if not any(matches(value, self._door.keys.director) for value in message.values[:2]):
                raise TheaterError(f"Only the director gives '{command.verb}'. Send the director's key with it.")
            self.submit(command)
            return

        role = command.role if command.role in self._world.rows else slug(command.role)
        if role not in self._world.rows:
            self._knock(sender, "", now)
            known("role", role, self._world.rows)
        if command.verb == "join":
            if not is_local(sender) and not self._door.join(sender, role, command.args[0], now):
                self._knock(sender, role, now)
                raise TheaterError(f"That key does not give {role}, or the role is taken. Ask the director.")
        elif self._door.may_drive(sender, role):
            self.replies[role] = (sender, reply)
            self.submit(command._replace(role=role))
        else:
            self._knock(sender, role, now)
            raise TheaterError(f"{sender} does not hold the role {role}. The director can admit it at the stage door.")

    def _foreign(self, message: osc.Message, sender: str, now: float) -> None:
        roles = self._door.roles_of(sender)
        if not roles and not is_local(sender):
            self._knock(sender, "", now)
        elif not self._devices.sensor(sender, roles[0] if roles else "", *message) and message.address != "/ping":
            shown = "".join(filter(str.isprintable, message.address[:60]))
            self._world.notify("", f"The address {shown} was ignored. Start addresses with /theater/ROLE/.")

    def _knock(self, sender: str, role: str, now: float) -> None:
        if not is_local(sender) and (role or not self._door.roles_of(sender)):
            self._door.knock(sender, role, now)

    def _refuse(self, refusal: TheaterError, sender: str, reply: Callable[[bytes], None]) -> None:
        """Strangers learn nothing, and cannot write in the director's panel."""
        if is_local(sender) or self._door.roles_of(sender):
            reply(osc.encode(osc.ERROR, str(refusal)))
            self._world.notify("", str(refusal))
