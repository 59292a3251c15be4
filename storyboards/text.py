"""Users' text files, whatever their encoding."""

from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import TheaterError

# One for each alphabet: among look-alike Latin code pages, a guess turns French accents into Czech ones.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251", "cp1253", "cp1255", "cp1256"]
_ENCODINGS += ["cp932", "gb18030", "cp949", "big5"]


def read_text(path: Path, limit_mb: int) -> str:
    if path.stat().st_size > limit_mb * 1_000_000:
        raise TheaterError(f"{path.name} is larger than the limit of {limit_mb} MB. Split it or shorten it.")
    # Best first, but a table of numbers can read more tidily as Hebrew than as the UTF-8 that it is.
    readings = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS)
    decoded = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if decoded is None:
        raise TheaterError(f"{path.name} is not a text file. Check that you chose the right one.")
    return str(decoded)
