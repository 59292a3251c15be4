"""The Blender end of work that another process hands over: one function call, described in a JSON file."""

import importlib
import json
from pathlib import Path

from ..errors import TheaterError


def run(job_file: str) -> None:
    path = Path(job_file)
    job = json.loads(path.read_text("utf-8"))
    module, function = job["function"].split(":")
    try:
        work = getattr(importlib.import_module(f"..{module}", __package__), function)
        outcome = {"result": work(**job["arguments"])}
    except (TheaterError, OSError) as error:
        outcome = {"error": str(error)}
    path.write_text(json.dumps(outcome), "utf-8")


def announce(progress: str) -> None:
    """Reaches the user's terminal, where the rest of Blender's output does not."""
    print(f"theater: {progress}", flush=True)
