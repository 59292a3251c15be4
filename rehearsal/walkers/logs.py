"""Sensor logs: CSV with the columns `time_s,left_hip_deg,right_hip_deg,heading_deg`."""

import csv
import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...errors import TheaterError
from ...storyboards.names import slug
from ...storyboards.text import read_text
from .samples import LARGEST_VALUE, Sample

COLUMNS = ("time_s", "left_hip_deg", "right_hip_deg", "heading_deg")
HEADER = ",".join(COLUMNS) + "\n"
LIMIT_MB = 50
_LONGEST_PREAMBLE = 100  # lines


class Log(NamedTuple):
    samples: Iterator[Sample]  # read as they are asked for, so that a long log does not stall a rehearsal
    leg_length: float | None  # from a `# leg_length_m=0.9` line above the header


def log_row(sample: Sample) -> str:
    return f"{sample.time:.4f},{sample.left:.2f},{sample.right:.2f},{sample.heading:.1f}\n"


def write_log(path: Path, samples: Iterable[Sample]) -> None:
    path.write_text(HEADER + "".join(map(log_row, samples)), "utf-8")


def read_log(path: Path) -> Log:
    if not path.is_file():
        raise TheaterError(f"There is no sensor log at {path}. Choose one that you recorded.")
    lines = read_text(path, LIMIT_MB).splitlines()
    for number, line in enumerate(lines[:_LONGEST_PREAMBLE]):
        for separator in ",;\t| ":
            names = [slug(name) for name in _cells(line, separator)]
            if set(COLUMNS) <= set(names):
                leg = re.search(r"leg_length_m\W+?(\d+[.,]?\d*)", "\n".join(lines[:number]), re.IGNORECASE)
                samples = _samples(path.name, lines, number + 1, separator, names)
                return Log(samples, _number(leg[1]) if leg else None)
    raise TheaterError(f"{path.name} is not a sensor log. It needs a row that names the columns {', '.join(COLUMNS)}.")


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line.strip(" ")[:10_000]], delimiter=separator, skipinitialspace=True))


def _number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("\u2212", "-"))


def _samples(name: str, lines: list[str], first: int, separator: str, names: list[str]) -> Iterator[Sample]:
    places = [names.index(column) for column in COLUMNS]
    latest = -math.inf
    for number, line in enumerate(lines[first:], first + 1):
        cells = _cells(line, separator)
        try:
            sample = Sample(*(_number(cells[place]) for place in places))
        except (ValueError, IndexError):
            continue
        if not math.isfinite(sum(sample)) or max(map(abs, sample[1:])) > LARGEST_VALUE:
            continue
        if sample.time < latest:
            raise TheaterError(f"Time runs backward on line {number} of {name}. Sort the rows by time_s.")
        latest = sample.time
        yield sample
