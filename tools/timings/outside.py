"""Times the commands from start to end, and the pages from their address to their first use."""

import json
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from browsing import chromium, draw
from serving import THEATER, theater
from virtual_theater.rehearsal.admission.invitation import join_url
from virtual_theater.rehearsal.admission.keys import Keys
from virtual_theater.storyboards import production

from .records import Record, Records
from .sizes import SIZES

_PATIENCE_MS = 120_000


def _time(records: Records, name: str, work: Callable[[], str | None]) -> None:
    """`work` returns its fault, if it has one."""
    started = time.perf_counter()
    fault = work() or ""
    records.add(Record(name, (time.perf_counter() - started) * 1000, fault=fault))


def _fault(folder: Path, arguments: str) -> str:
    done = theater(*arguments.split(), cwd=folder)
    return done.stderr.strip()[-300:] or "failed" if done.returncode else ""


@contextmanager
def _served(folder: Path) -> Iterator[dict[str, Any]]:
    options = ["--osc-port=0", "--http-port=0", "--takes=hosted", "--show-keys", "--until-input-closes"]
    command = [*THEATER, "serve", "play.production", *options]
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdout
        yield json.loads(server.stdout.readline())


def commands(folder: Path) -> None:
    records = Records(folder, "commands")
    shutil.rmtree(folder / "second", ignore_errors=True)
    shutil.rmtree(folder / "exported", ignore_errors=True)
    (folder / "line.fountain").write_text("BARO\nGood night.\n", "utf-8")
    for name, arguments in {
        "script": "script play.fountain",
        "take": "take busy.take",
        "walk": "walk walk.csv",
        "bvh, a motion file to the Theater skeleton": "bvh motion.bvh out.bvh --skeleton theater",
        "bvh, a take": "bvh busy.take exported",
        "blender, opening the production with no window": "blender -- -b play.blend",
        "storyboard, ground plans only": "storyboard play.blend --out sheets --pictures none",
        "render, one second": "render play.blend --take second.take --out second.mp4",
        "export, a take as BVH files": "export play.blend --take busy.take --out second --only bvh",
        "demo, a play of one line with no film": "demo line.fountain --out demo --no-film",
    }.items():
        _time(records, name, partial(_fault, folder, arguments))
    started = time.perf_counter()
    with _served(folder) as server:
        records.add(Record("serve, until it is ready", (time.perf_counter() - started) * 1000))
        crowd = f"crowd {join_url(server['url'], server['keys']['company'])} --size {SIZES[folder.name].roles}"
        _time(records, "crowd, in every role for one second", partial(_fault, folder, f"{crowd} --seconds 1"))


def pages(folder: Path) -> None:
    records = Records(folder, "pages")
    room_key = Keys(production.read(folder / "play.production").bundle.production_id).room
    with _served(folder) as server, chromium() as phones:
        url, keys = server["url"], server["keys"]

        def show(address: str, key: str, selector: str) -> None:
            phones.open(address, key).locator(selector).first.wait_for(timeout=_PATIENCE_MS)

        def watch() -> None:
            draw(phones.open(f"{url}watch", keys["audience"]))

        show(url, "", "#door")  # the browser's own start is not a page's
        phones.hang_up()
        visits: dict[str, Callable[[], None]] = {
            "index.html, the stage door": partial(show, url, "", "#key"),
            "index.html, choosing a role": partial(show, url, keys["company"], "#roles [data-role]"),
            "index.html, the controller": partial(show, url, keys["roles"]["baro"], "#line:not(:empty)"),
            "index.html, the director's desk": partial(show, url, keys["director"], "#desk-next:not(:empty)"),
            "watch.html, to its first picture": watch,
            "talk-room.html": partial(show, f"{url}talk-room", room_key, "#sign:not(:empty)"),
            "the printed storyboard": partial(show, (folder / "sheets/index.html").as_uri(), "", "body"),
            "the printed sides": partial(show, (folder / "sheets/sides.html").as_uri(), "", "body"),
        }
        for name, work in visits.items():
            _time(records, name, work)
            phones.hang_up()
