"""What it takes to start a process of our own, also from inside Blender."""

import os
import subprocess
import sys
from pathlib import Path

import numpy
import pythonosc

_PACKAGE = Path(__file__).absolute().parents[2]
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
