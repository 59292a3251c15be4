"""Plays voices through the system's own player, since not every Blender can play a sound from Python."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ...errors import TheaterError
from . import sounds
from .installed import on_path
from .speech import Sounding

MOST_AT_ONCE = 8
NO_PLAYER = "Voices cannot be heard live: no sound player was found. Install pulseaudio-utils or alsa-utils."
_PLAYERS = (
    ("afplay",),
    ("paplay", "--latency-msec=40"),
    ("pw-play",),
    ("aplay", "-q"),
    ("ffplay", "-nodisp", "-autoexit", "-loglevel", "error"),
)
_WINDOWS = "import sys, winsound; winsound.PlaySound(sys.argv[1], winsound.SND_FILENAME | winsound.SND_NODEFAULT)"


def players() -> list[list[str]]:
    if sys.platform == "win32":
        return [[sys.executable, "-I", "-S", "-c", _WINDOWS]]
    return [[program, *options] for name, *options in _PLAYERS if (program := on_path(name))]


def play(player: list[str], file: Path) -> subprocess.Popen[bytes]:
    quiet, hidden = subprocess.DEVNULL, getattr(subprocess, "CREATE_NO_WINDOW", 0)
    return subprocess.Popen([*player, str(file)], stdin=quiet, stdout=quiet, stderr=quiet, creationflags=hidden)


class Loudspeaker:
    """A thread starts the players, which takes longer than a step has."""

    def __init__(self) -> None:
        self._players = players()
        self._playing: dict[str, subprocess.Popen[bytes]] = {}
        self._worker = ThreadPoolExecutor(1)

    def follow(self, sounding: Sounding) -> None:
        self._worker.submit(self._follow, sounding)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        for role in list(self._playing):
            self._stop(role)

    def _follow(self, sounding: Sounding) -> None:
        self._stop(sounding.role)
        self._playing = {role: player for role, player in self._playing.items() if player.poll() is None}
        if not sounding.sound or len(self._playing) >= MOST_AT_ONCE:
            return
        file = sounds.path_of(sounding.sound)
        if sounding.offset:
            samples, rate = sounds.decode(file.read_bytes())
            file = sounds.path_of(sounds.keep(sounds.encode(samples[round(sounding.offset * rate) :], rate)))
        self._playing[sounding.role] = self._start(file)

    def _start(self, file: Path) -> subprocess.Popen[bytes]:
        """A player whose sound server is not running gives up at once, and the next one is tried."""
        while self._players:
            process = play(self._players[0], file)
            try:
                if len(self._players) == 1 or not process.wait(0.08):
                    return process
            except subprocess.TimeoutExpired:
                del self._players[1:]
                return process
            del self._players[0]
        raise TheaterError(NO_PLAYER)

    def _stop(self, role: str) -> None:
        if process := self._playing.pop(role, None):
            process.kill()
            process.wait()
