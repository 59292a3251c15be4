"""Where this user's settings and recordings live. Blender and the command line share them."""

import json
import os
from pathlib import Path
from typing import Any

import platformdirs

from ..saving import write_whole


def settings_folder() -> Path:
    """Keys, calibrations and saved looks. `$THEATER_HOME` moves it."""
    default = platformdirs.user_config_path("virtual-theater", appauthor=False)
    folder = Path(os.environ.get("THEATER_HOME") or default)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def read_settings(name: str) -> dict[str, Any]:
    """Empty if they are missing or damaged."""
    try:
        return dict(json.loads((settings_folder() / f"{name}.json").read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError):
        return {}


def write_settings(name: str, settings: dict[str, Any]) -> None:
    write_whole(settings_folder() / f"{name}.json", json.dumps(settings, indent=1).encode())


def recordings_folder() -> Path:
    """Takes and sensor logs of a production that has no folder of its own yet."""
    return Path(os.environ.get("THEATER_HOME") or platformdirs.user_documents_path() / "Virtual Theater") / "takes"


def cache_folder(name: str) -> Path:
    """For what can be made again."""
    home = os.environ.get("THEATER_HOME")
    folder = (Path(home, "cache") if home else platformdirs.user_cache_path("virtual-theater", appauthor=False)) / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def is_same_file(path: Path, other: str) -> bool:
    """Comparing names is not enough: on macOS, `Play.blend` is `play.blend`."""
    return path.is_file() and Path(other).is_file() and path.samefile(other)
