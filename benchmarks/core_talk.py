"""What live voices cost the server: three who speak at once, to a full house."""

import asyncio
import json
import struct
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import numpy as np
from websockets.asyncio.client import ClientConnection, connect

from ..animations.reference import REFERENCE
from ..rehearsal.server.ports import LOOPBACK
from ..rehearsal.server.rehearsal import Rehearsal
from ..rehearsal.voices import live
from ..storyboards.bundle import Bundle, Role
from ..storyboards.voices import Voices
from .figure import Figure, at_most

_SPEAKERS, _AUDIENCE, _PACKETS = 3, 100, 150


async def _perform(rehearsal: Rehearsal) -> float:
    """Returns the fewest bytes that a spectator got."""
    keys, base = rehearsal.door.keys, rehearsal.whereabouts()["url"].replace("http", "ws", 1)
    async with AsyncExitStack() as cleanup:

        async def dial(path: str, token: str, **hello: object) -> ClientConnection:
            page = await cleanup.enter_async_context(connect(base + path, proxy=None, max_queue=None))
            await page.send(json.dumps({"type": "hello", "token": token.ljust(16), **hello}))
            await page.recv()
            return page

        async def count(page: ClientConnection) -> int:
            await page.send('{"type": "ping", "at": 0}')
            size = 0
            while isinstance(message := await page.recv(), bytes):
                size += len(message)
            return size

        house = [await dial("talk", f"seat {at}", key=keys.audience, watching=True) for at in range(_AUDIENCE)]
        speakers = []
        for role in rehearsal.world.rows:
            await dial("play", role, key=keys.company, roles=[role])
            speakers.append(await dial("talk", role))
            await speakers[-1].send('{"type": "state", "microphone": true, "role": "", "warned": true, "direct": []}')
        await asyncio.sleep(0.3)
        began = time.monotonic()
        for number in range(_PACKETS):
            await asyncio.sleep(began + number * live.SECONDS - time.monotonic())
            for page in speakers:
                await page.send(struct.pack("<IB?", number, 99 + number % 99, True) + bytes(324 + 2 * live.SAMPLES))
        await asyncio.sleep(0.3)
        return min([await count(page) for page in house])


async def _measure(folder: Path) -> list[Figure]:
    roles = tuple(Role(f"a{at}", f"A{at}", REFERENCE, (at, 0.0, 0.0)) for at in range(_SPEAKERS))
    bundle = Bundle(production_id="benchmark of talk", roles=roles, voices=Voices(record=True))
    rehearsal, ready, costs = Rehearsal(bundle, LOOPBACK, 0, 0, folder), asyncio.Event(), []
    step = rehearsal.web.talk.step

    def timed() -> None:
        start = time.thread_time()
        step()
        if rehearsal.world.speech.live:
            costs.append(time.thread_time() - start)

    rehearsal.web.talk.step = timed
    running = asyncio.create_task(rehearsal.run(ready.set))
    await ready.wait()
    try:
        size = await _perform(rehearsal)
    finally:
        rehearsal.stopping = True
        await running
    kbits = 8 * size / (_SPEAKERS * _PACKETS * live.SECONDS) / 1000
    return [
        at_most(
            "Talk's part of a step, 3 voices to 100 seats, 99th percentile", np.percentile(costs, 99) * 1000, 2, "ms"
        ),
        at_most("A relayed voice, for each listener", kbits, 70, "kbit/s", 16 * 16),
    ]


def measure(data: str) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder)))
