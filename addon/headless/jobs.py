"""Work handed to another Blender: one function call, described in a JSON file. Either end may lack bpy."""

import importlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...errors import TheaterError

PROGRESS = "theater: "


def request(job_file: Path, function: str, arguments: dict[str, Any]) -> None:
    """`function` is `module:name`, under the add-on's root."""
    job_file.write_text(json.dumps({"function": function, "arguments": arguments}, default=str), "utf-8")


def result(job_file: Path, failure: Callable[[], TheaterError]) -> Any:
    """Once that Blender has ended. `failure` explains one that died without a word."""
    outcome = json.loads(job_file.read_text("utf-8"))
    if "error" in outcome:
        raise TheaterError(outcome["error"])
    if "result" not in outcome:
        raise failure()
    return outcome["result"]


def run(job_file: str) -> None:
    path = Path(job_file)
    job = json.loads(path.read_text("utf-8"))
    module, function = job["function"].split(":")
    try:
        work = getattr(importlib.import_module(f"...{module}", __package__), function)
        outcome = {"result": work(**job["arguments"])}
    except (TheaterError, OSError) as error:
        outcome = {"error": str(error)}
    path.write_text(json.dumps(outcome), "utf-8")


def announce(progress: str) -> None:
    """Reaches the user's terminal, where the rest of Blender's output does not."""
    print(PROGRESS + progress, flush=True)
