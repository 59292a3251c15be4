"""Users' text files, whatever their encoding."""

from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import TheaterError


def read_text(path: Path, limit_mb: int) -> str:
    if path.stat().st_size > limit_mb * 1_000_000:
        raise TheaterError(f"{path.name} is larger than the limit of {limit_mb} MB. Split it or shorten it.")
    decoded = from_bytes(path.read_bytes()).best()
    if decoded is None:
        raise TheaterError(f"{path.name} is not a text file. Check that you chose the right one.")
    return str(decoded)
