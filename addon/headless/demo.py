"""`theater demo` inside Blender: the same operators that a director presses, with scripted performers."""

import socket
import time
from contextlib import ExitStack
from pathlib import Path

import bpy

from ...animations.bvh.exporting import Options, role_path
from ...errors import TheaterError
from ...rehearsal import osc
from ...rehearsal.server.ports import LOOPBACK
from ...rehearsal.takes.bvh import export_take
from ...rehearsal.walkers.logs import write_log
from ...rehearsal.walkers.marching import march
from ...rehearsal.walkers.samples import Sample
from ...storyboards.examples import NAMES
from ...storyboards.examples.example import Demonstration, example
from ...storyboards.folders import is_same_file
from ..baking.performing import bake_play
from ..cast.properties import actors_by_role
from ..film.render import render_film
from ..live import current, session
from .jobs import announce
from .tasks import open_play

_FILM_FPS = 15  # what two cores with no graphics card render in a minute or two


def run(play: str, out: str, film: bool, title: str | None = None) -> dict[str, str]:
    """Returns the files that it made, by what they are. Understudies perform a play that is not an example."""
    folder, name = Path(out), Path(play).stem
    if is_same_file(folder / f"{name}.blend", play):
        raise TheaterError(f"The demo would be saved over {name}.blend. Choose another folder with --out.")
    announce("Building the stage and the cast")
    scene = open_play(play, title)
    production, cast = scene.theater, actors_by_role(scene)
    scene.render.fps, scene.render.fps_base = 2 * _FILM_FPS, 1.0
    files = {}
    if play in NAMES:
        files["walking log"] = _rehearse(scene, cast, example(play).demonstration, folder)
        announce("Baking and exporting")
        bpy.ops.theater.bake_take()
    else:
        announce("Performing the play")
        for _ in bake_play(scene, folder):
            pass
    files["take"] = Path(production.take)
    files |= {f"{role} motion": role_path(folder, role, alone=True) for role in cast}
    list(export_take(files["take"], folder, Options(overwrite=True)))
    files["production"] = folder / f"{name}.blend"
    production.take = f"//{files['take'].name}"
    bpy.ops.wm.save_as_mainfile(filepath=str(files["production"]), compress=True)
    if film:
        files["film"] = folder / f"{name}.mp4"
        scene.render.fps = _FILM_FPS
        bpy.ops.theater.bake_take()
        render_film(scene, files["film"], "DRAFT", cuts=True)
        if (subtitles := files["film"].with_suffix(".srt")).exists():
            files["subtitles"] = subtitles
    return {what: str(path) for what, path in files.items()}


def _rehearse(scene: bpy.types.Scene, cast: dict[str, bpy.types.Object], plan: Demonstration, folder: Path) -> Path:
    """Returns the log that its walker walked by."""
    log = folder / f"{plan.walker}_walk.csv"
    _write_march(log, plan)
    device = scene.theater_devices.add()
    device.actor, device.source, device.log = cast[plan.walker], "LOG", str(log)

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
    return log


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

    def wait_until(moment: float) -> None:
        """By the stage's clock, which a busy computer may hold back."""
        while (shown := current.session.link.snapshot) is None or shown["time"] < moment:
            time.sleep(0.02)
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
