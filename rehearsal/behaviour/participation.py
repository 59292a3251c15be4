"""Spark's third context: who is speaking, who is spoken to, who listens and who is not attending."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .signals import Signals

EARSHOT = 6.0  # metres, for words that are not in the script
_MOST_LISTENERS = 12
_REMEMBERED = 30.0  # seconds for which a reply goes to whoever spoke last


class Turn(NamedTuple):
    speaker: str
    addressee: str  # a role, or "audience"
    listeners: tuple[str, ...]  # the addressee is among them, if attending
    ends: float


class Participation:
    def __init__(self, signals: Signals) -> None:
        self._signals, self._world = signals, signals.world
        self.turns: dict[str, Turn] = {}  # each role's latest
        self._heard: dict[str, Turn] = {}

    def restage(self) -> None:
        rows = self._world.rows
        self._roles = list(rows)
        self.turns = {role: turn for role, turn in self.turns.items() if role in rows}
        self._heard = {role: turn for role, turn in self._heard.items() if role in rows and turn.speaker in rows}

    def forget(self) -> None:
        self.turns, self._heard = {}, {}

    def status(self, role: str) -> str:
        if self.is_speaking(role):
            return "speaker"
        turn = self._heard.get(role)
        if not turn or turn.ends < self._world.time:
            return "not attending"
        return "addressee" if turn.addressee == role else "listener"

    def is_speaking(self, role: str) -> bool:
        return role in self.turns and self.turns[role].ends > self._world.time

    def near(self, role: str, reach: float, most: int = _MOST_LISTENERS) -> list[str]:
        """Those on stage, the nearest first."""
        world = self._world
        places = world.actors["position"]
        offsets = places - places[world.rows[role]]
        distances = np.hypot(offsets[:, 0], offsets[:, 1])
        rows = np.argsort(distances, kind="stable")[: most + 1]
        others = (self._roles[row] for row in rows[distances[rows] < reach].tolist())
        return [other for other in others if other != role and world.wings.on_stage(other)]

    def open(self, speaker: str, ends: float, wanted: Sequence[str], company: Sequence[str], public: bool) -> Turn:
        """`wanted` are likely addressees, best first, and `company` is the speaker's group. `public` reaches all."""
        world = self._world
        around = self.near(speaker, 100.0, len(world.rows)) if public else self.near(speaker, EARSHOT)
        last = self._heard.get(speaker)
        replying = last.speaker if last and world.time - last.ends < _REMEMBERED else ""
        told = world.expression.target_of(speaker)
        attending = [role for role in around if role not in self._signals.unavailable]
        likely = (told, *wanted, replying, *company, *attending)
        addressee = next((one for one in likely if one == "audience" or self._is_there(one, speaker)), "audience")
        listeners = tuple(
            role
            for role in dict.fromkeys([*(one for one in (addressee,) if one in world.rows), *attending])
            if self._attends(role, speaker, public or role == addressee or role in company)
        )
        turn = self.turns[speaker] = Turn(speaker, addressee, listeners, ends)
        self._heard |= dict.fromkeys(listeners, turn)
        return turn

    def _is_there(self, role: str, speaker: str) -> bool:
        return role != speaker and role in self._world.rows and self._world.wings.on_stage(role)

    def _attends(self, role: str, speaker: str, concerned: bool) -> bool:
        """Someone in another conversation stays in it, unless this one concerns them."""
        told, heard = self._world.expression.target_of(role), self._heard.get(role)
        if role in self._signals.unavailable or self.is_speaking(role) or (told and told not in self._world.rows):
            return False
        return concerned or not heard or heard.speaker == speaker or heard.ends < self._world.time
