"""A Blender with the add-on installed from its zip, in a profile that leaves the user's own alone."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..addon.headless import jobs
from ..errors import TheaterError
from .extension import MANIFEST, PACKAGE, shipped_files, write_zip
from .installation import CACHE, Blender, find_blender

MODULE = f"bl_ext.user_default.{MANIFEST['id']}"
_INSTALL = """
bpy.ops.extensions.package_install_files(filepath={archive!r}, repo="user_default", enable_on_install=True)
assert {module!r} in bpy.context.preferences.addons, "the add-on could not be enabled"
bpy.context.preferences.view.show_splash = False
bpy.ops.wm.save_userpref()
"""


@dataclass(frozen=True)
class Profile:
    blender: Blender
    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        # This Python's packages are built for another version than Blender's.
        inherited = {key: value for key, value in os.environ.items() if key not in ("PYTHONPATH", "PYTHONHOME")}
        return inherited | {"BLENDER_USER_RESOURCES": str(self.folder), "PYTHONUTF8": "1"}

    def script_command(self, code: str) -> list[str]:
        """Runs Python in a Blender with no window."""
        code = "import bpy\n" + code
        if self.blender.is_module:
            return [*self.blender.command, "-c", "import bpy\nbpy.ops.wm.read_userpref()\n" + code]
        return [*self.blender.command, "-b", "--python-exit-code", "1", "--python-expr", code]

    def install(self, archive: Path) -> None:
        shutil.rmtree(self.folder / "extensions/user_default" / MANIFEST["id"], ignore_errors=True)
        (self.folder / "config/userpref.blend").unlink(missing_ok=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        command = self.script_command(_INSTALL.format(archive=str(archive), module=MODULE))
        done = subprocess.run(command, env=self.environment, capture_output=True, check=False)
        if done.returncode:
            raise self._failure("install the add-on", (done.stdout + done.stderr).decode(errors="replace"))

    def call(self, function: str, **arguments: Any) -> Any:
        """Calls `module:function` of the add-on in a Blender with no window, passing JSON both ways."""
        with tempfile.TemporaryDirectory() as scratch:
            job = Path(scratch, "job.json")
            jobs.request(job, function, arguments)
            command = self.script_command(f"from {MODULE}.addon.headless import jobs\njobs.run({str(job)!r})")
            log = []
            with subprocess.Popen(
                command,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            ) as process:
                for line in process.stdout or ():
                    log.append(line)
                    if line.startswith(jobs.PROGRESS):
                        print(line.removeprefix(jobs.PROGRESS), end="", file=sys.stderr, flush=True)
            return jobs.result(job, lambda: self._failure("finish", "".join(log)))

    def open(self, arguments: Sequence[str]) -> int:
        if self.blender.is_module:
            raise TheaterError("This needs the Blender program. Install Blender 4.2 or newer, or set BLENDER.")
        return subprocess.call([*self.blender.command, *arguments], env=self.environment)

    def _failure(self, action: str, output: str) -> TheaterError:
        log = self.folder / "blender.log"
        log.write_text(output, "utf-8")
        return TheaterError(f"Blender could not {action}. What it printed is in {log}")


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def own_profile(blender: Blender | None = None) -> Profile:
    """The profile of this copy of the package, brought up to date with its files."""
    blender = blender or find_blender()
    profile = Profile(blender, CACHE / "profiles" / _digest((PACKAGE, blender.command)))
    fingerprint = _digest([(path, path.stat().st_mtime_ns) for path in shipped_files()])
    stamp = profile.folder / "installed"
    if not stamp.exists() or stamp.read_text() != fingerprint:
        with tempfile.TemporaryDirectory() as scratch:
            profile.install(write_zip(Path(scratch)))
        stamp.write_text(fingerprint)
    return profile
