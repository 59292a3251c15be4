"""Targets for what arrives during a rehearsal, read by the server's and the client's own code with no socket."""

import json
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from pythonosc import slip
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.admission.keys import Keys
from virtual_theater.rehearsal.admission.stage_door import StageDoor
from virtual_theater.rehearsal.osc.framing import Stream
from virtual_theater.rehearsal.server.osc.intake import Intake
from virtual_theater.rehearsal.server.osc.peers import Peer
from virtual_theater.rehearsal.streaming import messages
from virtual_theater.rehearsal.streaming.mixer import Mixer
from virtual_theater.rehearsal.streaming.receiver import Receiver
from virtual_theater.rehearsal.streaming.sender import Feed, Sender
from virtual_theater.rehearsal.walkers import Fitting
from virtual_theater.rehearsal.walkers.devices import Devices
from virtual_theater.rehearsal.walkers.samples import Decoder
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards.commands import Command
from virtual_theater.storyboards.controls import Binding, Controls, Tracker

from . import mutations
from .mutations import Case, Target
from .samples import BUNDLE, COMMANDS, VOCABULARY, play_on, show

_HERE = "127.0.0.1"
_CONTROLS = Controls((Binding(_HERE, "/xy", "ann", "walk", axes=((0, 0.5, 1),) * 2, gradual=True),), (Tracker("ben"),))
_OSC: list[list[Any]] = [
    *([["theater", "ann", verb], *values] for verb, *values in COMMANDS),
    *([["theater", "animate", "cup", motion], 1.0, 2.0, 3.0] for motion in ("position", "rotation", "scale", "spin")),
    [["theater", "ann", "hello"], 9001],
    [["theater", "ann", "track"], "FACE"],
    [["xy"], 0.2, 0.9],
    *(
        [["VMC", "Ext", "Bone", "Pos"], bone, 0.0, 1.0, 0.0, 0.0, 0.6, 0.0, 0.8]
        for bone in ("Hips", "Head", "LeftHand")
    ),
    [["VMC", "Ext", "Root", "Pos"], "root", 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0],
    [["VMC", "Ext", "Blend", "Val"], "Joy", 0.5],
    [["VMC", "Ext", "Blend", "Apply"]],
    *([["gyrosc", "ann", sensor], 0.1, 0.2, 0.3, 0.9] for sensor in ("quat", "gyro", "grav", "comp")),
]
_SERIAL = "".join(f"{n * 20},{n % 25 * 2}.5,{(n + 12) % 25 * 2},{n}\r\n" for n in range(60))


def _padded(text: str) -> bytes:
    data = text.encode(errors="surrogatepass")
    return data + bytes(4 - len(data) % 4)


def _argument(dice: Random, value: Any) -> tuple[str, bytes]:
    if isinstance(value, str):
        return "s", _padded(value)
    if isinstance(value, list):
        inner = [_argument(dice, one) for one in value]
        return f"[{''.join(tag for tag, _ in inner)}]", b"".join(data for _, data in inner)
    with suppress(struct.error, OverflowError):
        tag = dice.choice("ihfd" if isinstance(value, int) else "ffd")
        return tag, struct.pack(">" + tag.replace("h", "q"), value)
    return dice.choice("TFNI[]bmrt"), dice.randbytes(dice.choice((0, 4, 8)))


def _packet(dice: Random, depth: int = 0) -> bytes:
    if dice.random() < 0.15 and depth < 3:
        inner = [_packet(dice, depth + 1) for _ in mutations.rounds(dice)]
        timetag = dice.choice(((1).to_bytes(8), dice.randbytes(8)))
        return b"#bundle\0" + timetag + b"".join(len(one).to_bytes(4) + one for one in inner)
    address, *values = dice.choice(_OSC)
    if dice.random() < 0.2:
        address = [mutations.tree(dice, address, VOCABULARY)]
        address = address[0] if isinstance(address[0], list) else address
    elif dice.random() < 0.8:
        values = [mutations.tree(dice, value, VOCABULARY) if dice.random() < 0.4 else value for value in values]
    arguments = [_argument(dice, value) for value in values]
    packet = _padded("/" + "/".join(map(str, address))) + _padded("," + "".join(tag for tag, _ in arguments))
    packet += b"".join(data for _, data in arguments)
    return mutations.raw(dice, packet) if dice.random() < 0.15 else packet


