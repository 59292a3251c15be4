"""Films a copy of the open file in a second Blender, so that the director can work on."""

import re
import subprocess
import tempfile
from pathlib import Path

import bpy

from ...errors import TheaterError
from .. import jobs
from ..screens import redraw_views
from . import progress

_ADDON = __name__.removesuffix(".addon.film.job")
_WATCH_SECONDS = 0.5


class FilmJob:
    def __init__(self, scene: bpy.types.Scene, target: Path) -> None:
        self.target, self.fraction = target, 0.0
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        copy, self._job, self._log = (Path(self._scratch.name, name) for name in ("film.blend", "job.json", "log"))
        bpy.ops.wm.save_as_mainfile(filepath=str(copy), copy=True, compress=False)
        jobs.request(self._job, "addon.headless:film_file", {"file": copy, "scene": scene.name, "target": target})
        code = f"from {_ADDON}.addon import jobs; jobs.run({str(self._job)!r})"
        command = [bpy.app.binary_path, "-b", "--addons", _ADDON, "--python-expr", code]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def finished(self) -> bool:
        """Raises TheaterError if it has failed."""
        ended = self.process.poll() is not None
        output = self._log.read_text("utf-8", "replace")
        self.fraction = int(["0", *re.findall(r"Filming (\d+)%", output)][-1]) / 100
        if ended:
            last_words = output.strip().rpartition("\n")[2][:200]
            jobs.result(self._job, lambda: TheaterError(f"Blender stopped filming ({last_words}). Try the Draft look."))
        return ended

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self._scratch.cleanup()


def start(scene: bpy.types.Scene, target: Path) -> None:
    progress.job = FilmJob(scene, target)
    bpy.app.timers.register(_watch, first_interval=_WATCH_SECONDS, persistent=True)


def end(outcome: str) -> None:
    if progress.job:
        progress.job.close()
    if bpy.app.timers.is_registered(_watch):
        bpy.app.timers.unregister(_watch)
    progress.job, progress.outcome = None, outcome
    redraw_views()


def _watch() -> float | None:
    try:
        if progress.job.finished():
            end(f"Saved {progress.job.target}")
    except TheaterError as failure:
        end(str(failure))
    redraw_views()
    return _WATCH_SECONDS if progress.job else None
