"""The web port: the pages, their sockets, and the Blenders' links."""

import asyncio
import socket
import time
from contextlib import suppress
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from websockets.http11 import Request, Response

from .. import wire
from ..admission.access import Access
from ..admission.keys import RANKS, matches
from ..admission.stage_door import is_local
from .company.phone import sender_of
from .company.phones import Phones
from .house.audience import Audience
from .http.foyer import Visitor
from .http.gate import Gate
from .http.routes import HOUSE_CLOSED, NO_KEY, NO_PAGE, Socket, bearer, plain
from .http.site import Site
from .links import Links
from .programs import Programs
from .talk.talk import Talk

if TYPE_CHECKING:
    from .rehearsal import Rehearsal


class Web:
    def __init__(self, rehearsal: "Rehearsal", access: Access) -> None:
        self._rehearsal = rehearsal
        self.links = Links(rehearsal)
        self._site = Site()
        self._gate = Gate(access, self._noticed, self._route, self._attend)
        self._foyer = self._gate.foyer
        self._visitors: set[Visitor] = set()
        self._strays: socket.socket | None = None
        self.phones = Phones(rehearsal, self._foyer)
        self.talk = Talk(rehearsal, self._foyer)
        self.programs = Programs(rehearsal, self._foyer)
        self.audience = Audience(rehearsal, self._foyer)
        self.sockets = {
            wire.DRIVE_PATH: Socket(self.programs.attend),
            wire.TALK_PATH: Socket(self.talk.attend),
            wire.HOUSE_PATH: Socket(self.audience.attend),
            wire.PAGE_PATH: Socket(self.phones.attend),
            wire.PATH: Socket(self.links.attend_director, ("director",), wire.LARGEST_MESSAGE),
            wire.REMOTE_PATH: Socket(self.links.attend_remote, RANKS),
        }

    async def listen(self, listener: socket.socket) -> None:
        self._server = await self._gate.listen(listener)
        self._watch_for_strays(listener.getsockname())

    async def listen_privately(self, listener: socket.socket) -> None:
        """For this computer's own Blender and browser, when the port on show is a public one."""
        await self._gate.listen(listener, private=True)

    @property
    def attended(self) -> bool:
        """Whether anyone who has been let in is connected."""
        return any(visitor not in self._foyer for visitor in self._visitors)

    def hang_up_on_the_network(self) -> None:
        for visitor in self._visitors:
            if not is_local(visitor.address):
                visitor.transport.abort()

    def stop_listening(self) -> None:
        """Clients that are already linked stay."""
        self._server.server.close()
        if self._strays:
            asyncio.get_running_loop().remove_reader(self._strays)
            self._strays.close()
            self._strays = None

    def publish(self, news: list[dict[str, Any]], status: dict[str, Any] | None) -> None:
        """After each step."""
        self.links.publish(news, status)
        with self._rehearsal.guard():
            self.audience.publish(news)
        # After the Blenders, whose picture is the one that everybody watches.
        if self.phones.present and not self._rehearsal.stopping:
            asyncio.get_running_loop().call_soon(self._serve_phones)

    def _serve_phones(self) -> None:
        with self._rehearsal.guard():
            self.phones.step()

    def _noticed(self, address: str, kind: str) -> None:
        self._rehearsal.desk.trouble.notice(address, kind, time.monotonic())

    def _watch_for_strays(self, place: tuple[str, int]) -> None:
        """The web port's number is the one on show, so OSC apps get pointed at it. Nothing is read or answered."""
        strays = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)

        def notice() -> None:
            with suppress(OSError):
                self._noticed(strays.recvfrom(65_536)[1][0], "osc on web")

        try:
            strays.bind(place)
        except OSError:
            strays.close()
            return
        strays.setblocking(False)
        self._strays = strays
        asyncio.get_running_loop().add_reader(strays, notice)

    def _rank(self, shown: str) -> str:
        """Whose key it is, or "" for nobody's. A page that is inside may show its token, since it may have no key."""
        door, sender = self._rehearsal.door, sender_of(shown)
        for rank in RANKS:
            if matches(shown, getattr(door.keys, rank)):
                return rank if door.lets_watch(shown) else ""
        phone = self.phones.present.get(sender)
        return "page" if phone and phone.inside else "audience" if sender in self.audience.seated else ""

    async def _route(self, visitor: Visitor, request: Request) -> Response | None:
        if not (self._rehearsal.invited or is_local(visitor.address)):
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The director has not invited anyone yet. Try again soon.")
        path, shown = visitor.path, bearer(request)
        folder, _, name = path[1:].partition("/")
        visitor.rank = self._rank(shown)
        if path == wire.REMOTE_PATH and not visitor.rank and matches(shown, self._rehearsal.door.keys.audience):
            return plain(HTTPStatus.SERVICE_UNAVAILABLE, HOUSE_CLOSED)  # so that it waits, where a wrong key leaves
        if entrance := self.sockets.get(path):
            if entrance.ranks and visitor.rank not in entrance.ranks:
                return plain(HTTPStatus.FORBIDDEN, NO_KEY)
            # Before any frame is read, since the first may be a whole production.
            visitor.protocol.max_message_size = entrance.largest
            return None
        if folder != "scenery":
            return self._site.page(path, request) or plain(HTTPStatus.NOT_FOUND, NO_PAGE)
        if not visitor.rank:
            return plain(HTTPStatus.FORBIDDEN, NO_KEY)
        self._foyer.leave(visitor)
        file = self._rehearsal.library.fetch(name)
        return file.answer(request) if file else plain(HTTPStatus.NOT_FOUND, "There is no such file.")

    async def _attend(self, connection: Visitor) -> None:
        entrance = self.sockets[connection.path]
        if entrance.ranks:
            self._foyer.leave(connection)
        self._visitors.add(connection)
        try:
            await entrance.attend(connection)
        finally:
            self._visitors.remove(connection)
