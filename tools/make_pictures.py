"""Remakes the manual's pictures: `python3 tools/dev.py pictures [NAME...]`.

Each script in tools/pictures runs in Blender with the add-on enabled, and writes to docs/images. One whose
name starts with `window_` runs outside it, to steer a real window, a browser or the command.
"""

import os
import subprocess
import sys
import tempfile

from virtual_theater.cli.extension import PACKAGE
from virtual_theater.cli.profile import own_profile


def main() -> int:
    folder = PACKAGE / "tools/pictures"
    scripts = [folder / f"{name}.py" for name in sys.argv[1:]] or sorted(folder.glob("[!_]*.py"))
    profile = own_profile()
    for script in scripts:
        if script.name.startswith("window_"):
            with tempfile.TemporaryDirectory() as home:
                search = os.pathsep.join(filter(None, [str(PACKAGE / "tests"), os.environ.get("PYTHONPATH")]))
                environment = os.environ | {"PYTHONPATH": search, "THEATER_HOME": home}
                failed = subprocess.call([sys.executable, script], env=environment)
        else:
            path = f"import sys; sys.path.append({str(folder)!r})"
            failed = profile.open(["-b", "--python-exit-code", "1", "--python-expr", path, "--python", str(script)])
        if failed:
            return failed
    return 0


if __name__ == "__main__":
    sys.exit(main())
