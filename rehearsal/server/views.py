"""Keeps the pages that are past the stage door up to date."""

from typing import TYPE_CHECKING

from ...storyboards.bundle import Bundle
from ..feedback import feedback
from . import programme
from .phone import Message, Phone, encoded

if TYPE_CHECKING:
    from .rehearsal import Rehearsal

_PICTURES_AT_ONCE = 8


class Views:
    def __init__(self, rehearsal: "Rehearsal", present: dict[str, Phone]) -> None:
        self._rehearsal, self._present = rehearsal, present
        self._bundle = Bundle()
        self._production = ""
        self._pictures: dict[str, Message | None] = {}

    def send_state(self, now: float) -> None:
        rehearsal, world, door = self._rehearsal, self._rehearsal.world, self._rehearsal.door
        if world.bundle is not self._bundle:
            self._restage(world.bundle)
        stage = encoded(programme.stage(world))
        everyone = {
            "type": "company",
            "holders": {role: rehearsal.desk.who(admission.sender) for role, admission in door.admitted.items()},
            "muted": sorted(door.muted),
            "frozen": world.frozen,
        }
        for phone, roles in self._inside().items():
            guest = phone.guest
            own = {"roles": roles, "member": guest.member, "director": phone.director, "pass": guest.day_pass}
            if guest.sender in rehearsal.web.audience.on_stage:  # the company's names may be addresses
                own["holders"] = dict.fromkeys(door.admitted, "the company")
            phone.show("production", self._production)
            phone.show("company", encoded(everyone | own))
            if phone.director:
                phone.show("desk", encoded(rehearsal.desk.overview(now)))
            if roles:
                told = {role: vars(feedback(world, role)) for role in roles}
                phone.show("feedback", encoded({"type": "feedback", "roles": told}))
                phone.show("stage", stage)

    def send_mirrors(self) -> None:
        watchers = {phone.watching: phone for phone, roles in self._inside().items() if phone.watching in roles}
        for role, mirror in programme.mirrors(self._rehearsal.world, list(watchers)).items():
            watchers[role].show("mirror", encoded(mirror))

    def send_pictures(self) -> None:
        """One new picture at most, since each takes half a step. The shortest wish list goes first."""
        may_draw = True
        for phone in sorted(self._present.values(), key=lambda phone: len(phone.pictures)):
            for name in list(phone.pictures)[:_PICTURES_AT_ONCE]:
                if name not in self._pictures and may_draw:
                    may_draw, self._pictures[name] = False, None  # so that one that fails is not tried for ever
                    self._pictures[name] = programme.picture(self._bundle, name)
                if name in self._pictures:
                    del phone.pictures[name]
                    if picture := self._pictures[name]:
                        phone.tell(picture)

    def _inside(self) -> dict[Phone, list[str]]:
        door, cast = self._rehearsal.door, self._rehearsal.world.rows
        return {
            phone: [role for role in door.roles_of(sender) if role in cast]
            for sender, phone in self._present.items()
            if phone.inside
        }

    def _restage(self, bundle: Bundle) -> None:
        own = {name for one in (self._bundle, bundle) for name in (*one.gestures, *one.variants)}
        self._pictures = {name: picture for name, picture in self._pictures.items() if picture and name not in own}
        self._bundle, self._production = bundle, encoded(programme.production(bundle))
        for phone in self._present.values():
            phone.start_afresh()
