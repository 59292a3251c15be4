"""One WebSocket."""

import time
from http import HTTPStatus

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Response
from websockets.protocol import State
from websockets.uri import parse_uri

from ...errors import TheaterError
from .. import wire
from .address import Address
from .pipe import LostError, Pipe

WAKING_SECONDS = 35.0  # a hosted production starts with its first client
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


class Line:
    def __init__(self, address: Address, path: str, patience: float = float("inf")) -> None:
        """It counts as lost after `patience` seconds of silence, once its first message has come."""
        self._address, self._patience, self._pipe = address, patience, Pipe(address)
        self._protocol = ClientProtocol(parse_uri(address.socket_url(path)), max_size=wire.LARGEST_MESSAGE)
        self._pieces: list[Frame] = []
        self.answered = self._flowing = False
        request = self._protocol.connect()
        request.headers["Authorization"] = f"Bearer {address.key}"
        self._protocol.send_request(request)
        self._flush()

    @property
    def is_open(self) -> bool:
        return self._protocol.state is State.OPEN

    def send(self, message: str | bytes) -> None:
        """Nothing is kept for later while it is not open."""
        if self.is_open:
            if isinstance(message, str):
                self._protocol.send_text(message.encode())
            else:
                self._protocol.send_binary(message)
            self._flush()

    def poll(self) -> list[str | bytes]:
        """The messages that have come. A failure is raised once they have all been returned."""
        protocol, pipe, place = self._protocol, self._pipe, self._address.place
        if data := pipe.exchange():
            protocol.receive_data(data)
        if pipe.ended and not self.answered:
            protocol.receive_eof()
        messages: list[str | bytes] = []
        for event in protocol.events_received():
            if isinstance(event, Response):
                self.answered = True
                if event.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
                    raise refusal(event.status_code, bytes(event.body), place)
            elif isinstance(event, Frame) and event.opcode in _DATA:
                self._pieces.append(event)
                if event.fin:
                    whole, kind = b"".join(piece.data for piece in self._pieces), self._pieces[0].opcode
                    messages.append(whole.decode(errors="replace") if kind is Opcode.TEXT else whole)
                    self._pieces = []
        self._flush()
        self._flowing |= bool(messages)
        if not messages:
            self._check()
        return messages

    def close(self) -> None:
        self._pipe.close()

    def _check(self) -> None:
        protocol, place = self._protocol, self._address.place
        if protocol.handshake_exc:
            raise LostError(f"{place} did not answer as a rehearsal does. Check the link, and whether it needs https.")
        if protocol.close_rcvd and protocol.close_rcvd.reason:
            raise LostError(protocol.close_rcvd.reason)
        if self._pipe.ended or (self.answered and not self.is_open):
            raise LostError(f"The rehearsal at {place} has hung up.")
        if time.monotonic() - self._pipe.heard > (self._patience if self._flowing else WAKING_SECONDS):
            raise LostError(f"{place} has stopped answering. Check your network.")

    def _flush(self) -> None:
        self._pipe.outgoing += b"".join(self._protocol.data_to_send())
        self._pipe.flush()


def refusal(status: int, body: bytes, place: str) -> TheaterError:
    said = body[:200].decode(errors="replace").strip()
    in_words = said.isprintable() and said[:1].isalpha()  # not a proxy's page
    if status == HTTPStatus.FORBIDDEN and in_words:
        return TheaterError(f"{place} refused this link. {said}")
    if status == HTTPStatus.SERVICE_UNAVAILABLE and in_words:
        return LostError(said)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return LostError(f"The rehearsal at {place} is not running just now. Ask the director to start it.")
    if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
        return TheaterError(f"{place} sends visitors elsewhere. Ask the director for the https link.")
    return LostError(f"There is no rehearsal at this link (error {status} from {place}). Check it with the director.")
