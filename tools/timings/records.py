"""What each part measures, kept as a file for each part and production."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass
class Record:
    name: str
    ms: float = 0.0
    frozen_ms: float | None = None  # the longest stretch without a redraw, for work that shows its progress
    fault: str = ""


class Records:
    def __init__(self, folder: Path, part: str) -> None:
        self._file = folder / f"{part}.json"
        self._rows: list[Record] = []

    def add(self, record: Record, remark: str = "") -> None:
        frozen = "" if record.frozen_ms is None else f"(frozen {record.frozen_ms:.0f})"
        print(f"{self._file.parent.name:6}{record.ms:9.1f} ms  {record.name}", frozen, remark, record.fault, flush=True)
        self._rows.append(record)
        self._file.write_text(json.dumps([asdict(row) for row in self._rows]), "utf-8")

    def read(self) -> list[Record]:
        return [Record(**row) for row in json.loads(self._file.read_text("utf-8"))] if self._file.exists() else []
