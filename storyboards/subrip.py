"""Subtitles as an .srt file."""

import re
from collections.abc import Iterable, Sequence

# The format has no escapes, and players obey tags. A joiner, which is not seen, keeps a line's own signs as text.
_MARKUP = re.compile(r"[<{\\]|-(?=>)")
_JOINER = "\u2060"


def subrip(captions: Iterable[tuple[float, float, Sequence[str]]]) -> str:
    """From the seconds at which each shows and goes, and its rows."""
    blocks = []
    for number, (start, end, rows) in enumerate(captions, start=1):
        text = "".join(_MARKUP.sub(rf"\g<0>{_JOINER}", " ".join(row.split())) + "\n" for row in rows if row.strip())
        blocks.append(f"{number}\n{_clock(start)} --> {_clock(end)}\n{text}\n")
    return "".join(blocks)


def _clock(seconds: float) -> str:
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{thousandths:03}"
