"""Hosts in network namespaces, joined through a hub to each other and to nothing else. A host's line can be made bad.

with network("stage", "leeds") as hosts:
    hosts["leeds"].impair(delay_ms=200, jitter_ms=50, loss=0.05)
    subprocess.run([*hosts["leeds"].prefix, "program", hosts["stage"].address])
"""

import ctypes
import itertools
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

_NETWORK_NAMESPACE = 0x40000000
_numbers = itertools.count()


def available() -> bool:
    return all(map(shutil.which, ("ip", "nft", "vde_switch", "wirefilter"))) and not os.geteuid()


def _run(namespace: str, script: str) -> None:
    subprocess.run(["ip", "netns", "exec", namespace, "sh", "-ec", script], check=True)


def _enter(namespace: int) -> None:
    if ctypes.CDLL(None, use_errno=True).setns(namespace, _NETWORK_NAMESPACE):
        raise OSError(ctypes.get_errno(), "setns")


class Host:
    def __init__(self, hub: str, number: int, cleanup: ExitStack) -> None:
        self.address, self.hardware = f"192.0.2.{number}", f"02:00:00:00:00:{number:02x}"
        self.namespace = f"{hub}-{number}"
        self.prefix = ["ip", "netns", "exec", self.namespace]  # runs a command on this host
        self._hub, self._port, self._cleanup = hub, f"port{number}", cleanup
        self._loss = 0.0

    @contextmanager
    def inside(self) -> Iterator[None]:
        """Sockets that this thread makes meanwhile are this host's, and stay so."""
        with Path("/proc/thread-self/ns/net").open() as home, Path("/run/netns", self.namespace).open() as there:
            _enter(there.fileno())
            try:
                yield
            finally:
                _enter(home.fileno())

    def impair(self, delay_ms: int = 0, jitter_ms: int = 0, loss: float = 0.0) -> None:
        """Each applies in each direction, so a round trip takes twice the delay. A delay can be given only once."""
        if delay_ms:
            self._delay(delay_ms, jitter_ms)
        self._loss = loss
        self.mend()

    def cut(self) -> None:
        """Everything is lost, and neither end is told."""
        self._lose(1.0)

    def mend(self) -> None:
        self._lose(self._loss)

    def _lose(self, share: float) -> None:
        # In the hub, since a host's own TCP would be told of a packet that its firewall dropped.
        chance = f"numgen random mod 10000 < {round(share * 10000)}" if share < 1 else ""
        rules = "".join(f"{way} {self._port} {chance} drop;" for way in ("iifname", "oifname") if share)
        table = f"table bridge {self._port}"
        chain = f"chain line {{ type filter hook forward priority 0; {rules} }}"
        _run(self._hub, f"nft '{table}; flush {table}; {table} {{ {chain}; }}'")

    def _delay(self, delay_ms: int, jitter_ms: int) -> None:
        """The line goes through two taps, with wirefilter between them."""
        near, far, bridge = (f"{self._port}{part}" for part in "abc")
        _run(
            self._hub,
            f"""ip tuntap add {near} mode tap; ip tuntap add {far} mode tap; ip link add {bridge} up type bridge
            ip link set {self._port} master {bridge}; ip link set {near} up master {bridge}
            ip link set {far} up master hub""",
        )
        switch = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()), "switch")
        for command, tap in (
            (["vde_switch", "--hub", "--tap", near, "--sock", str(switch)], near),
            (["wirefilter", "-v", f"{switch}:tap://{far}", "-d", f"{delay_ms}+{jitter_ms}"], far),
        ):
            process = self._cleanup.enter_context(
                subprocess.Popen(
                    ["ip", "netns", "exec", self._hub, *command],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )
            )
            self._cleanup.callback(process.kill)
            deadline, show = time.monotonic() + 15, ["ip", "-n", self._hub, "link", "show", tap]
            while not (switch / "ctl").exists() or b"state UP" not in subprocess.check_output(show):
                assert time.monotonic() < deadline and process.poll() is None, f"{command[0]} did not start"
                time.sleep(0.01)


@contextmanager
def network(*names: str) -> Iterator[dict[str, Host]]:
    """The first host is 192.0.2.1, the next 192.0.2.2, and so on."""
    hub = f"theater-{os.getpid()}-{next(_numbers)}"
    with ExitStack() as cleanup:
        hosts = {name: Host(hub, number, cleanup) for number, name in enumerate(names, 1)}
        for namespace in (hub, *(host.namespace for host in hosts.values())):
            subprocess.run(["ip", "netns", "add", namespace], check=True)
            cleanup.callback(subprocess.run, ["ip", "netns", "delete", namespace], check=False)
        _run(hub, "ip link add hub up type bridge")
        for number, host in enumerate(hosts.values(), 1):
            peer = f"wire address {host.hardware} netns {host.namespace}"
            _run(hub, f"ip link add port{number} up master hub type veth peer {peer}")
            lines = ["ip link set lo up", "ip link set wire up", f"ip address add {host.address}/24 dev wire"]
            # What most computers use. It suffers more from loss than BBR, which this one may have.
            lines += ["ip route add 192.0.2.0/25 dev wire congctl cubic"]
            lines += [f"ip neighbour add {other.address} lladdr {other.hardware} dev wire" for other in hosts.values()]
            _run(host.namespace, "; ".join(lines))
        yield hosts
