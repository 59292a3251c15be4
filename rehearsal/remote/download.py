"""One of the scenery's files, fetched by its digest."""

import http.client
import io
import re
import time
import zlib
from http import HTTPStatus
from types import SimpleNamespace

from ...errors import TheaterError
from ...storyboards import scenery
from .address import Address
from .line import refusal
from .pipe import LostError, Pipe

_SILENCE = 15.0
_LARGEST = scenery.LARGEST_MB * 1_000_000
_CUT_SHORT = "The scenery did not arrive whole."


class Download:
    def __init__(self, address: Address, digest: str, largest: int = _LARGEST) -> None:
        if not scenery.DIGEST.fullmatch(digest):
            raise TheaterError(scenery.DAMAGED)
        self.digest, self.fraction = digest, 0.0
        self._address, self._largest, self._pipe, self._answer = address, largest, Pipe(address), bytearray()
        headers = f"Host: {address.place}\r\nAuthorization: Bearer {address.key}\r\nConnection: close\r\n"
        request = f"GET {address.base}/scenery/{digest} HTTP/1.1\r\n{headers}Accept-Encoding: gzip\r\n\r\n"
        self._pipe.outgoing += request.encode()

    def poll(self) -> bytes | None:
        """The server's whole answer, for `contents`, once it has come. Unpacking a model would take too long here."""
        answer = self._answer
        answer += self._pipe.exchange()
        head, blank, start = answer[:8192].partition(b"\r\n\r\n")
        stated = re.search(rb"(?im)^content-length: *(\d{1,15})", head) if blank else None
        length, got = int(stated[1]) if stated else 0, len(answer) - len(head) - len(blank)
        if max(length, got) > self._largest:
            raise TheaterError(f"A file of this production is over {self._largest // 1_000_000} MB, so it is refused.")
        self.fraction = got / length if length else 0.0
        if (stated and got >= length) or (blank and not stated and self._pipe.ended):
            if (status := head[9:12]) != b"200":
                known = int(status) if status.isdigit() else HTTPStatus.BAD_GATEWAY
                raise LostError(str(refusal(known, bytes(start), self._address.place)))
            return bytes(answer)
        if self._pipe.ended or time.monotonic() - self._pipe.heard > _SILENCE:
            raise LostError(_CUT_SHORT)
        return None

    def close(self) -> None:
        self._pipe.close()


def contents(answer: bytes, digest: str, largest: int = _LARGEST) -> bytes:
    try:
        response = http.client.HTTPResponse(SimpleNamespace(makefile=lambda _: io.BytesIO(answer)))  # type: ignore[arg-type]
        response.begin()
        body = response.read()
        if response.getheader("Content-Encoding") == "gzip":
            body = zlib.decompressobj(wbits=31).decompress(body, largest)
    except (http.client.HTTPException, zlib.error) as error:
        raise LostError(_CUT_SHORT) from error
    if scenery.digest(body) != digest:
        raise TheaterError(scenery.DAMAGED)
    return body
