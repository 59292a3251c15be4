import subprocess
import sys

import addon_utils
import bpy
from bl_ext.user_default.virtual_theater import registration

MODULE = "bl_ext.user_default.virtual_theater"
CLASSES = [cls for module in registration.MODULES for cls in module.CLASSES]


def our_handlers():
    lists = [getattr(bpy.app.handlers, name) for name in dir(bpy.app.handlers)]
    return [h for found in lists if isinstance(found, list) for h in found if h.__module__.startswith(MODULE)]


def test_disabling_leaves_nothing_and_enabling_restores_it():
    handlers = len(our_handlers())
    addon_utils.disable(MODULE)
    try:
        assert not our_handlers()
        assert not any(cls.is_registered for cls in CLASSES)
        for owner in (bpy.types.Scene, bpy.types.Object, bpy.types.Action, bpy.types.WindowManager):
            assert not [name for name in owner.bl_rna.properties.keys() if name.startswith("theater")]  # noqa: SIM118
    finally:
        addon_utils.enable(MODULE)
    assert all(cls.is_registered for cls in CLASSES)
    assert len(our_handlers()) == handlers


def test_the_systems_libraries_give_way_to_ours_right_after_installing(monkeypatch, tmp_path):
    addon_utils.disable(MODULE)
    (tmp_path / "chardet.py").write_text("")
    monkeypatch.setattr("site.getsitepackages", lambda: [str(tmp_path)])
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "chardet", raising=False)
    assert not hasattr(__import__("chardet"), "detect")
    addon_utils.enable(MODULE)
    assert sys.modules[f"{MODULE}.decoding"].encoding_of(b"HIERARCHY") == "ascii"


def test_every_button_and_field_has_a_tooltip():
    bare = [c.__name__ for c in CLASSES if issubclass(c, bpy.types.Operator) and not (c.__doc__ or c.bl_description)]
    for cls in CLASSES:
        for name, declared in getattr(cls, "__annotations__", {}).items():
            keywords = getattr(declared, "keywords", None)
            grouping = keywords is None or "type" in keywords or "HIDDEN" in keywords.get("options", ())
            if not grouping and not keywords.get("description"):
                bare.append(f"{cls.__name__}.{name}")
    assert not bare


def test_enabling_imports_no_numpy():
    code = f"import sys; sys.exit(('numpy' in sys.modules) + 2 * ({MODULE + '.registration'!r} not in sys.modules))"
    assert subprocess.run([bpy.app.binary_path, "-b", "--python-expr", code], check=False).returncode == 0
