"""Makes lines ready to be spoken, away from the step: their sound, their words' times and their lips."""

import hashlib
import os
import subprocess
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...animations.lips import shapes, timing
from ...animations.quat import Array
from ...errors import TheaterError
from ...saving import write_whole
from ...storyboards.voices import Voice, Voices, wording
from ..processes.launching import WINDOWLESS
from . import engines, installed, sounds

MOST_WAITING = 64  # lines; one past this is silent
_SILENT = Voice("silent")
_KEPT = 512
_PATIENCE = 60  # seconds for one line


class Order(NamedTuple):
    """A text in a voice, or else some words of a recording of that text."""

    text: str
    voice: Voice
    tempo: float = 1.0
    recording: str = ""
    words: range = range(0)


class Delivery(NamedTuple):
    seconds: float
    word_starts: tuple[float, ...]
    lips: Array  # see lips.shapes.track
    sound: str = ""  # its digest


def order_for(voices: Voices, role: str, speech: str, words: range, tempo: float = 1.0) -> Order:
    """For some words of a speech. A recording keeps its own tempo."""
    if role in voices.recordings and (recording := voices.recordings[role].get(wording(speech))):
        return Order(speech, _SILENT, 1.0, recording, words)
    return Order(" ".join(speech.split()[words.start : words.stop]), voices.cast.get(role, _SILENT), tempo)


def mimed(text: str, seconds: float) -> Delivery:
    phrase = timing.by_rule(text, seconds)
    return Delivery(seconds, phrase.word_starts, shapes.track(phrase, seconds))


def voiced(text: str, wav: bytes) -> Delivery:
    samples, rate = sounds.decode(wav)
    heard, seconds = timing.listen(samples, rate), len(samples) / rate
    phrase = timing.by_ear(text, heard)
    return Delivery(seconds, phrase.word_starts, shapes.track(phrase, seconds, heard), sounds.keep(wav))


class Studio:
    """Results appear in `ready` only at `collect`, so what a step sees never depends on a thread's luck."""

    def __init__(self) -> None:
        self.installed = installed.find()
        self.ready: dict[Order, Delivery | None] = {}  # None for a line that stays silent
        self._waiting: dict[Order, Future[Delivery | None]] = {}
        self._now, self._ahead = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._processes: set[subprocess.Popen[bytes]] = set()
        self._closed = False
        self._ahead.submit(sounds.prune)

    def look_again(self) -> None:
        if (found := installed.find()) != self.installed:
            self.installed, self.ready = found, {}

    def order(self, order: Order, urgent: bool = True) -> bool:
        """Whether it will be heard, as far as is known yet."""
        if not (order.recording or self.installed.engine_for(order.voice)):
            return False
        if order in self.ready:
            return self.ready[order] is not None
        if order not in self._waiting and len(self._waiting) >= MOST_WAITING:
            return False
        if order not in self._waiting or (urgent and self._waiting[order].cancel()):
            self._waiting[order] = (self._now if urgent else self._ahead).submit(self._make, order)
        return True

    def withdraw(self, order: Order) -> None:
        if order in self._waiting and self._waiting[order].cancel():
            del self._waiting[order]

    def is_making(self, order: Order) -> bool:
        return order in self._waiting

    def collect(self) -> list[str]:
        """Returns what went wrong."""
        problems = []
        for order in [order for order, work in self._waiting.items() if work.done()]:
            self.ready[order] = None
            try:
                self.ready[order] = self._waiting.pop(order).result()
            except TheaterError as problem:
                problems.append(str(problem))
            except (OSError, subprocess.SubprocessError) as error:
                problems.append(f"A line is silent ({error}). Check its voice in the Voices panel.")
        while len(self.ready) > _KEPT:
            del self.ready[next(iter(self.ready))]
        return problems

    def finished(self, within: float) -> bool:
        return not (self._waiting and wait(self._waiting.values(), within).not_done)

    def close(self) -> None:
        self._closed = True
        for process in list(self._processes):
            process.kill()
        for workers in (self._now, self._ahead):
            workers.shutdown(cancel_futures=True)

    def _make(self, order: Order) -> Delivery | None:
        if order.recording:
            return _excerpt(order)
        wav = self._synthesized(order)
        return voiced(order.text, wav) if wav else None

    def _synthesized(self, order: Order) -> bytes:
        # Pitch is changed as on a record player, which every engine allows, so the engine makes up for the speed.
        text, higher = engines.plain(order.text), 2 ** (min(max(order.voice.pitch, -12), 12) / 12)
        speed = min(max(order.voice.pace * order.tempo / higher, 0.45), 2.5)
        if not any(map(str.isalnum, text)):
            return b""
        key = repr((engines.call(self.installed, order.voice, speed, Path()), higher, text))
        note = sounds.folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.line"
        with suppress(OSError, TheaterError, ValueError):
            return sounds.path_of(note.read_text()).read_bytes()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            file = Path(scratch, "line.wav")
            self._run(engines.call(self.installed, order.voice, speed, file), text, file)
            samples, rate = sounds.decode(file.read_bytes())
        samples = sounds.tidy(samples, rate)[: sounds.LONGEST_SECONDS * rate]
        if not len(samples):
            return b""
        wav = sounds.encode(samples, round(rate * higher))
        write_whole(note, sounds.keep(wav).encode())
        return wav

    def _run(self, call: engines.Call, text: str, file: Path) -> None:
        # Piper may be written for another Python than ours.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        with subprocess.Popen(
            call.command,
            env=environment | call.environment,
            cwd=file.parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            creationflags=WINDOWLESS,
        ) as process:
            self._processes.add(process)
            try:
                complaint = b"" if self._closed else process.communicate(f"{text}\n".encode(), _PATIENCE)[1]
            except subprocess.TimeoutExpired:
                complaint = b"it took too long"
            finally:
                process.kill()
                self._processes.discard(process)
        if process.returncode or not file.exists():
            cause = complaint.decode(errors="replace").strip().rpartition("\n")[2][:120]
            program = Path(call.command[0]).stem
            raise TheaterError(
                f"{program} could not speak ({cause}). Check the voice and language in the Voices panel."
            )


@lru_cache(maxsize=8)
def _recorded(text: str, file: Path) -> Delivery:
    return voiced(text, file.read_bytes())


def _excerpt(order: Order) -> Delivery:
    """A long speech comes in several subtitles, and a cue may hold it between two words."""
    file = sounds.path_of(order.recording)
    whole, words = _recorded(order.text, file), order.words
    cuts = np.array([0.0, *whole.word_starts[1:], whole.seconds])
    start, end = float(cuts[words.start]), float(cuts[words.stop])
    if len(words) == len(whole.word_starts):
        return whole
    samples, rate = sounds.decode(file.read_bytes())
    return Delivery(
        end - start,
        tuple(moment - start for moment in whole.word_starts[words.start : words.stop]),
        whole.lips[round(start * timing.RATE) : round(end * timing.RATE)],
        sounds.keep(sounds.encode(samples[round(start * rate) : round(end * rate)], rate)),
    )
