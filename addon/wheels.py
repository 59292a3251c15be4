"""Makes the libraries that come in the zip win over a Linux distribution's older ones."""

import site
import sys

import bpy


def put_first() -> None:
    """Blender does this as it starts, but in the session that installs them it looks for them last."""
    local, system = bpy.utils.user_resource("EXTENSIONS", path=".local"), site.getsitepackages()
    ours = [folder for folder in sys.path if folder.startswith(local)]
    others = [folder for folder in sys.path if folder not in ours]
    first = next((index for index, folder in enumerate(others) if folder in system), len(others))
    sys.path[:] = [*others[:first], *ours, *others[first:]]
    # Blender's installer loads `requests`, which loads the system's chardet and keeps its own reference to it.
    if "chardet" in sys.modules and not str(sys.modules["chardet"].__file__).startswith(local):
        for name in [name for name in sys.modules if name.partition(".")[0] == "chardet"]:
            del sys.modules[name]
