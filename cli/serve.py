"""`theater serve`"""

import argparse
import asyncio
import json
import logging
import os
import signal
import sys
import threading
from dataclasses import replace
from pathlib import Path

from ..errors import TheaterError
from ..rehearsal.access import Access, public_url
from ..rehearsal.invitation import join_url
from ..rehearsal.server.ports import LOOPBACK
from ..rehearsal.server.rehearsal import Rehearsal
from ..storyboards.defaults import OSC_PORT, WEB_PORT
from ..storyboards.folders import recordings_folder
from ..storyboards.names import known
from .plays import PLAY_HELP, TITLE_HELP, production_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("play", metavar="PLAY", help=PLAY_HELP)
    parser.add_argument("--title", metavar="T", help=TITLE_HELP)
    parser.add_argument("--host", default=LOOPBACK, help="the address to listen on; 0.0.0.0 invites phones")
    parser.add_argument("--osc-port", type=int, default=OSC_PORT, metavar="N", help="0 picks a free one")
    parser.add_argument("--http-port", type=int, default=WEB_PORT, metavar="N", help="0 picks a free one")
    parser.add_argument("--public-url", default="", metavar="URL", help="the address that links and codes carry")
    parser.add_argument("--certificate", default="", metavar="FILE", help="serve https with this PEM certificate")
    parser.add_argument("--private-key", default="", metavar="FILE", help="the certificate's key")
    parser.add_argument("--unencrypted", action="store_true", help="let keys cross the internet in the clear")
    parser.add_argument("--takes", type=Path, metavar="DIR", help="where to record (default: in Documents)")
    parser.add_argument("--serial", action="append", default=[], metavar="ROLE=PORT", help="a walking device")
    parser.add_argument("--aloud", action="store_true", help="play the voices on this computer")
    parser.add_argument("--show-keys", action="store_true", help="add the keys to the first line of output")
    parser.add_argument("--until-input-closes", action="store_true", help="stop when standard input closes")
    parser.add_argument("--uninvited", action="store_true", help=argparse.SUPPRESS)  # until Invite Phones is pressed


def run(arguments: argparse.Namespace) -> None:
    access = Access(
        public_url(arguments.public_url), arguments.certificate, arguments.private_key, arguments.unencrypted
    )
    production = production_of(arguments.play, arguments.title)
    bundle = production.bundle
    if arguments.aloud:
        bundle = replace(bundle, voices=replace(bundle.voices, aloud=True))
    devices = [_device(text, [role.slug for role in bundle.roles]) for text in arguments.serial]
    takes = arguments.takes or recordings_folder()
    rehearsal = Rehearsal(bundle, arguments.host, arguments.osc_port, arguments.http_port, takes, access)
    rehearsal.invited &= not arguments.uninvited
    if production.scenery:
        rehearsal.library.stock(production.scenery, bundle.voices)
    rehearsal.devices.request({"do": "connect", "devices": devices})
    # Anyone can open the web port and say nonsense; that is not news.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)

    def stop(*_signal: object) -> None:
        rehearsal.stopping = True

    def watch_input() -> None:
        while os.read(0, 4096):
            pass
        stop()

    def announce() -> None:
        first_line, keys = rehearsal.whereabouts(), rehearsal.door.keys
        if arguments.show_keys:
            roles = {role.slug: keys.role(role.slug) for role in bundle.roles}
            first_line["keys"] = {
                "director": keys.director,
                "company": keys.company,
                "audience": keys.audience,
                "crew": keys.crew,
                "roles": roles,
            }
        print(json.dumps(first_line), flush=True)
        if first_line["invited"] and sys.stderr and sys.stderr.isatty():
            import segno  # only a terminal pays for loading it

            url = join_url(first_line["url"], keys.company)
            segno.make(url).terminal(sys.stderr, compact=True)
            print(f"Performers scan this, or open {url}", file=sys.stderr)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if arguments.until_input_closes:
        threading.Thread(target=watch_input, daemon=True).start()
    # Windows' default loop cannot watch a UDP socket.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(rehearsal.run(announce))


def _device(text: str, roles: list[str]) -> dict[str, str]:
    role, _, port = text.partition("=")
    if not port:
        raise TheaterError(f"--serial was given '{text}'. Write it as ROLE=PORT, such as applicant=COM3.")
    return {"role": known("role", role, roles), "port": port}
