"""Short tunes of our own, played on a plucked string, so that the examples ship no recordings."""

from dataclasses import dataclass

import numpy as np

from ...animations.quat import Array

RATE = 22_050
_SCALE = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")
_MIDDLE_C = 261.63


@dataclass(frozen=True)
class Tune:
    name: str
    beat: float  # seconds
    melody: str  # a note for each beat: small letters are an octave up, and - holds the last
    bass: str  # a note for each three beats

    def samples(self) -> Array:
        """From -1 to 1. The last notes ring on into the start, so that it loops."""
        melody, beat = self.melody.split(), round(self.beat * RATE)
        notes = [(at, note, 1.0) for at, note in enumerate(melody) if note != "-"]
        notes += [(3 * at, note, 0.5) for at, note in enumerate(self.bass.split())]
        mix, time = np.zeros(len(melody) * beat), np.arange(6 * beat) / RATE
        for at, note, octave in notes:
            pitch = _MIDDLE_C * octave * 2 ** (_SCALE.index(note.upper()) / 12 + note.islower())
            string = sum(
                np.sin(2 * np.pi * n * pitch * time) * np.exp(-n * time / self.beat / 1.3) / n for n in (1, 2, 3)
            )
            mix[(at * beat + np.arange(len(time))) % len(mix)] += string * np.minimum(time / 0.005, 1.0)
        return 0.25 * mix / np.abs(mix).max()
