"""`theater serve`"""

import argparse
import json
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..errors import TheaterError
from ..rehearsal.admission.access import Access, public_url
from ..rehearsal.admission.invitation import audience_url, join_url
from ..rehearsal.admission.keys import Keys
from ..rehearsal.server import ports, running
from ..storyboards.defaults import OSC_PORT, WEB_PORT
from ..storyboards.folders import recordings_folder
from ..storyboards.names import known
from . import handout
from .plays import PLAY_HELP, TITLE_HELP, is_folder, production_of

LINGER_SECONDS = 300


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("plays", nargs="+", metavar="PLAY", help=f"{PLAY_HELP}; or a .production file; or several, or a folder")
    add("--title", metavar="T", help=TITLE_HELP)
    add("--host", default=ports.LOOPBACK, help="the address to listen on; 0.0.0.0 invites phones")
    add("--osc-port", type=int, default=OSC_PORT, metavar="N", help="0 picks a free one")
    add("--http-port", type=int, default=WEB_PORT, metavar="N", help="0 picks a free one")
    add("--takes", type=Path, metavar="DIR", help="where to record (default: in Documents)")
    add("--serial", action="append", default=[], metavar="ROLE=PORT", help="a walking device")
    add("--aloud", action="store_true", help="play the voices on this computer")
    add("--public-url", default="", metavar="URL", help="the address that links and codes carry")
    add("--certificate", default="", metavar="FILE", help="serve https with this PEM certificate")
    add("--private-key", default="", metavar="FILE", help="the certificate's key")
    add("--unencrypted", action="store_true", help="let keys cross the internet in the clear")
    add("--linger", type=float, default=LINGER_SECONDS, metavar="S", help="how long one of several plays on, unwatched")
    add("--links", action="store_true", help="print the links to hand out, and serve nothing")
    add("--revoke", nargs="?", const="", metavar="NAME", help="make new keys, print the links, and serve nothing")
    add("--show-keys", action="store_true", help="add the keys to the first line of output")
    add("--until-input-closes", action="store_true", help="stop when standard input closes")
    add("--uninvited", action="store_true", help=argparse.SUPPRESS)  # until Invite Phones is pressed
    add("--bookmark", type=Path, help=argparse.SUPPRESS)  # for a Blender that will start it again if it dies


def run(arguments: argparse.Namespace) -> None:
    public = public_url(arguments.public_url)
    access = Access(public, arguments.certificate, arguments.private_key, arguments.unencrypted)
    access.tls()  # a wrong certificate is said before Blender is waited for
    url = access.url(ports.addresses(arguments.host)[0], arguments.http_port)
    if not arguments.linger >= 1:
        raise TheaterError("--linger is at least 1 second, or nobody would have time to join. Give more.")
    ports.allow_many_files()
    revoking = arguments.revoke is not None
    if len(arguments.plays) > 1 or is_folder(arguments.plays[0]):
        from . import repertory  # Start Rehearsal does not pay for loading it

        if arguments.links or revoking:
            repertory.print_links(arguments, url)
        else:
            repertory.serve(arguments, access, _input_waiter() if arguments.until_input_closes else None)
    elif arguments.links or revoking:
        bundle = production_of(arguments.plays[0], arguments.title).bundle
        keys = Keys(bundle.production_id)
        if revoking:
            keys.renew()
        print(handout.links(bundle.title, url, keys))
    else:
        _serve_one(arguments, access)


def _serve_one(arguments: argparse.Namespace, access: Access) -> None:
    production = production_of(arguments.plays[0], arguments.title)
    bundle, takes = production.bundle, arguments.takes or recordings_folder()
    if arguments.aloud:
        production = replace(production, bundle=replace(bundle, voices=replace(bundle.voices, aloud=True)))
    roles = [role.slug for role in bundle.roles]
    devices = [_device(text, roles) for text in arguments.serial]
    place = arguments.host, arguments.osc_port, arguments.http_port
    rehearsal = running.rehearsal_of(production, *place, takes, access, arguments.bookmark)
    rehearsal.invited &= not arguments.uninvited
    rehearsal.devices.request({"do": "connect", "devices": devices})

    def announce() -> None:
        first_line, keys = rehearsal.whereabouts(), rehearsal.door.keys
        if arguments.show_keys:
            first_line["keys"] = handout.keys_of(keys, roles)
        print(json.dumps(first_line), flush=True)
        if first_line["invited"] and sys.stderr and sys.stderr.isatty():
            import segno  # only a terminal pays for loading it

            url = join_url(first_line["url"], keys.company)
            segno.make(url).terminal(sys.stderr, compact=True)
            print(f"Performers scan this, or open {url}", file=sys.stderr)
            print(f"The audience opens {audience_url(first_line['url'], keys.audience)}", file=sys.stderr)

    last_words, begun = _input_waiter() if arguments.until_input_closes else None, rehearsal.recorder.path

    def wait_for_blender() -> None:
        """It says goodbye with the Takes folder as it now is, unless it was killed."""
        assert last_words
        folder = last_words()
        rehearsal.abandoned = not folder
        if Path(folder).is_absolute() and Path(folder).resolve() != begun.parent:
            rehearsal.spare_folder = Path(folder)

    running.run(rehearsal, announce, wait_for_blender if last_words and arguments.bookmark else last_words)
    if rehearsal.abandoned:
        arguments.bookmark.unlink()
    if (take := rehearsal.recorder.path) != begun:
        print(json.dumps({"take": str(take)}), flush=True)
        raise TheaterError(f"The take could not be finished in {begun.parent}. All of it is saved as {take}")


def _input_waiter() -> Callable[[], str]:
    """On Windows, a child or a library that looks at standard input hangs while a thread reads it, so it is moved."""
    moved = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)

    def wait() -> str:
        said = b""
        while more := os.read(moved, 4096):
            said = (said + more)[-4096:]
        return said.decode(errors="replace")

    return wait


def _device(text: str, roles: list[str]) -> dict[str, str]:
    role, _, port = text.partition("=")
    if not port:
        raise TheaterError(f"--serial was given '{text}'. Write it as ROLE=PORT, such as applicant=COM3.")
    return {"role": known("role", role, roles), "port": port}
