"""A baked take, with the panels that film, export and bake it."""

import tempfile

from _window import photograph, prepare
from window import blender_window

with blender_window(1200, 860) as window, tempfile.TemporaryDirectory() as folder:
    prepare(window, ("takes", "film", "baking"), shown=("takes", "film", "baking"))
    window.run(f"""
        bpy.ops.theater.load_example(name="interview")
        scene = bpy.context.window.scene
        scene.theater.takes_folder = {folder!r}
    """)
    window.run("""
        bpy.ops.theater.bake_play()
        scene.frame_set(570)
        view = space.region_3d
        view.view_location, view.view_distance = (0.9, 0.0, 1.1), 7.5
    """)
    window.redraw()
    window.until("len(bpy.context.window_manager.theater_takes.rows)")
    photograph(window, "baking.jpg", "980x810+0+26")
