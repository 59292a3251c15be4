"""Library gestures as strips of frames. Runs inside Blender."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import bpy
import numpy as np
from _sheets import look_at, shoot
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.rigs.landmarks import measured_body
from bl_ext.user_default.virtual_theater.addon.rigs.rig import Rig
from bl_ext.user_default.virtual_theater.animations import body, motion, state
from bl_ext.user_default.virtual_theater.animations.gestures import library, places, score, solver
from mathutils import Matrix, Vector

_CAMERA = (0.0, -1.0, 0.1)


class Model(NamedTuple):
    actor: Any
    rig: Any
    body: Any


def model(name: str, **look: Any) -> Model:
    plain = {"hat": "NONE", "glasses": False, "beard": False, "moustache": False, "apron": False, "age": 35}
    actor = add_actor(name, **plain | look)
    bpy.context.evaluated_depsgraph_get()
    rig = Rig(actor)
    measured = Model(actor, rig, measured_body(actor, rig))
    for part in actor.children:
        part.hide_render = True
    return measured


def performed(who: Model, clip: Any, times: Any, seated: bool = False, place: Sequence[float] = (0, 0, 0)) -> Any:
    """The poses of an actor who stands at (x, y, heading) and plays the clip through, holds released at once."""
    rows = np.zeros(len(times), state.ACTOR)
    rows["position"][:, :2], rows["heading"] = place[:2], place[2]
    rows["seated"], rows["seat_height"] = seated, places.SEAT_HEIGHT * seated
    rows["feet"][..., 1] = -0.45 * who.body.leg_length * seated
    rows["gesture_clip"][:, 0], rows["gesture_release"][:, 0] = 1, 1e-6
    return motion.perform(rows, np.array(times), body.stack([who.body] * len(times)), [clip])


def telling_times(name: str, who: Model, count: int, seated: bool = False) -> Any:
    """The moments that differ most from each other, in order. Evenly spaced ones would miss a nod or a clap."""
    gesture = library.GESTURES[name]
    written = score.score(gesture, seated, seated)
    keys = written.times[written.times <= written.hold] if written.hold > 0 else written.times[:-1]
    on_keys = keys[1:] + 0.035
    times = np.sort(np.append(np.linspace(0, keys[-1], 14), on_keys))
    if name == "get_up":
        return written.times[[1, 2, 3, -1]]
    pose = performed(who, library.solve(name, who.body, seated), times, seated)
    # Turns count as well as places, since a head moves little when it turns.
    looks = np.hstack(
        [
            a.reshape(len(times), -1)
            for a in (pose.positions(who.body.joints), pose.rotations[:, :6] * 3, pose.face * 0.15)
        ]
    )
    # The run of moments, from rest, in which each differs most from the one before. Keys are preferred.
    change = np.linalg.norm(looks[:, None] - looks, axis=-1) ** 0.6 * np.where(np.isin(times, on_keys), 1.0, 0.7)
    change[np.tril_indices(len(times))] = -np.inf
    total, runs = change[0], [[row] for row in range(len(times))]
    for _ in range(count - 1):
        totals = total[:, None] + change
        total, runs = totals.max(axis=0), [[*runs[before], row] for row, before in enumerate(totals.argmax(axis=0))]
    return times[runs[total.argmax()]]


def figures(name: str, cast: Sequence[Model], times: Any, seated: bool = False) -> list[list[tuple[Model, Any]]]:
    """For each time, who is in the picture and how."""
    gesture, first = library.GESTURES[name], cast[0]
    parts = [(first, performed(first, library.solve(name, first.body, seated), times, seated))]
    if gesture.pairing:
        half = solver.spacing(gesture.pairing, first.body, cast[1].body)[0] / 2
        parts = [
            (who, performed(who, solver.solve(gesture, who.body, False, other.body, reply), times, place=place))
            for who, other, reply, place in (
                (first, cast[1], False, (0, half, 0)),
                (cast[1], first, True, (0, -half, np.pi)),
            )
        ]
    return [[(who, pose.rows(slice(row, row + 1))) for who, pose in parts] for row in range(len(times))]


def strip(
    cells: Sequence[Any],
    turns: Sequence[float],
    levels: tuple[float, float],
    size: tuple[int, int],
    ahead: float = 0.0,
    dressing: Callable[[Model, Any], list[Any]] = lambda who, pose: [],
) -> Any:
    """One render of `figures` side by side, each turned by its degrees, seen between two heights.

    `dressing` places the furniture and props for a pose, and returns them; `ahead` makes room for it.
    """
    span = (levels[1] - levels[0]) * size[0] / size[1]
    scene: Any = bpy.context.scene
    made: list[Any] = []
    reached: list[float] = []
    for column, (cell, turn) in enumerate(zip(cells, turns)):
        middle = np.mean([pose.positions(who.body.joints)[0, [0, 5, 46]] for who, pose in cell], axis=(0, 1))
        place = Matrix.Translation(((column + 0.5) / len(cells) * span - span / 2, 0, 0))
        place = place @ Matrix.Rotation(np.radians(turn), 4, "Z") @ Matrix.Translation((0, -middle[1] + ahead, 0))
        parts = dressing(*cell[0])
        for who, pose in cell:
            who.rig.show(who.actor, pose)
            who.actor.update_tag()
            reached += [(place @ Vector(joint)).x for joint in pose.positions(who.body.joints)[0]]
            parts += who.actor.children
        graph = bpy.context.evaluated_depsgraph_get()
        for part in parts:
            made.append(bpy.data.objects.new("Frame", bpy.data.meshes.new_from_object(part.evaluated_get(graph))))
            made[-1].matrix_world, made[-1].color = place @ part.matrix_world, part.color
    for frame in made:
        scene.collection.objects.link(frame)
    look_at((np.mean([min(reached), max(reached)]) * (not ahead), 0, sum(levels) / 2), _CAMERA, span)
    pixels = shoot(*size)
    bpy.data.batch_remove([*made, *(frame.data for frame in made)])
    return pixels
