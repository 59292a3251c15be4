"""A server as a process: setting its rehearsal up, and what ends it."""

import asyncio
import signal
import threading
from collections.abc import Callable
from pathlib import Path

from ...storyboards.production import Production
from ..admission.access import Access
from . import windows
from .rehearsal import Rehearsal


def rehearsal_of(
    production: Production,
    host: str,
    osc_port: int,
    web_port: int,
    takes: Path,
    access: Access,
    bookmark: Path | None = None,
) -> Rehearsal:
    windows.sharpen_the_clock()
    rehearsal = Rehearsal(production.bundle, host, osc_port, web_port, takes, access, bookmark)
    if production.scenery:
        rehearsal.library.stock(production.scenery, production.bundle.voices)
    return rehearsal


def stop_when(stop: Callable[[], None], wait: Callable[[], object] | None) -> None:
    """On Ctrl+C, at the system's request, or once `wait` returns."""

    def watch() -> None:
        assert wait
        wait()
        stop()

    signal.signal(signal.SIGINT, lambda *_: stop())
    signal.signal(signal.SIGTERM, lambda *_: stop())
    if wait:
        threading.Thread(target=watch, daemon=True).start()


def run(rehearsal: Rehearsal, ready: Callable[[], None], wait: Callable[[], object] | None) -> None:
    stop_when(lambda: setattr(rehearsal, "stopping", True), wait)
    with asyncio.Runner(loop_factory=windows.event_loop) as runner:
        runner.run(rehearsal.run(ready))
