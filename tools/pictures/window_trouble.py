"""The Rehearse panel after real faults: a revert, a killed server, garbage and a full disk. It needs root."""

import socket
import tempfile
from pathlib import Path

from _window import photograph, prepare
from virtual_theater.benchmarks.endurance.faults import Disk
from window import blender_window

with tempfile.TemporaryDirectory() as folder:
    disk = Disk(Path(folder, "takes"))
    with disk.mounted(), blender_window(1000, 760) as window, socket.socket(type=socket.SOCK_DGRAM) as phone:
        prepare(window, opened=["rehearse", "log"], shown=("rehearse", "log"))
        window.run("bpy.ops.theater.add_actor(name='Ann')")
        window.run(f"bpy.ops.wm.save_as_mainfile(filepath={f'{folder}/play.blend'!r})")
        window.run("bpy.ops.theater.start_rehearsal()")
        window.run("bpy.ops.wm.revert_mainfile()")
        window.until("current.session.view is not None")
        window.run("current.session.server.process.kill()")
        window.until("'is back' in current.log[-1].text", 90)
        phone.sendto(b"garbage", ("127.0.0.1", window.run("current.status['osc_port']")))
        window.until("'Unreadable' in current.log[-1].text")
        disk.fill()
        window.until("current.status['unsaved']")
        window.run("current.message = ''")
        window.show_theater_tab()
        photograph(window, "trouble.jpg", "262x524+539+79")
