"""How a rehearsal is reached from afar: under a public address, with a certificate, or both."""

import ipaddress
import re
import ssl
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

import ifaddr

from ...errors import TheaterError

_URL = re.compile(r"(https?)://([a-z0-9._-]{1,253})(?::([0-9]{1,5}))?((?:/[\w~-][\w.~-]*)*)/?", re.I | re.A)
_USUAL_PORTS = {"http": 80, "https": 443}
_LOCAL_NAMES = re.compile(r"[^.]+|.+\.(local|lan|internal|home\.arpa)")
_LARGEST_PEM = 1_000_000
_FLAWS = {  # by OpenSSL's number
    9: "is not valid yet. Check this computer's clock.",
    10: "has expired. Renew it.",
    62: "is not for {name}. Give that name's certificate, or correct the public address.",
    64: "is not for {name}. Give the name that it was made for as the public address.",
}


@dataclass(frozen=True)
class Access:
    public_url: str = ""  # as `public_url` returns it
    certificate: str = ""
    private_key: str = ""  # unless the certificate's file holds it too
    unencrypted: bool = False  # whether keys may cross the internet in the clear

    def __bool__(self) -> bool:
        return bool(self.public_url or self.certificate)

    def url(self, address: str, port: int) -> str:
        return self.public_url or f"{'https' if self.certificate else 'http'}://{address}:{port}/"

    def arguments(self) -> list[str]:
        """For `theater serve`."""
        given = {"public-url": self.public_url, "certificate": self.certificate, "private-key": self.private_key}
        return [f"--{name}={value}" for name, value in given.items() if value] + ["--unencrypted"] * self.unencrypted

    def tls(self) -> ssl.SSLContext | None:
        """Also refuses settings that cannot work, or that would give keys away."""
        public = urlsplit(self.public_url)
        if public.scheme == "http" and self.certificate:
            raise TheaterError("With a certificate, the public address begins with https://. Change it.")
        if public.scheme == "http" and not self.unencrypted and is_far_name(public.hostname or ""):
            raise TheaterError(f"Keys would cross the internet unencrypted to {self.public_url}. Use https://.")
        if self.private_key and not self.certificate:
            raise TheaterError("A private key is given, but no certificate. Give both.")
        return _context(self.certificate, self.private_key, public.hostname) if self.certificate else None


def public_url(text: str) -> str:
    """As a browser writes it, ending in a slash. With no scheme it is https."""
    text = text.strip()
    if not text:
        return ""
    parts = _URL.fullmatch(text if "://" in text else f"https://{text}")
    if not parts or not 0 < int(parts[3] or 1) < 65536:
        raise TheaterError("The public address is not a plain web address. Write it as https://example.org/theater/.")
    scheme = parts[1].lower()
    port = int(parts[3] or _USUAL_PORTS[scheme])
    return f"{scheme}://{parts[2].lower()}{f':{port}' * (port != _USUAL_PORTS[scheme])}{parts[4]}/"


def is_far(address: str) -> bool:
    """Whether it lies across the internet. A campus may give its own network global addresses."""
    try:
        other = ipaddress.ip_address(address)
    except ValueError:
        return False
    if not other.is_global:
        return False
    ours = (f"{ip.ip}/{ip.network_prefix}" for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    return not any(other in ipaddress.ip_network(network, strict=False) for network in ours)


def is_far_name(name: str) -> bool:
    return is_far(name) if name[-1:].isdigit() and "." in name else not _LOCAL_NAMES.fullmatch(name)


def _context(certificate: str, private_key: str, name: str | None) -> ssl.SSLContext:
    private_key = private_key or certificate
    shown, key_shown = Path(certificate).name, Path(private_key).name
    if b"CERTIFICATE-----" not in _read(certificate, "certificate"):
        raise TheaterError(f"{shown} holds no certificate. Give the PEM file that has BEGIN CERTIFICATE in it.")
    if b"PRIVATE KEY-----" not in _read(private_key, "private key"):
        raise TheaterError(f"{key_shown} holds no private key. Give the PEM file that has BEGIN PRIVATE KEY in it.")

    def locked() -> NoReturn:
        raise TheaterError(f"{key_shown} needs a password. Give a copy without: openssl pkey -in OLD -out NEW.")

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, private_key, locked)
    except ssl.SSLError as error:
        if error.reason in ("KEY_VALUES_MISMATCH", "KEY_TYPE_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            raise TheaterError(f"{key_shown} is not the key of {shown}. Give the key that was made with it.") from error
        raise TheaterError(f"{shown} or its key is damaged, or too weak. Get a new copy of both.") from error
    if flaw := _flaw(context, certificate, name):
        raise TheaterError(f"The certificate {shown} {flaw}")
    return context


def _read(path: str, what: str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(_LARGEST_PEM)
    except PermissionError as error:
        raise TheaterError(f"This account may not read the {what} {path}. Give it a copy of its own.") from error
    except OSError as error:
        raise TheaterError(f"There is no {what} at {path}. Give its file.") from error


def _flaw(context: ssl.SSLContext, certificate: str, name: str | None) -> str:
    """What every visitor's browser would object to, found by a handshake in memory."""
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.load_verify_locations(certificate)
    trusting.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    trusting.check_hostname = bool(name)
    there, back = ssl.MemoryBIO(), ssl.MemoryBIO()
    client, server = trusting.wrap_bio(back, there, server_hostname=name), context.wrap_bio(there, back, True)
    try:
        for side in (client, server, client):
            with suppress(ssl.SSLWantReadError):
                side.do_handshake()
    except ssl.SSLCertVerificationError as error:
        return _FLAWS.get(error.verify_code, "").format(name=name)
    return ""
