"""Performers' traffic to a port of this computer, from a process of its own. Run as a script, it is that process."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Sequence

_LONGEST = 30.0  # seconds
_BATCH = 0.001


def start(
    port: int, seconds: float, rate: float, controls: Sequence[bytes], triggers: Sequence[tuple[float, bytes]]
) -> "subprocess.Popen[str]":
    """Sends `controls` in turn, `rate` a second, and each trigger at its time."""
    process = subprocess.Popen([sys.executable, __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    plan = [port, seconds, rate, [one.hex() for one in controls], [(at, one.hex()) for at, one in triggers]]
    print(json.dumps(plan), file=process.stdin, flush=True)
    return process


def finish(process: "subprocess.Popen[str]") -> tuple[float, list[float]]:
    """The rate that it reached, and when each trigger left, by time.monotonic."""
    rate, times = json.loads(process.communicate(timeout=2 * _LONGEST)[0])
    return rate, times


def _send() -> None:
    port, seconds, rate, controls, triggers = json.loads(input())
    controls, times, sent = [*map(bytes.fromhex, controls)], [], 0
    with socket.socket(type=socket.SOCK_DGRAM) as line:
        line.connect(("127.0.0.1", port))
        began = time.monotonic()
        while (elapsed := time.monotonic() - began) < _LONGEST and (sent < rate * seconds or triggers):
            while triggers and triggers[0][0] <= elapsed:
                line.send(bytes.fromhex(triggers.pop(0)[1]))
                times.append(time.monotonic())
            due = int(min(rate * min(elapsed, seconds), sent + 4 * _BATCH * rate + 1))
            for number in range(sent, due):
                line.send(controls[number % len(controls)])
            if due >= int(rate * elapsed):
                time.sleep(_BATCH)
            sent = due
    print(json.dumps([sent / elapsed, times]))


if __name__ == "__main__":
    _send()
