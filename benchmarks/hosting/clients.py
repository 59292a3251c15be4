"""The crowd of performers, and the house of pages and Blenders."""

import asyncio
import json
import math
import os
import sys
import time
from typing import Any

import numpy as np
from websockets.asyncio.client import connect

from ...drivers.crowd import crowd
from ...rehearsal import wire
from ...rehearsal.server.ports import LOOPBACK
from ...rehearsal.streaming import messages, postures
from ..networks.watching import on_the_wire
from .plan import BLENDERS, HALF_WIDTH, PAGES, PERFORMERS, SECONDS, report

_PLAIN: dict[str, Any] = {"proxy": None, "ping_interval": None, "close_timeout": 0, "max_size": None}


class _Tally:
    def __init__(self, start: float) -> None:
        self._start, self.bytes = start, 0
        self.frames: list[float] = []  # when each came

    def count(self, message: str | bytes, is_frame: bool) -> None:
        if 0 <= time.time() - self._start < SECONDS:
            self.frames += [time.perf_counter()] * is_frame
            self.bytes += on_the_wire(message)


async def _page(place: dict[str, Any], number: int, tally: _Tally | None) -> None:
    """As pages/view/postures.js behaves. Most sit in the house, each in a seat of its own; some pan a long lens.

    With no tally, a client stays connected and stops reading.
    """
    eye = [number % 18 - 8.5, -HALF_WIDTH - 2 - number // 18, 1.6 + 0.3 * (number // 18)]
    async with connect(f"ws://{LOOPBACK}:{place['port']}{wire.HOUSE_PATH}", **_PLAIN) as line:

        async def look(received: int | None) -> None:
            turn, angle = (0.6 * math.sin(time.time() / 3 + number), 0.2) if number % 5 == 0 else (0.0, 0.7)
            view = {"eye": eye, "toward": [math.sin(turn), math.cos(turn), 0], "angle": angle, "received": received}
            await line.send(json.dumps({"type": "view", **view}))

        await line.send(json.dumps({"type": "hello", "token": f"spectator number {number}", "key": place["audience"]}))
        await look(None)
        while not tally:
            line.transport.pause_reading()
            await asyncio.sleep(1)
            await look(2**31)  # it claims to keep up, so that only its blocked line tells
        frames = number
        async for message in line:
            tally.count(message, is_frame := message[:1] == postures.FRAME)
            frames += is_frame
            if is_frame and isinstance(message, bytes) and frames % 10 == 0:
                await look(int.from_bytes(message[1:5], "little"))


async def _blender(place: dict[str, Any], path: str, key: str, tally: _Tally | None) -> None:
    headers, frames = {"Authorization": f"Bearer {key}"}, 0
    async with connect(f"ws://{LOOPBACK}:{place['port']}{path}", additional_headers=headers, **_PLAIN) as line:
        if path == wire.REMOTE_PATH:
            await line.send(messages.worded(messages.HELLO, ["", 0]))
        while not tally:
            line.transport.pause_reading()
            await asyncio.sleep(1)
        async for message in line:
            tally.count(message, is_frame := path == wire.REMOTE_PATH and message[:1] in (messages.FRAME, messages.KEY))
            frames += is_frame
            if is_frame and frames % 20 == 0:
                await line.send(messages.GOT + messages.NUMBER.pack(frames))


async def _watch(place: dict[str, Any]) -> None:
    tallies = [_Tally(place["start"]) for _ in range(PAGES + BLENDERS)]
    clients = [_page(place, number, tally) for number, tally in enumerate(tallies[:PAGES])]
    clients += [_blender(place, wire.REMOTE_PATH, place["company"], tally) for tally in tallies[PAGES:]]
    clients.append(_blender(place, wire.PATH, place["director"], _Tally(0)))
    clients += [_page(place, PAGES + 1, None), _blender(place, wire.REMOTE_PATH, place["company"], None)]
    clients.append(_blender(place, wire.PATH, place["director"], None))
    tasks = []
    for client in clients:
        tasks.append(asyncio.create_task(client))
        await asyncio.sleep(0.01)
    await asyncio.sleep(place["start"] + SECONDS + 0.5 - time.time())
    for task in tasks:
        if task.done():
            task.result()
    kbits = [tally.bytes * 8 / 1000 / SECONDS for tally in tallies[:PAGES]]
    gap = max(float(np.diff(tally.frames).max()) for tally in tallies)
    report({"rates": [len(tally.frames) / SECONDS for tally in tallies], "kbits": kbits, "gap": gap})


def main(arguments: list[str]) -> None:
    part, given = arguments[:2]
    # Real clients have computers of their own, and take no processor from the server.
    if sys.platform == "linux":
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    place = json.loads(given)
    if part == "house":
        asyncio.run(_watch(place))
    else:
        link = f"http://{LOOPBACK}:{place['port']}/#key={place['company']}"
        report(crowd(link, PERFORMERS, place["start"] + SECONDS - time.time()))
