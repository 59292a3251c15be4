"""Shows the stage picture at the chosen line on the actors themselves, so that the director can drag them."""

import cmath
from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

from ...animations import holding, quat
from ...animations.body import stack
from ...animations.pose import Pose
from ...errors import TheaterError
from ...storyboards.blocking.model import Cue
from ...storyboards.blocking.moves import Drag, cues_for
from ...storyboards.names import slug
from .. import doubles
from ..baking.set_aside import put_take_away
from ..cast.properties import actors
from ..gestures.properties import being_edited
from ..held import new_prop
from ..live import current, sweep
from ..playing import settings
from ..playing.plays import bundler, walkthrough_of
from ..rigs.rig import Rig
from ..stage import looks
from ..stage.plan import prop_objects
from . import arrows, clock, listing, openings, revisions, scores, wings
from .openings import BEFORE

_DRAGGED, _TURNED = 0.05, 0.12  # metres and radians
_rigs: dict[str, tuple[int, Rig, Matrix]] = {}


def show(scene: bpy.types.Scene) -> None:
    """A rehearsal has the stage to itself."""
    revisions.settle(scene)
    listing.of(scene).pending = None
    if current.running() or not (company := actors(scene)):
        return
    blocking, number = scene.theater_blocking, scores.chosen(scene)
    sweep.sweep()
    if scene.theater.baked_take:
        put_take_away(scene)
    walk, at_end = walkthrough_of(scene), blocking.moment == "END"
    clock.catch_up(walk, number)
    picture, pose = walk.after(number) if at_end else walk.before(number), walk.pose(number, after=at_end)
    rows, in_hand = {role.slug: row for row, role in enumerate(walk.bundle.roles)}, being_edited(scene)
    settings.show(scene, picture.setting)
    for actor in (actor for actor in company if actor.name not in in_hand):
        row, stance = rows[slug(actor.name)], picture.stances[slug(actor.name)]
        openings.remember(actor)
        if stance.on_stage:
            _put(actor, stance.position, stance.heading)
            openings.remember_pose(actor)
            _pose(actor, pose.rows(slice(row, row + 1)))
        else:
            _put(actor, wings.waiting_place(scene, row), 0.0)
            openings.restore_pose(actor)
    clock.wind(listing.of(scene), walk)
    _show_light(scene, picture.light)
    _show_props(scene, walk, picture, pose)
    if blocking.paths:
        arrows.draw(scene, [(rows[way.role], [complex(*at) for at in way.points]) for way in walk.paths(number)])


def put_away(scene: bpy.types.Scene) -> None:
    if not current.running():
        sweep.sweep()
    for actor in actors(scene):
        openings.restore(actor)
    _show_light(scene, "")


def _put(actor: bpy.types.Object, position: tuple[float, float, float], heading: float) -> None:
    """A foreign armature keeps its own tilt and scale."""
    before = openings.opening_matrix(actor)
    place = Matrix.Rotation(heading - before.to_euler().z, 4, "Z") @ before
    place.translation = Vector(position)
    if place != actor.matrix_world:
        actor.matrix_world = place
    actor[BEFORE]["shown"] = (*position[:2], heading)


def _pose(actor: bpy.types.Object, pose: Pose) -> None:
    """A Rig is slow to make and serves one place, so the pose is carried to where the actor stood then."""
    role = slug(actor.name)
    fingerprint = bundler.cast[role].fingerprint
    if role not in _rigs or _rigs[role][0] != fingerprint:
        _rigs[role] = fingerprint, Rig(actor), actor.matrix_world.copy()
    _, rig, then = _rigs[role]
    back, rotations = then @ actor.matrix_world.inverted_safe(), pose.rotations.copy()
    rotations[:, 0] = quat.multiply(np.array(back.to_quaternion()), rotations[:, 0])
    rig.show(actor, Pose(rotations, np.array([back @ Vector(pose.root[0])]), pose.face))


