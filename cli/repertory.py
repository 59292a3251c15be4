"""`theater serve` with several plays, or a folder of them."""

import argparse
import asyncio
import json
import os
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from ..errors import TheaterError
from ..rehearsal.admission.access import Access
from ..rehearsal.admission.keys import Keys
from ..rehearsal.hosting.front import FrontDoor
from ..rehearsal.hosting.listing import Listing, identity_of, open_osc_ports
from ..rehearsal.hosting.process import Terms
from ..rehearsal.hosting.worlds import HostedWorld
from ..rehearsal.server import ports, running
from ..storyboards import production
from ..storyboards.examples import NAMES
from ..storyboards.folders import recordings_folder
from ..storyboards.names import known, slug
from . import handout
from .plays import is_folder, production_of

MOST_PRODUCTIONS = 64
_IN_A_FOLDER = (production.SUFFIX, ".blend", ".fountain", ".fdx")  # of one name, the first of these counts


def print_links(arguments: argparse.Namespace, url: str) -> None:
    plays = _named(arguments.plays)
    if arguments.revoke == "":
        raise TheaterError(f"Say whose keys to revoke, as in --revoke {next(iter(plays))}.")
    for name in [known("production", arguments.revoke, plays)] if arguments.revoke else plays:
        keys = Keys(_identity(plays[name]))
        if arguments.revoke:
            keys.renew()
        print(handout.links(name, f"{url}{quote(name)}/", keys))


def serve(arguments: argparse.Namespace, access: Access, wait: Callable[[], object] | None) -> None:
    if arguments.title or arguments.serial or arguments.aloud:
        raise TheaterError("--title, --serial and --aloud are for one play. Serve that play by itself.")
    front, listener = FrontDoor(access), ports.open_tcp(arguments.host, arguments.http_port, "web")
    host, port = listener.getsockname()
    url, takes = access.url(ports.addresses(host)[0], port), (arguments.takes or recordings_folder()).resolve()
    _check_writable(takes)
    with tempfile.TemporaryDirectory() as scratch:
        listings, rows = _listings(arguments.plays, Path(scratch)), []
        for listing, osc in zip(listings, open_osc_ports(listings, host, arguments.osc_port)):
            own = replace(access, public_url=f"{url}{quote(listing.name)}/", certificate="", private_key="")
            terms = Terms(listing, takes / listing.name, own, arguments.linger)
            front.worlds[listing.name] = HostedWorld(terms, osc)
            row = {"name": listing.name, "url": own.public_url, "osc_port": osc.getsockname()[1]}
            keys = {"keys": handout.keys_of(Keys(listing.identity), listing.roles)} if arguments.show_keys else {}
            rows.append(row | {"takes": str(terms.takes)} | keys)
        running.stop_when(lambda: setattr(front, "stopping", True), wait)
        print(json.dumps({"url": url, "http_port": port, "productions": rows}), flush=True)
        for row in rows:
            print("{name}: waiting at {url}, OSC port {osc_port}".format(**row), file=sys.stderr)
        print("For the links to hand out, run this command with --links added.", file=sys.stderr, flush=True)
        asyncio.run(front.run(listener))


def _named(given: list[str]) -> dict[str, str]:
    """Each play, by the name in its address."""
    named: dict[str, str] = {}
    for play in (one for text in given for one in (_in_folder(Path(text)) if is_folder(text) else [text])):
        if play.lower() not in NAMES and not Path(play).is_file():
            raise TheaterError(f"There is no play or folder '{play}'. Check its spelling.")
        if not (name := slug(Path(play).stem)):
            raise TheaterError(f"The name of {play} becomes its address. Give it one with a letter in it.")
        if name in named:
            raise TheaterError(f"{named[name]} and {play} would both have the address {name}. Rename one.")
        named[name] = play
    if len(named) > MOST_PRODUCTIONS:
        raise TheaterError(f"One host takes at most {MOST_PRODUCTIONS} productions. Move some to another folder.")
    return named


def _in_folder(folder: Path) -> list[str]:
    shown = sorted(file for file in folder.iterdir() if file.is_file() and not file.name.startswith("."))
    found = {file.stem: file for suffix in _IN_A_FOLDER[::-1] for file in shown if file.suffix.lower() == suffix}
    if not found:
        raise TheaterError(f"{folder} holds no play. Put {', '.join(_IN_A_FOLDER)} files in it.")
    return sorted(map(str, found.values()))


def _identity(play: str) -> str:
    """The same for a .blend and the production file that replaces it."""
    file = Path(play)
    return identity_of(play.lower() if play.lower() in NAMES else str(file.parent.resolve() / file.stem))


def _listings(given: list[str], scratch: Path) -> list[Listing]:
    """A bad file in a folder keeps no other production off the stage."""
    listings = []
    for name, play in _named(given).items():
        try:
            if Path(play).is_file() and not os.access(play, os.R_OK):
                raise TheaterError(f"This account may not read {play}. Change its owner or its permissions.")
            made, file = production_of(play), Path(play).absolute()
        except TheaterError as refusal:
            if play in given:
                raise
            print(f"{name}: left out. {refusal}", file=sys.stderr)
            continue
        if file.suffix.lower() != production.SUFFIX:
            production.write(file := scratch / f"{name}{production.SUFFIX}", made)
        listings.append(Listing(name, _identity(play), file, tuple(role.slug for role in made.bundle.roles)))
    if not listings:
        raise TheaterError("None of the plays can be hosted. See the reasons above.")
    return listings


def _check_writable(takes: Path) -> None:
    """Now, and not on the night, when the first client comes."""
    try:
        takes.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=takes).close()
    except OSError as error:
        raise TheaterError(f"Takes cannot be saved in {takes}. Choose a folder that you may write in.") from error
