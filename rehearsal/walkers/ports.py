"""Finding and opening serial ports. A port's name may come from someone else's .blend, so it is checked first."""

import errno
import os
import re
import sys
from pathlib import Path

import serial
from serial.tools.list_ports import comports

from ...errors import TheaterError

BAUD = 115_200
_WINDOWS_PORT = re.compile(r"COM\d{1,3}", re.IGNORECASE)
# Not /dev/tty or /dev/tty1, which are the user's own terminals.
_POSIX_PORT = re.compile(r"/dev/(tty[A-Za-z.][^/]*|cu[.a][^/]+|rfcomm\d+|pts/\d+)")


class MissingPortError(TheaterError):
    pass


def list_ports() -> list[tuple[str, str]]:
    """Each port's name, with its description if it is a USB device. Those come first."""
    found = sorted(comports(), key=lambda port: (port.vid is None, port))
    return [(port.device, "" if port.vid is None else port.description) for port in found]


def open_port(name: str, identity: str = "") -> tuple[serial.Serial, str]:
    """The open port, and an identity that follows a USB device to another socket. Bluetooth can take seconds."""
    identities = {
        port.device: f"usb:{port.vid:04x}:{port.pid:04x}:{port.serial_number}"
        for port in comports()
        if port.vid and port.pid and port.serial_number
    }
    # Plugged in again, a device may have a new name. Cheap adapters share one number, so only a sole match counts.
    moved = [device for device, known in identities.items() if known == identity]
    device = moved[0] if len(moved) == 1 and name not in identities else _checked(name)
    try:
        # Unlike `serial_for_url`, this class knows no network protocol.
        port = serial.Serial(device, BAUD, timeout=0, exclusive=True)
    except (OSError, ValueError) as error:
        raise _refusal(name, error) from error
    return port, identities.get(device, name)


def _checked(name: str) -> str:
    refusal = TheaterError(f"'{name[:60]}' is not a serial port. Choose one from the list of ports.")
    if not name.isprintable() or "://" in name or len(name) > 255:
        raise refusal
    if sys.platform == "win32":
        if not _WINDOWS_PORT.fullmatch(name):
            raise refusal
        return name.upper()
    device = os.path.realpath(name)
    if not os.path.lexists(device):
        raise _refusal(name, FileNotFoundError(errno.ENOENT, ""))
    if not (_POSIX_PORT.fullmatch(device) and Path(device).is_char_device()):
        raise refusal
    return device


def _refusal(name: str, error: Exception) -> TheaterError:
    code = getattr(error, "errno", None)
    # On Windows pyserial gives the cause only in its text, and a port in use is "access denied".
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(error):
        return MissingPortError(f"There is no device on {name}. Plug it in, or choose another port.")
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return TheaterError(f"{name} is in use. Close the program that has it open, such as Thonny.")
    if code in (errno.EACCES, errno.EPERM):
        return TheaterError(f"You have no permission to use {name}. Join its group (usually dialout) and log in again.")
    return TheaterError(f"{name} would not open. Plug the device in again, or choose another port.")
