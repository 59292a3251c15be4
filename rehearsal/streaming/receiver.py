"""A remote Blender's end of the stream, without input or output. It outlives its connections."""

import json
import math
import struct
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...animations.clip import Clip
from ...animations.quat import Array
from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.packing import unpack
from .. import wire
from ..pictures import Picture, keep_newest
from . import channels, frames, messages, public
from .frames import Decoder, Frame, Stage
from .messages import NUMBER, worded
from .playout import FRAME_SECONDS, HOPELESS, Playout
from .repertory import Repertory
from .sender import MOST_SIGHTS
from .sight import Sight

DAMAGED = "The server sent something that this Blender cannot read. Use the same release at both ends, and join again."
_FAULTS = (ValueError, TypeError, LookupError, AttributeError, AssertionError, ArithmeticError, RecursionError)
_MOST_ACTORS, _MOST_PROPS, _MOST_NEWS, _MOST_STATUS = 500, 10_000, 50_000, 100
_LARGEST_FRAME, _LARGEST_NEWS = 1 << 20, 1 << 18
_FRAMES_KEPT = round(HOPELESS / FRAME_SECONDS) + 4
_ANSWER_EVERY, _LOOK_EVERY = 1.0, 0.2  # seconds
_LOOKED_AWAY = 0.1  # metres or radians


@contextmanager
def _checked() -> Iterator[None]:
    try:
        with np.errstate(all="ignore"):
            yield
    except (*_FAULTS, struct.error) as error:
        raise TheaterError(DAMAGED) from error


class Receiver:
    def __init__(self) -> None:
        self.bundle = Bundle()
        self.snapshot: Array | None = None
        self.playout = Playout()
        self._repertory = Repertory()
        self._run, self._next_event = "", 0
        self._packed, self._stage = b"", Stage(self.bundle)
        self._status: dict[str, Any] = {}
        self._frames: deque[Frame] = deque(maxlen=_FRAMES_KEPT)
        self._news: deque[tuple[float, dict[str, Any]]] = deque()  # each with the frame that it is due at
        self._sights: list[Sight] = []
        self._now = 0.0
        self.connected()

    @property
    def clips(self) -> list[Clip]:
        return self._repertory.clips

    def connected(self) -> None:
        """A new connection is open."""
        self.pictures: dict[str, Picture] = {}
        self._decoder: Decoder | None = None
        self._pictured = False  # the server waits to hear that a picture has come
        self._greeted, self._got, self._answered = False, 0, 0
        self._told_sights: list[Sight] = []
        self._answer_at = self._look_at = -math.inf

    def look(self, projections: Sequence[ArrayLike]) -> None:
        """What is on show, as matrices from the stage to clip space. With none, everything is wanted."""
        sights = [sight_through(np.array(matrix, float)) for matrix in projections]
        self._sights = sights if len(sights) <= MOST_SIGHTS else []

    def outgoing(self) -> list[bytes]:
        told = []
        if self._now >= self._look_at and _differ(self._sights, self._told_sights):
            self._told_sights, self._look_at = self._sights, self._now + _LOOK_EVERY
            told.append(worded(messages.VIEW, [sight._asdict() for sight in self._sights]))
        if not self._greeted:
            self._greeted = True
            told.append(worded(messages.HELLO, [self._run, self._next_event]))
        if self._got > self._answered and self._now >= self._answer_at:
            self._answered, self._answer_at = self._got, self._now + _ANSWER_EVERY
            told.append(messages.GOT + NUMBER.pack(self._got))
        return told

    def receive(self, message: str | bytes, now: float) -> None:
        """Text is news for this client alone, which waits only for the news before it."""
        self._now = now
        with _checked():
            if isinstance(message, str):
                self._queue(_json(message), -math.inf)
            else:
                self._read(message[:1], message[1:])

    def advance(self, now: float) -> list[dict[str, Any]]:
        """Brings the bundle, clips and snapshot to the moment that is to be shown. Returns the news up to it."""
        self._now, kept, moment = now, self._frames, -math.inf
        with _checked():
            self._repertory.work()
            if kept:
                moment = self.playout.advance(now, (kept[-1].number - 0.5) * FRAME_SECONDS) / FRAME_SECONDS
                while len(kept) > 2 and kept[1].number + 0.5 < moment:
                    kept.popleft()
                nearest = int(len(kept) > 1 and kept[0].number + 0.5 < moment)
                offset = min(max(moment - kept[nearest].number, -0.5), 0.5)
                self._show(kept[0], kept[nearest], kept[min(nearest + 1, len(kept) - 1)], offset)
        news = []
        while self._news and self._news[0][0] <= moment + 0.5:
            news.append(self._news.popleft()[1])
        return news

    def _show(self, earlier: Frame, nearest: Frame, later: Frame, offset: float) -> None:
        record = frames.between(earlier, nearest, later, offset)
        actors = record["actors"]
        for name in ("gesture_clip", "posture"):
            self._repertory.renumber(actors[name])
        for name, most in (("held", len(record["props"])), ("reach_hand", 1), ("cards", 100)):
            actors[name] = np.clip(actors[name], 0, most)
        for name in ("start", "release", "fade", "linger", "travel"):
            if not np.isfinite(actors[f"gesture_{name}"]).all():
                raise ValueError(name)
        self.bundle, self.snapshot = nearest.stage.bundle, record

    def _read(self, kind: bytes, body: bytes) -> None:
        match kind:
            case messages.FRAME:
                self._add(self._frames[-1].number + 1, body)
            case messages.KEY:
                (number,) = NUMBER.unpack_from(body)
                if not self._frames or number != self._frames[-1].number + 1:
                    self._start_afresh()
                self._decoder = Decoder(self._stage.company)
                self._add(number, body[NUMBER.size :])
            case messages.EVENT:
                self._queue(_json(body), self._next_frame())
                self._next_event += 1
            case messages.STATUS:
                self._status |= _json(body)
                if len(self._status) > _MOST_STATUS:
                    raise ValueError("status")
                self._queue(public.nested(self._status), self._next_frame())
            case messages.RECIPE:
                self._repertory.order(_json(body), self._stage.bundle)
            case messages.CLIP:
                self._repertory.add(NUMBER.unpack_from(body)[0], unpack(Clip, body[NUMBER.size :]))
            case messages.BUNDLE if body != self._packed:
                stage = Stage(_sound(unpack(Bundle, body)))
                self._decoder = self._decoder if stage.company == self._stage.company else None
                self._packed, self._stage = body, stage
            case wire.PICTURE:
                keep_newest(self.pictures, kind + body)
                self._pictured = True
            case messages.WELCOME:
                self._welcomed(*_json(body))

    def _welcomed(self, edition: int, run: str, next_event: int) -> None:
        if edition != channels.EDITION:
            raise TheaterError("The server has another release of Virtual Theater. Install the same one at both ends.")
        if run != self._run:
            self._repertory, self._status, self.snapshot = Repertory(), {}, None
            self._start_afresh()
        self._run, self._next_event = str(run)[:64], int(next_event)

    def _start_afresh(self) -> None:
        """Frames are missing, so the picture cuts to the present."""
        self._frames.clear()
        self._news = deque((0, news) for _, news in self._news)
        self.playout = Playout()

    def _add(self, number: int, chunks: bytes) -> None:
        if not self._decoder or len(chunks) > _LARGEST_FRAME:
            raise ValueError("frame")
        self._frames.append(self._decoder.frame(number, self._stage, chunks))
        self._got += 1
        if self._pictured:
            self._pictured, self._answer_at = False, -math.inf

    def _next_frame(self) -> int:
        return self._frames[-1].number + 1 if self._frames else 0

    def _queue(self, news: dict[str, Any], due: float) -> None:
        if not isinstance(news["type"], str) or len(self._news) > _MOST_NEWS:
            raise ValueError("news")
        self._news.append((due, news))


