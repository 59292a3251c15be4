"""What a newly started Blender waits for: enabling the add-on, and its first Start Rehearsal."""

import re
import statistics
import subprocess
import tempfile

from ..cli.profile import MODULE, Profile, own_profile
from ..errors import TheaterError
from .figure import Figure, at_most

_ENABLE = f"""
import addon_utils
started = time.perf_counter()
addon_utils.enable({MODULE!r}, refresh_handled=True)  # as at Blender's start, when its wheels are in place
assert hasattr(bpy.context.scene, "theater")
"""
_START = f"""
bpy.ops.theater.load_example()
production = bpy.context.scene.theater
production.osc_port, production.web_port, production.takes_folder = 0, 0, folder
started = time.perf_counter()
bpy.ops.theater.start_rehearsal()
from {MODULE}.addon.live import current, session
while not current.session.view:
    time.sleep(0.002)
    session.tick()
bpy.context.view_layer.update()
"""


def _cold_ms(profile: Profile, code: str, runs: int, *options: str) -> float:
    """The median of so many new Blenders, after one that leaves Python's compiled files."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        timed = f"import time\nfolder = {folder!r}{code}print('took', time.perf_counter() - started)"
        command = profile.script_command(timed)
        command[-2:-2] = options
        for _ in range(runs + 1):
            done = subprocess.run(command, env=profile.environment, capture_output=True, text=True, check=False)
            if not (took := re.search(r"^took (.*)", done.stdout, re.MULTILINE)):
                raise TheaterError(f"Blender could not be timed. {done.stderr[-300:]}")
            times.append(float(took[1]) * 1000)
    return statistics.median(times[1:])


def measure(data: str) -> list[Figure]:
    profile = own_profile()
    if profile.blender.is_module:
        return []
    return [
        at_most("Enabling the add-on in a new Blender", _cold_ms(profile, _ENABLE, 5, "--factory-startup"), 50, "ms"),
        at_most("Its first Start Rehearsal, until the cast is shown", _cold_ms(profile, _START, 3), 1000, "ms"),
    ]
