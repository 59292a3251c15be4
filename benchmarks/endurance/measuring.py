"""A long rehearsal with seeded faults: no trigger is lost, memory stays flat, and every fault is reported.

A Blender with no window runs it, on a network of namespaces and with its takes on a tmpfs, so it needs root on Linux.
Servers are killed only in the first third, so that the last lives long enough to show a leak.
"""

import os
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from socket import AF_UNIX, socket

import numpy as np

from ...cli.profile import own_profile
from ...errors import TheaterError
from ...rehearsal.admission.keys import Keys
from ...rehearsal.takes.reading import opened, read_events
from ...rehearsal.world import STEP, Event
from ..figure import Figure, at_least, at_most
from ..networks.namespaces import Host, network
from .faults import Disk, Run
from .performers import Page, Pair, Performer, TcpApp, Trigger, UdpApp, Venue, Walker

CAST = 20
_KINDS = (Page, UdpApp, TcpApp)  # one of each to a host; the last role has the walking device
_IN_FLIGHT = 1.0  # seconds either side of an outage
_SHORTEST_LIFE = 10.0  # seconds of the last server's, for its memory to have any slope
_FLAT = 0.5  # MB a minute


def measure(minutes: float, seed: int) -> list[Figure]:
    if sys.platform != "linux" or os.geteuid() or not shutil.which("ip"):
        raise TheaterError("The endurance run makes its own network and disk. Run it on Linux, as root, with iproute2.")
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        os.environ["THEATER_HOME"] = str(folder / "home")
        disk = Disk(folder / "disk")
        cleanup.enter_context(disk.mounted())
        stage, *hosts = cleanup.enter_context(network("stage", *map(str, range(0, CAST - 1, len(_KINDS))))).values()
        run = Run(cleanup.enter_context(_blender(stage, folder, disk)), disk, seed)
        _assemble(run, stage, hosts, folder / "port", seed)
        _rehearse(run, 60 * minutes)
        return [*_triggers(run), *_take(run), *_memory(run), *_faults(run)]


@contextmanager
def _blender(stage: Host, folder: Path, disk: Disk) -> Iterator[Connection]:
    profile, job = own_profile(), {"orders": folder / "orders", "takes": disk.folder, "port": folder / "port"}

    def direct() -> None:
        with stage.inside():
            profile.call("benchmarks.endurance.director:direct", cast=CAST, **job)

    with socket(AF_UNIX) as listener, ThreadPoolExecutor(1) as thread:
        listener.bind(str(job["orders"]))
        listener.listen()
        listener.settimeout(1)
        running, line = thread.submit(direct), None
        while not (line or running.done()):
            with suppress(TimeoutError):
                line = Connection(listener.accept()[0].detach())
        try:
            if line:
                with line:
                    yield line
        finally:
            running.result()


