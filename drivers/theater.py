"""All that a program can do and see. Every refusal is a TheaterError, whose text says what to do."""

import atexit
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..errors import TheaterError
from ..rehearsal.pictures import size_of
from ..rehearsal.tracking import written_pose
from ..storyboards.commands import ANIMATE, MOTIONS, VERBS, Value, command
from ..storyboards.names import known
from .connection import Connection

_LOOKING = 0.05  # seconds between two looks, while waiting for something


class Production(NamedTuple):
    """The names that commands take."""

    title: str
    roles: list[str]
    gestures: list[str]
    emotions: list[str]
    marks: list[str]
    seats: list[str]
    props: list[str]
    entrances: list[str]
    surfaces: dict[str, float]  # each one's width, for a height of 1
    outline: list[list[float]]  # the corners of the floor, x and y


class SeenActor(NamedTuple):
    position: list[float]  # metres from centre stage: +x is the audience's right, +y upstage, +z up
    heading: float  # degrees; 0 faces the audience, and 90 its right
    emotion: str
    seated: bool
    speaking: bool
    busy: bool  # with an errand, a line or a gesture that will end by itself
    holding: list[str]


class SeenProp(NamedTuple):
    position: list[float]
    scale: list[float]
    holder: str
    state: str


class Event(NamedTuple):
    """What anyone did, as a take lists it; or, with the verb `refusal`, why something of this program's failed."""

    time: float
    role: str
    verb: str
    args: list[Value]


def connect(link: str, name: str = "", *, patience: float = 60.0, certificate: str | None = None) -> "Theater":
    """`name` is shown to the director. A lost connection is tried again for `patience` seconds.

    `certificate` is a PEM file to trust, for an https host that made its own.
    """
    return Theater(Connection(link, name or Path(sys.argv[0]).name, patience, certificate))


class Theater:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        atexit.register(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Hands this program's roles back to their understudies."""
        atexit.unregister(self.close)
        self._connection.close()

    def actor(self, role: str = "") -> "Actor":
        """Takes a role. With no name, it is the link's own, or else the first that is free."""
        role = self._connection.ask({"type": "claim", "role": role})
        self._connection.roles.append(role)
        return Actor(self._connection, role)

    def prop(self, name: str) -> "Prop":
        return Prop(self._connection, self._connection.ask({"type": "prop", "name": name}))

    def surface(self, name: str) -> "Surface":
        return Surface(self._connection, known("surface", name, self.production().surfaces))

    def direct(self, verb: str, *values: Value) -> None:
        """`go`, `hold`, `back`, `restart` or `freeze`, with the director's key."""
        _give(self._connection, "", verb, values, False)

    def production(self) -> Production:
        return Production(**self._connection.ask({"type": "production"}))

    def actors(self) -> dict[str, SeenActor]:
        return {role: SeenActor(**seen) for role, seen in self._connection.ask({"type": "actors", "role": ""}).items()}

    def props(self) -> dict[str, SeenProp]:
        return {prop: SeenProp(**seen) for prop, seen in self._connection.ask({"type": "props"}).items()}

    def listen(self, seconds: float = 0.0) -> list[Event]:
        """All that has happened since the last call, in order. If nothing has, it waits that long for something."""
        deadline = time.monotonic() + seconds
        while not (events := self._connection.ask({"type": "events"})) and time.monotonic() < deadline:
            time.sleep(_LOOKING)
        return [Event(*event) for event in events]


class Surface:
    def __init__(self, connection: Connection, name: str) -> None:
        self._connection, self.name = connection, name

    def show(self, picture: bytes | None) -> None:
        """The bytes of a PNG or a JPEG file, or None to take the picture away."""
        if picture is not None:
            if not isinstance(picture, bytes | bytearray | memoryview):
                raise TheaterError("A picture is the bytes of a PNG or a JPEG. Read a file with Path.read_bytes().")
            size_of(picture := bytes(picture))
        self._connection.ask({"type": "picture", "surface": self.name}, picture or b"")


class Actor(Surface):
    """Every command of a role is a method, as `say("Hello")` and `walk(0, 1)` are. Pictures go on its face."""

    def __getattr__(self, verb: str) -> Callable[..., None]:
        if verb not in VERBS:
            raise AttributeError(f"An actor has no command '{verb}'. Use one of: {', '.join(VERBS)}.")
        return partial(self.do, verb)

    def do(self, verb: str, *values: Value) -> None:
        """Returns once the actor has begun. `wait` sees it through."""
        _give(self._connection, self.name, verb, values, verb == "hips" or (verb in VERBS and VERBS[verb].continuous))

    def pose(self, **joints: Sequence[float]) -> None:
        """Each joint's turn from the T-pose: x, y and z in degrees, or a quaternion w, x, y, z. It lasts a second."""
        self._follow({joint: list(map(float, turn)) for joint, turn in joints.items()}, None)

    def express(self, **units: float) -> None:
        """The whole face, as ARKit's units from 0 to 1. It lasts a second."""
        self._follow({}, {unit: float(weight) for unit, weight in units.items()})

    def seen(self) -> SeenActor:
        return SeenActor(**self._connection.ask({"type": "actors", "role": self.name})[self.name])

    def wait(self, seconds: float = 60.0) -> bool:
        """Until the actor has arrived, and ended its line and its gesture. False if that took longer."""
        deadline = time.monotonic() + seconds
        while (busy := self.seen().busy) and time.monotonic() < deadline:
            time.sleep(_LOOKING)
        return not busy

    def _follow(self, joints: dict[str, Any], face: dict[str, Any] | None) -> None:
        written_pose(joints, face)
        self._connection.stream({"type": "pose", "role": self.name, "joints": joints, "face": face})


class Prop:
    """Every motion is a method, as `spin(90)`, `fall()` and `position(0, 1, 2)` are."""

    def __init__(self, connection: Connection, name: str) -> None:
        self._connection, self.name = connection, name

    def __getattr__(self, motion: str) -> Callable[..., None]:
        if motion not in MOTIONS:
            raise AttributeError(f"A prop has no motion '{motion}'. Use one of: {', '.join(MOTIONS)}.")
        return lambda *values: _give(
            self._connection, "", ANIMATE, (self.name, motion, *values), MOTIONS[motion].continuous
        )


def _give(connection: Connection, role: str, verb: str, values: Sequence[object], streams: bool) -> None:
    command(role, verb, values)  # so that a mistake in a stream is raised on the line that made it
    message = {"type": "command", "role": role, "verb": verb, "values": values}
    (connection.stream if streams else connection.ask)(message)
