"""Fujita and Shimoji's two predictions and three interpolations (sections 3.2 and 4), beside our own courses.

A path is x + iy at every step. The paper gives no packet format, so its methods get our coder, which spends about a
quarter of what five floats would. They also get our delay: each sees as far ahead of what it shows as ours does.
"""

from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...animations.bvh.reading import read
from ...animations.gait.footwork import wrapped
from ...animations.quat import Array
from ...animations.retarget.capture import Capture
from ...rehearsal.streaming.courses import COURSE, Courses
from ...rehearsal.streaming.frames import shares
from ...rehearsal.streaming.postures import STEPS_PER_FRAME
from ...rehearsal.streaming.strands import Channel, Follower, Strands
from ...rehearsal.world import STEP, World
from .watching import Recording, Restless, hall

PAIRS = tuple(product(("linear", "curvature"), ("linear", "Hermite", "orientation prior")))
INTERVALS = (0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.2, 1.6, 2.0)
_COEFFICIENT = 0.3
_AHEAD = 4  # steps; the most that our spline needs
_REPORT = [*[Channel(0.005)] * 2, *[Channel(0.02, 0)] * 2, Channel(0.05, 0)]  # position, velocity, curvature
_VELOCITY_OVER, _CURVATURE_OVER = 1, 6  # steps; these served the paper's methods best
_WALKING = 0.1  # metres a second, under which a path has no direction to speak of
_CAPTURES = ("*walk*.bvh", "*dance.bvh")


class Result(NamedTuple):
    error: float  # the mean, in metres
    turning: float  # radians for each metre of the true path
    bits: float  # a second


def rehearsed(seed: int, steering: bool, seconds: float = 30.0) -> list[Array]:
    return list(Recording(World(hall(6))).run(seconds, Restless(seed, steering)).paths())


def captured(data: Path) -> list[Array]:
    """The hips of real people who get somewhere. They sway, as Fujita's sensor did."""
    paths = []
    files = {file for pattern in _CAPTURES for file in data.glob(f"bvh/{pattern}")}
    for file in sorted(file for file in files if "daz" not in file.name):  # which repeats another
        capture = Capture(read(file))
        path = capture.pose(capture.own_body()).root[1:, :2] @ (1, 1j)
        times = np.arange(len(path)) * capture.bvh.frame_time
        if np.abs(np.diff(path)).sum() > 2:
            paths.append(np.interp(np.arange(0, times[-1], STEP), times, path))
    return paths


def trials(data: Path) -> dict[str, list[Array]]:
    """Our courses were tuned on rehearsals with the seeds 1 and 2 and on other captures, not on these."""
    found = {"errands": rehearsed(101, False), "steered walks": rehearsed(102, True), "real captures": captured(data)}
    return {name: paths for name, paths in found.items() if paths}


def _carried(reports: Array, channels: list[Channel]) -> tuple[Array, int]:
    """What arrives, and the bytes that it took after the first report."""
    strands, follower, row = Strands(0, 1, channels), Follower([channels]), np.zeros(1, int)
    arrived, spent = list[Array](), 0
    for report in reports:
        (chunk,) = strands.advance(row, report[None], row)
        spent += len(chunk)
        arrived.append(follower.follow(chunk if arrived else strands.keys(row)[0])[0])
    return np.array(arrived), spent


def ours(path: Array) -> tuple[Array, int]:
    courses = Courses(1)
    places = np.column_stack([path.real, path.imag])[::STEPS_PER_FRAME]
    sent = [courses.follow(place[None], np.array([not frame]))[0] for frame, place in enumerate(places)]
    arrived, spent = _carried(np.array(sent), [COURSE] * 2)
    moments = np.arange(len(path)) / STEPS_PER_FRAME
    nearest = moments.round().astype(int)
    earlier, middle, later = ((arrived @ (1, 1j)).take(nearest + step, mode="clip") for step in (-1, 0, 1))
    before, after = shares(moments - nearest)
    return middle + before * (earlier - middle) + after * (later - middle), spent


