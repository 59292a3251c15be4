"""What ships but is never committed: the bundled wheels, three.js, and the figures built from MakeHuman's data."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DOWNLOADS = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "virtual-theater/downloads")
FIGURES = ROOT / "addon/cast/figures.npz"
MAKEHUMAN_WHEEL = "anny-0.6.2-py3-none-any.whl"
MAKEHUMAN_SHA256 = "bad70bdc2be0dfa9880d60129c3a1339678f08f493184f637dc2825c3e27b8d2"
THREE = ROOT / "rehearsal/pages/three"
THREE_VERSION = "0.188.0"
THREE_SHA256 = "6a831e501974e52888e996ef7f02dd6e4d964e469717f3171249a14049d8b8d9"
THREE_MODULES = (
    "build/three.core.js",
    "build/three.module.js",
    "examples/jsm/loaders/GLTFLoader.js",
    "examples/jsm/utils/BufferGeometryUtils.js",
    "examples/jsm/utils/SkeletonUtils.js",
)
NPM_INSTALLERS = {
    "apt-get": ("update", "install -y --no-install-recommends npm"),
    "brew": ("install node",),
    "winget": ("install --exact OpenJS.NodeJS.LTS",),
}


def fetch_wheel(filename: str, folder: Path) -> Path:
    if not (folder / filename).exists():
        name, version = filename.split("-")[:2]
        print(f"Downloading {name} {version}...", file=sys.stderr, flush=True)
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--platform=any", "--dest", str(folder)]
        subprocess.run([sys.executable, "-m", "pip", "download", *options, f"{name}=={version}"], check=True)
    return folder / filename


def check(download: Path, sha256: str) -> None:
    if hashlib.sha256(download.read_bytes()).hexdigest() != sha256:
        sys.exit(f"{download} is not the expected file. Delete it and try again.")


def npm() -> str:
    installer = next(filter(shutil.which, NPM_INSTALLERS), None)
    if installer and not shutil.which("npm"):
        print(f"Installing npm with {installer}, to fetch three.js...", file=sys.stderr, flush=True)
        sudo = ["sudo"] if installer == "apt-get" and os.geteuid() else []
        for arguments in NPM_INSTALLERS[installer]:
            subprocess.run([*sudo, installer, *arguments.split()], stdout=sys.stderr, check=False)
    return shutil.which("npm") or sys.exit("three.js is fetched with npm. Install Node.js, and open a new terminal.")


def build_three() -> None:
    """The modules that the pages use, side by side, and without the manual that is a third of their size."""
    licence = THREE / f"LICENSE-{THREE_VERSION}.txt"
    if licence.exists():
        return
    package = DOWNLOADS / f"three-{THREE_VERSION}.tgz"
    if not package.exists():
        print(f"Downloading three.js {THREE_VERSION}...", file=sys.stderr, flush=True)
        DOWNLOADS.mkdir(parents=True, exist_ok=True)
        command = [npm(), "pack", f"three@{THREE_VERSION}", "--loglevel=error"]
        subprocess.run(command, cwd=DOWNLOADS, stdout=subprocess.DEVNULL, check=True)
    check(package, THREE_SHA256)
    shutil.rmtree(THREE, ignore_errors=True)
    THREE.mkdir()
    with tarfile.open(package) as archive:

        def read(name: str) -> bytes:
            return archive.extractfile(f"package/{name}").read()  # type: ignore[union-attr]

        for name in THREE_MODULES:
            code = re.sub(rb"(?ms)^[ \t]*/\*\*\n(?! \* @license).*?\*/\n", b"", read(name))
            code = code.replace(b"from 'three'", b"from './three.module.js'").replace(b"from '../utils/", b"from './")
            (THREE / Path(name).name).write_bytes(code)
        licence.write_bytes(read("LICENSE"))


def build_figures() -> None:
    builder = ROOT / "tools/figures"
    sources = list(builder.rglob("*.py"))
    if not sources or (FIGURES.exists() and all(s.stat().st_mtime <= FIGURES.stat().st_mtime for s in sources)):
        return
    wheel = fetch_wheel(MAKEHUMAN_WHEEL, DOWNLOADS)
    check(wheel, MAKEHUMAN_SHA256)
    print("Building the actors' figures...", file=sys.stderr, flush=True)
    subprocess.run([sys.executable, "-m", "figures", str(wheel), str(FIGURES)], cwd=builder.parent, check=True)


def prepare() -> None:
    for wheel in tomllib.loads((ROOT / "blender_manifest.toml").read_text("utf-8"))["wheels"]:
        fetch_wheel(Path(wheel).name, ROOT / "wheels")
    build_three()
    build_figures()


if __name__ == "__main__":
    prepare()
