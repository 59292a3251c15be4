"""Plays voices through the system's own player, since not every Blender can play a sound from Python."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ..processes.launching import WINDOWLESS
from . import sounds
from .installed import NO_PLAYER, players
from .speech import Sounding

MOST_AT_ONCE = 8
_NO_OUTPUT = "Voices cannot be played. Check this computer's sound output."
_GIVES_UP_WITHIN = 0.15  # seconds


class Loudspeaker:
    """A thread starts the players, which takes longer than a step has."""

    def __init__(self) -> None:
        self.problem = ""
        self._players, self._proven = players(), False
        self._playing: dict[str, subprocess.Popen[bytes]] = {}
        self._worker = ThreadPoolExecutor(1)
        self._last = self._worker.submit(lambda: None)

    def follow(self, sounding: Sounding) -> None:
        self._last = self._worker.submit(self._follow, sounding)

    def is_busy(self) -> bool:
        return not self._last.done() or any(player.poll() is None for player in list(self._playing.values()))

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        for role in list(self._playing):
            self._stop(role)

    def _follow(self, sounding: Sounding) -> None:
        ended = [self._playing.pop(role) for role, player in list(self._playing.items()) if player.poll() is not None]
        if any(player.returncode for player in ended):
            self._players, self._proven = self._players[1:] + self._players[:1], False
        self._stop(sounding.role)
        if not sounding.sound or len(self._playing) >= MOST_AT_ONCE:
            return
        file = sounds.path_of(sounding.sound)
        try:
            if sounding.offset:
                samples, rate = sounds.decode(file.read_bytes())
                file = sounds.path_of(sounds.keep(sounds.encode(samples[round(sounding.offset * rate) :], rate)))
            self._start(sounding.role, file)
        except OSError as error:
            self.problem = f"A line could not be played ({error.strerror})."

    def _start(self, role: str, file: Path) -> None:
        """A player whose sound server is not running gives up at once, and then the next one is tried."""
        quiet = subprocess.DEVNULL
        for player in self._players:
            process = subprocess.Popen(
                [*player, file], stdin=quiet, stdout=quiet, stderr=quiet, creationflags=WINDOWLESS
            )
            with suppress(subprocess.TimeoutExpired):
                if process.wait(0.0 if self._proven else _GIVES_UP_WITHIN):
                    continue
            self._players = [player, *(other for other in self._players if other != player)]
            self._playing[role], self._proven, self.problem = process, True, ""
            return
        self.problem = _NO_OUTPUT if self._players else NO_PLAYER

    def _stop(self, role: str) -> None:
        if process := self._playing.pop(role, None):
            process.kill()
            process.wait()
