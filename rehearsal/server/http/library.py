"""The files that key-holders may fetch under `scenery/`: the index, the model, cues' sounds and spoken lines."""

import gzip
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from websockets.http11 import Request, Response

from ....storyboards import scenery
from ....storyboards.voices import Voices
from ...admission.stage_door import make_room
from ...voices import sounds
from ...voices.speech import Sounding
from .routes import File

_LINES_KEPT = 256


@dataclass(frozen=True)
class _Zipped(File):
    def answer(self, request: Request, allowed: str = "") -> Response:
        response = super().answer(request, allowed)
        response.headers["Content-Encoding"] = "gzip"
        return response


class Library:
    def __init__(self) -> None:
        self.index = ""  # its digest, once there is scenery
        self.wanted = False  # someone has asked for it
        self._files: dict[str, File] = {}
        self._earlier: dict[str, File] = {}  # for those who were fetching when it changed
        self._lines: dict[str, None] = {}

    def stock(self, packed: bytes, voices: Voices) -> None:
        index, files = scenery.gzipped(packed)
        self.index, self._earlier = index, self._files
        self._files = {name: _Zipped(content) for name, content in files.items()}
        # A host that is not the director's computer has not got her recordings.
        for name in {name for recorded in voices.recordings.values() for name in recorded.values()} & files.keys():
            with suppress(OSError, EOFError, zlib.error):
                if not sounds.path_of(name).exists():
                    sounds.keep(gzip.decompress(files[name]))

    def fetch(self, name: str) -> File | None:
        """By digest, or `index`. Of the voices' cache, only what has been spoken in this rehearsal."""
        self.wanted = True
        if name in self._lines:
            with suppress(OSError):
                return File(sounds.path_of(name).read_bytes(), "audio/wav")
        return self._files.get(self.index if name == "index" else name) or self._earlier.get(name)

    def voices(self, soundings: Iterable[Sounding], now: float) -> list[dict[str, Any]]:
        """The news of lines that begin or end, whose sounds may be fetched from now on."""
        news = []
        for _, role, sound, offset in soundings:
            if sound:
                self._lines.pop(sound, None)
                make_room(self._lines, _LINES_KEPT)
                self._lines[sound] = None
            news.append({"type": "voice", "role": role, "file": sound, "offset": offset, "time": now})
        return news
