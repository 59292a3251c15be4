"""Lips against real synthesized speech: against its audio, and against eSpeak NG's own record of its sounds."""

import ctypes
import ctypes.util
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..animations import face
from ..animations.lips.shapes import FULL
from ..animations.lips.timing import RATE
from ..animations.quat import Array
from ..errors import TheaterError
from ..rehearsal.playing.beats import passages
from ..rehearsal.voices import sounds
from ..rehearsal.voices.engines import ESPEAK_VARIANTS
from ..rehearsal.voices.studio import Delivery, voiced
from ..storyboards.blocking.reading import score
from ..storyboards.examples.example import example
from ..storyboards.scripts.fountain import parse
from .figure import Figure, at_most, best_ms

_VOICES = [f"en+{name}" for ages in ESPEAK_VARIANTS.values() for names in ages.values() for name in names]
_AUDIBLE = 0.015  # of the peak; low enough to count a final f
_GAP = 0.2  # seconds of silence that part two phrases
_OPEN = 0.015  # of the jaw's full travel; a hiss opens it twice as far
_WORD, _PHONEME = 1, 7


class _Event(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_int) for name in ("type", "message", "letter", "length", "milliseconds", "sample")),
        ("user", ctypes.c_void_p),
        ("name", ctypes.c_char * 8),
    ]


class Spoken(NamedTuple):
    text: str
    wav: bytes
    words: dict[int, float]  # the start of each word that the synthesizer reports
    closures: list[float]  # of each m, b and p within a phrase


def spoken(texts: list[str]) -> Iterator[Spoken]:
    """Through eSpeak NG's library, which tells when it makes each sound. The add-on never sees that."""
    if not (name := ctypes.util.find_library("espeak-ng")):
        raise TheaterError("This benchmark needs espeak-ng. Install it with your package manager.")
    library, chunks, events = ctypes.CDLL(name), list[bytes](), list[tuple[int, int, float, bytes]]()
    rate = library.espeak_Initialize(2, 0, None, 1)

    def receive(samples: int, count: int, found: Any) -> int:
        chunks.append(ctypes.string_at(samples, 2 * count) if count else b"")
        for event in found:
            if not event.type:
                return 0
            events.append((event.type, event.letter - 1, event.milliseconds / 1000, event.name))
        return 0

    callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(_Event))(receive)
    library.espeak_SetSynthCallback(callback)
    for number, text in enumerate(texts):
        chunks.clear()
        events.clear()
        library.espeak_SetVoiceByName(_VOICES[number % len(_VOICES)].encode())
        library.espeak_Synth(text.encode(), ctypes.c_size_t(len(text.encode()) + 1), 0, 1, 0, 1, None, None)
        margin = rate // 10
        samples = np.pad(np.frombuffer(b"".join(chunks), "<i2") / 32768, margin)
        firsts = {sum(len(word) + 1 for word in text.split()[:at]): at for at in range(len(text.split()))}
        words = {firsts[at]: time + 0.1 for kind, at, time, _ in events[::-1] if kind == _WORD and at in firsts}
        closures = [time + 0.1 for kind, _, time, sound in events if kind == _PHONEME and sound in (b"m", b"b", b"p")]
        yield Spoken(text, sounds.encode(samples, rate), words, closures)


def lines(play: str) -> list[str]:
    speeches = [beat.text.split() for beat in score(parse(example(play).script)).beats if beat.kind == "speech"]
    return [" ".join(words[part.start : part.stop]) for words in speeches for part in passages(words, ())]


def jaw_of(lips: Array) -> Array:
    return lips / FULL @ face.MOUTH_UNITS[:, face.UNITS.index("jawOpen")]


def edge_errors(wav: bytes, moving: Array, times: Array) -> list[float]:
    """From each start and end of a phrase in the raw samples to the nearest start or end of the lips' movement."""
    samples, rate = sounds.decode(wav)
    loud = np.flatnonzero(np.abs(samples) > _AUDIBLE * np.abs(samples).max()) / rate
    gaps = np.flatnonzero(np.diff(loud) > _GAP)
    change = np.diff(np.concatenate([[0], moving.astype(int), [0]]))
    opens, shuts = times[change[:-1] > 0], times[change[1:] < 0]
    errors = [np.abs(opens - start).min() for start in loud[[0, *(gaps + 1)]]]
    return errors + [np.abs(shuts - end).min() for end in loud[[*gaps, -1]]]


def errors(line: Spoken, delivery: Delivery) -> tuple[list[float], list[float], list[float]]:
    """In seconds: at the edges of phrases, at m, b and p, and at the starts of words."""
    jaw, times = jaw_of(delivery.lips), (np.arange(len(delivery.lips)) + 0.5) / RATE
    pressed = delivery.lips[:, face.MOUTHS.index("mm")] > FULL / 2
    shut = times[pressed & (jaw < 2 * _OPEN)]
    edges = edge_errors(line.wav, jaw > _OPEN, times)
    # A phrase that starts or ends on m, b or p does so with the lips shut.
    edges = np.minimum(edges, edge_errors(line.wav, (jaw > _OPEN) | pressed, times)).tolist()
    closures = [np.abs(shut - time).min(initial=1.0) for time in line.closures]
    return edges, closures, [abs(delivery.word_starts[at] - time) for at, time in line.words.items()]


def measure(data: str) -> list[Figure]:
    said = list(spoken(lines("restaurant")))
    found = [errors(line, voiced(line.text, line.wav)) for line in said]
    edges, closures, words = (np.concatenate(each) * 1000 for each in zip(*found))
    longest = max(said, key=lambda line: len(line.wav))
    return [
        at_most("Lips at the start and end of a phrase, worst", edges.max(), 80, "ms"),
        at_most("Lips shut on m, b and p, 95th percentile", np.percentile(closures, 95), 80, "ms"),
        at_most("Word times found by ear, 95th percentile", np.percentile(words, 95), 80, "ms"),
        at_most("Timing the lips of the longest line", best_ms(lambda: voiced(longest.text, longest.wav)), 100, "ms"),
    ]
