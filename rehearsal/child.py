"""The server as a child process. It ends when its standard input closes, so it never outlives its parent."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy
import pythonosc

from ..errors import TheaterError
from ..storyboards.bundle import Bundle
from ..storyboards.packing import pack
from .access import Access

_PACKAGE = Path(__file__).absolute().parents[1]
_STARTING_SECONDS = 30
_STOPPING_SECONDS = 10
# By location, since an extension's folder may have any name, and its neighbours must not shadow our libraries.
_BOOTSTRAP = """
import importlib.util, sys
spec = importlib.util.spec_from_file_location("virtual_theater", sys.argv[1])
sys.modules[spec.name] = importlib.util.module_from_spec(spec)
sys.exit(importlib.import_module("virtual_theater." + sys.argv[2]).main(sys.argv[3:]))
"""
WINDOWLESS = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def command_to_run(module: str) -> list[str]:
    """For the `main` of one of our modules, which is given whatever is added."""
    return [sys.executable, "-P", "-c", _BOOTSTRAP, str(_PACKAGE / "__init__.py"), module]


def environment() -> dict[str, str]:
    """For a child of Blender. The user's own Python settings are for another Python than Blender's."""
    libraries = dict.fromkeys(str(Path(library.__path__[0]).parent) for library in (pythonosc, numpy))
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return inherited | {"PYTHONPATH": os.pathsep.join(libraries), "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}


class ChildServer:
    def __init__(self, bundle: Bundle, takes: Path, osc_port: int, web_port: int, access: Access | None = None) -> None:
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        production, self._output = Path(self._scratch.name, "production.bundle"), Path(self._scratch.name, "output")
        production.write_bytes(pack(bundle))
        command = [*command_to_run("cli.main"), "serve", str(production)]
        command += ["--until-input-closes", f"--takes={takes}", f"--osc-port={osc_port}", f"--http-port={web_port}"]
        command += ["--uninvited", *(() if access is None else access.arguments())]
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                command,
                env=environment(),
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                creationflags=WINDOWLESS,
            )
        self.whereabouts = self._first_line()

    def _lines(self) -> list[str]:
        return self._output.read_text("utf-8", "replace").split("\n")[:-1]

    def _first_line(self) -> dict[str, Any]:
        deadline = time.monotonic() + _STARTING_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            for line in self._lines():
                if line.startswith("{"):
                    return json.loads(line)
            time.sleep(0.005)
        raise TheaterError(self.stop() or "The rehearsal server did not start. Try again.")

    def stop(self) -> str:
        """Returns what went wrong, if the server said so."""
        try:
            self.process.communicate(timeout=_STOPPING_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        lines = [line for line in self._lines() if not line.startswith("{")]
        if len(lines) > 1:
            print(*lines, sep="\n", file=sys.stderr)
        self._scratch.cleanup()
        return lines[-1].strip().removeprefix("theater: ") if lines and self.process.returncode > 0 else ""
