"""Passes voices on to those who do not hear them over WebRTC. The speaker's page encodes, and nothing here decodes."""

import struct
from collections import deque
from collections.abc import Iterable

from ...voices.live import Packet
from .talker import Talker

MOST_VOICES = 6  # at once; the loudest
_STEPS_APART = {"company": 2, "guest": 2, "audience": 5}
_HALF_LIFE = 30  # steps for which a voice still counts as loud
_HEAD = struct.Struct("<II")


class Relay:
    def __init__(self) -> None:
        self._steps = 0
        self._recent: deque[tuple[int, Talker, bytes]] = deque()
        self._loudness: dict[Talker, float] = {}

    def carry(self, speaker: Talker, packet: Packet) -> None:
        self._loudness[speaker] = max(self._loudness.get(speaker, 0.0), packet.level, 0.02)
        if speaker in sorted(self._loudness, key=lambda one: -self._loudness[one])[:MOST_VOICES]:
            self._recent.append((self._steps, speaker, _HEAD.pack(speaker.number, packet.number) + packet.small))

    def step(self, listeners: Iterable[Talker]) -> None:
        """Listeners take turns, so that a full house makes no step late."""
        self._steps += 1
        fading = 0.5 ** (1 / _HALF_LIFE)
        self._loudness = {one: loudness * fading for one, loudness in self._loudness.items() if loudness > 0.01}
        while self._recent and self._recent[0][0] < self._steps - _STEPS_APART["audience"]:
            self._recent.popleft()
        if not self._recent:
            return
        on_stage = b"".join(sound for _, speaker, sound in self._recent if speaker.role)
        for listener in listeners:
            apart = _STEPS_APART.get(listener.standing)
            if not apart or (self._steps + listener.number) % apart:
                continue
            if sounds := on_stage if listener.standing == "audience" else self._for(listener, self._steps - apart):
                listener.send(sounds)

    def _for(self, listener: Talker, since: int) -> bytes:
        """What is said without a role, such as the director's notes, is for the company alone."""
        return b"".join(
            sound
            for step, speaker, sound in self._recent
            if step >= since
            and speaker is not listener
            and speaker.number not in listener.direct
            and (speaker.role or listener.standing == "company")
        )