@contextmanager
def osc(scratch: Path) -> Iterator[Case]:
    """A case is 100 packets, and the steps between them."""

    def case(dice: Random) -> None:
        world = World(replace(BUNDLE, controls=_CONTROLS))
        intake = Intake(world, StageDoor(Keys("tea")), devices := Devices(world, scratch))
        peer = Peer(_HERE, _HERE, 50_000, Tracker.port, lambda _packet, _port: None)
        for _ in range(5):
            intake.settle()
            for _ in range(20):
                intake.receive(_packet(dice), peer)
            devices.poll()
            intake.settle()
            play_on(world, 2)
            intake.replies.publish()
            json.dumps([intake.status(), devices.status()], allow_nan=False)

    yield case


@contextmanager
def framing(_scratch: Path) -> Iterator[Case]:
    def case(dice: Random) -> None:
        frame = dice.choice((slip.encode, lambda packet: len(packet).to_bytes(4) + packet))
        data, stream = mutations.raw(dice, b"".join(frame(_packet(dice)) for _ in range(3))), Stream()
        size = dice.choice((1, 7, 16_384))
        for start in range(0, len(data), size):
            stream.feed(data[start : start + size])
            while stream.next_packet() is not None:
                pass

    yield case


@contextmanager
def serial(_scratch: Path) -> Iterator[Case]:
    def case(dice: Random) -> None:
        world, decoder = World(BUNDLE), Decoder()
        data = mutations.saved(dice, mutations.text(dice, mutations.text(dice, _SERIAL)))
        for start in range(0, len(data), size := len(data) // 3 + 1):
            for sample in decoder.feed(data[start : start + size]):
                world.walkers.feed("ann", sample, Fitting())
            world.step()
        play_on(world, 1)

    yield case


def _broadcast() -> list[bytes]:
    world, feed, mixer, told = World(BUNDLE), Feed(), Mixer(), list[bytes]()
    sender = Sender(world)
    feed.hello = "", 0
    for role, verb, *args in (("ann", "gesture", "lunge"), ("ben", "gesture", "nod"), ("ben", "goto", "center")):
        world.obey(Command(role, verb, tuple(args)))
    for step in range(24):
        world.step()
        if step % 3 == 0:
            sender.tell([{"type": "say", "role": "ann", "text": "Tea?", "time": world.time, "seconds": [1.0]}])
            due = sender.prepare(BUNDLE, snapshot.restore(snapshot.capture(world), BUNDLE), [feed])
            assert due
            told += due.deliver(mixer.frames(due.request))[feed]
    return told


@contextmanager
def stream(_scratch: Path) -> Iterator[Case]:
    """What a remote Blender receives, with one message spoiled."""
    sound = _broadcast()

    def case(dice: Random) -> None:
        kind, told = dice.choice(sorted({message[:1] for message in sound})), sound.copy()
        at = dice.choice([at for at, message in enumerate(sound) if message[:1] == kind])
        if kind in (messages.BUNDLE, messages.CLIP):
            head = 1 if kind == messages.BUNDLE else 1 + messages.NUMBER.size
            told[at] = told[at][:head] + mutations.packing(dice, told[at][head:])
        elif kind in (messages.KEY, messages.FRAME):
            told[at] = mutations.raw(dice, told[at])
        else:
            told[at] = messages.worded(kind, mutations.tree(dice, json.loads(told[at][1:])))
        receiver = Receiver()
        for number, message in enumerate(told):
            receiver.receive(message, number / 40)
            if number % 6 == 5 or number == len(told) - 1:
                receiver.advance(number / 40)
                if receiver.snapshot is not None:
                    show(receiver.snapshot, receiver.bundle, receiver.clips)

    yield case


TARGETS: dict[str, Target] = {"osc": osc, "framing": framing, "serial": serial, "stream": stream}
