"""What has arrived, and what came of it. A control has one row however often it sends, so a flood costs no more."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

ROWS_KEPT = 64
ROWS_SHOWN = 8
_REFRESH = 0.5  # seconds
_SHOWN_LETTERS = 80
_SHOWN_VALUES = 4
# Whatever might be a key, even one sent to the wrong address: the monitor may be on a projector.
_KEY = re.compile(r"@[^/]*|(?<![a-z0-9_])(?:[a-z2-7]{12}){1,2}(?![a-z0-9_])", re.IGNORECASE)


@dataclass(slots=True)
class Row:
    values: Sequence[object] = ()
    outcome: str = ""
    ignored: bool = False
    count: int = 0
    heard: float = 0.0


class Monitor:
    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], Row] = {}  # by sender and address, the newest last
        self._report: list[dict[str, Any]] = []
        self._reported = -_REFRESH
        self.heeded = 0.0  # when something last arrived that was not ignored

    def note(self, sender: str, address: str, values: Sequence[object], outcome: str, ignored: bool, now: float) -> Row:
        control = (sender, address[: 4 * _SHOWN_LETTERS])
        row = self._rows.pop(control, None) or Row()
        self._rows[control] = row
        row.values, row.outcome, row.ignored, row.heard = values, outcome, ignored, now
        row.count += 1
        if not ignored:
            self.heeded = now
        if len(self._rows) > ROWS_KEPT:
            del self._rows[next(iter(self._rows))]
        return row

    def heard_since(self, moment: float) -> list[tuple[str, str]]:
        return [control for control, row in self._rows.items() if row.heard > moment]

    def clear(self) -> None:
        self._rows.clear()
        self._reported = -_REFRESH

    def report(self, now: float) -> list[dict[str, Any]]:
        """What was ignored keeps up to half of the rows, so that busy pads cannot push it out of sight."""
        if now - self._reported >= _REFRESH:
            newest = list(reversed(self._rows))
            ignored = [control for control in newest if self._rows[control].ignored][: ROWS_SHOWN // 2]
            chosen = list(dict.fromkeys(ignored + newest))[:ROWS_SHOWN]
            # Sorted by name, or two pads in use would swap places at every refresh.
            self._report, self._reported = [self._shown(*control) for control in sorted(chosen)], now
        return self._report

    def _shown(self, sender: str, address: str) -> dict[str, Any]:
        row = self._rows[sender, address]
        words = (f"{value:.3g}" if isinstance(value, float) else str(value) for value in row.values[:_SHOWN_VALUES])
        return {
            "sender": sender,
            "address": printable(address),
            "values": printable(" ".join(words)),
            "outcome": row.outcome,
            "ignored": row.ignored,
            "count": row.count,
        }


def printable(text: str) -> str:
    hidden = _KEY.sub(lambda found: "" if found[0][0] == "@" else "***", text[: 4 * _SHOWN_LETTERS])
    return "".join(filter(str.isprintable, hidden))[:_SHOWN_LETTERS]
