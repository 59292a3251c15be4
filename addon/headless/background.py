"""Long work on a copy of the open file, in a second Blender, so that the director can work on."""

import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import bpy

from ...errors import TheaterError
from ...rehearsal.processes.launching import WINDOWLESS
from . import jobs

_ADDON = __name__.removesuffix(".addon.headless.background")


def _save_copy(path: Path) -> None:
    """Without a thumbnail, for which Blender would draw the whole scene."""
    preferences = bpy.context.preferences
    was = preferences.filepaths.file_preview_type, preferences.is_dirty
    preferences.filepaths.file_preview_type = "NONE"
    try:
        bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, compress=False)
    finally:
        preferences.filepaths.file_preview_type, preferences.is_dirty = was


class Background:
    """Calls `function` (see jobs.request) with the copy as `file`, unless given another file.

    It reports by announcing a percentage, and the copy is in `folder`, which lasts until it is closed.
    """

    def __init__(self, function: str, advice: str, **arguments: Any) -> None:
        self.fraction, self._advice = 0.0, advice
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        copy, self._job, self._log = (self.folder / name for name in ("copy.blend", "job.json", "log"))
        if "file" not in arguments:
            _save_copy(copy)
        jobs.request(self._job, function, {"file": copy, **arguments})
        code = f"from {_ADDON}.addon.headless import jobs; jobs.run({str(self._job)!r})"
        command = [bpy.app.binary_path, "-b", "--addons", _ADDON, "--python-expr", code]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, creationflags=WINDOWLESS
            )

    def finished(self) -> bool:
        """Raises TheaterError if it has failed."""
        ended = self.process.poll() is not None
        output = self._log.read_text("utf-8", "replace")
        self.fraction = int(["0", *re.findall(rf"{jobs.PROGRESS}.* (\d+)%", output)][-1]) / 100
        if ended:
            last_words = (re.findall(r"(?m)^\w+Error: .*", output) or output.strip().split("\n"))[-1][:200]
            jobs.result(self._job, lambda: TheaterError(f"The second Blender stopped ({last_words}). {self._advice}"))
        return ended

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self._scratch.cleanup()
