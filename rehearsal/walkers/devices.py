"""The server's walking devices: serial ports, and phones' sensors over OSC. A role has at most one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...errors import TheaterError
from ...storyboards.folders import recordings_folder
from ...storyboards.names import slug, title
from ..admission.stage_door import is_local
from ..world import STEP, World
from .device import Device
from .kinds import PhoneDevice, ReplayedDevice, SerialDevice, SimulatedDevice
from .phones import recognise

MOST_DEVICES = 32
FORGET_AFTER = 30.0  # seconds of silence from a phone that the director did not list
_SOURCES = ("port", "log", "phone", "simulator")


class Devices:
    def __init__(self, world: World, logs_folder: Path | None = None) -> None:
        self._world = world
        self._logs_folder = logs_folder or recordings_folder()
        self._devices: dict[str, Device] = {}
        self._listed: dict[str, tuple[str, str]] = {}  # the source that the director chose for each role
        self._switched_off: set[str] = set()  # phones, which would otherwise walk the role that they hold
        self._idle_phones: dict[str, float] = {}  # those with no role, and when each was heard

    @property
    def _now(self) -> float:
        return self._world.steps * STEP

    def request(self, message: dict[str, Any]) -> None:
        """The director's JSON. `{"do": "connect", "devices": [{"port": ..., "role": ...}]}` replaces the set.

        In place of "port" a device may have "log", "phone" or "simulator". Other requests name a "role".
        """
        try:
            if message.get("do") == "connect":
                self._connect(message.get("devices") or [])
            else:
                self._control(str(message.get("do")), str(message.get("role")))
        except (TheaterError, OSError) as error:
            self._world.notify("", str(error))

    def sensor(self, sender: str, role: str, address: str, values: Sequence[object]) -> bool:
        """An OSC message outside /theater, from an admitted sender (role "" if it has none). Was it ours?"""
        reading = recognise(address)
        if reading is None:
            return False
        if sender in self._switched_off:
            return True
        listed = next((name for name, source in self._listed.items() if source == ("phone", sender)), "")
        # This computer may drive every role, so there the tag chooses.
        tagged = slug(reading.tag) if is_local(sender) else ""
        role = tagged if tagged in self._world.rows else listed or role
        device = self._devices.get(role)
        if role and not device and len(self._devices) < MOST_DEVICES:
            device = self._devices[role] = PhoneDevice(self._world, role, self._now, sender)
        if isinstance(device, PhoneDevice) and device.address == sender:
            self._idle_phones.pop(sender, None)
            device.hear(reading, values, self._now)
        elif sender in self._idle_phones or len(self._idle_phones) < MOST_DEVICES:
            if sender not in self._idle_phones:
                self._world.notify("", f"The phone at {sender} walks no one. Give it an actor under Walking Devices.")
            self._idle_phones[sender] = self._now
        return True

    def poll(self) -> None:
        """Called before each step. Never blocks."""
        now = self._now
        self._idle_phones = {sender: at for sender, at in self._idle_phones.items() if now - at < FORGET_AFTER}
        for role, device in list(self._devices.items()):
            device.poll(now)
            if role not in self._listed and now - device.heard > FORGET_AFTER:
                self._devices.pop(role).close()

    def status(self) -> list[dict[str, Any]]:
        """JSON for the director's panel, asked for ten times a second. Phones that walk no one have the role ""."""
        idle = [{"role": "", "phone": sender} for sender in self._idle_phones]
        return [*(device.status(self._now) for device in self._devices.values()), *idle]

    def close(self) -> None:
        while self._devices:
            self._devices.popitem()[1].close()
        self._listed = {}

    def _connect(self, devices: list[dict[str, Any]]) -> None:
        if not (isinstance(devices, list) and all(isinstance(settings, dict) for settings in devices)):
            raise TheaterError("The list of walking devices cannot be read. Use the same release at both ends.")
        if len(devices) > MOST_DEVICES:
            raise TheaterError(f"A rehearsal has at most {MOST_DEVICES} walking devices. Remove some.")
        wanted: dict[str, dict[str, Any]] = {}
        self._switched_off = {str(settings.get("phone")) for settings in devices if settings.get("off")}
        for settings in (settings for settings in devices if not settings.get("off")):
            if not (role := slug(str(settings.get("role", "")))):
                raise TheaterError("A walking device has no actor. Choose one under Walking Devices.")
            if wanted.setdefault(role, settings) is not settings:
                self._world.notify("", f"{title(role)} has two walking devices; only the first is used. Remove one.")
        listed = {
            role: (kind, str(settings[kind]))
            for role, settings in wanted.items()
            for kind in _SOURCES
            if settings.get(kind)
        }
        # Unchanged devices stay open. The others close first, since a port may have passed to another role.
        for role, device in list(self._devices.items()):
            source = self._listed.get(role)
            if source is None and isinstance(device, PhoneDevice):
                source = ("phone", device.address)
                if role not in listed and source not in listed.values() and device.address not in self._switched_off:
                    continue
            if listed.get(role) != source:
                self._devices.pop(role).close()
        self._listed = listed
        for role, source in listed.items():
            if role not in self._devices:
                self._devices[role] = self._open(role, *source)
            self._devices[role].tune(wanted[role])

    def _open(self, role: str, kind: str, name: str) -> Device:
        if kind == "simulator":
            return SimulatedDevice(self._world, role, self._now)
        if kind == "phone":
            return PhoneDevice(self._world, role, self._now, name)
        return (SerialDevice if kind == "port" else ReplayedDevice)(self._world, role, self._now, name)

    def _control(self, action: str, role: str) -> None:
        device = self._devices.get(role)
        if device is None:
            raise TheaterError(f"{role[:40]} has no walking device. Add one under Walking Devices.")
        match action:
            case "calibrate":
                device.calibrate(self._now)
            case "cancel_calibration":
                device.cancel_calibration()
            case "forget_calibration":
                device.forget_calibration()
            case "record":
                device.record(self._logs_folder)
            case "stop_recording":
                device.stop_recording()
            case "replay" if isinstance(device, ReplayedDevice):
                device.replay()
            case _:
                raise TheaterError(f"The device of {role} cannot '{action[:40]}'. Use the buttons of its panel.")
