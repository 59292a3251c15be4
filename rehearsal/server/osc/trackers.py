"""VMC senders: whose actor each one moves, and whether it may."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ....errors import TheaterError
from ....storyboards.choices import TRACKED_PARTS
from ....storyboards.controls import Tracker
from ...admission.stage_door import Quota, StageDoor, make_room
from ...osc import Message, vmc
from ...tracking import LOST_AFTER
from ...world import World
from .peers import Peer

TRACKER_QUOTA = 15_000  # messages a second: every bone and expression, 120 times
MOST_TRACKERS = 32
_OFFERED_SECONDS = 5.0
_CHOICES = {"both": TRACKED_PARTS, "body": TRACKED_PARTS[1:], "upper": TRACKED_PARTS[:3], "face": ("FACE",), "off": ()}


@dataclass
class _Stream:
    tracker: Tracker
    avatar: vmc.Avatar = field(default_factory=vmc.Avatar)
    quota: Quota = field(default_factory=lambda: Quota(TRACKER_QUOTA))
    heard: float = 0.0
    fresh: bool = False


class Trackers:
    def __init__(self, world: World, door: StageDoor) -> None:
        self._world, self._door = world, door
        self.let_in: set[str] = set()  # hosts that may track the actor listed for them, without holding the role
        self._chosen: dict[str, Tracker] = {}  # by sender, with the `track` address
        self._streams: dict[tuple[str, int], _Stream] = {}
        self._idle: dict[str, tuple[int, float]] = {}  # hosts that move no one: the port, and when
        self._verdicts: dict[Peer, _Stream | None] = {}  # for this step

    def choose(self, peer: Peer, role: str, values: Sequence[object]) -> None:
        name = next((value.lower() for value in values if isinstance(value, str)), "both")
        if name not in _CHOICES:
            raise TheaterError(f"'track' needs one of: {', '.join(_CHOICES)}.")
        make_room(self._chosen, MOST_TRACKERS)
        self._chosen[peer.sender] = Tracker(role, _CHOICES[name])
        self._verdicts.clear()

    def stream_of(self, peer: Peer) -> _Stream | None:
        """None unless this sender may move an actor."""
        if peer not in self._verdicts:
            stream, tracker, source = None, self._tracker_of(peer), (peer.sender, peer.port)
            if tracker and (source in self._streams or len(self._streams) < MOST_TRACKERS):
                stream = self._streams.get(source) or self._streams.setdefault(source, _Stream(tracker))
                stream.tracker = tracker
            self._verdicts[peer] = stream
        return self._verdicts[peer]

    def hear(self, stream: _Stream, message: Message, now: float) -> None:
        stream.avatar.hear(message)
        stream.heard, stream.fresh = now, True

    def offer(self, peer: Peer, now: float) -> None:
        """Has the director's panel offer this sender an actor."""
        make_room(self._idle, MOST_TRACKERS)
        self._idle[peer.host] = (peer.port, now)

    def poll(self, now: float) -> None:
        """Before each step."""
        self._verdicts.clear()
        for source, stream in list(self._streams.items()):
            tracker, avatar = stream.tracker, stream.avatar
            if stream.fresh and tracker.role in self._world.rows:
                parts = [part for part in tracker.parts if avatar.rests_in_t_pose or part == "FACE"]
                self._world.driving.pose(tracker.role, parts, *avatar.pose())
            elif now - stream.heard > LOST_AFTER:
                del self._streams[source]
            stream.fresh = False

    def status(self, now: float) -> dict[str, Any]:
        streams = [
            {
                "role": stream.tracker.role,
                "sender": sender,
                "port": port,
                "bones": len(stream.avatar.bones),
                "expressions": len(stream.avatar.shapes),
                "readable": stream.avatar.rests_in_t_pose,
            }
            for (sender, port), stream in self._streams.items()
        ]
        idle = [[host, port] for host, (port, heard) in self._idle.items() if now - heard < _OFFERED_SECONDS]
        idle = [one for one in idle if tuple(one) not in self._streams]
        return {"trackers": streams, "idle_trackers": idle, "let_in": sorted(self.let_in)}

    def _tracker_of(self, peer: Peer) -> Tracker | None:
        door, listed = self._door, self._world.bundle.controls.trackers
        own = [one for one in listed if one.sender == peer.host or (peer.local and not one.sender)]
        # One that is listed for another port serves only on the OSC port, which no tracker has to itself.
        here = [one for one in own if one.port == peer.port] or own * all(one.port != peer.port for one in listed)
        held = [Tracker(role) for role in door.roles_of(peer.sender)]
        tracker = self._chosen.get(peer.sender) or next(iter(here + held), None)
        if not tracker or tracker.role not in self._world.rows:
            return None
        invited = tracker in here and peer.sender in self.let_in and peer.sender not in door.removed
        return (
            tracker
            if door.may_drive(peer.sender, tracker.role) or (invited and tracker.role not in door.muted)
            else None
        )
