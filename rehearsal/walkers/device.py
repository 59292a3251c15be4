"""One performer's device: its samples are calibrated, plotted, recorded and given to the world."""

import time
from collections import deque
from pathlib import Path
from typing import Any, TextIO

from ...errors import TheaterError
from ...storyboards.names import title
from ..world import World
from . import Fitting, calibration
from .logs import HEADER, log_row
from .samples import Sample

LOST_AFTER = 0.4  # seconds of silence from a device that was sending
PLOT_RATE, PLOT_POINTS = 20, 80
WIDEST_ANGLE = 180.0
RAW_AFTER, DEGREES_AFTER = 5, 100  # wider samples in a row that mean raw counts, and narrower ones that undo it


class Device:
    """`now` is the recording's clock, which runs on through a freeze."""

    own_clock = True

    def __init__(self, world: World, role: str, now: float) -> None:
        self.role = role
        self.problem = ""
        self.skipped = 0
        self.heard = now
        self._world = world
        self._streaming = False
        self._identity = ""
        self._calibration: calibration.Calibration | None = None
        self._calibrating: tuple[float, list[Sample], list[Sample]] | None = None
        self._gain, self._turning, self._facing = 1.0, 1.0, 0.0
        self._wide = self._narrow = 0
        self._newest: Sample | None = None
        self._plot: deque[tuple[float, ...] | None] = deque([None] * PLOT_POINTS, PLOT_POINTS)
        self._plotted = -1
        self._recording: TextIO | None = None
        self._recorded = ""
        self._recording_from: float | None = None

    def tune(self, wanted: dict[str, Any]) -> None:
        self._gain = setting(wanted, "gain", 1.0, 0.1, 5.0)
        self._facing = setting(wanted, "facing", 0.0, -360.0, 360.0)
        self._turning = -1.0 if wanted.get("reversed") else 1.0

    def poll(self, now: float) -> None:
        try:
            self._read(now)
        except (TheaterError, OSError) as error:
            self._complain(str(error))
        if self._calibrating and now - self._calibrating[0] >= calibration.DURATION:
            self._finish_calibration()
        if int(now * PLOT_RATE) != self._plotted:
            self._plotted, sample = int(now * PLOT_RATE), self._newest
            speed = self._world.walkers.gait_of(self.role)[0]
            heard = sample is not None and now - self.heard < LOST_AFTER
            self._plot.append(tuple(round(v, 2) for v in (*sample[1:], speed)) if sample and heard else None)

    def status(self, now: float) -> dict[str, Any]:
        speed, step_rate = self._world.walkers.gait_of(self.role)
        status = {
            "role": self.role,
            "problem": self.problem,
            "sending": self._streaming and now - self.heard < LOST_AFTER,
            "skipped": self.skipped,
            "speed": round(speed, 2),
            "step_rate": round(step_rate),
            "calibrated": self._calibration is not None,
            "recording": self._recording is not None,
            "recorded": self._recorded,
            "plot": list(self._plot),  # left, right, heading, speed; None where nothing came
        }
        if self._calibrating:
            elapsed = now - self._calibrating[0]
            part = "stand" if elapsed < calibration.STANDING else "march"
            status["calibrating"] = {"part": part, "progress": elapsed / calibration.DURATION}
        return status

    def calibrate(self, now: float) -> None:
        if not self._identity:
            raise TheaterError("Only a serial device or a phone is calibrated. Connect one first.")
        self._calibrating = (now, [], [])

    def cancel_calibration(self) -> None:
        self._calibrating = None

    def forget_calibration(self) -> None:
        self._calibration = None
        calibration.remember(self._identity, None)

    def record(self, folder: Path) -> None:
        self.stop_recording()
        folder.mkdir(parents=True, exist_ok=True)
        stem = f"{self.role}-walk-{time.strftime('%Y-%m-%d-%H%M%S')}"
        names = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.csv" for number in range(1, 1000))
        path = next(name for name in names if not name.exists())
        self._recording, self._recorded = path.open("x", buffering=1, encoding="utf-8"), str(path)
        self._recording_from = None
        self._write(HEADER)

    def stop_recording(self) -> None:
        recording, self._recording = self._recording, None
        if recording:
            recording.close()

    def close(self) -> None:
        self.stop_recording()

    def _read(self, now: float) -> None:
        raise NotImplementedError

    def _complain(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            self._world.notify(self.role, problem)

    def _take(self, raw: Sample, now: float) -> None:
        self.heard, self._streaming, self._newest = now, True, raw
        if self._calibrating:
            began, standing, marching = self._calibrating
            if now - began >= calibration.SETTLING:
                (standing if now - began < calibration.STANDING else marching).append(raw)
            self.problem = ""
            return
        sample = self._calibration.apply(raw) if self._calibration else raw
        if not self._is_in_degrees(sample):
            return
        heading = (sample.heading * self._turning + self._facing) % 360
        self._newest = sample = sample._replace(heading=heading)
        one_thigh = not self.own_clock or bool(self._calibration and self._calibration.one_thigh)
        self._world.walkers.feed(self.role, sample, Fitting(self._gain, one_thigh, self.own_clock))
        self.problem = ""
        if self._recording:
            self._recording_from = sample.time if self._recording_from is None else self._recording_from
            self._write(log_row(sample._replace(time=sample.time - self._recording_from)))

    def _is_in_degrees(self, sample: Sample) -> bool:
        if max(abs(sample.left), abs(sample.right)) > WIDEST_ANGLE:
            self._wide, self._narrow = self._wide + 1, 0
        else:
            self._narrow += 1
            if self._wide < RAW_AFTER:
                self.skipped, self._wide = self.skipped + self._wide, 0
            elif self._narrow >= DEGREES_AFTER:
                self._wide = 0
        if self._wide >= RAW_AFTER:
            self._complain(f"{title(self.role)}'s device sends no degrees. Press Calibrate under Walking Devices.")
        return not self._wide

    def _write(self, line: str) -> None:
        try:
            if self._recording:
                self._recording.write(line)
        except OSError as error:
            self._recording = None
            self._world.notify(self.role, f"The sensor log stopped ({error.strerror}). Free space and record again.")

    def _finish_calibration(self) -> None:
        assert self._calibrating
        (_, standing, marching), self._calibrating = self._calibrating, None
        try:
            self._calibration, self._wide = calibration.calibrate(standing, marching), 0
            calibration.remember(self._identity, self._calibration)
        except (TheaterError, OSError) as error:
            self._world.notify(self.role, str(error))
            return
        if self._calibration.one_thigh and self.own_clock:
            self._world.notify(self.role, "One hip sensor did not move, so the other counts twice. Check its wires.")


def setting(wanted: dict[str, Any], name: str, default: float, low: float, high: float) -> float:
    value = wanted.get(name)
    return float(value) if isinstance(value, int | float) and low <= value <= high else default
