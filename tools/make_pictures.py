"""Remakes the manual's pictures: `python3 tools/dev.py pictures [NAME...]`.

Each script in tools/pictures runs in Blender with the add-on enabled, and writes to docs/images. One whose
name starts with `window_` gets a real window on a virtual screen.
"""

import sys

from virtual_screen import virtual_screen
from virtual_theater.cli.extension import PACKAGE
from virtual_theater.cli.profile import own_profile


def main() -> int:
    folder = PACKAGE / "tools/pictures"
    scripts = [folder / f"{name}.py" for name in sys.argv[1:]] or sorted(folder.glob("[!_]*.py"))
    profile = own_profile()
    for script in scripts:
        path = f"import sys; sys.path.append({str(folder)!r})"
        arguments = ["--python-exit-code", "1", "--python-expr", path, "--python", str(script)]
        if script.name.startswith("window_"):
            with virtual_screen() as window:
                failed = profile.open([*window, *arguments])
        else:
            failed = profile.open(["-b", *arguments])
        if failed:
            return failed
    return 0


if __name__ == "__main__":
    sys.exit(main())
