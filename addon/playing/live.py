"""Shows a rehearsal's setting, lights, curtain and camera. A sweep undoes all of it."""

from typing import Any

import bpy

from ...animations.body import Body
from ...animations.pose import Pose
from ...animations.quat import Array
from ...animations.skeleton import INDEX
from .. import doubles
from ..live import sweep
from . import equipment, scenery, settings, stage_cues


def set_the_stage(scene: bpy.types.Scene, setting: str, carried: set[str]) -> None:
    """Props named in `carried` get stand-ins of their own."""
    for thing in doubles.originals(scene):
        if settings.is_in(scene, setting, thing):
            sweep.reveal(thing)
        else:
            sweep.hide(scene, thing)
    pieces = [thing for thing in settings.members(scene) if not (thing.theater_actor.is_actor or thing.name in carried)]
    for family in doubles.families(scene, [piece for piece in pieces if settings.version_in(scene, setting, piece)]):
        if place := settings.place_in(scene, setting, family[0]):
            scenery.moved(scene, family, place)
            for original in family:
                sweep.hide(scene, original)


def dress(scene: bpy.types.Scene, setting: str, actor: bpy.types.Object, stand_in: bpy.types.Object) -> None:
    if actor.theater_actor.is_figure and (clothes := settings.version_in(scene, setting, actor)):
        doubles.remove(scenery.figure_parts(doubles.families(scene, [stand_in])[0]))
        scenery.costume(actor, stand_in, clothes)


class Board:
    """Follows the server's light, curtain and camera cues."""

    def __init__(self) -> None:
        self._settled: dict[str, object] = {}  # the fades that are over and shown
        self._camera: list[str] = []
        self._shot: tuple[str, str, float] | None = None  # a follower, its model, and the actor's heading at the cut

    def show(self, scene: bpy.types.Scene, cues: dict[str, Any], now: float) -> None:
        for verb, values_at in stage_cues.FADED.items():
            if (fades := cues[verb]) and fades != self._settled.get(verb):
                for (owner, name), value in values_at(scene, fades, now, sweep.own).items():
                    sweep.borrow(owner, name, value)
                self._settled[verb] = fades if now >= fades[-1][0] + fades[-1][2] else None

    def aim(
        self, scene: bpy.types.Scene, camera: list[str], row: int | None, pose: Pose, bodies: Body, actors: Array
    ) -> None:
        """`row` is that of the actor whom the camera is on."""
        objects = bpy.data.objects
        if camera != self._camera:
            self._camera, shot, self._shot = camera, self._shot, None
            chosen = equipment.cameras(scene).get(camera[0]) if camera else None
            if chosen and row is not None:
                model, chosen = chosen, stage_cues.new_follower(scene, chosen)
                self._shot = chosen.name, model.name, float(actors["heading"][row])
            sweep.look_through(scene, chosen)
            if shot and shot[0] in objects:
                doubles.remove([objects[shot[0]]])
        if self._shot and row is not None and all(name in objects for name in self._shot[:2]):
            follower, original, at_the_cut = self._shot
            head = pose.rows(slice(row, row + 1)).positions(bodies.joints[row : row + 1])[0, INDEX["Head"]]
            aim = stage_cues.following(camera[0], objects[original], head, float(actors["heading"][row]), at_the_cut)
            objects[follower].location, objects[follower].rotation_quaternion = aim
