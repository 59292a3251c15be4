"""A real `theater serve` process, and the sockets to talk to it."""

import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from virtual_theater.animations.reference import REFERENCE
from virtual_theater.rehearsal import osc
from virtual_theater.rehearsal.keeping.link import Link
from virtual_theater.rehearsal.takes.reading import read_events
from virtual_theater.storyboards.blocking.reading import score
from virtual_theater.storyboards.bundle import Bundle, Role
from virtual_theater.storyboards.ground_plan import GroundPlan, Piece
from virtual_theater.storyboards.packing import pack
from virtual_theater.storyboards.production import write
from virtual_theater.storyboards.scripts.fountain import parse

THEATER = [sys.executable, "-m", "virtual_theater.cli.main"]
BUNDLE = Bundle(
    title="Two Hander",
    production_id="two hander",
    roles=(Role("ann", "Ann", REFERENCE, (-1.0, 0.0, 0.0)), Role("mrs_hale", "Mrs. Hale", REFERENCE, (1.0, 0.0, 0.0))),
    plan=GroundPlan(pieces=(Piece("center", "mark", (0.0, 0.0, 0.0)), Piece("bell", "prop", (0.0, 2.0, 0.8)))),
    score=score(parse("ANN\nFirst.\n\nMRS. HALE\nSecond.\n\nANN\nThird.\n")),
)


def theater(*arguments, **options):
    return subprocess.run([*THEATER, *map(str, arguments)], capture_output=True, text=True, check=False, **options)


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


class Server:
    def __init__(self, process):
        self.process = process
        self.first_line = json.loads(process.stdout.readline())
        self.port, self.take = self.first_line["osc_port"], Path(self.first_line["take"])
        self.keys = self.first_line["keys"]
        self.phone = socket.socket(type=socket.SOCK_DGRAM)
        self.phone.settimeout(15)

    def send(self, address, *values):
        self.send_packet(osc.encode(f"/theater/{address}", *values))

    def send_packet(self, packet):
        self.phone.sendto(packet, ("127.0.0.1", self.port))

    def refusal(self):
        (message,) = osc.decode(self.phone.recv(4096))
        if "/feedback/" in message.address:
            return self.refusal()
        assert message.address == "/theater/error"
        return message.values[0]

    def link(self):
        return Link("127.0.0.1", self.first_line["local_port"], self.keys["director"])

    def commands(self):
        return [(e.role, e.verb, *e.args) for e in read_events(self.take) if e.source == "performer"]

    def stop(self):
        self.process.communicate(timeout=15)
        assert self.process.returncode == 0
        return self.commands()


@contextmanager
def serving(folder, *options, prefix=(), bundle=BUNDLE, production=None):
    (play := folder / "play.bundle").write_bytes(pack(bundle))
    if production:
        write(play := folder / "play.production", production)
    command = [*prefix, *THEATER, "serve", play, "--takes", folder, "--osc-port=0", "--http-port=0"]
    command += ["--show-keys", "--until-input-closes", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            server = Server(process)
            with server.phone:
                yield server
        finally:
            process.kill()
