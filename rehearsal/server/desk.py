"""The director's desk, in her Blender and on her phone: what she may ask of the server, and what she is told."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.commands import Command, command
from ...storyboards.names import known
from ...storyboards.packing import unpack
from .. import wire
from ..playing.picture import bear, impose
from ..playing.walkthrough import walkthrough
from . import ports
from .messages import parsed
from .osc.peers import host_of
from .trouble import Trouble

if TYPE_CHECKING:
    from .rehearsal import Rehearsal

_RECENT = (10.0, 60.0, 600.0)  # seconds since an OSC app was heard, for three, two and one bar


class Desk:
    def __init__(self, rehearsal: "Rehearsal") -> None:
        self._rehearsal = rehearsal
        self._playing: dict[str, str] = {}  # the senders for whom understudies have stood down, by role
        self._called = ""
        self.trouble = Trouble(rehearsal.access.public_url)

    async def handle(self, message: str | bytes, local: bool) -> None:
        """From a Blender."""
        rehearsal = self._rehearsal
        with rehearsal.guard():
            if isinstance(message, str):
                await self._request(parsed(message), local)
            elif message[:1] == wire.BUNDLE:
                rehearsal.world.revise(unpack(Bundle, message[1:]))
                self.dismiss([role for role in rehearsal.door.admitted if role not in rehearsal.world.rows])
            elif message[:1] == wire.SCENERY:
                rehearsal.library.stock(message[1:], rehearsal.world.bundle.voices)

    async def _request(self, request: dict[str, Any], local: bool) -> None:
        rehearsal, door, phones = self._rehearsal, self._rehearsal.door, self._rehearsal.web.phones
        match request:
            case {"type": "command", "role": str(role), "verb": str(verb), "values": list(values)} if verb != "join":
                if given := command(role, verb, values):
                    rehearsal.world.driving.submit(given)
            case {"type": "devices"} if local:  # these name ports and files on this computer
                rehearsal.devices.request(request)
            case {"type": "redo", "take": str(take), "roles": list(roles)} if local and not rehearsal.world.redo:
                self.redo(take, roles)
            case {"type": "osc"}:
                rehearsal.intake.request(request)
            case {"type": "invite", "open": bool(is_open)} if local:
                await rehearsal.move_to(ports.EVERYWHERE if is_open else ports.LOOPBACK)
                if not is_open:
                    phones.hang_up_on_the_network()
                    rehearsal.web.programs.turn_out(everyone=False)
                    self.dismiss(list(door.admitted))
                    phones.guests = {sender: phone.guest for sender, phone in phones.present.items()}
            case {"type": "revoke"}:
                door.keys.renew()
                rehearsal.web.programs.turn_out(everyone=True)
                door.removed.clear()
                rehearsal.web.audience.clear("wrong key")
                for sender in phones.guests:
                    phones.turn_out(sender, "wrong key")
                self.dismiss(list(door.admitted))
            case _:
                self.manage(request)

    def manage(self, request: dict[str, Any]) -> None:
        """What her phone may ask too."""
        rehearsal, door, phones = self._rehearsal, self._rehearsal.door, self._rehearsal.web.phones
        now, cast, audience = time.monotonic(), rehearsal.world.rows, rehearsal.web.audience
        match request:
            case {"type": "admit", "sender": str(sender), "role": str(role)}:
                door.admit(sender, role if not role and sender in phones.guests else known("role", role, cast), now)
                phones.welcome(sender)
            case {"type": "reassign", "role": str(role), "to": str(other)} if role in door.admitted:
                other, holders = known("role", other, cast), {name: one.sender for name, one in door.admitted.items()}
                del door.admitted[role]
                door.admit(holders[role], other, now)
                if other in holders:
                    door.admit(holders[other], role, now)
            case {"type": "reassign"}:
                raise TheaterError("No phone holds that role now. Give it to one first.")
            case {"type": "mute", "role": str(role), "muted": bool(muted)}:
                role = known("role", role, cast)
                (door.muted.add if muted else door.muted.discard)(role)
                if muted:
                    self._hand_back(role)
            case {"type": "dismiss", "role": str(role)}:
                self.dismiss([role])
            case {"type": "remove", "sender": str(sender)}:
                audience.turn_out(sender, "removed")
                door.remove(sender)
                phones.turn_out(sender, "removed")
            case {"type": "clear_pictures"}:
                rehearsal.world.driving.pictures.clear_all()
            case {"type": "record voices", "on": bool(on)}:
                rehearsal.web.talk.recording = on
            case {"type": "house", "open": bool(is_open)}:
                audience.open_house(is_open)
            case {"type": "invite up", "sender": str(sender), "role": str(role)}:
                audience.invite_up(sender, role)
            case {"type": "send back", "sender": str(sender)}:
                audience.send_back(sender)
            case {"type": "reset"}:
                self._reset()
            case _:
                raise TheaterError("The server did not understand a request. Use the same release at both ends.")
        self.review()

    def redo(self, take: str, roles: list[str], played: int = 0) -> None:
        from ..takes.redo import Redo  # Start Rehearsal does not pay for loading it

        world = self._rehearsal.world
        world.redo = Redo(world, Path(take), roles, self._rehearsal.recorder.note, played)

    def dismiss(self, roles: list[str]) -> None:
        for role in roles:
            self._rehearsal.door.admitted.pop(role, None)
            self._hand_back(role)

    def still(self, role: str) -> None:
        """Lets go of the role's pads, and ends its walk."""
        world = self._rehearsal.world
        if role in world.rows and role in world.understudies.holders:
            self._rehearsal.intake.settle()  # or a pad's last value would set it off again
            world.movement.halt(role)
            world.expression.verbs["gaze"](role, 0.0, 0.0)

    def review(self) -> None:
        """Has understudies follow the stage door. The play does not wait for a muted role."""
        door = self._rehearsal.door
        door.expire(time.monotonic())
        playing = {role: one.sender for role, one in door.admitted.items() if role not in door.muted}
        for role, _ in self._playing.items() - playing.items():
            self._hand_back(role)
        for role, sender in playing.items() - self._playing.items():
            self._rehearsal.world.understudies.hold(role, self.who(sender))
        self._playing = playing

    def who(self, sender: str) -> str:
        if program := self._rehearsal.web.programs.known.get(sender):
            return program.name
        if name := self._rehearsal.web.audience.on_stage.get(sender):
            return f"{name} (guest)"
        guest = self._rehearsal.web.phones.guests.get(sender)
        return guest.who if guest else f"OSC {host_of(sender)}"

    def overview(self, now: float) -> dict[str, Any]:
        rehearsal, door, world = self._rehearsal, self._rehearsal.door, self._rehearsal.world
        phones, place = rehearsal.web.phones, rehearsal.whereabouts()
        holders = [admission.sender for admission in door.admitted.values()]
        inside = [sender for sender, phone in phones.present.items() if phone.inside]
        by_osc = [host_of(sender) for sender in (*holders, *door.waiting) if sender not in phones.guests]
        return {
            "type": "desk",
            "frozen": world.frozen,
            "props": dict(world.house_rules.appliances.states),
            "play": world.prompter.status(),
            "company": [self._holder(role, now) for role in world.rows],
            "door": [
                {"sender": sender, "who": self.who(sender), "role": role, "picks": sender in phones.guests}
                for sender, (role, _) in door.waiting.items()
            ],
            "phones": [{"sender": sender, "who": self.who(sender)} for sender in dict.fromkeys([*holders, *inside])],
            "house": rehearsal.web.audience.overview(),
            "trouble": self.trouble.advice(place["invited"], place["addresses"], place["osc_port"], by_osc, now),
        }

    def status(self) -> dict[str, Any]:
        rehearsal, door = self._rehearsal, self._rehearsal.door
        self.review()
        return {
            **self.overview(time.monotonic()),
            **rehearsal.whereabouts(),
            "type": "status",
            "seconds": int(rehearsal.world.seconds),
            "unsaved": rehearsal.recorder.fault,
            "fault": rehearsal.fault,
            "garbage": rehearsal.intake.garbage,
            "admitted": {role: admission.sender for role, admission in door.admitted.items()},
            "waiting": {sender: role for sender, (role, _) in door.waiting.items()},
            "company_key": door.keys.company,
            "scenery_wanted": rehearsal.library.wanted,
            "audience_key": door.keys.audience,
            "devices": rehearsal.devices.status(),
            "osc": rehearsal.intake.status(),
            "talk": rehearsal.web.talk.status(),
            "redo": self._count_in(),
        }

    def _count_in(self) -> dict[str, Any]:
        """Returns how a redo stands, and tells its performers of each change."""
        rehearsal = self._rehearsal
        if not (redo := rehearsal.world.redo):
            return {}
        if (call := redo.call()) != self._called:
            self._called = call
            for role in redo.free:
                rehearsal.web.phones.tell(role, call)
        return redo.status()

    def _holder(self, role: str, now: float) -> dict[str, Any]:
        """An OSC app answers no ping, so its signal is how lately it was heard."""
        rehearsal, door, phones = self._rehearsal, self._rehearsal.door, self._rehearsal.web.phones
        row = {
            "role": role,
            "sender": "",
            "who": "",
            "muted": role in door.muted,
            "bars": 0,
            "delay": None,
            "signal": "",
        }
        if not (admission := door.admitted.get(role)):
            return row | {"who": "This computer" if role in rehearsal.world.understudies.holders else ""}
        row |= {"sender": admission.sender, "who": self.who(admission.sender)}
        if admission.sender not in phones.guests:
            bars = sum(now - admission.heard < seconds for seconds in _RECENT)
            return row | {"bars": bars, "signal": "live" if bars == 3 else "quiet"}
        if not (phone := phones.present.get(admission.sender)) or not phone.bars(now):
            return row | {"signal": "away"}
        signal = "" if phone.delay is None else f"{phone.delay} ms"
        return row | {"bars": phone.bars(now), "delay": phone.delay, "signal": signal}

    def _hand_back(self, role: str) -> None:
        self.still(role)
        self._playing.pop(role, None)
        self._rehearsal.world.understudies.release(role)

    def _reset(self) -> None:
        world = self._rehearsal.world
        if world.frozen:
            world.obey(Command("", "freeze"))
        if world.bundle.score.beats:
            world.obey(Command("", "restart", (1.0,)))
            return
        opening = walkthrough(world.bundle).after(-1)
        impose(world, opening)
        for role, stance in opening.stances.items():
            bear(world, role, stance)
