"""Where a device's bytes come from. `read` never blocks, and raises TheaterError while there is a fault."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future

import serial

from ...errors import TheaterError
from .ports import BAUD, MissingPortError, open_port
from .samples import Sample, encode

RETRY = 0.5  # seconds
MOST_BYTES = 4096  # in one step: twenty times what the baud rate can carry
MOST_LINES = 40  # of a replay in one step, which the loop's buffer holds


class Plugged:
    """A real port, which is opened again for as long as it is missing."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.identity = ""
        self._unplugged = f"The device on {name} was unplugged. Plug it in again to carry on."
        self._port: serial.Serial | None = None
        self._opening: Future[tuple[serial.Serial, str]] | None = None
        self._retry_at = 0.0

    @property
    def live(self) -> bool:
        return self._port is not None

    def read(self, now: float) -> bytes:
        if self._port is None:
            self._reopen(now)
        try:
            return self._port.read(MOST_BYTES) if self._port else b""
        except OSError as error:
            self.close()
            raise TheaterError(self._unplugged) from error

    def close(self) -> None:
        port, opening, self._port, self._opening = self._port, self._opening, None, None
        if port:
            port.close()
        if opening:
            opening.add_done_callback(lambda done: None if done.exception() else done.result()[0].close())

    def _reopen(self, now: float) -> None:
        if self._opening is None and now >= self._retry_at:
            # This runs in the server, never in Blender. Opening is the one call that cannot be made non-blocking.
            self._opening = Future()
            threading.Thread(target=self._open, args=(self._opening,), daemon=True).start()
        elif self._opening and self._opening.done():
            opening, self._opening, self._retry_at = self._opening, None, now + RETRY
            self._port, self.identity = opening.result()

    def _open(self, opening: "Future[tuple[serial.Serial, str]]") -> None:
        try:
            opening.set_result(open_port(self.name, self.identity))
        except MissingPortError as error:
            opening.set_exception(TheaterError(self._unplugged) if self.identity else error)
        except TheaterError as error:
            opening.set_exception(error)
        except Exception:  # such as termios.error, which pyserial lets through
            opening.set_exception(
                TheaterError(f"{self.name} would not open. Plug it in again, or choose another port.")
            )


class Looped:
    """Samples played in time through pyserial's loopback port, so that they take the path of a real device's."""

    def __init__(self, samples: Iterator[Sample]) -> None:
        self._samples = samples
        self._port = serial.serial_for_url("loop://", BAUD, timeout=0)
        self._next = next(samples, None)
        self._offset: float | None = None

    def read(self, now: float) -> bytes:
        for _ in range(MOST_LINES):
            sample = self._next
            if sample is None:
                break
            if self._offset is None:
                self._offset = sample.time - now
            if sample.time - self._offset > now:
                break
            self._port.write(encode(sample._replace(time=sample.time - self._offset)))
            self._next = None  # stays so if the log's next row is at fault
            self._next = next(self._samples, None)
        return self._port.read(self._port.in_waiting)

    def close(self) -> None:
        self._port.close()
