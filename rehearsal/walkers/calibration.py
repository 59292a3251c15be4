"""Ten seconds of standing and marching, from which a device's readings become degrees. It is kept for each device."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...errors import TheaterError
from ...storyboards.folders import read_settings, write_settings
from .samples import Sample

SETTLING, STANDING, DURATION = 1.5, 4.0, 10.0  # seconds from the start at which each part ends
EASY_LIFT = 45.0  # degrees that the performer's own easy march is taken to be
WORST_NOISE = 2.5  # degrees
_FEWEST_SAMPLES = 10  # of each part
_SETTINGS = "calibrations"


class Calibration(NamedTuple):
    """Degrees are (reading - rest) * scale. A scale of 0 marks a sensor that does not move."""

    first_rest: float = 0.0
    first_scale: float = 1.0
    second_rest: float = 0.0
    second_scale: float = 1.0
    swapped: bool = False
    screen: float = 0.0  # the compass while the performer faces the screen

    @property
    def one_thigh(self) -> bool:
        return not (self.first_scale and self.second_scale)

    def apply(self, raw: Sample) -> Sample:
        hips = ((raw.left - self.first_rest) * self.first_scale, (raw.right - self.second_rest) * self.second_scale)
        left, right = hips[::-1] if self.swapped else hips
        return Sample(raw.time, left, right, raw.heading - self.screen)


def calibrate(standing: Sequence[Sample], marching: Sequence[Sample]) -> Calibration:
    """The performer faced the screen, and marched off with the left leg."""
    if min(len(standing), len(marching)) < _FEWEST_SAMPLES:
        raise TheaterError("The device sent too little to calibrate. Check that its plot moves, then calibrate again.")
    stood, marched = np.array(standing), np.array(marching)[:, 1:3]
    rest, noise = np.median(stood[:, 1:3], axis=0), np.std(stood[:, 1:3], axis=0)
    low, high = np.percentile(marched - rest, [3, 97], axis=0)
    # Beside a working sensor, a dead one may still flicker by a count.
    working = (high - low > 6 * noise) & (high - low > (high - low).max() / 20)
    if not working.any():
        raise TheaterError("No steps were seen. Calibrate again: stand still, then lift your knees when it says March.")
    # A hip flexes much further forward than back, which shows a sensor that is worn upside down.
    scale = np.where(working, np.sign(high + low) * EASY_LIFT / np.maximum(high - low, 1e-9), 0.0)
    if (noise * abs(scale)).max() > WORST_NOISE:
        raise TheaterError("The signal shook while you stood. Keep still, check the wires, and calibrate again.")
    first_lift = np.argmax((marched - rest) * scale > EASY_LIFT / 2, axis=0)
    swapped = bool(working.all() and first_lift[1] < first_lift[0])
    screen = math.degrees(np.angle(np.exp(1j * np.radians(stood[:, 3])).mean()))
    return Calibration(float(rest[0]), float(scale[0]), float(rest[1]), float(scale[1]), swapped, screen)


def recall(identity: str) -> Calibration | None:
    try:
        stored = read_settings(_SETTINGS)[identity]
        calibration = Calibration(**{name: stored[name] for name in Calibration._fields if name in stored})
        return calibration if all(map(math.isfinite, calibration)) else None
    except (KeyError, TypeError):
        return None


def remember(identity: str, calibration: Calibration | None) -> None:
    stored = {name: kept for name, kept in read_settings(_SETTINGS).items() if name != identity}
    if calibration:
        stored[identity] = calibration._asdict()
    write_settings(_SETTINGS, stored)
