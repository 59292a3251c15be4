"""Which encoding a user's file was saved in."""

# What editors and spreadsheets really save. Rarer ones would only win on short files, by chance.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"]
_ENCODINGS += [f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))] + ["gb18030", "big5hkscs"]


def encoding_of(data: bytes) -> str | None:
    """None if it is not text."""
    import chardet  # slow to load, and the server seldom needs it

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