def _json(text: str | bytes) -> Any:
    if len(text) > _LARGEST_NEWS:
        raise ValueError("too long")
    return json.loads(text)


def _sound(bundle: Bundle) -> Bundle:
    if len(bundle.roles) > _MOST_ACTORS or len(bundle.plan.of_kind("prop")) > _MOST_PROPS:
        raise ValueError("too large")
    return bundle


def sight_through(projection: Array) -> Sight:
    """An orthographic view has no eye, and is taken to see everything."""
    rows = projection[[0, 1, 3]]
    lengths = np.linalg.norm(rows[:, :3], axis=1)
    if not abs(np.linalg.det(rows[:, :3])) > 1e-9:
        return Sight()
    rays, toward = np.linalg.inv(rows[:, :3]), rows[2, :3] / lengths[2]
    corners = np.array([(x, y, 1.0) for x in (-1, 1) for y in (-1, 1)]) @ rays.T
    angle = np.arccos(np.clip(corners @ toward / np.linalg.norm(corners, axis=1), -1.0, 1.0)).max()
    eye = -rays @ rows[:, 3]
    return Sight(tuple(eye.round(2).tolist()), tuple(toward.round(2).tolist()), round(float(angle), 2))


def _differ(sights: list[Sight], others: list[Sight]) -> bool:
    return len(sights) != len(others) or any(
        max(math.dist(one.eye, other.eye), math.dist(one.toward, other.toward), abs(one.angle - other.angle))
        > _LOOKED_AWAY
        for one, other in zip(sights, others)
    )
