"""Users' text files, whatever their encoding."""

from pathlib import Path

from ..decoding import encoding_of
from ..errors import TheaterError


def read_text(path: Path, limit_mb: int) -> str:
    if path.stat().st_size > limit_mb * 1_000_000:
        raise TheaterError(f"{path.name} is larger than the limit of {limit_mb} MB. Split it or shorten it.")
    data = path.read_bytes()
    if not (encoding := encoding_of(data)):
        raise TheaterError(f"{path.name} is not a text file. Check that you chose the right one.")
    return data.decode(encoding, "replace")
