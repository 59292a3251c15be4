"""Sends a running rehearsal's OSC cues."""

import socket
from collections.abc import Iterable

from pythonosc.osc_message_builder import BuildError

from ...errors import TheaterError
from .. import osc
from ..world import Event, World
from .destinations import address_of


def send_cues(world: World, events: Iterable[Event]) -> None:
    """From a socket that is closed at once, so that no answer can come back as a performer's command."""
    for event in events:
        if event.verb == "osc":
            name, address, *values = event.args
            try:
                with socket.socket(type=socket.SOCK_DGRAM) as sender:
                    sender.setblocking(False)
                    sender.sendto(osc.encode(str(address), *values), address_of(str(name)))
            except TheaterError as refusal:
                world.notify("", str(refusal))
            except (OSError, BuildError) as error:
                world.notify("", f"The OSC cue {str(address)[:40]} was not sent ({error}). Check it, and the network.")
