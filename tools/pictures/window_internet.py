"""The Over the Internet panel."""

from _window import photograph, prepare
from window import blender_window

with blender_window(1400, 1000) as window:
    prepare(window, opened=["rehearse", "phones", "internet"], shown=("rehearse", "phone", "internet"))
    window.run("scene.theater.osc_port, scene.theater.web_port = 9000, 8780")
    window.run("settings = bpy.context.window_manager.theater_internet")
    window.run("settings.enabled, settings.public_url = True, 'https://stage.example.org'")
    try:
        photograph(window, "internet.png", "258x284+864+82")
    finally:
        window.run("settings.enabled, settings.public_url = False, ''")
