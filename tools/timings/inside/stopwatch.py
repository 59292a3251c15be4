"""Presses operators as a button does, with the undo step and Blender's update of the scene."""

import cProfile
import os
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import pairwise
from pathlib import Path
from typing import Any
from unittest.mock import patch

import bpy

from ..records import Record, Records
from ..sizes import Size

Waits = Iterator[Callable[[], object]]


class Stopwatch:
    def __init__(self, folder: Path, part: str, size: Size, profile: bool) -> None:
        self.folder, self.size, self.records, self._profile = folder, size, Records(folder, part), profile

    def file(self, name: str) -> str:
        return str(self.folder / name)

    def press(self, operator: str, case: str = "", how: str = "EXEC_DEFAULT", /, **settings: Any) -> None:
        self.records.add(*self._pressed(operator, case, how, settings))

    def see_through(self, operator: str, done: Callable[[], object], case: str = "", /, **settings: Any) -> Waits:
        """For work that goes on after the press."""
        started, spent = time.perf_counter(), sum(os.times()[:4])
        record, remark = self._pressed(operator, case, "EXEC_DEFAULT", settings)
        if not record.fault:
            yield done
        record.frozen_ms, record.ms = record.frozen_ms or record.ms, (time.perf_counter() - started) * 1000
        self.records.add(record, f"{remark} [in all {(sum(os.times()[:4]) - spent) * 1000:.0f}]")

    def chore(self, operator: str, chore: Any, case: str = "", /, **settings: Any) -> Waits:
        """For work in a second Blender."""
        yield from self.see_through(operator, lambda: not chore.running, case, **settings)
        if not chore.made:
            raise RuntimeError(f"{operator}: {chore.outcome}")

    def _pressed(self, operator: str, case: str, how: str, settings: dict[str, Any]) -> tuple[Record, str]:
        record, profile = Record(f"{operator}, {case}" if case else operator), cProfile.Profile()
        kind: Any = getattr(bpy.types, f"THEATER_OT_{operator}")
        steps, moments = getattr(kind, "steps", None), [(time.perf_counter(), time.thread_time())]

        def watched(*arguments: Any) -> Iterator[float]:
            for share in steps(*arguments):  # type: ignore[misc]
                moments.append((time.perf_counter(), time.thread_time()))
                yield share

        with (
            patch.object(kind, "steps", watched) if steps else nullcontext(),
            profile if self._profile else nullcontext(),
        ):
            try:
                getattr(bpy.ops.theater, operator)(how, True, **settings)  # type: ignore[attr-defined]
            except (RuntimeError, TypeError) as failure:
                record.fault = str(failure).strip()
        moments.append((time.perf_counter(), time.thread_time()))
        (wall, cpu) = ([(b - a) * 1000 for a, b in pairwise(clock)] for clock in zip(*moments))
        record.ms, record.frozen_ms = sum(wall), max(wall) if steps else None
        if self._profile:
            profile.dump_stats(self.folder / f"{record.name}.profile")
        return record, f"[CPU {sum(cpu):.0f}" + f", frozen {max(cpu):.0f}" * bool(steps) + "]"
