"""Records the play in a process of its own, since the recorder and the synthesizer use threads and Blender may not."""

import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.packing import pack, unpack
from .. import child

_WAIT = 0.03  # seconds between two yields


def record_in_child(bundle: Bundle, folder: Path, beats: range) -> Generator[float, None, Path]:
    """As `record_play`."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        production, output = Path(scratch, "production.bundle"), Path(scratch, "output")
        production.write_bytes(pack(bundle))
        command = child.command_to_run("rehearsal.playing.recording_child")
        command += map(str, (production, folder, beats.start, beats.stop))
        with (
            output.open("wb") as log,
            subprocess.Popen(
                command,
                env=child.environment(),
                stdin=subprocess.PIPE,  # which closes on leaving this block, and so cancels
                stdout=log,
                stderr=log,
                creationflags=child.WINDOWLESS,
            ) as process,
        ):
            while process.poll() is None:
                yield _last_word(output).get("done", 0.0)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_WAIT)
        if "take" not in (outcome := _last_word(output)):
            print(output.read_text("utf-8", "replace"))
            raise TheaterError(outcome.get("error", "The understudies stopped before the end. Try again."))
        return Path(outcome["take"])


def _last_word(output: Path) -> dict[str, Any]:
    lines = output.read_text("utf-8", "replace").split("\n")[:-1]
    return next((json.loads(line) for line in reversed(lines) if line.startswith('{"')), {})


def main(arguments: list[str]) -> None:
    from .recording import record_play

    production, folder, *beats = arguments
    (listener := threading.Thread(target=os.read, args=(0, 1), daemon=True)).start()
    recording = record_play(unpack(Bundle, Path(production).read_bytes()), Path(folder), range(*map(int, beats)))
    said = None
    try:
        with closing(recording):
            while listener.is_alive():
                if said != (said := round(next(recording), 2)):
                    print(json.dumps({"done": said}), flush=True)
    except StopIteration as recorded:
        print(json.dumps({"take": str(recorded.value)}))
    except (TheaterError, OSError) as error:
        print(json.dumps({"error": str(error)}))
