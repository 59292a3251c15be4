"""What has gone wrong, or come right again, from one of the server's reports to the next: the director's log."""

import time
from typing import Any

from ...storyboards.names import title
from ..takes.recorder import SAVED_AGAIN

Status = dict[str, Any]
_RETURNING = 5.0  # seconds in which phones find a new server, and are not yet missed
_NAMED = 3


class Incidents:
    def __init__(self) -> None:
        self._was: Status = {"unsaved": "", "fault": "", "garbage": (0, "")}
        self._problems: dict[str, str] = {}  # of walking devices, by role
        self._away: set[str] = set()  # roles
        self._connected: dict[str, str] = {}  # the roles of TCP apps and programs, and who plays each
        self._excused_until = 0.0

    def restarted(self) -> None:
        self._was |= {"fault": "", "garbage": (0, "")}
        self._excused_until = time.monotonic() + _RETURNING

    def since_last(self, status: Status) -> list[str]:
        was, self._was, told = self._was, dict(status), []
        if status["unsaved"] != was["unsaved"]:
            told.append(status["unsaved"] or SAVED_AGAIN)
        if status["fault"] != was["fault"]:
            told.append(status["fault"])
        if status["garbage"][0] > was["garbage"][0]:
            told.append(f"Unreadable data from {status['garbage'][1]} was ignored.")
        told += self._of_devices(status["devices"])
        return told + (self._of_company(status["company"]) if time.monotonic() > self._excused_until else [])

    def _of_devices(self, devices: list[Status]) -> list[str]:
        told, problems = [], {}
        for device in devices:
            role, earlier = device["role"], self._problems.get(device["role"], "")
            problem = device.get("problem") or earlier * (not device.get("sending"))
            if problem != earlier:
                told.append(f"{title(role)}: {problem or 'The walking device is back.'}")
            problems[role] = problem
        self._problems = problems
        return told

    def _of_company(self, company: list[Status]) -> list[str]:
        held = {row["role"]: row for row in company if row["sender"]}
        away = {role for role, row in held.items() if row["signal"] == "away"}
        changes = (
            ("Phone lost: {}. The role waits for it.", away - self._away),
            ("Phone back: {}.", (self._away - away) & held.keys()),
            ("Disconnected: {}. The understudy plays.", self._connected.keys() - held.keys()),
        )
        who = self._connected | {role: row["who"] for role, row in held.items()}
        self._away = away
        self._connected = {role: who[role] for role in held if held[role]["sender"].startswith(("tcp ", "program "))}
        return [text.format(_listed(roles, who)) for text, roles in changes if roles]


def _listed(roles: set[str], who: dict[str, str]) -> str:
    names = ", ".join(f"{title(role)} ({who[role]})" for role in sorted(roles)[:_NAMED])
    return names + f" and {len(roles) - _NAMED} more" * (len(roles) > _NAMED)
