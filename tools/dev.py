"""Sets up a clone and runs one task. It needs nothing but Python 3.11 or newer."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
BUILD = "from virtual_theater.cli.extension import *; print(write_zip(PACKAGE / 'dist'))"
TASKS = {
    "demo": ["-m", "virtual_theater.cli.main", "demo"],
    "test": [str(ROOT / "tools/checks.py")],
    "build": ["-c", BUILD],
    "pictures": [str(ROOT / "tools/make_pictures.py")],
    "timings": [str(ROOT / "tools/make_timings.py")],
}


def set_up() -> None:
    requirements = (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / "installed.toml"
    if not stamp.exists() or stamp.read_bytes() != requirements:
        print(f"Installing the package and its test tools in {VENV}...", file=sys.stderr, flush=True)
        subprocess.run([sys.executable, "-m", "venv", str(VENV)], check=True)
        subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[dev]"], check=True)
        stamp.write_bytes(requirements)
    subprocess.run([PYTHON, str(ROOT / "tools/assets.py")], check=True)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Virtual Theater needs Python 3.11 or newer.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(f"Usage: python3 tools/dev.py {'|'.join(TASKS)} [ARGUMENTS]")
    try:
        set_up()
    except subprocess.CalledProcessError:
        sys.exit("Set-up failed, for the reason above. On Debian or Ubuntu, check that python3-venv is installed.")
    return subprocess.call([PYTHON, *TASKS[sys.argv[1]], *sys.argv[2:]])


if __name__ == "__main__":
    sys.exit(main())
