"""Long work in a process of its own, since the recorder and the synthesizer use threads and Blender may not."""

import json
import os
import subprocess
import tempfile
import threading
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ...animations.progress import Work
from ...errors import TheaterError
from ...storyboards.packing import pack
from .launching import WINDOWLESS, command_to_run, environment

_WAIT = 0.03  # seconds between two yields


def in_child(module: str, given: object, *arguments: object, failure: str) -> Work[str]:
    """Runs a module whose `main` calls `report`. Its first argument is a file with `given` packed in it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        packed, output = Path(scratch, "given"), Path(scratch, "output")
        packed.write_bytes(pack(given))
        with (
            output.open("wb") as log,
            subprocess.Popen(
                [*command_to_run(module), *map(str, (packed, *arguments))],
                env=environment(),
                stdin=subprocess.PIPE,  # which closes on leaving this block, and so cancels
                stdout=log,
                stderr=log,
                creationflags=WINDOWLESS,
            ) as process,
        ):
            while process.poll() is None:
                yield _last_word(output).get("done", 0.0)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_WAIT)
        if "result" not in (outcome := _last_word(output)):
            print(output.read_text("utf-8", "replace"))
            raise TheaterError(outcome.get("error", failure))
        return outcome["result"]


def _last_word(output: Path) -> dict[str, Any]:
    lines = output.read_text("utf-8", "replace").split("\n")[:-1]
    return next((json.loads(line) for line in reversed(lines) if line.startswith('{"')), {})


def report(work: Work[Any]) -> None:
    """In the child: does the work until it is done or cancelled."""
    (listener := threading.Thread(target=os.read, args=(0, 1), daemon=True)).start()
    said = None
    try:
        with closing(work):
            while listener.is_alive():
                if said != (said := round(next(work), 2)):
                    print(json.dumps({"done": said}), flush=True)
    except StopIteration as done:
        print(json.dumps({"result": str(done.value)}))
    except (TheaterError, OSError) as error:
        print(json.dumps({"error": str(error)}))
