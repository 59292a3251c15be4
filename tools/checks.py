"""Lint, types and tests. `tools/dev.py test` runs this inside `.venv`."""

import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from virtual_theater.cli.extension import PACKAGE, shipped_files, write_zip
from virtual_theater.cli.installation import (
    CACHE,
    DEBIAN_SUITES,
    apt_install,
    debian_blender,
    find_blender,
    install_speech,
)
from virtual_theater.cli.profile import Profile

OLDEST_NUMPY = "1.24.4"
PYTEST = ["-q", "-p", "no:cacheprovider"]
_REPEAT = ("-m", "not once")  # on a second Blender or numpy
_LANES = 3  # one more than CI's cores, since live tests spend much of their time waiting on the clock
_NO_TESTS = 5  # pytest's exit code
_NETWORKS = {"ip": "iproute2", "nft": "nftables", "vde_switch": "vde-switch", "wirefilter": "vde-wirefilter"}
Job = tuple[list[str], dict[str, str]]


def _library(name: str, *requirements: str) -> Path:
    """Packages kept apart from `.venv`, for another Python or another version."""
    folder = CACHE / "libraries" / name
    if not folder.exists():
        print(f"Installing {name} in {folder}...", flush=True)
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "-t", folder, *requirements], check=True)
    return folder


def _need(programs: dict[str, str]) -> None:
    if shutil.which("apt-get"):
        apt_install(programs)


def _python(*arguments: str, **environment: str) -> Job:
    return [sys.executable, *arguments], dict(os.environ) | environment


def lint(scratch: Path, extra: list[str]) -> dict[str, Job]:
    # mypy needs the package under its own name, whatever the checkout is called, and at a path it can cache.
    named = CACHE / "mypy" / hashlib.sha256(bytes(PACKAGE)).hexdigest()[:16] / "virtual_theater"
    named.parent.mkdir(parents=True, exist_ok=True)
    if not named.is_symlink():
        named.symlink_to(PACKAGE)
    sources = [str(named / path.relative_to(PACKAGE)) for path in shipped_files() if path.suffix == ".py"]
    sources += map(str, PACKAGE.glob("tools/**/*.py"))
    search = os.pathsep.join(map(str, [named.parent, PACKAGE / "tools", PACKAGE / "tools/pictures"]))
    return {
        "ruff check": _python("-m", "ruff", "check", "."),
        "ruff format": _python("-m", "ruff", "format", "--check", "."),
        "mypy": _python("-m", "mypy", "--explicit-package-bases", *sources, MYPYPATH=search),
    }


def core(scratch: Path, extra: list[str]) -> dict[str, Job]:
    _need({"openssl": "openssl", **_NETWORKS})
    tests = ["-m", "pytest", *PYTEST, *(extra or ["tests/core"])]
    jobs = {"core": _python(*tests)}
    if sys.version_info[:2] == (3, 11):
        oldest = _library(f"numpy-{OLDEST_NUMPY}", f"numpy=={OLDEST_NUMPY}")
        search = os.pathsep.join(filter(None, [str(oldest), os.environ.get("PYTHONPATH")]))
        jobs[f"core on numpy {OLDEST_NUMPY}, as in Blender 4.2"] = _python(*tests, *_REPEAT, PYTHONPATH=search)
    return jobs


def _blenders() -> list[str]:
    """Values for `$BLENDER`: both of Debian's where they can be had, else whichever the command would use."""
    if os.environ.get("BLENDER") or not Path("/etc/debian_version").exists():
        return [os.environ.get("BLENDER", "")]
    for suite in DEBIAN_SUITES:
        install_speech(debian_blender(suite).root)
    return [f"debian:{suite}" for suite in DEBIAN_SUITES]


def blender(scratch: Path, extra: list[str]) -> dict[str, Job]:
    archive = write_zip(scratch)
    pytest = _library("pytest", "pytest")
    jobs = {}
    for number, choice in enumerate(_blenders()):
        arguments = [*PYTEST, *(extra or ["tests/blender"]), *(_REPEAT if number else ())]
        code = f"import sys\nsys.path.append({str(pytest)!r})\nimport pytest\nsys.exit(pytest.main({arguments!r}))"
        chosen = debian_blender(choice.removeprefix("debian:")) if "debian:" in choice else find_blender()
        profile = Profile(chosen, scratch / f"profile-{number}")
        profile.install(archive)
        jobs[f"inside Blender {choice}"] = (profile.script_command(code), profile.environment)
    return jobs


def end_to_end(scratch: Path, extra: list[str]) -> dict[str, Job]:
    _need(
        {
            "Xvfb": "xvfb",
            "chromium": "chromium",
            "oscsend": "liblo-tools",
            "xdotool": "xdotool",
            "ffprobe": "ffmpeg",
            "import": "imagemagick",
            **_NETWORKS,
        }
    )
    tests = ["-m", "pytest", *PYTEST, *(extra or ["tests/end_to_end"])]
    return {
        f"end to end {choice}": _python(*tests, *(_REPEAT if number else ()), BLENDER=choice)
        for number, choice in enumerate(_blenders())
    }


def _nginx() -> Path:
    """Its folder. It is only unpacked, since installing it would start a web server on this computer."""
    folder = CACHE / "nginx"
    if shutil.which("apt-get") and not shutil.which("nginx") and not folder.exists():
        subprocess.run([*["sudo"] * bool(os.geteuid()), "apt-get", "update"], check=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(["apt-get", "download", "nginx"], cwd=scratch, check=True)
            subprocess.run(["dpkg", "--extract", *Path(scratch).glob("*.deb"), folder], check=True)
    return folder / "usr/sbin"


def pages(scratch: Path, extra: list[str]) -> dict[str, Job]:
    _need({"chromium": "chromium", "espeak-ng": "espeak-ng", "openssl": "openssl", **_NETWORKS})
    path = os.pathsep.join([os.environ["PATH"], str(_nginx())])
    return {"phone pages": _python("-m", "pytest", *PYTEST, *(extra or ["tests/pages"]), PATH=path)}


SUITES: dict[str, Callable[[Path, list[str]], dict[str, Job]]] = {
    suite.__name__: suite for suite in (end_to_end, blender, core, pages, lint)
}


def _run(name: str, job: Job) -> bool:
    start = time.monotonic()
    done = subprocess.run(
        job[0], env=job[1], cwd=PACKAGE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
    )
    passed = done.returncode == 0 or (done.returncode == _NO_TESTS and _REPEAT[-1] in " ".join(job[0]))
    verdict = "ok" if passed else "FAILED"
    output = re.sub(r"\S*/mypy/\w+/virtual_theater/", "", done.stdout.decode(errors="replace").strip())
    print(f"\n== {name}: {verdict} in {time.monotonic() - start:.0f} s\n{output}", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(prog="dev.py test", description=__doc__)
    parser.add_argument("suite", nargs="?", choices=SUITES, help="one suite (default: all)")
    parser.add_argument("extra", nargs=argparse.REMAINDER, help="test files and options for pytest")
    arguments = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each server that a test starts compiles the product again
    install_speech()
    with tempfile.TemporaryDirectory() as scratch:
        jobs: dict[str, Job] = {}
        for suite in [arguments.suite] if arguments.suite else SUITES:
            jobs |= SUITES[suite](Path(scratch), arguments.extra)
        with ThreadPoolExecutor(_LANES) as pool:
            failed = [name for name, passed in zip(jobs, pool.map(_run, jobs, jobs.values())) if not passed]
    print(f"\nFailed: {', '.join(failed)}" if failed else "\nAll checks passed.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
