"""What goes back to OSC apps: refusals, and each role's feedback. Only those who may drive a role hear anything."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ....errors import TheaterError
from ... import osc
from ...admission.stage_door import StageDoor, make_room
from ...feedback import feedback
from ...osc.addresses import feedback_address
from ...world import World
from .peers import Peer

USUAL_PORT = 9000  # where phones' apps listen, though they send from any port
_KEPT = 256
_STEPS_PER_FEEDBACK = 6
_REFRESH = 2.0  # seconds, after which everything is sent again, since UDP loses some
_REFUSAL_SHOWN = 5.0
_CUE_LETTERS, _LINE_LETTERS = 140, 400


@dataclass
class _Listener:
    peer: Peer
    wants_feedback: bool = True
    told: dict[str, str | float] = field(default_factory=dict)
    refreshed: float = 0.0


class Replies:
    def __init__(self, world: World, door: StageDoor) -> None:
        self._world, self._door = world, door
        self._listeners: dict[tuple[str, bool], _Listener] = {}  # by role: its holder, and one app on this computer
        self._ports: dict[str, int] = {}
        self._refusals: dict[Peer, tuple[str, float]] = {}  # the newest, and when

    def attend(self, role: str, peer: Peer, asked: bool = False) -> None:
        """A program on this computer may be a script, with no use for feedback, so it has to ask."""
        listener = self._listeners.get((role, peer.local))
        wants = asked or not peer.local
        if listener and listener.wants_feedback and (listener.peer is peer or not wants):
            return
        self._listeners[role, peer.local] = _Listener(peer, wants)

    def publish(self) -> None:
        """After each step. Roles take turns, and only what has changed is sent."""
        world = self._world
        for (role, local), listener in list(self._listeners.items()):
            peer = listener.peer
            if role not in world.rows or not (local or role in self._door.roles_of(peer.sender)):
                del self._listeners[role, local]
            elif listener.wants_feedback and (world.steps + world.rows[role]) % _STEPS_PER_FEEDBACK == 0:
                if world.seconds - listener.refreshed > _REFRESH:
                    listener.told, listener.refreshed = {}, world.seconds
                topics = self._topics(role, peer)
                for topic, value in topics.items():
                    if listener.told.get(topic) != value:
                        self._send(peer, osc.encode(feedback_address(role, topic), value))
                listener.told = topics

    def _topics(self, role: str, peer: Peer) -> dict[str, str | float]:
        told = feedback(self._world, role)
        refusal, when = self._refusals.get(peer, ("", -_REFUSAL_SHOWN))
        summary = ["YOUR LINE" * told.my_turn, told.doing + f", {told.seconds_left:.0f} s" * (told.seconds_left > 0.5)]
        cue = told.cue if len(told.cue) <= _CUE_LETTERS else "..." + told.cue[-_CUE_LETTERS:].partition(" ")[2]
        return {
            "cue": cue and f"{told.cue_by}: {cue}",
            "line": _clipped(told.line),
            "turn": float(told.my_turn),
            "notes": _clipped(" ".join(told.notes)),
            "gesture": told.gesture,
            "progress": float(told.progress),
            "emotion": told.emotion,
            "status": refusal if self._world.seconds - when < _REFUSAL_SHOWN else "  |  ".join(filter(None, summary)),
        }

    def hello(self, role: str, peer: Peer, values: Sequence[object]) -> None:
        """A button's 1 or 0 names no port."""
        port = next((value for value in values if isinstance(value, int | float) and value not in (0, 1)), None)
        if port is not None:
            if not 1024 <= port <= 65535:
                raise TheaterError("'hello' needs the port that the app listens on. Send a number from 1024 to 65535.")
            make_room(self._ports, _KEPT)
            self._ports[peer.sender] = int(port)
        self._listeners[role, peer.local] = _Listener(peer)

    def refuse(self, peer: Peer, reason: str) -> None:
        make_room(self._refusals, _KEPT)
        self._refusals[peer] = (reason, self._world.seconds)
        self._send(peer, osc.encode(osc.ERROR, reason))

    def tell(self, role: str, message: str) -> None:
        for local in (False, True):
            listener = self._listeners.get((role, local))
            if listener and self._door.may_drive(listener.peer.sender, role):
                self.refuse(listener.peer, message)

    def _send(self, peer: Peer, packet: bytes) -> None:
        """To the port that it sent from, which Open Stage Control listens on, and to the one that TouchOSC does."""
        peer.send(packet, peer.source_port)
        other = self._ports.get(peer.sender, peer.source_port if peer.local else USUAL_PORT)
        if not peer.is_tcp and other != peer.source_port:
            peer.send(packet, other)


def _clipped(text: str) -> str:
    return text if len(text) <= _LINE_LETTERS else text[:_LINE_LETTERS] + "..."
