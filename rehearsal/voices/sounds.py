"""Sounds as mono WAV files in the user's cache, each named by the digest of its bytes."""

import hashlib
import io
import os
import re
import wave
from contextlib import suppress
from pathlib import Path

import numpy as np

from ...animations.quat import Array
from ...errors import TheaterError
from ...saving import write_whole
from ...storyboards.folders import cache_folder

LONGEST_SECONDS = 180
LARGEST_CACHE_MB = 1000
_PEAK = 0.7  # leaves room for two who speak at once


def folder() -> Path:
    return cache_folder("voices")


def path_of(digest: str) -> Path:
    if not re.fullmatch(r"[0-9a-f]{32}", digest):
        raise TheaterError("A recording is damaged. Attach it again in the Voices panel.")
    return folder() / f"{digest}.wav"


def keep(wav: bytes) -> str:
    digest = hashlib.sha256(wav).hexdigest()[:32]
    try:
        os.utime(path_of(digest))  # so that it is not the next to be pruned
    except OSError:
        write_whole(path_of(digest), wav)
    return digest


def decode(wav: bytes) -> tuple[Array, int]:
    """Samples from -1 to 1, and how many come in a second."""
    try:
        with wave.open(io.BytesIO(wav)) as file:
            rate, channels = file.getframerate(), file.getnchannels()
            if file.getsampwidth() != 2 or not 4000 <= rate <= 200_000:
                raise wave.Error("not 16-bit speech")
            raw = file.readframes(min(file.getnframes(), len(wav)))
    except (wave.Error, EOFError, RuntimeError) as error:
        raise TheaterError(f"A voice's sound cannot be read ({error}). Choose another voice or recording.") from error
    samples = np.frombuffer(raw, "<i2", len(raw) // (2 * channels) * channels)
    return samples.reshape(-1, channels).mean(axis=1, dtype=np.float32) / 32768, rate


def encode(samples: Array, rate: int) -> bytes:
    wav = io.BytesIO()
    with wave.open(wav, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.round(np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
    return wav.getvalue()


def tidy(samples: Array, rate: int) -> Array:
    """As loud as every other line, without the silence before and after. Empty if there is nothing else."""
    peak = np.abs(samples).max(initial=0.0)
    if peak < 0.002:
        return samples[:0]
    sounding = np.flatnonzero(np.abs(samples) > peak * 0.03)
    margin = rate // 12
    padded = np.pad(samples, margin)
    return padded[sounding[0] : sounding[-1] + 2 * margin] * (_PEAK / peak)


def prune() -> None:
    """Drops the oldest. Takes and productions hold their own copies."""
    with suppress(OSError):
        files = sorted(((path.stat(), path) for path in folder().iterdir()), key=lambda f: -f[0].st_mtime)
        size = 0
        for status, path in files:
            size += status.st_size
            if size > LARGEST_CACHE_MB * 1e6:
                path.unlink()
