import plain_bvh
from second_life_checker import upload
from virtual_theater.cli.main import main
from window import blender_window

CONFIRM = """
browser = next(w for w in bpy.context.window_manager.windows if w.screen.areas[0].type == "FILE_BROWSER")
with bpy.context.temp_override(window=browser, area=browser.screen.areas[0]):
    bpy.ops.file.execute()
"""


def through_browser(window, call):
    window.run(f"bpy.ops.theater.{call}")
    window.until("[w for w in bpy.context.window_manager.windows if w.screen.areas[0].type == 'FILE_BROWSER'] != []")
    window.redraw()
    window.run(CONFIRM)
    window.until("len(bpy.context.window_manager.windows) == 1")


def test_the_dialogs_and_the_command_export_a_production(tmp_path):
    main(["bvh", "wave", str(tmp_path / "hello.bvh")])
    with blender_window(700, 500) as window:
        window.run("for name in ('Ann', 'Bob'): bpy.ops.theater.add_actor(name=name)")
        through_browser(window, f"import_bvh('INVOKE_DEFAULT', filepath={str(tmp_path / 'hello.bvh')!r})")
        window.until("'hello' in bpy.data.actions")
        through_browser(window, f"export_bvh('INVOKE_DEFAULT', filepath={str(tmp_path / 'a.bvh')!r}, whole_cast=True)")
        assert "2 files" in window.until("bpy.context.window_manager.get('theater_bvh_report')")
        through_browser(window, "export_bvh('INVOKE_DEFAULT', gesture='bow')")
        window.until("'bow.bvh' in bpy.context.window_manager['theater_bvh_report']")
        window.run(f"bpy.ops.wm.save_as_mainfile(filepath={str(tmp_path / 'play.blend')!r})")
    ann, bob = (plain_bvh.on_stage(tmp_path / f"a_{role}.bvh")["RightHand"][:, 2] for role in ("ann", "bob"))
    assert len(ann) == len(bob) and bob.max() > ann.max() + 0.4
    options = ["--gesture", "hello", "--skeleton", "secondlife"]
    assert main(["bvh", str(tmp_path / "play.blend"), str(tmp_path / "up.bvh"), *options]) == 0
    assert "rForeArm" in upload(tmp_path / "up.bvh").moving
