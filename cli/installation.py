"""Finds a Blender, or installs one in the user's cache folder."""

import os
import platform
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from ..errors import TheaterError

CACHE = platformdirs.user_cache_path("virtual-theater", appauthor=False)
OLDEST = (4, 2)
DEBIAN_SUITES = ("trixie", "sid")
_DEBIAN_PACKAGES = "blender,python3-numpy,python3-requests,python3-cattr,libgl1,libegl1,libgl1-mesa-dri"
_SPEECH = {"espeak-ng": "espeak-ng"}
_PLAYER = {"paplay": "pulseaudio-utils"}
_SYSTEM_FOLDERS = re.compile(r"s?bin|lib.*|usr|etc|var|proc|sys|dev|boot|lost\+found")


@dataclass(frozen=True)
class Blender:
    command: tuple[str, ...]
    is_module: bool = False  # the bpy wheel: `command` is a Python, and there is no window
    root: Path | None = None  # of Debian's, which sees only the programs in there


def find_blender() -> Blender:
    """`$BLENDER` (a program, or `debian:SUITE`), else an installed one, else Debian's, else the bpy wheel."""
    if chosen := os.environ.get("BLENDER"):
        if chosen.removeprefix("debian:") in DEBIAN_SUITES:
            return debian_blender(chosen.removeprefix("debian:"))
        if not _is_recent(chosen):
            raise TheaterError(f"BLENDER is '{chosen}', which is not Blender 4.2 or newer. Correct or unset it.")
        return Blender((chosen,))
    for program in _installed():
        if _is_recent(program):
            return Blender((program,))
    no_wheel = sys.platform == "linux" and platform.machine() != "x86_64"
    if shutil.which("apt-get") and (os.geteuid() == 0 or no_wheel):
        return debian_blender(DEBIAN_SUITES[0])
    return _wheel_blender()


def _installed() -> list[str]:
    programs = [shutil.which("blender"), "/Applications/Blender.app/Contents/MacOS/Blender"]
    if folder := os.environ.get("PROGRAMFILES"):
        programs += map(str, sorted(Path(folder).glob("Blender Foundation/*/blender.exe"), reverse=True))
    return [program for program in programs if program]


def _is_recent(program: str) -> bool:
    try:
        banner = subprocess.run([program, "--version"], capture_output=True, check=False).stdout
    except OSError:
        return False
    version = re.search(rb"Blender (\d+)\.(\d+)", banner)
    return version is not None and (int(version[1]), int(version[2])) >= OLDEST


def debian_blender(suite: str) -> Blender:
    """Debian's Blender in a root folder of its own, which sees the user's folders at their usual paths."""
    root = CACHE / f"debian-{suite}"
    apt_install({"bwrap": "bubblewrap"})
    if not root.exists():
        _bootstrap(suite, root)
    command = ["bwrap", "--die-with-parent", "--bind", str(root), "/"]
    command += ["--dev-bind", "/dev", "/dev", "--proc", "/proc", "--ro-bind-try", "/sys", "/sys"]
    for folder in [*sorted(Path("/").iterdir()), Path("/var/tmp")]:
        if folder.is_dir() and not _SYSTEM_FOLDERS.fullmatch(folder.name):
            command += ["--bind", str(folder), str(folder)]
    return Blender((*command, "/usr/bin/blender"), root=root)


def _bootstrap(suite: str, root: Path) -> None:
    apt_install({"mmdebstrap": "mmdebstrap debian-archive-keyring"})
    unfinished = root.with_suffix(".unfinished")
    root.parent.mkdir(parents=True, exist_ok=True)
    if unfinished.exists():
        _install(_as_root("rm", "-rf", "--one-file-system", str(unfinished)), "a clean folder for Blender")
    host_settings = subprocess.check_output(
        ["apt-config", "dump", "Acquire::Check-Valid-Until", "Acquire::Check-Date", "Acquire::http"],
        text=True,
    )
    options = [f"--aptopt={setting}" for setting in host_settings.splitlines()]
    command = [
        "mmdebstrap",
        "--variant=apt",
        f"--include={_DEBIAN_PACKAGES}",
        *options,
        suite,
        str(unfinished),
    ]
    _install(_as_root(*command), f"Debian {suite}'s Blender in {root} (1.3 GB, about a minute)")
    if os.geteuid() != 0:
        _install(_as_root("chown", "-R", str(os.geteuid()), str(unfinished)), "that folder as yours")
    unfinished.rename(root)


def _wheel_blender() -> Blender:
    folder = CACHE / "bpy"
    python = str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    if not (folder / "ready").exists():
        _install([sys.executable, "-m", "venv", str(folder)], f"a Python environment in {folder}")
        _install([python, "-m", "pip", "install", "bpy>=4.2"], "Blender as a Python module (about 400 MB)")
        (folder / "ready").touch()
    return Blender((python,), is_module=True)


def apt_install(programs: dict[str, str], root: Path | None = None) -> None:
    """Installs the Debian packages of those programs that are missing, from this system or from a root folder."""
    search = str(root / "usr/bin") if root else None
    packages = " ".join(package for program, package in programs.items() if not shutil.which(program, path=search))
    inside = ["bwrap", "--bind", str(root), "/", "--dev", "/dev", "--proc", "/proc", "--chdir", "/"] if root else []
    if packages:
        _install(_as_root(*inside, "apt-get", "update"), "Debian's package lists")
        command = _as_root(*inside, "apt-get", "install", "-y", "--no-install-recommends", *packages.split())
        _install(command, f"{packages} in {root}" if root else packages)


def install_speech(root: Path | None = None) -> None:
    """eSpeak NG for the voices, where Debian has it. A root folder has no sound player of its own either."""
    if shutil.which("apt-get"):
        apt_install(_SPEECH | _PLAYER if root else _SPEECH, root)


def _as_root(*command: str) -> list[str]:
    return [*(["sudo"] if os.name == "posix" and os.geteuid() != 0 else []), *command]


def _install(command: list[str], what: str) -> None:
    print(f"Installing {what}...", file=sys.stderr, flush=True)
    try:
        subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        cause = (getattr(error, "output", "") or str(error)).strip().splitlines()[-1]
        raise TheaterError(
            f"Could not install {what} ({cause}). Install it yourself, or set BLENDER to your own Blender."
        ) from error