def _show_light(scene: bpy.types.Scene, look: str) -> None:
    if look in (slug(saved.name) for saved in scene.theater_stage.looks):
        if BEFORE not in scene:
            scene[BEFORE] = looks.current(scene)
        looks.show(scene, looks.saved(scene, look))
    elif BEFORE in scene:
        looks.show(scene, {name: tuple(levels) for name, levels in scene.pop(BEFORE).items()})


def _show_props(scene: bpy.types.Scene, walk: Any, picture: Any, pose: Pose) -> None:
    """On doubles, since where a prop itself stands is where it is preset."""
    stances = [picture.stances[role.slug] for role in walk.bundle.roles]
    hands = {prop: (row, hand) for row, one in enumerate(stances) for hand, prop in enumerate(one.held) if prop}
    pieces = walk.plan(picture).of_kind("prop")
    moved = {
        name: at
        for name, at in picture.props.items()
        if name in pieces and not np.allclose(at[0], pieces[name].position)
    }
    if not hands and not moved:
        return
    bodies = stack([role.body for role in walk.bundle.roles])
    grasps, _ = holding.grips(pose, bodies, np.array([one.heading for one in stances]))
    for name, thing in prop_objects(scene).items():
        if name in pieces and (name in hands or name in moved):
            (family,) = doubles.families(scene, [thing])
            double = new_prop(scene, family, pieces[name])
            if name in hands:
                double.location = grasps[hands[name]][:3] - (0, 0, 0.6 * pieces[name].size[2])
            else:
                double.location = moved[name][0]
            for original in family:
                sweep.hide(scene, original)


def _drags(scene: bpy.types.Scene, start: Any) -> Iterator[Drag]:
    for actor in (actor for actor in actors(scene) if "shown" in actor.get(BEFORE, {})):
        x, y, shown = actor[BEFORE]["shown"]
        at, heading = complex(*actor.matrix_world.translation[:2]), actor.matrix_world.to_euler().z
        moved = abs(at - complex(x, y)) > _DRAGGED
        turned = abs(cmath.phase(cmath.exp(1j * (heading - shown)))) > _TURNED
        if (moved or turned) and (stance := start.stances.get(slug(actor.name))):
            is_on = wings.is_on_stage(scene, at)
            yield Drag(slug(actor.name), stance.on_stage, at, heading, is_on, moved, turned)


def set_moves(scene: bpy.types.Scene) -> list[Cue]:
    """Writes what the director has dragged since the picture was shown as cues on the chosen line."""
    if current.running():
        raise TheaterError("Actors cannot be dragged during a rehearsal. Stop it, or use Add Cue.")
    scene.view_layers[0].update()
    written: list[Cue] = []
    with revisions.editing(scene) as edit:
        score, number, walk = scores.score_of(scene), scores.chosen(scene), walkthrough_of(scene)
        beat, timing = score.beats[number], scene.theater_blocking.timing
        if not (drags := list(_drags(scene, walk.before(number)))):
            raise TheaterError("Nobody has been moved. Choose a line, drag or turn an actor, and then press Set.")
        like = Cue("", "", meanwhile=timing == "DURING" and bool(beat.roles))
        like = Cue("", "", place="after") if timing == "AFTER" else like
        # A speech that opens a scene can be moved on too; its Start picture is where the scene opens.
        opens = number == score.scenes[beat.scene].start and (
            not beat.roles or scene.theater_blocking.moment == "START"
        )
        standing = {slug(actor.name): complex(*actor.matrix_world.translation[:2]) for actor in actors(scene)}
        others = {role: at for role, at in standing.items() if wings.is_on_stage(scene, at)}
        gone: list[Cue] = []
        for drag in drags:
            old, new = cues_for(drag, beat, opens, like, walk.plan(walk.after(number)), others)
            gone += old
            written += new
        edit.replace(beat, dict.fromkeys(gone, ()))
        edit.add(beat, written)
    if opens or scene.theater_blocking.moment == "END":
        show(scene)
    else:
        scene.theater_blocking.moment = "END"
    return written
