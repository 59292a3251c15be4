"""The extension zip, made from this package, so that a checkout and a pip install give the same one."""

import tomllib
import zipfile
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
MANIFEST = tomllib.loads((PACKAGE / "blender_manifest.toml").read_text(encoding="utf-8"))
_FOLDERS = ("addon", "animations", "benchmarks", "cli", "drivers", "operators", "panels", "rehearsal", "storyboards")


def shipped_files() -> list[Path]:
    files = [PACKAGE / name for name in ("blender_manifest.toml", "LICENSE", *MANIFEST["wheels"])]
    files += PACKAGE.glob("*.py")
    for folder in _FOLDERS:
        files += (path for path in (PACKAGE / folder).rglob("*") if path.is_file() and path.suffix != ".pyc")
    return sorted(files)


def write_zip(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"{MANIFEST['id']}-{MANIFEST['version']}.zip"
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in shipped_files():
            packed = path.suffix in (".whl", ".npz")
            archive.write(path, path.relative_to(PACKAGE), zipfile.ZIP_STORED if packed else None)
    return target
