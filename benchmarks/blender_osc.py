"""Blender's side of OSC: its tick under a flood, and how soon a trigger reaches the pose."""

import socket
import tempfile
import time

import bpy
import numpy as np

from ..addon.cast.actors import add_actor
from ..addon.live import current, session
from ..rehearsal import osc
from ..rehearsal.world import STEP
from . import osc_sender
from .core_osc import CALM, FLOOD, ROLES, pads
from .figure import Figure, at_most

_SECONDS = 3
_TRIGGERS = 36


def measure(data: str) -> list[Figure]:
    bpy.ops.wm.read_homefile(use_empty=True)
    for at, role in enumerate(ROLES):
        add_actor(role, detail="SIMPLE").location = (at % 4 * 2.0 - 3, at // 4 * 1.8 - 1.8, 0)
    scene = bpy.context.scene
    bpy.context.view_layer.update()
    with tempfile.TemporaryDirectory() as folder:
        scene.theater.osc_port, scene.theater.web_port, scene.theater.takes_folder = 0, 0, folder
        session.start(scene)
        try:
            return [_next_tick(), _flooded_tick()]
        finally:
            session.stop()


def _next_tick() -> Figure:
    """Counts the ticks that have had the trigger's step, up to the one that shows it."""
    link, port, ticks = current.session.link, current.status["osc_port"], []
    with socket.socket(type=socket.SOCK_DGRAM) as phone:
        for number in range(_TRIGGERS):
            row = number % len(ROLES)
            role = link.bundle.roles[row].slug
            shown = link.snapshot["actors"]["gesture_start"][row].max()
            phone.sendto(osc.encode(f"/theater/{role}/gesture/wave"), ("127.0.0.1", port))
            time.sleep(2 * STEP)  # one step's wait, and that step's work
            count = 0
            while count < 60 and link.snapshot["actors"]["gesture_start"][row].max() <= shown:
                time.sleep(STEP * bool(count))
                session.tick()
                count += 1
            ticks.append(count)
    return at_most(f"Ticks from a trigger's step to the stand-ins, worst of {_TRIGGERS}", max(ticks), 1, "ticks")


def _flooded_tick() -> Figure:
    """The quiet run has the same pads at 30 messages a second, so that the actors do the same in both."""
    costs = []
    for rate in (CALM, FLOOD):
        controls = pads(round(rate / CALM))
        sender = osc_sender.start(current.status["osc_port"], _SECONDS, rate, controls, [])
        ticks: list[float] = []
        while sender.poll() is None and len(ticks) < 10 * _SECONDS / STEP:
            start = time.thread_time()
            session.tick()
            ticks.append(time.thread_time() - start)
            time.sleep(max(STEP - ticks[-1], 0))
        reached, _ = osc_sender.finish(sender)
        costs.append(1000 * float(np.mean(ticks)))
    name = f"Processor time of Blender's tick, twelve actors, at {reached:,.0f} messages a second"
    met = costs[1] <= 1.1 * costs[0] and reached > 0.98 * FLOOD
    return Figure(name=name, ours=costs[1], baseline=costs[0], unit="ms", target="within 10% of no flood", met=met)
