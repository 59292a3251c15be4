"""The server's listening sockets."""

import errno
import os
import socket
import sys
from contextlib import suppress

import ifaddr

from ...errors import TheaterError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_RECEIVE_BUFFER = 4 * 1024 * 1024
_PRIVATE_OFFSET = 10_000
_OPEN_FILES = 8192  # a spectator takes several, and the usual allowance is 256 or 1,024
_ADVICE = {
    errno.EADDRINUSE: "Port {port} is in use. Close the program that has it, or choose another {purpose} port.",
    errno.EACCES: "This account may not use port {port}. Choose another {purpose} port, above 1023.",
    errno.EMFILE: "Too many files and ports are open. Close some programs, and try again.",
}
_NO_SUCH_ADDRESS = "{host} is not an IPv4 address of this computer. Give one of its own, or 0.0.0.0 for all of them."
_NO_SUCH_PORT = "There is no port {port}. Choose the {purpose} port between 1 and 65535, or 0 for any."

# Sockets that a host of several productions opened for this process, by purpose. Each is used instead of a new one.
inherited: dict[str, socket.socket] = {}


def open_osc(host: str, port: int) -> socket.socket:
    if "OSC" in inherited:
        return inherited.pop("OSC")
    listener = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    with suppress(OSError):  # macOS refuses a size past its limit, where Linux just caps it
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _RECEIVE_BUFFER)
    if sys.platform == "win32":  # or a second server could listen on loopback, and take this computer's packets
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    return _bound(listener, host, port, "OSC")


def open_tcp(host: str, port: int, purpose: str) -> socket.socket:
    if purpose in inherited:
        return inherited.pop(purpose)
    # Only for a socket that names its protocol does asyncio stop small messages waiting 40 ms for each other.
    listener = socket.socket(proto=socket.IPPROTO_TCP)
    if os.name == "posix":  # lets a restart reuse the port; on Windows it would let two servers share it
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    return _bound(listener, host, port, purpose)


def open_private(web_port: int) -> socket.socket:
    """For this computer alone. It is the same from take to take if it can be, so that open pages find the next."""
    try:
        return open_tcp(LOOPBACK, web_port and web_port + _PRIVATE_OFFSET, "private")
    except TheaterError:
        return open_tcp(LOOPBACK, 0, "private")


def _bound(listener: socket.socket, host: str, port: int, purpose: str) -> socket.socket:
    try:
        listener.bind((host, port))
        if listener.type == socket.SOCK_STREAM:
            listener.listen()
    except (OSError, OverflowError, TypeError) as error:
        listener.close()
        code = getattr(error, "errno", 0)
        if code == errno.EACCES and port > 1023:  # Windows' word for a port that a program or the system has reserved
            code = errno.EADDRINUSE
        advice = _ADVICE.get(code, _NO_SUCH_ADDRESS if 0 <= port < 65536 else _NO_SUCH_PORT)
        raise TheaterError(advice.format(host=host, port=port, purpose=purpose)) from error
    listener.setblocking(False)
    return listener


def addresses(host: str) -> list[str]:
    """What to type into a phone, for a server that listens on `host`."""
    if host != EVERYWHERE:
        return [host]
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return [ip for ip in found if not ip.startswith(("127.", "169.254."))] or [LOOPBACK]


def allow_many_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:  # no limit is -1 on Linux
            resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES if hard < 0 else min(hard, _OPEN_FILES), hard))
