"""Streams rolling colour bars onto a surface. It takes the crew's link.

python -m virtual_theater.drivers.examples.television LINK SURFACE [SECONDS]
"""

import struct
import sys
import time
import zlib

from virtual_theater.drivers import connect

BARS = ["c0c0c0", "c0c000", "00c0c0", "00c000", "c000c0", "c00000", "0000c0", "101010"]
WIDTH, HEIGHT = 160, 120


def png(rows: list[bytes]) -> bytes:
    """From rows of red, green and blue bytes. Pillow and OpenCV do this, and write JPEG too."""
    header = struct.pack(">IIBBBBB", len(rows[0]) // 3, len(rows), 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows)), b"IEND")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


seconds = float(sys.argv[3]) if len(sys.argv) > 3 else 20

with connect(sys.argv[1], "Colour bars") as theater:
    screen = theater.surface(sys.argv[2])
    for frame in range(round(seconds * 10)):
        row = bytes.fromhex("".join(BARS[(x + frame) % WIDTH * len(BARS) // WIDTH] for x in range(WIDTH)))
        screen.show(png([row] * HEIGHT))
        time.sleep(0.1)
    screen.show(None)
