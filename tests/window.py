"""A real Blender window on a virtual screen, which a test steers by sending it Python."""

import json
import socket
import subprocess
import tempfile
import textwrap
import time
from contextlib import contextmanager
from pathlib import Path

from virtual_screen import virtual_screen
from virtual_theater.cli.profile import own_profile

# Runs inside Blender: a timer does each request with the 3D view as its context.
_SERVANT = """
import ast, bpy, json, socket, traceback
line = socket.socket(fileno={descriptor})
line.setblocking(False)
names, received = {{"bpy": bpy}}, bytearray()

def plain(value):
    return value.tolist() if hasattr(value, "tolist") else list(value)

def answer(code):
    tree = ast.parse(code)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    window = bpy.context.window_manager.windows[0]
    area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
    region = next(region for region in area.regions if region.type == "WINDOW")
    with bpy.context.temp_override(window=window, area=area, region=region):
        exec(compile(tree, "<test>", "exec"), names)
        return eval(ast.unparse(last), names)

def serve():
    try:
        received.extend(line.recv(1 << 20))
    except BlockingIOError:
        return 0.01
    if received.endswith(b"\\n"):
        code = json.loads(received)
        received.clear()
        try:
            reply = json.dumps({{"value": answer(code)}}, default=plain)
        except Exception:
            reply = json.dumps({{"error": traceback.format_exc()}})
        line.setblocking(True)
        line.sendall(reply.encode() + b"\\n")
        line.setblocking(False)
    return 0.01

bpy.context.preferences.use_preferences_save = False
# Without a graphics card, smoothing and the grid are most of a redraw.
bpy.context.preferences.system.viewport_aa, bpy.context.preferences.system.use_overlay_smooth_wire = "OFF", False
for overlay in (area.spaces.active.overlay for area in bpy.context.screen.areas if area.type == "VIEW_3D"):
    overlay.show_floor = overlay.show_axis_x = overlay.show_axis_y = overlay.show_ortho_grid = False
bpy.app.timers.register(serve, persistent=True)
"""


class Window:
    def __init__(self, process, line, log):
        self.process, self._line, self._replies, self._log = process, line, line.makefile(), log

    def run(self, code):
        """Runs statements, and returns the last one's value as JSON. Names persist between calls."""
        self._line.sendall(json.dumps(textwrap.dedent(code)).encode() + b"\n")
        reply = self._replies.readline()
        assert reply, f"Blender has died:\n{self.output()}"
        reply = json.loads(reply)
        assert "error" not in reply, reply["error"]
        return reply["value"]

    def until(self, code, seconds=30):
        """Waits for a true value, while Blender's timers and drawing go on."""
        deadline = time.monotonic() + seconds
        while not (value := self.run(code)):
            assert time.monotonic() < deadline, f"Never true: {code}\n{self.output()}"
            time.sleep(0.03)
        return value

    def draw_lightly(self):
        """With no graphics card, a frame of meshes outlasts a gesture, and a redraw at each tick takes every core."""
        self.run("""
            from bl_ext.user_default.virtual_theater.addon.live import session
            from bl_ext.user_default.virtual_theater.addon.remote import visit
            session.TICK = visit.TICK = 0.15
            bpy.context.space_data.show_object_viewport_mesh = False
        """)

    def show_theater_tab(self):
        self.run("bpy.context.space_data.show_region_ui = True")
        self.run("sidebar = next(r for r in bpy.context.area.regions if r.type == 'UI')")
        self.redraw()
        self.run("sidebar.active_panel_category = 'Theater'")
        self.redraw()

    def open_panels(self, *starts):
        """Those whose names start so. Python can only open a panel by registering it anew, with its children."""
        self.run(f"""
            from bl_ext.user_default.virtual_theater import registration
            panels = [c for module in registration.MODULES for c in module.CLASSES if issubclass(c, bpy.types.Panel)]
            for panel in reversed(panels):
                bpy.utils.unregister_class(panel)
            for panel in panels:
                if panel.__name__.removeprefix("THEATER_PT_").startswith({starts!r}):
                    panel.bl_options = set()
                bpy.utils.register_class(panel)
        """)

    def redraw(self):
        self.run("bpy.ops.wm.redraw_timer(type='DRAW_WIN_SWAP', iterations=1)")

    def screenshot(self, path):
        self.redraw()
        self.redraw()
        subprocess.run(["import", "-window", "root", "-quality", "88", str(path)], check=True)

    def output(self):
        return self._log.read_text(errors="replace")


@contextmanager
def blender_window(width=1000, height=700, arguments=(), prefix=()):
    """`arguments` may hold `--enable-event-simulate`, for `Window.event_simulate`. `prefix` picks a host."""
    profile = own_profile()
    ours, theirs = socket.socketpair()
    ours.settimeout(180)
    with virtual_screen(width, height) as geometry, ours, tempfile.NamedTemporaryFile() as log:
        servant = _SERVANT.format(descriptor=theirs.fileno())
        command = [*prefix, *profile.blender.command, *geometry, *arguments, "--python-expr", servant]
        with theirs:
            process = subprocess.Popen(
                command, env=profile.environment, pass_fds=[theirs.fileno()], stdout=log, stderr=log
            )
        try:
            window = Window(process, ours, Path(log.name))
            yield window
            # Blender only prints what goes wrong in a panel, a timer or a handler.
            assert "Traceback" not in window.output(), window.output()
        finally:
            process.kill()
            process.wait()
