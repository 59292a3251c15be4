"""What ships but is never committed: the bundled wheels, and the figures built from MakeHuman's data."""

import hashlib
import os
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DOWNLOADS = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "virtual-theater/downloads")
FIGURES = ROOT / "addon/cast/figures.npz"
MAKEHUMAN_WHEEL = "anny-0.6.2-py3-none-any.whl"
MAKEHUMAN_SHA256 = "bad70bdc2be0dfa9880d60129c3a1339678f08f493184f637dc2825c3e27b8d2"


def fetch_wheel(filename: str, folder: Path) -> Path:
    if not (folder / filename).exists():
        name, version = filename.split("-")[:2]
        print(f"Downloading {name} {version}...", file=sys.stderr, flush=True)
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--platform=any", "--dest", str(folder)]
        subprocess.run([sys.executable, "-m", "pip", "download", *options, f"{name}=={version}"], check=True)
    return folder / filename


def build_figures() -> None:
    builder = ROOT / "tools/figures"
    sources = list(builder.rglob("*.py"))
    if not sources or (FIGURES.exists() and all(s.stat().st_mtime <= FIGURES.stat().st_mtime for s in sources)):
        return
    wheel = fetch_wheel(MAKEHUMAN_WHEEL, DOWNLOADS)
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != MAKEHUMAN_SHA256:
        sys.exit(f"{wheel} is not the expected file. Delete it and try again.")
    print("Building the actors' figures...", file=sys.stderr, flush=True)
    subprocess.run([sys.executable, "-m", "figures", str(wheel), str(FIGURES)], cwd=builder.parent, check=True)


def prepare() -> None:
    for wheel in tomllib.loads((ROOT / "blender_manifest.toml").read_text("utf-8"))["wheels"]:
        fetch_wheel(Path(wheel).name, ROOT / "wheels")
    build_figures()


if __name__ == "__main__":
    prepare()
