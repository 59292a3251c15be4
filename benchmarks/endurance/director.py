"""The endurance run's Blender. It ticks as its timer would, and between ticks does what it is told."""

import os
import time
from contextlib import suppress
from multiprocessing.connection import Client
from pathlib import Path
from typing import Any

import bpy

from ...addon.live import current, session
from ..company import company


def direct(orders: str, cast: int, takes: str, port: str) -> None:
    scene = company(cast, "SIMPLE")
    scene.theater.osc_port, scene.theater.web_port, scene.theater.takes_folder = 0, 0, takes
    device = scene.theater_devices.add()
    device.actor, device.port = bpy.data.objects[f"a{cast - 1}"], port
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(orders).with_name("play.blend")))
    bpy.ops.theater.start_rehearsal()
    bpy.ops.theater.invite_phones(open=True)
    try:
        with Client(orders) as line, suppress(EOFError):
            while True:
                rest = session.tick()
                bpy.context.view_layer.update()
                if line.poll(rest or 0.1):
                    _ORDERS[line.recv()]()
                    line.send(_report())
    finally:
        session.stop()


def _undo() -> None:
    bpy.ops.ed.undo_push(message="Before")
    bpy.data.objects["a0"].location.x += 0.1
    bpy.ops.ed.undo_push(message="Move")
    for step in (bpy.ops.ed.undo, bpy.ops.ed.redo, bpy.ops.ed.undo):
        step()
        session.tick()
        time.sleep(0.02)


def _report() -> dict[str, Any]:
    told, live = [entry.text for entry in current.log], current.session
    current.log.clear()
    return {
        "told": told,
        "blender": os.getpid(),
        "server": live and live.server.process.pid,
        "production": live and live.production_id,
        "shown": bool(live and live.view),
        "status": current.status,
        "take": bpy.path.abspath(bpy.context.scene.theater.take),
    }


_ORDERS = {"report": lambda: None, "undo": _undo, "reload": bpy.ops.wm.revert_mainfile, "stop": session.stop}
