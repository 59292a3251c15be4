"""The messages between a `Sender` and a `Receiver`. All are binary, and the first byte says what the rest is."""

import json
import struct
from typing import Any

NUMBER = struct.Struct("<I")

# From the client.
HELLO = b"h"  # JSON: the run that it last heard, and the number of the event that it needs next
GOT = b"g"  # the NUMBER of frames that it has had on this connection
VIEW = b"v"  # JSON: a list of what `Sight.read` takes

# From the server. Whatever comes before a frame takes effect with it.
WELCOME = b"w"  # JSON: the edition, the run, and the number of the next event
BUNDLE = b"b"
CLIP = b"c"  # its NUMBER in the state, then the packed Clip
RECIPE = b"r"  # JSON: its number, then a Recipe's fields with rows of the cast for bodies
EVENT = b"e"  # JSON
STATUS = b"s"  # JSON: what has changed
KEY = b"k"  # the frame's NUMBER, then a key for each strand
FRAME = b"f"  # chunks for the next frame. With none, it is the heartbeat that says the predictions hold


def worded(kind: bytes, value: Any) -> bytes:
    return kind + json.dumps(value, separators=(",", ":")).encode()
