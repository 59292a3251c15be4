"""The newest of some numbered records, in a file that outlasts a killed process.

Its room is taken at the start, so a full disk does not stop it, and a write costs microseconds.
"""

import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

SIZE = 2 * 1024 * 1024


class Ring:
    def __init__(self, path: Path) -> None:
        """One that exists already is carried on."""
        self.path = path
        if not path.exists():
            path.write_bytes(bytes(SIZE))
        self._end = max(_scan(path), key=lambda found: found[0], default=(0, None, 0))[2]
        self._file = path.open("r+b", buffering=0)

    def add(self, number: int, record: object) -> None:
        """Numbers rise. The oldest records make way."""
        text = json.dumps([number, record], separators=(",", ":")).encode()
        line = b"\n%08x%s\n" % (zlib.crc32(text), text)
        start = self._end if self._end + len(line) <= SIZE else 0
        with suppress(OSError):  # a disk that copies on writing can still be full; the show goes on
            self._file.seek(start)
            self._end = start + self._file.write(line)

    def close(self) -> None:
        self._file.close()


def records(path: Path) -> dict[int, Any]:
    """By rising number. There are none where there is no file."""
    return {number: record for number, record, _ in sorted(_scan(path), key=lambda found: found[0])}


def _scan(path: Path) -> list[tuple[int, Any, int]]:
    """Each whole record, with its number and where it ends."""
    found, end = [], 0
    with suppress(OSError), path.open("rb") as file:
        for line in file.read(2 * SIZE).split(b"\n"):
            end += len(line) + 1
            if line[:8] == b"%08x" % zlib.crc32(line[8:]):
                with suppress(ValueError, TypeError, RecursionError, OverflowError):
                    number, record = json.loads(line[8:])
                    found.append((int(number), record, end))
    return found
