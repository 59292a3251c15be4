"""What needs a window: the clipboard, the menu of a collection's plays, dialogs and the Text Editor."""

from window import blender_window

COLLECTION = "".join(
    f"{title}\n\nCHARACTERS\n\n{one}, a cook\n{other}, a guest\n\n"
    + f"{one[:3]}. Hello.\n\n{other[:3]}. Good day.\n\n" * 3
    + "CURTAIN\n\n\n\n"
    for title, one, other in (("THE TEAPOT", "ANNABEL", "BENEDICT"), ("A WET DAY", "CYRIL", "DOROTHY"))
)
ROLES = "list(script_of(bpy.context.scene).roles)"


def press(window, key):
    window.redraw()
    window.run(f"[bpy.context.window.event_simulate({key!r}, value, x=5, y=5) for value in ('PRESS', 'RELEASE')]; 0")


def test_paste_a_collection_choose_a_play_tidy_its_names_and_edit_it():
    with blender_window(arguments=["--enable-event-simulate"]) as window:
        window.run("from bl_ext.user_default.virtual_theater.addon.scripts import script_of")
        press(window, "ESC")
        window.open_panels("roles")
        window.show_theater_tab()
        window.run(f"bpy.context.window_manager.clipboard = {COLLECTION!r}")
        window.run("bpy.ops.theater.paste_script('INVOKE_DEFAULT')")
        assert window.run(ROLES) == []
        press(window, "TWO")
        assert window.until(ROLES) == ["cyr", "dor"]
        window.run("bpy.ops.theater.tidy_roles('INVOKE_DEFAULT')")
        press(window, "RET")
        window.until(f"{ROLES} == ['cyril', 'dorothy']")
        for _ in range(2):
            window.run("bpy.ops.theater.edit_script()")
            window.redraw()
        shown = "[area.spaces.active.text.name for area in bpy.context.screen.areas if area.type == 'TEXT_EDITOR']"
        assert window.run(shown) == ["A Wet Day"]

        window.run("bpy.ops.theater.add_actor(name='Cyril'); first = bpy.context.scene.name")
        window.run("bpy.ops.theater.paste_script('INVOKE_DEFAULT')")
        press(window, "ONE")
        assert window.run(ROLES) == ["cyril", "dorothy"], "a second menu asks where it goes"
        press(window, "ONE")
        window.until(f"{ROLES} == ['ann', 'ben']")
        assert window.run("list(bpy.context.scene.objects.keys())") == []
        assert window.run("list(script_of(bpy.data.scenes[first]).roles)") == ["cyril", "dorothy"]
