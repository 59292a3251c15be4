"""The Behaviour panel, with a line's marks and a word that the director has taught."""

from _window import photograph, prepare
from window import blender_window

SCENE = """
from bl_ext.user_default.virtual_theater.addon import scripts
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.cast.selection import select
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
select(bpy.context, add_actor("Ann", detail="MARKER"))
add_piece(scene, "lamp", "Lamp", (2, 0, 0), 0)
scripts.set_script(scene, "Night", "ANN\\nAnyway, put out the glim. The watchman is enormous.\\n")
bpy.ops.theater.add_term(words="glim, light")
scene.theater_manners.terms[0].thing = "Lamp"
bpy.ops.theater.add_mark(word="2", function="emphasis_word")
space.show_object_viewport_mesh = False
"""

with blender_window(1000, 1000) as window:
    prepare(window, opened=["behaviour", "marks", "terms"], shown=("behaviour", "marks", "terms"))
    window.run(SCENE)
    sidebar = "next(region for region in bpy.context.area.regions if region.type == 'UI')"
    left, width = (window.run(f"{sidebar}.{name}") for name in ("x", "width"))
    photograph(window, "behaviour_panel.jpg", f"{width}x685+{left}+80")
