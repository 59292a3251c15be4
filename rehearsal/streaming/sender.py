"""The server's end of the stream to remote Blenders, without input or output.

Everything is coded once, and a `Feed` is one client's place in it. A client says how many frames it has had. One
that falls silent is sent nothing more, so that no backlog builds up anywhere, and starts again from a key frame.
"""

import json
import secrets
import struct
from collections import deque
from collections.abc import Sequence
from itertools import count, islice, takewhile
from typing import Any, NamedTuple

import numpy as np

from ...animations.body import Body
from ...animations.quat import Array
from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.packing import pack
from ..world import World
from . import channels, messages, public
from .messages import NUMBER, worded
from .mixer import Request
from .sight import Sight

MOST_SIGHTS = 32
# These count frames, of which there are twenty a second.
WINDOW = 140  # unanswered, after which sending stops; longer than TCP takes over a packet that is lost three times
PATIENCE = 1200  # without a word, after which the client is dropped
_RECENT = 300  # of lines that a newcomer is told, since one may still be being spoken
_EVENTS_KEPT = 20_000


class Feed:
    def __init__(self, rank: str = "audience") -> None:
        self.rank = rank  # of its key
        self.lost = False  # it is hopelessly behind, and its connection should be closed
        self.sights = [tuple(Sight())]  # plain, since they are pickled for every frame
        self.hello: tuple[str, int] | None = None
        self.next_event: int | None = None
        self.sent = self.got = self.silence = 0
        self.paused = False
        self.bundle = b""
        self.clips: set[int] = set()
        self.status: dict[str, str] = {}
        self.pictures: dict[str, bytes] = {}
        self.pictured = self.resting = 0  # the frame that the last of them went with, and frames to wait for the next
        self.stream = 0  # none while it is not being sent frames

    def hear(self, message: bytes) -> None:
        kind, body = message[:1], message[1:]
        try:
            if kind == messages.GOT:
                self.got, self.silence = min(NUMBER.unpack(body)[0], self.sent), 0
            elif kind == messages.VIEW:
                self.sights = [tuple(Sight.read(one)) for one in json.loads(body)[:MOST_SIGHTS] or [{}]]
            elif kind == messages.HELLO:
                run, event = json.loads(body)
                self.hello = str(run), int(event)
        except (struct.error, ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
            raise TheaterError("The server did not understand a Blender. Use the same release at both ends.") from error


class Round(NamedTuple):
    request: Request
    told: dict[int, tuple[Feed, list[bytes]]]  # by stream, what goes ahead of the frame

    def deliver(self, frames: dict[int, bytes]) -> dict[Feed, list[bytes]]:
        """Rounds are delivered in order. Where a frame is missing, the next will be a key."""
        for stream, frame in frames.items():
            feed, told = self.told[stream]
            feed.sent += 1
            told.append(frame)
        return dict(self.told.values())


class Sender:
    def __init__(self, world: World) -> None:
        self._clips, self._recipes, self._pictures = world.clips, world.recipes, world.driving.pictures
        self._run = secrets.token_hex(4)
        self._frame = self._event_count = 0
        self._events: deque[tuple[int, str, bytes]] = deque(maxlen=_EVENTS_KEPT)
        self._status: dict[str, str] = {}
        self._bundle: Bundle | None = None
        self._packed, self._leg, self._company = b"", np.zeros(0), channels.Company((), ())
        self._told: dict[int, bytes] = {}  # each clip's message
        self._streams = count(1)

    def tell(self, news: Sequence[dict[str, Any]], status: dict[str, Any] | None = None) -> None:
        """As the director is told them. What is private goes no further."""
        for event in news:
            if event["type"] in public.NEWS:
                self._events.append((self._frame, event["type"], worded(messages.EVENT, event)))
                self._event_count += 1
        if status:
            told = {name: json.dumps({name: value})[1:-1] for name, value in public.status(status).items()}
            self._status = self._status if told == self._status else told

    def prepare(self, bundle: Bundle, snapshot: Array, feeds: Sequence[Feed]) -> Round | None:
        """Call it every STEPS_PER_FRAME steps. A Mixer answers the round's request, for `deliver`."""
        self._frame += 1
        if not (ready := [feed for feed in feeds if self._keeps_up(feed)]):
            return None
        if bundle is not self._bundle:
            self._bundle, self._company, self._told = bundle, channels.Company.of(bundle), {}
            self._packed = messages.BUNDLE + pack(public.bundle(bundle))
            self._leg = np.array([role.body.leg_length for role in bundle.roles])
        actors = snapshot["actors"]
        playing = {*actors["gesture_clip"].ravel().tolist(), *actors["posture"].tolist()} - {0}
        told = {feed.stream: (feed, self._reliable(feed, playing) + self._newest_pictures(feed)) for feed in ready}
        sights = {feed.stream: feed.sights for feed in ready}
        return Round(Request(self._frame, self._company, self._leg, snapshot, sights), told)

    def skip(self) -> None:
        """In place of `prepare`."""
        self._frame += 1

    def _keeps_up(self, feed: Feed) -> bool:
        feed.silence += 1
        forgotten = feed.next_event is not None and feed.next_event < self._event_count - len(self._events)
        feed.lost |= feed.silence > PATIENCE or forgotten
        feed.paused = feed.sent - feed.got > (0 if feed.paused else WINDOW)
        ready = bool(feed.hello) and not (feed.paused or feed.lost)
        feed.stream = (feed.stream or next(self._streams)) if ready else 0
        return ready

    def _reliable(self, feed: Feed, playing: set[int]) -> list[bytes]:
        told, newcomer, arriving = [], False, feed.next_event is None
        if feed.next_event is None:
            assert feed.hello
            newcomer = feed.hello[0] != self._run
            recent = takewhile(lambda event: event[0] > self._frame - _RECENT, reversed(self._events))
            missed = len(list(recent)) if newcomer else self._event_count - feed.hello[1]
            feed.next_event = self._event_count - min(max(missed, 0), len(self._events))
        events = list(islice(reversed(self._events), self._event_count - feed.next_event))[::-1]
        if newcomer:
            events = [event for event in events if event[1] != "sound"]
        if arriving:
            told.append(worded(messages.WELCOME, [channels.EDITION, self._run, self._event_count - len(events)]))
        if feed.bundle is not self._packed:
            told += [self._packed] * (feed.bundle != self._packed)
            feed.bundle = self._packed
        if not playing <= feed.clips:
            told += map(self._clip, sorted(playing - feed.clips))
            feed.clips |= playing
        told += [message for _, _, message in events]
        feed.next_event = self._event_count
        if feed.status is not self._status and self._status:
            changed = [text for name, text in self._status.items() if feed.status.get(name) != text]
            if feed.rank == "audience":  # which must not read ahead
                changed = ['"play.next":[]' if text.startswith('"play.next"') else text for text in changed]
            changed += [] if feed.status else [f'"rank":{json.dumps(feed.rank)}']
            told.append(messages.STATUS + f"{{{','.join(changed)}}}".encode())
            feed.status = self._status
        return told

    def _newest_pictures(self, feed: Feed) -> list[bytes]:
        """After they have arrived, the line is left to the actors for as long as the pictures took."""
        if feed.got < feed.pictured:
            feed.resting += 1
        elif feed.resting:
            feed.resting -= 1
        elif pictures := self._pictures.news(feed.pictures):
            feed.pictured = feed.sent + 1
            return pictures
        return []

    def _clip(self, number: int) -> bytes:
        """Its recipe, if it has one whose bodies are still in the cast."""
        if number not in self._told:
            recipe = self._recipes.get(number - 1)
            if recipe and None not in (rows := [self._row(body) for body in recipe.bodies]):
                fields = [number, recipe.name, rows, recipe.seated, recipe.reply, recipe.desk, recipe.side]
                self._told[number] = worded(messages.RECIPE, fields)
            else:
                self._told[number] = messages.CLIP + NUMBER.pack(number) + pack(public.clip(self._clips[number - 1]))
        return self._told[number]

    def _row(self, body: Body) -> int | None:
        assert self._bundle
        alike = np.flatnonzero(self._leg == body.leg_length).tolist()
        return next((row for row in alike if _same(self._bundle.roles[row].body, body)), None)


def _same(one: Body, other: Body) -> bool:
    ours, theirs = ([body.joints, body.tips, *body.landmarks.values()] for body in (one, other))
    return one is other or (len(ours) == len(theirs) and all(map(np.array_equal, ours, theirs)))
