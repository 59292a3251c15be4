"""Which encoding a user's file was saved in."""

import sys

# What editors and spreadsheets really save. Rarer ones would only win on short files, by chance.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"]
_ENCODINGS += [f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))] + ["gb18030", "big5hkscs"]


def forget_other_chardet() -> None:
    """Blender's installer loads the system's older chardet, which would stand in for ours until the next start."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "chardet"]:
        del sys.modules[name]


def encoding_of(data: bytes) -> str | None:
    """None if it is not text."""
    import chardet  # slow to load, and the server seldom needs it

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
