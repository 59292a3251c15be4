"""The endurance run's faults. Each is caused, is waited for in the director's log, and is mended."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ...errors import TheaterError
from ...rehearsal.keeping.keeper import STEADY_AFTER
from .performers import Page, Performer, Player, TcpApp, Walker

P = TypeVar("P", bound=Player)
_PATIENCE = 45.0  # seconds, for a fault to be reported
_ROOMY = 2**31  # bytes; memory is taken only as the take grows


class Sample(NamedTuple):
    time: float
    blender: float  # megabytes
    server: float
    undos: int  # since the file was last opened, which empties Blender's undo history


class Disk:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextmanager
    def mounted(self) -> Iterator[None]:
        self.folder.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={_ROOMY}", "tmpfs", self.folder], check=True)
        try:
            yield
        finally:
            subprocess.run(["umount", "--lazy", self.folder], check=True)

    def fill(self) -> None:
        self._resize(shutil.disk_usage(self.folder).used + 2**22)
        with suppress(OSError):
            (self.folder / "ballast").write_bytes(bytes(2**23))

    def free(self) -> None:
        self._resize(_ROOMY)
        (self.folder / "ballast").unlink()

    def _resize(self, size: int) -> None:
        subprocess.run(["mount", "-o", f"remount,size={size}", self.folder], check=True)


class Run:
    def __init__(self, blender: Connection, disk: Disk, seed: int) -> None:
        self.players: list[Player] = []
        self.caused: Counter[str] = Counter()
        self.unreported: list[str] = []
        self.outages: list[tuple[float, float]] = []
        self.restarts: list[float] = []  # seconds from a kill to the report that the server is back
        self.memory: list[Sample] = []
        self._undos = 0
        self.shown: list[bool] = []
        self.chance, self.began = random.Random(seed), time.monotonic()
        self._blender, self._disk = blender, disk
        self._told: list[str] = []
        self.mild = [self.undo, self.reload, self.unplug, self.drop_phones, self.garbage, self.full_disk]
        self.fatal = [self.kill, self.hang, self.kill_on_a_full_disk]
        self.order("report")

    def order(self, order: str) -> None:
        self._blender.send(order)
        self.report: dict[str, Any] = self._blender.recv()
        self._told += self.report["told"]
        for text in self.report["told"]:
            self._print(f"  {text}")
        if order != "stop" and not self.report["server"]:
            raise TheaterError(f"The rehearsal ended by itself. {' '.join(self._told[-1:])}")
        if self.report["server"] and (not self.memory or time.monotonic() > self.memory[-1][0] + 1):
            server = self.report["server"]
            self.shown.append(self.report["shown"])
            sizes = _megabytes(self.report["blender"]), _with_children(server)
            self.memory.append(Sample(time.monotonic(), *sizes, self._undos))

    def wait(self, seconds: float, until: Callable[[], object] = bool) -> bool:
        deadline = time.monotonic() + seconds
        while not until() and time.monotonic() < deadline:
            time.sleep(0.1)
            self.order("report")
        return bool(until())

    def is_whole(self) -> bool:
        """Whether every performer is there."""
        status = self.report["status"]
        present = sum(bool(row["bars"]) for row in status["company"]) + sum(one["sending"] for one in status["devices"])
        return present == len(self.players)

    def cause(self, fault: Callable[[], None]) -> None:
        name = fault.__name__.replace("_", " ")
        if fault in self.fatal and self.outages:  # or Blender would rightly give up
            self.wait(self.outages[-1][1] + STEADY_AFTER + 1 - time.monotonic())
        self.wait(_PATIENCE, self.is_whole)
        self._print(name)
        self.caused[name] += 1
        self._told.clear()
        fault()

    def undo(self) -> None:
        self._undos += 1
        self.order("undo")
        self._expect("Undo or redo")

    def reload(self) -> None:
        self._undos = 0
        self.order("reload")
        self._expect("opened again")

    def unplug(self) -> None:
        self._lose(self._any(Walker), "unplugged", "walking device is back")

    def drop_phones(self) -> None:
        page = self._any(Page)
        page.hangs_up = self.chance.random() < 0.5
        self._lose(page, f"Phone lost: {page.role.title()} ", f"Phone back: {page.role.title()} ")
        app = self._any(TcpApp)
        self._lose(app, f"Disconnected: {app.role.title()} ")

    def garbage(self) -> None:
        for kind in sorted({type(one) for one in self.players if isinstance(one, Performer)}, key=str):
            self.chance.choice([one for one in self.players if type(one) is kind]).babbling = True
            self._expect("Unreadable data")
        walker = self._any(Walker)
        walker.babbling = True
        self._expect("is unreadable")
        walker.babbling = False
        self._expect("walking device is back")

    def full_disk(self) -> None:
        with self._disk_full():
            self.wait(self.chance.uniform(1, 6))

    def kill(self) -> None:
        self.restarts.append(self._signal(signal.SIGKILL, "server stopped"))

    def hang(self) -> None:
        self._signal(signal.SIGSTOP, "server hung")

    def kill_on_a_full_disk(self) -> None:
        with self._disk_full():
            self.wait(2)
            self.kill()
            self._expect("motion that was held in memory is lost")
            self.wait(2)

    def stop_on_a_full_disk(self) -> None:
        self._disk.fill()
        self._expect("disk is full")
        for player in self.players:
            player.finished = True
        self.wait(_PATIENCE, lambda: not any(player.is_alive() for player in self.players))
        self.wait(1)
        self.order("stop")
        self._expect("All of it is saved as", seconds=0)

    @contextmanager
    def _disk_full(self) -> Iterator[None]:
        self._disk.fill()
        self._expect("disk is full")
        yield
        if any("has room again" in text for text in self._told):
            self.unreported.append("that the disk was still full")
        self._disk.free()
        self._expect("has room again")

    def _signal(self, number: int, words: str) -> float:
        began = time.monotonic()
        os.kill(self.report["server"], number)
        self._expect(words)
        self._expect("goes on in the same take")
        self.outages.append((began, time.monotonic()))
        return time.monotonic() - began

    def _lose(self, player: Player, lost: str, back: str = "") -> None:
        player.absent = True
        self._expect(lost)
        self.wait(self.chance.uniform(0, 2))
        player.absent = False
        if back:
            self._expect(back)

    def _any(self, kind: type[P]) -> P:
        return self.chance.choice([player for player in self.players if isinstance(player, kind)])

    def _expect(self, words: str, seconds: float = _PATIENCE) -> None:
        if self.wait(seconds, lambda: any(words in text for text in self._told)):
            self._told = [text for text in self._told if words not in text]
        else:
            self.unreported.append(words)
            self._print(f"  NOT REPORTED: {words}")

    def _print(self, text: str) -> None:
        print("{:2}:{:02}".format(*divmod(int(time.monotonic() - self.began), 60)), text, file=sys.stderr, flush=True)


def _megabytes(process: int) -> float:
    with suppress(OSError):  # it has just ended
        return int(Path(f"/proc/{process}/statm").read_text("ascii").split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    return 0.0


def _with_children(process: int) -> float:
    children = []
    for thread in Path(f"/proc/{process}/task").glob("*/children"):
        with suppress(OSError):
            children += thread.read_text("ascii").split()
    return sum(map(_megabytes, [process, *map(int, children)]))
