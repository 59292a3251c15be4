"""Fetches the scenery and the sounds, a little at each tick. What has come once is kept in the user's cache."""

import tempfile
import time
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path

import bpy

from ...errors import TheaterError
from ...rehearsal.remote.address import Address
from ...rehearsal.remote.download import Download, contents
from ...rehearsal.remote.pipe import LostError
from ...rehearsal.voices import sounds
from ...storyboards import scenery
from ...storyboards.folders import cache_folder
from ..headless.background import Background

Progress = tuple[str, float]  # what is being done, and how much of it
_LARGEST_INDEX, _LARGEST_SOUND = 20_000_000, 100_000_000
_RETRY_AFTER, _WATCH_SECONDS = 1.0, 0.1
_STAGES_KEPT, _AT_ONCE, _MOST_WAITING, _TRIES = 8, 3, 2000, 3


def fetch_scenery(address: Address, digest: str) -> Generator[Progress, None, tuple[scenery.Index, Path]]:
    """Returns the index, and the .blend that was made here from the model."""
    listing = contents((yield from _download(address, digest, _LARGEST_INDEX, 0.0)), digest, _LARGEST_INDEX)
    index, folder = scenery.read_index(listing), cache_folder("scenery")
    library = folder / "{}-{}.{}.blend".format(index.model, *bpy.app.version)
    if not library.exists():
        answer = yield from _download(address, index.model, scenery.LARGEST_MB * 1_000_000, 1.0)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            files = {"file": Path(scratch, "answer"), "index": Path(scratch, "index")}
            files["file"].write_bytes(answer)
            files["index"].write_bytes(listing)
            work = Background("addon.remote.unpacking:unpack", "Join again.", target=library, **files)
            with closing(work):
                while not work.finished():
                    yield from _pause(_WATCH_SECONDS, ("Building the stage", work.fraction))
    library.touch()
    with suppress(OSError):
        for old in sorted(folder.iterdir(), key=lambda path: -path.stat().st_mtime)[_STAGES_KEPT:]:
            old.unlink()
    return index, library


def _download(address: Address, digest: str, largest: int, share: float) -> Generator[Progress, None, bytes]:
    while True:
        with closing(Download(address, digest, largest)) as download, suppress(LostError):
            while (answer := download.poll()) is None:
                yield "Fetching the scenery", download.fraction * share
            return answer
        yield from _pause(_RETRY_AFTER, ("Fetching the scenery", 0.0))


def _pause(seconds: float, progress: Progress) -> Generator[Progress]:
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        yield progress


class SoundShelf:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._waiting: list[str] = []  # the most urgent last
        self._fetching: dict[str, Download] = {}
        self._tries: dict[str, int] = {}

    def file(self, digest: str) -> str:
        """Empty until it has come. Asking puts it first in the queue."""
        if (path := sounds.path_of(digest)).exists():
            return str(path)
        if digest not in self._fetching and self._tries.get(digest, 0) < _TRIES:
            self._waiting = [*(other for other in self._waiting[-_MOST_WAITING:] if other != digest), digest]
        return ""

    def poll(self) -> None:
        if self._waiting and len(self._fetching) < _AT_ONCE:
            digest = self._waiting.pop()
            self._fetching[digest] = Download(self._address, digest, _LARGEST_SOUND)
        for digest, download in list(self._fetching.items()):
            try:
                if (answer := download.poll()) is None:
                    continue
                if not scenery.is_sound(sound := contents(answer, digest, _LARGEST_SOUND)):
                    raise TheaterError(scenery.DAMAGED)
                sounds.keep(sound)
            except TheaterError:  # the play goes on without it
                self._tries[digest] = self._tries.get(digest, 0) + 1
            self._fetching.pop(digest).close()

    def close(self) -> None:
        for download in self._fetching.values():
            download.close()
        sounds.prune()
