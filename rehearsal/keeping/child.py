"""The server as a child process. It ends when its standard input closes, so it never outlives its parent."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...errors import TheaterError
from ...saving import write_whole
from ...storyboards.bundle import Bundle
from ...storyboards.packing import pack
from ..admission.access import Access
from ..processes.launching import WINDOWLESS, command_to_run, environment

_STARTING_SECONDS = 30
_STOPPING_SECONDS, _COPYING_SECONDS = 15, 300


class ChildServer:
    def __init__(self, bundle: Bundle, takes: Path, osc_port: int, web_port: int, access: Access | None = None) -> None:
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._production, self._output = (Path(self._scratch.name, name) for name in ("production.bundle", "output"))
        self._production.write_bytes(pack(bundle))
        self._command = [*command_to_run("cli.main"), "serve", str(self._production), "--until-input-closes"]
        self._command += [f"--takes={takes}", f"--bookmark={Path(self._scratch.name, 'bookmark')}"]
        self._command += () if access is None else access.arguments()
        self.whereabouts: dict[str, Any] = {"osc_port": osc_port, "http_port": web_port}
        try:
            for _ in self._start(invited=False):
                time.sleep(0.005)
        except TheaterError:
            self.stop()
            raise

    def start_again(self, bundle: Bundle, invited: bool) -> Generator[None]:
        """On the same ports, from where the last one was. It yields while it waits."""
        with suppress(OSError):  # on a full disk it starts with the production as it was, and is sent the edits
            write_whole(self._production, pack(bundle))
        yield from self._start(invited)

    def kill(self) -> str:
        """Returns what went wrong, if the server said so."""
        self.process.kill()
        self.process.wait()
        if self.process.stdin:
            self.process.stdin.close()
        lines = [line for line in self._lines() if not line.startswith("{")]
        self._read_from += sum(len(line) + 1 for line in self._printed())
        if len(lines) > 1:
            print(*lines, sep="\n", file=sys.stderr)
        return lines[-1].strip().removeprefix("theater: ") if lines and self.process.returncode > 0 else ""

    def stop(self, takes: Path | None = None, unsaved: bool = False) -> str:
        """As `kill`, but the server ends by itself. A take that does not fit in its own folder is tried in `takes`."""
        if self.process.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                goodbye = f"{takes or '.'}".encode(errors="replace")
                self.process.communicate(goodbye, _COPYING_SECONDS if unsaved else _STOPPING_SECONDS)
        self._hear()
        last_words = self.kill()
        self._scratch.cleanup()
        return last_words

    def _start(self, invited: bool) -> Generator[None]:
        ports = (f"--{name}-port={self.whereabouts[f'{name}_port']}" for name in ("osc", "http"))
        # Added to, since a file that has begun still has room for a few lines when the disk is full.
        with self._output.open("ab") as output:
            self._read_from = output.tell()
            self.process = subprocess.Popen(
                [*self._command, *ports, "--host=0.0.0.0" if invited else "--uninvited"],
                env=environment(),
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                creationflags=WINDOWLESS,
            )
        deadline = time.monotonic() + _STARTING_SECONDS
        while not self._hear():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise TheaterError(self.kill() or "The rehearsal server did not start. Try again.")
            yield

    def _printed(self) -> list[bytes]:
        """This process's lines. A cleaner of temporary files may have been at them."""
        return self._output.read_bytes()[self._read_from :].split(b"\n")[:-1] if self._output.exists() else []

    def _lines(self) -> list[str]:
        return [line.decode(errors="replace") for line in self._printed()]

    def _hear(self) -> bool:
        """Whether it has said where it is."""
        said = [json.loads(line) for line in self._lines() if line.startswith('{"')]
        for place in said:
            self.whereabouts |= place
        return bool(said)
