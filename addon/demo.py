"""`theater demo` inside Blender: the same operators that a director presses, with scripted performers."""

import socket
import time
from contextlib import ExitStack
from pathlib import Path

import bpy

from ..errors import TheaterError
from ..rehearsal import osc
from ..rehearsal.server.ports import LOOPBACK
from ..rehearsal.walkers.logs import write_log
from ..rehearsal.walkers.marching import march
from ..rehearsal.walkers.samples import Sample
from ..storyboards.examples.example import Demonstration, example
from ..storyboards.names import slug
from .bvh import export_action
from .cast.properties import actors
from .film.render import render_film
from .headless import open_play
from .jobs import announce
from .live import current, session

_FILM_FPS = 15  # what two cores with no graphics card render in a minute or two


def run(play: str, out: str, film: bool) -> dict[str, str]:
    """Returns the files that it made, by what they are."""
    folder, plan = Path(out), example(play).demonstration
    folder.mkdir(parents=True, exist_ok=True)
    announce("Building the stage and the cast")
    scene = open_play(play)
    cast = {slug(actor.name): actor for actor in actors(scene)}
    files = {"walking log": folder / f"{plan.walker}_walk.csv"}
    _write_march(files["walking log"], plan)
    device = scene.theater_devices.add()
    device.actor, device.source, device.log = cast[plan.walker], "LOG", str(files["walking log"])

    announce(f"Rehearsing for {plan.seconds:.0f} s")
    production = scene.theater
    production.osc_port, production.web_port, production.takes_folder = 0, 0, str(folder)
    session.start(scene)
    try:
        _perform(plan)
    finally:
        session.stop()
    for setting in ("osc_port", "web_port", "takes_folder"):
        production.property_unset(setting)
    scene.theater_devices.clear()
    files["take"] = Path(production.take)

    announce("Baking and exporting")
    scene.render.fps = 2 * _FILM_FPS
    bpy.ops.theater.bake_take()
    for role, actor in cast.items():
        files[f"{role} motion"] = folder / f"{role}.bvh"
        export_action(actor, str(files[f"{role} motion"]))
    files["production"] = folder / f"{play}.blend"
    production.take = f"//{files['take'].name}"
    bpy.ops.wm.save_as_mainfile(filepath=str(files["production"]), compress=True)
    if film:
        files["film"] = folder / f"{play}.mp4"
        scene.render.fps = _FILM_FPS
        bpy.ops.theater.bake_take()
        render_film(scene, files["film"], "DRAFT", cuts=True)
    return {what: str(path) for what, path in files.items()}


def _write_march(path: Path, plan: Demonstration) -> None:
    samples: list[Sample] = []
    start = 0.0
    for seconds, rate, heading in plan.march:
        samples += march(seconds, rate=rate, heading=heading, start=start)
        start += seconds
    write_log(path, samples)


def _perform(plan: Demonstration) -> None:
    """Each role sends from a socket of its own, as each phone would."""
    destination = (LOOPBACK, current.status["osc_port"])
    started = time.monotonic()

    def wait_until(moment: float) -> None:
        while (left := started + moment - time.monotonic()) > 0:
            time.sleep(min(left, 0.05))
            session.tick()
            if current.message:
                raise TheaterError(current.message)

    with ExitStack() as sockets:
        roles = {address.partition("/")[0] for _, address, *_ in plan.messages}
        phones = {role: sockets.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for role in roles}
        for moment, address, *values in plan.messages:
            wait_until(moment)
            phones[address.partition("/")[0]].sendto(osc.encode(osc.ROOT + address, *values), destination)
        wait_until(plan.seconds)
