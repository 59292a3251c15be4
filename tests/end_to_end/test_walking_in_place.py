"""A modelled device on a pty and a modelled phone on UDP, at once, against a real server in real time."""

import math
import os
import time
import tty

import pytest
from serving import serving
from virtual_theater.rehearsal import osc
from virtual_theater.rehearsal.walkers.marching import march
from virtual_theater.rehearsal.walkers.samples import encode


@pytest.mark.once
def test_a_serial_device_and_a_phone_walk_their_actors(tmp_path):
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    with serving(tmp_path, "--serial", f"ann={os.ttyname(theirs)}") as server:
        link, start = server.link(), time.monotonic()
        for sample in [*march(1, rate=0), *march(2.4, start=1)]:
            time.sleep(max(start + sample.time - time.monotonic(), 0))
            os.write(ours, encode(sample))
            half = math.radians(sample.left) / 2
            server.send_packet(osc.encode("/ZIGSIM/mrs_hale/quaternion", math.sin(half), 0.0, 0.0, math.cos(half)))
            link.poll()
        os.close(ours)
        os.close(theirs)
        deadline = time.monotonic() + 15
        while not any("unplugged" in news.get("text", "") for news in link.poll()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        downstage = -link.snapshot["actors"]["position"][:, 1]
        link.close()
        assert ((downstage > 1.2) & (downstage < 3.5)).all()
        assert {command[:2] for command in server.stop()} == {("ann", "hips"), ("mrs_hale", "hips")}
