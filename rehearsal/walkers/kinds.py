"""The four kinds of device, by where their samples come from."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...errors import TheaterError
from ..world import World
from . import calibration
from .device import LOST_AFTER, Device, setting
from .logs import read_log
from .marching import Simulator
from .phones import BEST_SENSOR, Phone, Reading
from .samples import Decoder
from .sources import Looped, Plugged

MUTE_AFTER = 3.0  # seconds of silence from a device that has yet to begin; many boards restart when their port opens


class _Wired(Device):
    """Sends lines of text through a serial port object."""

    _source: Plugged | Looped

    def __init__(self, world: World, role: str, now: float) -> None:
        super().__init__(world, role, now)
        self._decoder = Decoder()

    def close(self) -> None:
        super().close()
        self._source.close()

    def _decode(self, data: bytes, now: float) -> float:
        """Returns the seconds that the samples span."""
        samples = self._decoder.feed(data)
        self.skipped, self._decoder.skipped = self.skipped + self._decoder.skipped, 0
        for sample in samples:
            self._take(sample, now)
        return samples[-1].time - samples[0].time if samples else 0.0


class SerialDevice(_Wired):
    _source: Plugged

    def __init__(self, world: World, role: str, now: float, port: str) -> None:
        super().__init__(world, role, now)
        self._source = Plugged(port)
        self._babbled = -MUTE_AFTER
        self._excused_until = now

    def _read(self, now: float) -> None:
        source = self._source
        if not source.live:
            self._decoder.interrupt()
            self.heard, self._streaming, self._newest = now, False, None
        data = source.read(now)
        if source.identity != self._identity:
            self._identity, self._calibration = source.identity, calibration.recall(source.identity)
        # A backlog means that the server stalled. The steps that make up for it pass with no new samples.
        if backlog := self._decode(data, now):
            self._excused_until = max(self._excused_until, now + min(backlog, MUTE_AFTER))
        if data:
            self._babbled = now
        if now - max(self.heard, self._excused_until) < (LOST_AFTER if self._streaming else MUTE_AFTER):
            return
        if self._babbled - self.heard > LOST_AFTER / 2:
            raise TheaterError(f"{source.name} is unreadable. Send milliseconds,left,right,heading at 115,200 baud.")
        if self._streaming:
            raise TheaterError(f"The device on {source.name} has stopped sending. Check its cable and its power.")
        raise TheaterError(f"{source.name} sends nothing. Check that this is the device's port and its firmware runs.")


class ReplayedDevice(_Wired):
    def __init__(self, world: World, role: str, now: float, log: str) -> None:
        super().__init__(world, role, now)
        self._source, self._log = Looped(iter(())), Path(log)
        self.replay()

    def replay(self) -> None:
        self._source.close()
        self._decoder.interrupt()
        self._source, self.problem = Looped(iter(())), ""
        try:
            self._source = Looped(iter(read_log(self._log)))
        except (TheaterError, OSError) as error:
            self._complain(str(error))

    def _read(self, now: float) -> None:
        self._decode(self._source.read(now), now)


class SimulatedDevice(_Wired):
    def __init__(self, world: World, role: str, now: float) -> None:
        super().__init__(world, role, now)
        self._performer = Simulator()
        self._source = Looped(iter(self._performer))

    def tune(self, wanted: dict[str, Any]) -> None:
        super().tune(wanted)
        self._performer.rate = setting(wanted, "rate", 0.0, 0.0, 240.0)
        self._performer.lift = setting(wanted, "lift", 45.0, 0.0, 90.0)
        self._performer.heading = setting(wanted, "heading", 0.0, -1e4, 1e4)

    def _read(self, now: float) -> None:
        self._decode(self._source.read(now), now)


class PhoneDevice(Device):
    own_clock = False

    def __init__(self, world: World, role: str, now: float, address: str) -> None:
        super().__init__(world, role, now)
        self.address, self._app = address, ""
        self._phone = Phone()
        self._identity = f"phone:{address}"
        # A phone's idea of north changes whenever its app starts.
        known = calibration.recall(self._identity)
        self._calibration = known and known._replace(screen=0.0)

    def hear(self, reading: Reading, values: Sequence[object], now: float) -> None:
        if not self._app:
            self._app, self.heard = reading.app, now
        if sample := self._phone.read(reading, values, now):
            try:
                self._take(sample, now)
            except TheaterError as error:
                self._complain(str(error))

    def status(self, now: float) -> dict[str, Any]:
        return super().status(now) | {"phone": self.address}

    def _read(self, now: float) -> None:
        # Wi-Fi often stalls for a moment. The actor has stopped by then, so the message can wait.
        if self._streaming and now - self.heard > MUTE_AFTER / 2:
            raise TheaterError(f"The phone at {self.address} has stopped sending. Keep its app open and its screen on.")
        if self._app and not self._streaming and now - self.heard > MUTE_AFTER:
            raise TheaterError(
                f"The phone at {self.address} sends no tilt. Switch on {BEST_SENSOR[self._app]} in its app."
            )
