"""Keeps the pages that are past the stage door up to date."""

from concurrent.futures import Future
from typing import TYPE_CHECKING

from ....animations.gestures import library
from ....storyboards.bundle import Bundle
from ...feedback import feedback
from ..messages import Message, encoded
from . import programme
from .phone import Phone

if TYPE_CHECKING:
    from ..rehearsal import Rehearsal

_PICTURES_AT_ONCE = 8


class Views:
    def __init__(self, rehearsal: "Rehearsal", present: dict[str, Phone]) -> None:
        self._rehearsal, self._present = rehearsal, present
        self._bundle = Bundle()
        self._production = self._stage = ""
        self._company: Message = {}
        self._told: dict[Phone, Message] = {}  # each one's own part of that
        self._pictures: dict[str, Message | None] = {}
        self._drawing: tuple[str, Future[Message]] | None = None
        self._mirrors: Future[dict[str, str]] | None = None

    def begin_round(self) -> None:
        """Works out what all pages are told alike."""
        rehearsal, world, door = self._rehearsal, self._rehearsal.world, self._rehearsal.door
        if world.bundle is not self._bundle:
            self._restage(world.bundle)
        self._stage = encoded(programme.stage(world))
        company = {
            "type": "company",
            "holders": {role: rehearsal.desk.who(admission.sender) for role, admission in door.admitted.items()}
            | dict.fromkeys(world.recorded, "the recording"),
            "muted": sorted(door.muted),
            "frozen": world.frozen,
        }
        if company != self._company or len(self._told) > len(self._present):
            self._company, self._told = company, {}
        if not self._mirrors and (watched := list(self._watchers())):
            self._mirrors = rehearsal.booth.ask(programme.mirrors, watched)

    def send_state(self, phone: Phone, now: float) -> None:
        rehearsal, world, door, guest = self._rehearsal, self._rehearsal.world, self._rehearsal.door, phone.guest
        if not phone.inside or world.bundle is not self._bundle:
            self._told.pop(phone, None)
            return
        roles = [role for role in door.roles_of(guest.sender) if role in world.rows]
        own = {"roles": roles, "member": guest.member, "director": phone.director, "pass": guest.day_pass}
        if guest.sender in rehearsal.web.audience.on_stage:  # the company's names may be addresses
            own["holders"] = dict.fromkeys(door.admitted, "the company")
        phone.show("production", self._production)
        if own != self._told.get(phone) or not phone.knows("company"):
            self._told[phone] = own
            phone.show("company", encoded(self._company | own))
        if phone.director:
            phone.show("desk", encoded(rehearsal.desk.overview(now)))
        if roles:
            told = {role: vars(feedback(world, role)) for role in roles}
            phone.show("feedback", encoded({"type": "feedback", "roles": told}))
            phone.show("stage", self._stage)

    def step(self) -> None:
        """Mirrors and pictures come from the assistants, since each would take half a step."""
        if self._mirrors and self._mirrors.done():
            made, self._mirrors, watchers = self._mirrors, None, self._watchers()
            for role, mirror in made.result().items():
                if role in watchers:
                    watchers[role].show("mirror", mirror)
        if self._drawing and self._drawing[1].done():
            (name, drawn), self._drawing = self._drawing, None
            self._pictures[name] = None  # so that one that fails is not tried for ever
            self._pictures[name] = drawn.result()
        self._send_pictures()

    def _send_pictures(self) -> None:
        """The shortest wish list goes first."""
        for phone in sorted((one for one in self._present.values() if one.pictures), key=lambda one: len(one.pictures)):
            for name in list(phone.pictures)[:_PICTURES_AT_ONCE]:
                if name not in self._pictures and not self._drawing:
                    self._draw(name)
                if name in self._pictures:
                    del phone.pictures[name]
                    if picture := self._pictures[name]:
                        phone.tell(picture)

    def _draw(self, name: str) -> None:
        bundle = self._bundle
        shown = next(iter(bundle.variants.get(name, ())), name)
        if shown in bundle.gestures or shown in library.GESTURES:
            ask = self._rehearsal.booth.assistant.ask
            self._drawing = name, ask(programme.picture, name, bundle.gestures.get(shown, shown))
        else:
            self._pictures[name] = None

    def _watchers(self) -> dict[str, Phone]:
        admitted, cast = self._rehearsal.door.admitted, self._rehearsal.shown_bundle.roles
        slugs = {role.slug for role in cast} & admitted.keys()
        watchers = (one for one in self._present.values() if one.inside and one.watching in slugs)
        return {one.watching: one for one in watchers if admitted[one.watching].sender == one.guest.sender}

    def _restage(self, bundle: Bundle) -> None:
        own = {name for one in (self._bundle, bundle) for name in (*one.gestures, *one.variants)}
        self._pictures = {name: picture for name, picture in self._pictures.items() if picture and name not in own}
        self._drawing = None
        self._bundle, self._production = bundle, encoded(programme.production(bundle))
        for phone in self._present.values():
            phone.start_afresh()
