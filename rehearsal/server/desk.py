"""The director's desk: what her Blender may ask of the server, and what it is told."""

import json
import time
from typing import TYPE_CHECKING, Any

from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.commands import command
from ...storyboards.names import known
from ...storyboards.packing import unpack
from .. import wire
from . import ports

if TYPE_CHECKING:
    from .rehearsal import Rehearsal


class Desk:
    def __init__(self, rehearsal: "Rehearsal") -> None:
        self._rehearsal = rehearsal

    async def handle(self, message: str | bytes, local: bool) -> None:
        rehearsal = self._rehearsal
        with rehearsal.guard():
            if isinstance(message, str):
                await self._request(json.loads(message), local)
            elif message[:1] == wire.BUNDLE:
                rehearsal.world.revise(unpack(Bundle, message[1:]))
                self._dismiss([role for role in rehearsal.door.admitted if role not in rehearsal.world.rows])

    async def _request(self, request: dict[str, Any], local: bool) -> None:
        rehearsal, door = self._rehearsal, self._rehearsal.door
        match request:
            case {"type": "command", "role": str(role), "verb": str(verb), "values": list(values)} if verb != "join":
                if given := command(role, verb, values):
                    rehearsal.intake.submit(given)
            case {"type": "devices"} if local:  # these name ports and files on this computer
                rehearsal.devices.request(request)
            case {"type": "invite", "open": bool(is_open)}:
                await rehearsal.move_to(ports.EVERYWHERE if is_open else ports.LOOPBACK)
                if not is_open:
                    self._dismiss(list(door.admitted))
            case {"type": "admit", "sender": str(sender), "role": str(role)}:
                door.admit(sender, known("role", role, rehearsal.world.rows), time.monotonic())
            case {"type": "dismiss", "role": str(role)}:
                self._dismiss([role])
            case {"type": "revoke"}:
                door.keys.renew()
                self._dismiss(list(door.admitted))
            case _:
                raise TheaterError("The server did not understand a request. Use the same release at both ends.")

    def _dismiss(self, roles: list[str]) -> None:
        world = self._rehearsal.world
        for role in roles:
            self._rehearsal.door.admitted.pop(role, None)
            if role in world.rows:
                world.movement.halt(role)

    def status(self) -> dict[str, Any]:
        rehearsal, door, world = self._rehearsal, self._rehearsal.door, self._rehearsal.world
        self._dismiss(door.expire(time.monotonic()))
        return {
            "type": "status",
            **rehearsal.whereabouts(),
            "seconds": int(rehearsal.seconds),
            "frozen": world.frozen,
            "play": world.prompter.status(),
            "admitted": {role: admission.sender for role, admission in door.admitted.items()},
            "waiting": {sender: role for sender, (role, _) in door.waiting.items()},
            "company_key": door.keys.company,
            "devices": rehearsal.devices.status(),
        }
