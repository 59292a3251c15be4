"""Rehearsals, recorded step by step, and what a remote Blender would make of them. There are no sockets or clocks."""

import random
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...animations.body import Body
from ...animations.clip import Clip
from ...animations.gait.legs import SIDE, STANCE
from ...animations.motion import perform
from ...animations.quat import Array
from ...animations.reference import REFERENCE
from ...errors import TheaterError
from ...rehearsal import snapshot
from ...rehearsal.streaming.mixer import Mixer
from ...rehearsal.streaming.postures import STEPS_PER_FRAME
from ...rehearsal.streaming.receiver import Receiver
from ...rehearsal.streaming.sender import Feed, Sender
from ...rehearsal.streaming.sight import Sight
from ...rehearsal.world import STEP, STEPS_PER_SECOND, World
from ...storyboards.bundle import Bundle, Role
from ...storyboards.commands import Command
from ...storyboards.ground_plan import GroundPlan, Piece

GESTURES = ("wave", "shrug", "point", "applaud", "beckon", "laugh", "shake_fist", "think", "salute", "nod")
EMOTIONS = ("happy", "angry", "surprise", "teasing", "fear", "neutral")


def hall(cast: int) -> Bundle:
    """A floor with about nine square metres and a chair for each actor."""
    side = int(np.ceil(np.sqrt(cast)))
    half = max(1.5 * side, 4.0)
    grid = [(3.0 * (n % side - (side - 1) / 2), 3.0 * (n // side - (side - 1) / 2)) for n in range(cast)]
    bodies = [Body(REFERENCE.joints * scale, REFERENCE.tips * scale) for scale in (1.0, 0.94, 1.06)]
    roles = (Role(f"a{n}", f"A{n}", bodies[n % 3], (x, y - 1.0, 0.0)) for n, (x, y) in enumerate(grid))
    chairs = (Piece(f"chair{n}", "seat", (x, y, 0.0), 0.0, (0.46, 0.46, 0.46)) for n, (x, y) in enumerate(grid))
    outline = ((-half, -half), (half, -half), (half, half), (-half, half))
    return Bundle(roles=tuple(roles), plan=GroundPlan(outline, tuple(chairs)))


class Restless:
    """Performers who never stand still: a new place on arriving, a gesture every 4 s, and an emotion every 6 s."""

    def __init__(self, seed: int, steering: bool = False) -> None:
        """With `steering` they use a pad, as a person would: mostly held or swept round, now and then let go."""
        self._chance, self._steering = random.Random(seed), steering
        self._pads: dict[str, tuple[complex, float]] = {}

    def __call__(self, world: World) -> None:
        chance, half = self._chance, world.bundle.plan.outline[2][0] - 0.6
        for row, role in enumerate(world.rows):
            step = world.steps + 37 * row
            if self._steering and step % 3 == 0:
                self._steer(world, role, half)
            elif not self._steering and step % 6 == 0 and not world.movement.wants_to_move(role):
                at = world.actors["position"][row, :2].tolist()
                obey(world, role, "move", *(min(max(one + chance.uniform(-6, 6), -half), half) for one in at))
            if step % (4 * STEPS_PER_SECOND) == 0:
                obey(world, role, "gesture", chance.choice(GESTURES))
            if step % (6 * STEPS_PER_SECOND) == 0:
                obey(world, role, "emotion", chance.choice(EMOTIONS))

    def _steer(self, world: World, role: str, half: float) -> None:
        chance, at = self._chance, complex(*world.actors["position"][world.rows[role], :2])
        push, sweep = self._pads.get(role, (0j, 0.0))
        if abs(at) > half and (push * at.conjugate()).real > 0:
            sweep = sweep or 1.5
        elif chance.random() < 1 / 30:
            sweep = chance.choice((0.0, chance.uniform(-1.2, 1.2)))
            way = push / abs(push) if push else np.exp(1j * chance.uniform(0, 2 * np.pi))
            push = way * chance.choice((0.0, 0.6, 0.8, 1.0, 1.0))
        self._pads[role] = push, _ = push * np.exp(3j * sweep * STEP), sweep
        obey(world, role, "walk", float(push.real), float(push.imag))


def obey(world: World, role: str, verb: str, *values: Any) -> None:
    with suppress(TheaterError):  # a place inside a chair, say; they pick another
        world.obey(Command(role, verb, values))


@dataclass
class Recording:
    world: World
    states: list[Array] = field(default_factory=list)
    bundles: list[Bundle] = field(default_factory=list)

    def run(self, seconds: float, performers: Callable[[World], None] = lambda _: None) -> "Recording":
        world = self.world
        for _ in range(round(seconds * STEPS_PER_SECOND)):
            performers(world)
            world.step()
            self.states.append(snapshot.restore(snapshot.capture(world), world.bundle))
            self.bundles.append(world.bundle)
        return self

    def paths(self) -> Array:
        """(cast, steps), as x + iy."""
        return np.array([state["actors"]["position"][:, :2] @ (1, 1j) for state in self.states]).T


def on_the_wire(message: str | bytes, from_client: bool = False) -> int:
    """With the WebSocket's own header."""
    return len(message) + (2 if len(message) < 126 else 4 if len(message) < 65536 else 10) + 4 * from_client


class Watcher:
    """A client whose messages take `lateness(now)` seconds each way, and stay in order."""

    def __init__(self, lateness: Callable[[float], float] = lambda _: 0.0, sight: Sight | None = None) -> None:
        self.receiver, self.lateness, self.sight = Receiver(), lateness, sight or Sight()
        self.shown: list[Array] = []
        self.news: list[dict[str, Any]] = []
        self.bytes: list[int] = []  # at each step, both ways
        self.connect()

    def connect(self) -> None:
        self.feed = Feed()
        self.feed.sights = [self.sight]
        self._down: deque[tuple[float, bytes]] = deque()
        self._up: deque[tuple[float, bytes]] = deque()
        self.receiver.connected()

    def step(self, now: float, messages: Sequence[bytes], showing: bool) -> None:
        self._down += ((now + self.lateness(now), message) for message in messages)
        while self._down and self._down[0][0] <= now:
            self.receiver.receive(self._down.popleft()[1], now)
        if showing:
            self.news += self.receiver.advance(now)
            self.shown += [] if self.receiver.snapshot is None else [self.receiver.snapshot]
        answers = self.receiver.outgoing()
        self._up += ((now + self.lateness(now), message) for message in answers)
        while self._up and self._up[0][0] <= now:
            self.feed.hear(self._up.popleft()[1])
        self.bytes.append(sum(map(on_the_wire, messages)) + sum(on_the_wire(answer, True) for answer in answers))

    def kilobits(self, after: float = 0.0) -> float:
        """A second."""
        return float(np.mean(self.bytes[round(after * STEPS_PER_SECOND) :])) * 8 * STEPS_PER_SECOND / 1000


def broadcast(
    recording: Recording,
    watchers: Sequence[Watcher],
    meanwhile: Callable[[float, Sender], None] = lambda *_: None,
    showing: bool = True,
) -> None:
    sender, mixer = Sender(recording.world), Mixer()
    for step, (state, bundle) in enumerate(zip(recording.states, recording.bundles)):
        meanwhile(step * STEP, sender)
        due = step % STEPS_PER_FRAME == 0 and sender.prepare(bundle, state, [watcher.feed for watcher in watchers])
        told = due.deliver(mixer.frames(due.request)) if due else {}
        for watcher in watchers:
            watcher.step(step * STEP, told.get(watcher.feed, ()), showing)


def joints(states: Sequence[Array], row: int, body: Body, clips: Sequence[Clip]) -> Array:
    """Where one actor's joints are (states, 52, 3)."""
    actors = np.array([state["actors"][row] for state in states])
    tracks = [(at, track) for at, state in enumerate(states) for track in state["tracks"] if track["actor"] == row + 1]
    followed = np.array([track for _, track in tracks], states[0]["tracks"].dtype)
    followed["actor"] = [at + 1 for at, _ in tracks]
    bodies = Body(body.joints[None], body.tips[None], {name: at[None] for name, at in body.landmarks.items()})
    bodies = bodies.rows(np.zeros(len(states), int))
    times = np.array([state["time"] for state in states])
    return perform(actors, times, bodies, clips, followed).positions(bodies.joints)


def true_joints(states: Sequence[Array], times: Array, row: int, body: Body, clips: Sequence[Clip]) -> Array:
    """As `joints`, at those moments of the action."""
    true = joints(states, row, body, clips)
    before, part = np.divmod(np.interp(times, [state["time"] for state in states], np.arange(len(states))), 1)
    one, other = (true.take(before.astype(int) + step, axis=0, mode="clip") for step in (0, 1))
    return one + (other - one) * part[:, None, None]


def errors(recording: Recording, watcher: Watcher, row: int) -> Array:
    """How far each joint (moments, 52) was shown from where the director had it at that moment of the action."""
    body, times = recording.world.bundle.roles[row].body, np.array([state["time"] for state in watcher.shown])
    true = true_joints(recording.states, times, row, body, recording.world.clips)
    return np.linalg.norm(joints(watcher.shown, row, body, watcher.receiver.clips) - true, axis=-1)


def jumps(true: Array, true_times: Array, shown: Array, shown_times: Array, seconds: Array | float) -> Array:
    """For each picture, how much further any joint moved than it could have, in the `seconds` since the last one.

    A joint may go half as fast again as it did for the director within a tenth of a second of that moment.
    """
    speeds = np.linalg.norm(np.diff(true, axis=0), axis=-1) / STEP
    near = np.searchsorted(true_times, shown_times[1:])[:, None] + np.arange(-6, 6)
    allowed = 1.5 * speeds.take(near, axis=0, mode="clip").max(axis=1) * np.reshape(seconds, (-1, 1))
    return (np.linalg.norm(np.diff(shown, axis=0), axis=-1) - allowed).max(axis=1)


def footprints(states: Sequence[Array], row: int, body: Body) -> tuple[Array, Array]:
    """Where one actor's feet are on the stage (states, 2), as x + iy, and whether each is down."""
    actors = np.array([state["actors"][row] for state in states])
    own = actors["feet"][..., :2] @ (1, 1j) + SIDE * STANCE * body.leg_length
    spots = (actors["position"][:, :2] @ (1, 1j))[:, None] + own * np.exp(1j * actors["heading"])[:, None]
    return spots, actors["foot_lift"] == 0


def slides(states: Sequence[Array], row: int, body: Body) -> list[float]:
    """How far a foot strayed in each spell on the ground, from 50 ms after it was put down to 50 ms before it rose."""
    spots, down = footprints(states, row, body)
    times, found = np.array([state["time"] for state in states]), []
    for foot in (0, 1):
        for start, end in np.flatnonzero(np.diff(down[:, foot], prepend=False, append=False)).reshape(-1, 2):
            if len(planted := spots[(times > times[start] + 0.05) & (times < times[end - 1] - 0.05), foot]):
                found.append(float(np.abs(planted - planted[0]).max()))
    return found
