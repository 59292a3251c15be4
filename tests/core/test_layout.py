"""Imports point down the layout, and Blender stays out of its lower half."""

import ast
import sys
import tomllib
import zipfile

import pytest
from virtual_theater.cli.extension import MANIFEST, PACKAGE, shipped_files, write_zip
from virtual_theater.storyboards.reference import address_table

pytestmark = pytest.mark.once

LAYERS = ["errors", "decoding", "saving", "animations", "storyboards", "rehearsal", "drivers"]
LAYERS += ["addon", "operators", "panels"]
BLENDER = {"bpy", "bpy_extras", "bmesh", "mathutils", "gpu", "gpu_extras", "blf", "aud", "addon_utils"}
BUNDLED = {"numpy", "pythonosc", "serial", "websockets", "ifaddr", "platformdirs", "chardet", "segno"}
BUNDLED |= {"py2tosc"}


def imports(path):
    """Pairs of whether it is our own, and its first name."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((False, alias.name.split(".")[0]) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = path.relative_to(PACKAGE).parts[: -node.level] if node.level else ()
            for alias in node.names:
                yield bool(node.level), [*base, *(node.module or alias.name).split(".")][0]


def test_imports_point_down():
    faults = []
    for layer, name in enumerate(LAYERS[1:], start=1):
        outside = sys.stdlib_module_names | BUNDLED | (BLENDER if layer >= LAYERS.index("addon") else set())
        outside |= {"virtual_theater"} if name == "drivers" else set()  # its examples are there to be copied
        if layer >= LAYERS.index("addon"):
            outside -= {"threading", "multiprocessing", "concurrent"}
        for path in (PACKAGE / name).rglob("*.py"):
            allowed = {True: LAYERS[: layer + 1], False: outside}
            faults += [f"{path} imports {first}" for ours, first in imports(path) if first not in allowed[ours]]
    assert not faults


def test_the_zip_is_small_portable_and_holds_no_tests(tmp_path):
    archive = write_zip(tmp_path)
    names = zipfile.ZipFile(archive).namelist()
    assert len(names) == len(shipped_files())
    assert {"blender_manifest.toml", "__init__.py", "addon/cast/figures.npz"} <= set(names)
    assert "rehearsal/pages/three/three.core.js" in names
    assert not [name for name in names if name.startswith(("tests/", "tools/", "docs/", "."))]
    assert all(wheel.endswith("-none-any.whl") for wheel in MANIFEST["wheels"])
    assert archive.stat().st_size < 25_000_000


def test_the_zip_and_the_package_have_one_version():
    assert tomllib.loads((PACKAGE / "pyproject.toml").read_text())["project"]["version"] == MANIFEST["version"]


def test_the_manual_lists_todays_addresses():
    assert address_table() in (PACKAGE / "docs/osc.md").read_text("utf-8")