def _reports(path: Array, interval: int, curving: bool) -> tuple[Array, int]:
    """Position, velocity and curvature, from what has happened so far."""

    def velocity(at: Array) -> Array:
        at = np.maximum(at, _VELOCITY_OVER)
        return (path[at] - path[at - _VELOCITY_OVER]) / (_VELOCITY_OVER * STEP)

    at = np.minimum(np.arange(0, len(path), interval) + _AHEAD, len(path) - 1)
    now, before = velocity(at), velocity(at - _CURVATURE_OVER)
    moving = curving & (np.minimum(abs(now), abs(before)) > _WALKING)
    curvature = moving * np.angle(now * before.conj()) / (np.maximum(abs(now), _WALKING) * _CURVATURE_OVER * STEP)
    return _carried(np.column_stack([path[at].real, path[at].imag, now.real, now.imag, curvature]), _REPORT)


def theirs(path: Array, seconds: float, prediction: str) -> tuple[dict[str, Array], int]:
    """What each interpolation shows."""
    interval = round(seconds / STEP)
    reports, spent = _reports(path, interval, prediction == "curvature")
    velocity = reports[:, 2:4] @ (1, 1j)
    spin = (reports[:, 4] * abs(velocity))[:, None]
    # The predicted path, through the interval that each report is shown in.
    times = (np.arange(interval + 1) - _AHEAD) * STEP
    way = times * np.sinc(spin * times / (2 * np.pi)) * np.exp(0.5j * spin * times)
    places = (reports[:, :2] @ (1, 1j))[:, None] + velocity[:, None] * way
    velocities = velocity[:, None] * np.exp(1j * spin * times)

    s = np.arange(interval) / interval
    start, end = np.append(places[0, 0], places[:-1, -1])[:, None], places[:, -1:]
    setting_out, arriving = np.append(velocities[0, 0], velocities[:-1, -1])[:, None], velocities[:, -1:]
    bend = seconds * s * (1 - s) * (setting_out * (1 - s) - arriving * s)
    shown = {"linear": start + (end - start) * s, "Hermite": start + (end - start) * s * s * (3 - 2 * s) + bend}

    # The walking direction turns to the predicted one, while a share of the error is made up sideways.
    at, stretches = places[0, 0], []
    for predicted, old, new in zip(places, setting_out[:, 0], velocities[:, 0]):
        askew = np.angle(old * new.conjugate()) if min(abs(old), abs(new)) > _WALKING else 0.0
        steps = np.diff(predicted) * np.exp(1j * askew * (1 - s)) + _COEFFICIENT * (predicted[0] - at) / interval
        stretches.append(at + np.cumsum(steps) - steps)
        at += steps.sum()
    shown["orientation prior"] = np.array(stretches)
    return {name: points.ravel()[: len(path)] for name, points in shown.items()}, spent


def turning(path: Array) -> float:
    """All changes in the direction of travel, drawn about every 30 ms as in the paper."""
    moves = np.diff(path[::2])
    return float(np.abs(wrapped(np.diff(np.angle(moves[abs(moves) > 2 * STEP * _WALKING])))).sum())


def judged(paths: list[Array], shown: list[Array], spent: int) -> Result:
    error = np.abs(np.concatenate(paths) - np.concatenate(shown))
    metres = sum(np.abs(np.diff(path)).sum() for path in paths)
    return Result(float(error.mean()), sum(map(turning, shown)) / float(metres), 8 * spent / (len(error) * STEP))


def our_result(paths: list[Array]) -> Result:
    shown, spent = zip(*map(ours, paths))
    return judged(paths, list(shown), sum(spent))


def their_results(paths: list[Array]) -> dict[tuple[str, str], list[Result]]:
    """For each pair, at each of INTERVALS."""
    results: dict[tuple[str, str], list[Result]] = {pair: [] for pair in PAIRS}
    for seconds, prediction in product(INTERVALS, ("linear", "curvature")):
        shown, spent = zip(*(theirs(path, seconds, prediction) for path in paths))
        for name in shown[0]:
            results[prediction, name].append(judged(paths, [one[name] for one in shown], sum(spent)))
    return results


def at_the_same_bytes(results: list[Result], bits: float) -> Result:
    errors, turnings, spent = np.array(results[::-1]).T
    return Result(float(np.interp(bits, spent, errors)), float(np.interp(bits, spent, turnings)), bits)
