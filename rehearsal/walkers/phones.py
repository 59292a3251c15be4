"""A phone on one thigh, any way up: the OSC of ZIG SIM, GyrOSC and Sensors2OSC becomes a hip angle and a heading."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...animations import quat
from ...animations.quat import Array, X, Y, Z
from .pace import GAP
from .samples import Sample

STILL_ANGLE, STILL_TIME = 4.0, 0.8  # a thigh that keeps within so many degrees for so many seconds is at rest
SLIP, EASING = 15.0, 1.0  # a phone that slips up to so many degrees is eased back, at so many a second
PATIENCE = 1.0  # seconds, after which a worse sensor stands in for a better one

_ANDROID = {
    *("accelerometer", "gravity", "gyroscope", "linearacceleration", "magneticfield", "orientation", "inclination"),
    *("rotationvector", "gamerotationvector", "stepcounter", "stepdetector", "light", "pressure", "proximity"),
}
_ZIG_SIM = {"accel", "gravity", "gyro", "quaternion", "compass", "deviceinfo"}


class Reading(NamedTuple):
    app: str
    tag: str  # ZIG SIM's device UUID or GyrOSC's tag, both of which the performer can type
    sensor: str


def recognise(address: str) -> Reading | None:
    match address.lower().split("/")[1:]:
        case ["gyrosc", *tag, sensor]:
            return Reading("GyrOSC", "".join(tag[:1]), sensor)
        case ["zigsim", tag, sensor, *_]:
            return Reading("ZIG SIM", tag, sensor)
        case [tag, sensor] if sensor in _ZIG_SIM:
            return Reading("ZIG SIM", tag, sensor)
        case [sensor] if sensor in _ANDROID:
            return Reading("Sensors2OSC", "", sensor)
    return None


def _rotation_vector(v: Array) -> Array:
    """Older Androids leave w out."""
    return np.array([v[3] if len(v) > 3 else math.sqrt(max(1 - v[:3] @ v[:3], 0.0)), *v[:3]])


def _pitch_roll_yaw(v: Array) -> Array:
    return quat.multiply(quat.about(Z, v[2]), quat.multiply(quat.about(X, v[0]), quat.about(Y, v[1])))


# Best first: how many values each sensor needs, and how they give a quaternion or the vertical in the phone's axes.
_TILTS: dict[tuple[str, str], tuple[int, Callable[[Array], Array]]] = {
    ("ZIG SIM", "quaternion"): (4, lambda v: v[[3, 0, 1, 2]]),
    ("GyrOSC", "quat"): (4, lambda v: v[:4]),
    ("GyrOSC", "gyro"): (3, _pitch_roll_yaw),
    ("Sensors2OSC", "gamerotationvector"): (3, _rotation_vector),
    ("Sensors2OSC", "rotationvector"): (3, _rotation_vector),
    ("ZIG SIM", "gravity"): (3, lambda v: v[:3]),
    ("GyrOSC", "grav"): (3, lambda v: v[:3]),
    ("Sensors2OSC", "gravity"): (3, lambda v: v[:3]),
    ("Sensors2OSC", "accelerometer"): (3, lambda v: v[:3]),
}
_RANKS = {sensor: rank for rank, sensor in enumerate(_TILTS)}
BEST_SENSOR = {"ZIG SIM": "Quaternion", "GyrOSC": "Quaternion", "Sensors2OSC": "Rotation Vector"}


def _degrees_between(a: Array, b: Array) -> float:
    return math.degrees(math.acos(min(max(float(a @ b), -1.0), 1.0)))


class Phone:
    """The hip angle is the tilt away from the last rest, so it survives being put in a pocket, or slipping in one."""

    def __init__(self) -> None:
        self._rank, self._heard = len(_RANKS), -math.inf
        self._rest = self._still = Z  # verticals in the phone's axes
        self._still_since = 0.0
        self._rest_attitude = quat.identity()
        self._rest_heading = self._heading = 0.0
        self._leftover = 0.0
        self._mute_until = -math.inf
        self._compass, self._compass_in_degrees = 0.0, False

    def read(self, reading: Reading, values: Sequence[object], now: float) -> Sample | None:
        numbers = np.array([value for value in values[:4] if isinstance(value, int | float)], float)
        if not len(numbers) or not (abs(numbers) < 1e6).all():
            return None
        sensor = (reading.app, reading.sensor)
        if reading.sensor in ("compass", "comp", "orientation"):
            self._read_compass(reading, numbers)
        if sensor not in _TILTS or (_RANKS[sensor] > self._rank and now - self._heard < PATIENCE):
            return None
        needed, convert = _TILTS[sensor]
        if len(numbers) < needed or not (tilt := convert(numbers)).any():
            return None
        tilt = quat.normalized(tilt)
        attitude = tilt if len(tilt) == 4 else None
        vertical = tilt if attitude is None else quat.rotate(quat.inverse(attitude), Z)
        fresh = _RANKS[sensor] != self._rank or now - self._heard > PATIENCE
        self._leftover = 0.0 if fresh else max(self._leftover - EASING * (now - self._heard), 0.0)
        if attitude is None:
            self._heading = self._compass  # a last resort, since it is poor while the phone is upright
        elif _RANKS[sensor] == self._rank:
            # What is left of the rotation since the rest, once the thigh's tilt is taken out, is a turn.
            w, _, _, z = quat.multiply(attitude, quat.inverse(self._rest_attitude))
            self._heading = self._rest_heading - math.degrees(2 * math.atan2(z, w))
        self._rank, self._heard = _RANKS[sensor], now

        if fresh or _degrees_between(vertical, self._still) > STILL_ANGLE:
            self._still, self._still_since = vertical, now
        if fresh or (now - self._still_since > STILL_TIME and _degrees_between(vertical, self._rest) > STILL_ANGLE):
            # A jump to the new zero would be a step. It is eased, or hidden in a gap that makes the past be forgotten.
            self._leftover += 0.0 if fresh else _degrees_between(vertical, self._rest)
            if self._leftover > SLIP:
                self._leftover, self._mute_until = 0.0, now + GAP
            self._rest, self._rest_heading = vertical, self._heading
            self._rest_attitude = self._rest_attitude if attitude is None else attitude
        if now <= self._mute_until:
            return None
        return Sample(now, _degrees_between(vertical, self._rest) + self._leftover, 0.0, self._heading % 360)

    def _read_compass(self, reading: Reading, numbers: Array) -> None:
        # Sensors2OSC sends radians from a phone that has no orientation sensor of its own.
        self._compass_in_degrees |= reading.sensor != "orientation" or bool(abs(numbers).max() > math.tau)
        self._compass = float(numbers[0] if self._compass_in_degrees else math.degrees(numbers[0]))
