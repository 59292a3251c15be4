"""Bad lines between namespaces. Other tests prove nothing unless these are really bad."""

import socket
import struct
import time
from contextlib import suppress

import numpy as np
import pytest
from virtual_theater.benchmarks.networks import bad_line, namespaces

pytestmark = [
    pytest.mark.once,
    pytest.mark.skipif(not namespaces.available(), reason="network namespaces need root and Debian's tools"),
]


def delays(sender, receiver, count):
    """Of those packets that arrive."""
    for _ in range(count):
        sender.sendto(struct.pack("d", time.monotonic()), receiver.getsockname())
        time.sleep(0.001)
    found = []
    with suppress(TimeoutError):
        while len(found) < count:
            (sent,) = struct.unpack("d", receiver.recv(8))
            found.append(time.monotonic() - sent)
    return np.array(found)


def test_a_line_delays_loses_and_is_cut():
    with namespaces.network("stage", "leeds") as hosts:
        ends = []
        for host in hosts.values():
            with host.inside():
                ends.append(socket.socket(type=socket.SOCK_DGRAM))
            ends[-1].bind((host.address, 0))
            ends[-1].settimeout(0.3)
        with ends[0] as stage, ends[1] as leeds:
            hosts["leeds"].cut()
            assert not len(delays(stage, leeds, 5))
            hosts["leeds"].mend()
            assert len(delays(leeds, stage, 5)) == 5
            hosts["leeds"].impair(delay_ms=100, jitter_ms=20, loss=0.5)
            stage.settimeout(1.0)
            late = delays(leeds, stage, 60)
            assert 5 < len(late) < 55 and late.min() > 0.079


def test_a_rehearsal_is_smooth_over_a_bad_line():
    outcome = bad_line.rehearse(2.0, cast=2)
    assert outcome.triggers >= 4 and not outcome.lost
    assert outcome.jump < bad_line.VISIBLE_JUMP and outcome.slide < 0.01 and outcome.clearance > 0.1
