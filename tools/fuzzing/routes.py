"""A target for each WebSocket of a real server, which is started here and listens on loopback alone.

No sample opens the server to the network or names a port or a file, and no mutation can make one that does.
"""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import wire
from virtual_theater.rehearsal.keeping.link import Link
from virtual_theater.rehearsal.streaming.messages import worded
from virtual_theater.storyboards.packing import pack
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.sync.client import connect

from . import mutations
from .mutations import Case, Target
from .samples import BUNDLE, COMMANDS, VOCABULARY, show

_MESSAGES_A_CASE = 40
_PATIENCE = 60.0  # seconds, for a loaded machine
_COMMANDS = [{"type": "command", "role": "ann", "verb": verb, "values": values} for verb, *values in COMMANDS]
_COMMANDS += [{"type": "command", "role": "", "verb": verb, "values": [1]} for verb in ("go", "back", "restart")]
_COMMANDS += [{"type": "command", "role": "", "verb": "animate", "values": ["cup", "position", 1, 2, 3]}]
_DESK = [
    *(
        {"type": kind, "sender": "a", "role": "ben"}
        for kind in ("admit", "dismiss", "remove", "invite up", "send back")
    ),
    {"type": "reassign", "role": "ann", "to": "ben"},
    {"type": "mute", "role": "ben", "muted": True},
    {"type": "house", "open": True},
]
_SIGHT = {"eye": [0, -5, 1.5], "toward": [0, 1, 0], "angle": 0.6}
_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\2\0\0\0\2"
_SAMPLES: dict[str, list[Any]] = {
    wire.PAGE_PATH: [
        *_COMMANDS,
        *_DESK,
        *({"type": kind, "role": "ann"} for kind in ("claim", "claim", "watch")),
        *({"type": kind, "name": "nod"} for kind in ("name", "picture")),
        {"type": "ping", "at": 1.5, "delay": 20},
        {"type": "layout", "app": "touchosc", "role": "ann", "gestures": ["nod"]},
    ],
    wire.DRIVE_PATH: [
        *_COMMANDS,
        *({"type": kind, "number": 1, "role": "ann", "name": "cup"} for kind in ("claim", "prop", "actors", "events")),
        *[{"type": "pose", "role": "ann", "joints": {"Head": [9, 0, 0], "Hips": [1, 0, 0, 0]}, "face": {"jawOpen": 1}}]
        * 6,
        b'{"type": "picture", "surface": "wall"}\n' + _PNG,
    ],
    wire.HOUSE_PATH: [
        {"type": "view", "received": 3, **_SIGHT},
        {"type": "about", "name": "Cy", "volunteer": True},
        {"type": "answer", "yes": True},
        *({"type": kind} for kind in ("clap", "pictures")),
    ],
    "/talk": [
        {"type": "state", "microphone": True, "role": "ann", "warned": True, "direct": [1]},
        {"type": "ping", "at": 5},
        {"type": "signal", "to": 1, "offer": "a"},
        b"\1\0\0\0\x80\1" + bytes(324),
    ],
    wire.PATH: [
        *_COMMANDS,
        *_DESK,
        {"type": "devices", "do": "connect", "devices": [{"role": "ben", "simulator": True, "rate": 90, "gain": 1}]},
        {"type": "osc", "do": "learn", "number": 1, "role": "ann", "verb": "walk", "name": ""},
        {"type": "osc", "do": "let_in", "senders": ["a"]},
        *({"type": "osc", "do": action, "role": "ben"} for action in ("record", "stop_recording")),
    ],
    wire.REMOTE_PATH: [(b"h", ["", 0]), (b"v", [_SIGHT]), b"g\1\0\0\0"],
}


def _message(dice: Random, sample: Any) -> str | bytes:
    if isinstance(sample, bytes):
        return mutations.raw(dice, sample)
    if isinstance(sample, tuple):
        return worded(sample[0], mutations.tree(dice, sample[1]))
    words = json.dumps(mutations.tree(dice, sample, VOCABULARY) if dice.random() < 0.85 else sample)
    return mutations.text(dice, words)[:4000].encode(errors="replace").decode() if dice.random() < 0.05 else words


class _Server:
    def __init__(self, place: dict[str, Any], log: Path) -> None:
        self._port, self._key = place["local_port"], place["keys"]["director"]
        self._log, self._logged = log, 0
        self.link = Link("127.0.0.1", self._port, self._key)

    def case(self, path: str, dice: Random) -> None:
        hello = {"type": "hello", "token": f"{dice.getrandbits(64):016x}", "key": self._key, "name": "Cy"}
        hello |= {"roles": ["ann"], "watching": dice.random() < 0.2}
        spoiled = dice.random() < 0.15
        opening = [json.dumps(mutations.tree(dice, hello) if spoiled else hello)]
        said = [_message(dice, dice.choice(_SAMPLES[path])) for _ in range(_MESSAGES_A_CASE)]
        self.link.send({"type": "dismiss", "role": "ann"})
        self.link.send({"type": "house", "open": True})
        with self._connection(wire.PAGE_PATH) as page, self._connection(path) as line:
            if path == "/talk":  # only a page that is inside may talk
                page.send(json.dumps(hello))
                page.recv(_PATIENCE)
            with suppress(ConnectionClosed):
                for message in said if path in (wire.PATH, wire.REMOTE_PATH) else opening + said:
                    line.send(message)
            self._watch(0.3)
        assert line.close_code != CloseCode.INTERNAL_ERROR, "a connection's handler failed"

    def _connection(self, path: str) -> Any:
        headers = {"Authorization": f"Bearer {self._key}"}
        url = f"ws://127.0.0.1:{self._port}{path}"
        return connect(url, additional_headers=headers, proxy=None, max_queue=None, open_timeout=_PATIENCE)

    def _watch(self, seconds: float) -> None:
        """The stage goes on for so long, and nothing is amiss on it or in the server's output."""
        link, deadline, until = self.link, time.monotonic() + _PATIENCE, None
        try:
            link.poll()
            while link.snapshot is None or link.snapshot["time"] < (until := until or link.snapshot["time"] + seconds):
                assert time.monotonic() < deadline, "the stage stands still"
                time.sleep(0.05)
                if any(news.get("frozen") for news in link.poll()):
                    link.send({"type": "reset"})
        except TheaterError as error:
            raise AssertionError(f"the server stopped serving: {self._log.read_text()[-200:]}") from error
        output = self._log.read_text()
        fresh, self._logged = output[self._logged :], len(output)
        assert not fresh, re.findall(r'(\w+/\w+\.py", line \d+).*\n(?:  .*\n){0,2}(\w.{0,80})', fresh) or fresh
        show(link.snapshot, link.bundle, link.clips)


@contextmanager
def _served(path: str, scratch: Path) -> Iterator[Case]:
    (play := scratch / "tea.bundle").write_bytes(pack(BUNDLE))
    command = [sys.executable, "-m", "virtual_theater.cli.main", "serve", str(play), f"--takes={scratch}"]
    command += ["--host=127.0.0.1", "--osc-port=0", "--http-port=0", "--show-keys", "--until-input-closes"]
    log, pipe = scratch / f"{path[1:]}.log", subprocess.PIPE
    with log.open("w") as output, subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=output) as process:
        assert process.stdout
        server = _Server(json.loads(process.stdout.readline()), log)
        try:
            yield partial(server.case, path)
        finally:
            server.link.close()
            process.kill()


TARGETS: dict[str, Target] = {path[1:]: partial(_served, path) for path in _SAMPLES}