def _assemble(run: Run, stage: Host, hosts: list[Host], port: Path, seed: int) -> None:
    run.wait(60, lambda: run.report["status"]["invited"])
    status = run.report["status"]
    venue = Venue(stage.address, status["osc_port"], status["http_port"], Keys(run.report["production"]))
    run.players += [_KINDS[at % len(_KINDS)](f"a{at}", seed, hosts[at // len(_KINDS)], venue) for at in range(CAST - 1)]
    run.players.append(Walker(f"a{CAST - 1}", seed, port))
    for player in run.players:
        player.start()
    if not run.wait(60, run.is_whole):
        raise TheaterError("The performers could not all join the rehearsal.")


def _rehearse(run: Run, seconds: float) -> None:
    """In shuffled rounds of every kind of fault. The first is always finished, however short the run."""
    began, calm, first = time.monotonic(), min(seconds / 100, 15.0), True
    while first or time.monotonic() < began + seconds:
        faults = run.mild + run.fatal * (first or time.monotonic() < began + seconds / 3)
        for fault in run.chance.sample(faults, len(faults)):
            if first or time.monotonic() < began + seconds:
                run.wait(run.chance.uniform(0.5, 1.5) * calm)
                run.cause(fault)
        first = False
    run.wait(run.outages[-1][1] + _SHORTEST_LIFE - time.monotonic())
    run.cause(run.stop_on_a_full_disk)


def _triggers(run: Run) -> Iterator[Figure]:
    recorded: dict[str, list[Event]] = defaultdict(list)
    for event in read_events(Path(run.report["take"])):
        if event.source == "performer" and event.verb not in ("walk", "hips"):
            recorded[event.role].append(event)
    sent: list[tuple[Pair, bool]] = []
    disorder = 0
    for performer in (player for player in run.players if isinstance(player, Performer)):
        kept: list[Trigger] = [(event.verb, event.args) for event in recorded[performer.role]]
        places = {trigger: at for at, trigger in enumerate(kept) if trigger[0] == "emotion"}
        serials = [-float(args[1]) for verb, args in kept if verb == "emotion"]
        disorder += int(np.sum(np.diff(serials) <= 0))
        for pair in performer.pairs:
            at = places.get(pair.triggers[1], 0)
            sent.append((pair, kept[max(at - 1, 0) : at + 1] == pair.triggers))

    def is_owed(pair: Pair) -> bool:
        return not any(start - _IN_FLIGHT < pair.sent < end + _IN_FLIGHT for start, end in run.outages)

    for what, found in (
        ("that were acknowledged or seen to take effect", [kept for pair, kept in sent if pair.confirmed]),
        ("sent while a server was running", [kept for pair, kept in sent if is_owed(pair)]),
    ):
        yield at_most(f"Missing from the take, of {2 * len(found):,} {what}", 2 * found.count(False), 0, "triggers")
    yield at_most("Recorded twice or out of order", disorder, 0, "triggers")


def _take(run: Run) -> Iterator[Figure]:
    with opened(Path(run.report["take"])) as database:
        flaws = [said for (said,) in database.execute("PRAGMA integrity_check") if said != "ok"]
        starts, counts = np.array(database.execute("SELECT step, count FROM states ORDER BY step").fetchall()).T
    gaps = np.count_nonzero(starts != np.cumsum(counts) - counts)
    yield at_most(f"Gaps and damage in one take of {counts.sum() / 3600:.1f} minutes", gaps + len(flaws), 0, "flaws")
    running = run.memory[-1][0] - run.began - sum(end - start for start, end in run.outages)
    yield at_least("The take's length, of the time that a server ran", 100 * counts.sum() * STEP / running, 98, "%")


def _memory(run: Run) -> Iterator[Figure]:
    """Over the second half, once the caches have filled.

    The median slope is not swayed by a full disk's backlog. It is between moments with as long an undo history.
    """
    samples = np.array(run.memory)
    late = samples[samples[:, 0] > max(samples[[0, -1], 0].mean(), run.outages[-1][1])]
    earlier, later = np.nonzero(np.triu(late[:, 3, None] == late[:, 3], 1))
    for column, who in ((1, "Blender"), (2, "the server and its children")):
        slopes = (late[later, column] - late[earlier, column]) / (late[later, 0] - late[earlier, 0])
        sizes, minutes = late[:, column], np.ptp(late[:, 0]) / 60
        span = f"between {sizes.min():.0f} and {sizes.max():.0f} MB in the last {minutes:.1f} minutes"
        yield at_most(f"Growth of {who} ({span})", 60 * float(np.median(slopes)), _FLAT, "MB a minute")


def _faults(run: Run) -> Iterator[Figure]:
    caused = ", ".join(f"{count} {name}" for name, count in sorted(run.caused.items()))
    yield at_most(f"Faults that the log did not report ({caused})", len(run.unreported), 0, "faults")
    yield at_most(f"From a kill to a working server, slowest of {len(run.restarts)}", max(run.restarts), 3, "s")
    shown = 100 * float(np.mean(run.shown))
    yield at_least("Stand-ins on stage, when Blender was asked", shown, 95, "%")
