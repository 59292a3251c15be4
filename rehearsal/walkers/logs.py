"""Sensor logs: CSV with the columns `time_s,left_hip_deg,right_hip_deg,heading_deg`."""

import csv
import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...errors import TheaterError
from ...storyboards.names import slug
from ...storyboards.text import read_text
from .samples import LARGEST_VALUE, Sample

COLUMNS = ("time_s", "left_hip_deg", "right_hip_deg", "heading_deg")
HEADER = ",".join(COLUMNS) + "\n"
LIMIT_MB = 20
_LONGEST_ROW = 2000  # letters
_LONGEST_PREAMBLE = 100  # lines


def log_row(sample: Sample) -> str:
    return f"{sample.time:.4f},{sample.left:.2f},{sample.right:.2f},{sample.heading:.1f}\n"


def write_log(path: Path, samples: Iterable[Sample]) -> None:
    path.write_text(HEADER + "".join(map(log_row, samples)), "utf-8")


class Log:
    """Its samples are read as they are asked for, so that a long log does not stall a rehearsal."""

    def __init__(self, name: str, lines: list[str], header: int, separator: str) -> None:
        self.skipped: list[int] = []  # the numbers of lines that hold no sample
        leg = re.search(r"leg_length_m\W+?(\d+[.,]?\d*)", "\n".join(lines[:header]), re.IGNORECASE)
        self.leg_length = _number(leg[1]) if leg else None
        self._name, self._lines, self._header, self._separator = name, lines, header, separator

    def __iter__(self) -> Iterator[Sample]:
        names = _names(self._lines[self._header], self._separator)
        places = [names.index(column) for column in COLUMNS]
        latest, self.skipped = -math.inf, []
        for number, line in enumerate(self._lines[self._header + 1 :], self._header + 2):
            cells = _cells(line, self._separator)
            if sample := _sample(cells, places):
                if sample.time < latest:
                    raise TheaterError(f"Time runs backward on line {number} of {self._name}. Sort the rows by time_s.")
                latest = sample.time
                yield sample
            elif any(map(str.strip, cells)) and not line.startswith("#"):
                self.skipped.append(number)
        if latest == -math.inf:
            raise TheaterError(f"{self._name} holds no samples. Each row needs four numbers: {', '.join(COLUMNS)}.")


def read_log(path: Path) -> Log:
    if not path.is_file():
        raise TheaterError(f"There is no sensor log at {path}. Choose one that you recorded.")
    lines = read_text(path, LIMIT_MB).splitlines()
    for number, line in enumerate(lines[:_LONGEST_PREAMBLE]):
        for separator in ",;\t| ":
            if set(COLUMNS) <= set(_names(line, separator)):
                return Log(path.name, lines, number, separator)
    raise TheaterError(f"{path.name} is not a sensor log. It needs a row that names the columns {', '.join(COLUMNS)}.")


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line.strip(" ")[:_LONGEST_ROW]], delimiter=separator, skipinitialspace=True))


def _names(line: str, separator: str) -> list[str]:
    return [slug(name) for name in _cells(line, separator)]


def _number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("\uff0e", ".").replace("\u2212", "-"))


def _sample(cells: list[str], places: list[int]) -> Sample | None:
    try:
        sample = Sample(*(_number(cells[place]) for place in places))
    except (ValueError, IndexError):
        return None
    return sample if math.isfinite(sum(sample)) and max(map(abs, sample[1:])) <= LARGEST_VALUE else None
