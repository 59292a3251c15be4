"""Keys a take's settings, lights, curtain and cameras. Putting the take away undoes all of it."""

import json
from collections import defaultdict
from collections.abc import Iterable

import bpy
import numpy as np

from ...animations import quat
from ...animations.keys import needed_keys
from ...animations.quat import Array
from ...animations.skeleton import INDEX
from ...rehearsal.playing.stagecraft import AUTOMATIC, Fade, fade_seconds
from ...rehearsal.takes.performance import Performance
from ...rehearsal.takes.reading import Take
from ...rehearsal.world import STEP
from .. import doubles, versions
from ..curves import CONSTANT, LINEAR, write_curves
from ..playing import equipment, scenery, settings, stage_cues
from ..stage.catalogue import FULL
from ..stage.lights import channels
from .set_aside import add_cut, lend, values_of

_FULLY_LIT = 2.4  # the channels' levels, added up
_THING_SHARE = 0.2  # of the tolerance, for each of place, turn and size: enough for a point 1.5 m from the base
_FADE_KEYS = 12
_FADES_REMEMBERED = 8


def key(owner: bpy.types.ID, name: str, frames: Array, values: Array, interpolation: int = LINEAR) -> None:
    """A double is simply keyed. Anything of the director's is first set aside."""
    if doubles.STAND_IN not in owner:
        lend(owner, name)
    action = owner.animation_data and owner.animation_data.action
    action = action or bpy.data.actions.new(owner.name.removeprefix("~"))
    write_curves(versions.curves_of(action, owner.id_type, True), name, frames, values, interpolation=interpolation)
    versions.assign_action(owner, action)


def tolerance_of(scene: bpy.types.Scene) -> float:
    """In metres."""
    return float(scene.theater.bake_tolerance) / 1000


def key_places(scene: bpy.types.Scene, thing: bpy.types.Object, frames: Array, places: Array) -> list[bpy.types.Object]:
    """Of a double, from positions and quaternions (frames, 7). Returns its family."""
    _key_within(thing, "location", frames, places[:, :3], tolerance_of(scene) * _THING_SHARE)
    turns = quat.continuous(places[:, 3:])
    _key_within(thing, "rotation_quaternion", frames, turns, tolerance_of(scene) * _THING_SHARE / 2)
    return keep(doubles.families(scene, [thing])[0])


def key_scales(scene: bpy.types.Scene, thing: bpy.types.Object, frames: Array, scales: Array) -> None:
    _key_within(thing, "scale", frames, scales, tolerance_of(scene) * _THING_SHARE)


def _key_within(thing: bpy.types.Object, name: str, frames: Array, values: Array, tolerance: float) -> None:
    kept = needed_keys(frames, values, tolerance) if tolerance else slice(None)
    key(thing, name, frames[kept], values[kept])


def key_presence(things: Iterable[bpy.types.Object], frames: Array, there: Array, by_state: dict[str, Array]) -> None:
    """`by_state` says when props' states show their objects, whether or not the director has hidden those."""
    for thing in things:
        shown = by_state.get(doubles.stands_for(thing))
        hiding = scenery.hidden_by_director(thing) if shown is None else (~shown, ~shown)
        for name, hidden in zip(("hide_viewport", "hide_render"), hiding):
            if ((~there | hidden) != getattr(thing, name)).any():
                key(thing, name, frames, ~there | hidden, CONSTANT)


def keep(family: list[bpy.types.Object]) -> list[bpy.types.Object]:
    for member in family:
        member[doubles.BAKED], member.hide_select = True, False
    return family


def settings_of(scene: bpy.types.Scene, take: Take, times: Array) -> dict[str, Array]:
    """When each setting is on. One that the file no longer has counts as the one that is shown."""
    starts = np.array([stretch.first_step * STEP for stretch in take.stretches])
    stretch_at = np.maximum(np.searchsorted(starts, times + 1e-6) - 1, 0)
    found: dict[str, Array] = defaultdict(lambda: np.zeros(len(times), bool))
    for number, stretch in enumerate(take.stretches):
        found[settings.nearest(scene, stretch.bundle.setting)] |= stretch_at == number
    return {name: when for name, when in found.items() if when.any()}


def presence(scene: bpy.types.Scene, thing: bpy.types.Object, on: dict[str, Array]) -> Array:
    return np.any([when & settings.is_in(scene, name, thing) for name, when in on.items()], axis=0)


def key_settings(
    scene: bpy.types.Scene, on: dict[str, Array], frames: Array, carried: set[str], by_state: dict[str, Array]
) -> None:
    """Props named in `carried` have doubles of their own."""
    own = [thing for thing in scene.objects if doubles.STAND_IN not in thing and thing.name not in carried]
    there = {thing: presence(scene, thing, on) for thing in own}
    for family in doubles.families(scene, [thing for thing in settings.members(scene) if thing in there]):
        thing, is_actor = family[0], family[0].theater_actor.is_actor
        alike = defaultdict(list)
        for name in on:
            if version := settings.version_in(scene, name, thing):
                alike[json.dumps(version)].append(name)
        for version, names in alike.items():
            when = np.any([on[name] for name in names], axis=0)
            if is_actor:
                copies = scenery.costume(thing, thing, json.loads(version))
            else:
                place = settings.place_in(scene, names[0], thing) or thing.matrix_basis
                copies = doubles.families(scene, [scenery.moved(scene, family, place)])[0]
            key_presence(keep(copies), frames, when & presence(scene, thing, on), by_state)
            for original in there.keys() & (scenery.figure_parts(family) if is_actor else family):
                there[original] = there[original] & ~when
    for thing, when in there.items():
        key_presence([thing], frames, when, by_state)


def key_fades(scene: bpy.types.Scene, take: Take, fps: float) -> None:
    for verb, values_at in stage_cues.FADED.items():
        events = [event for event in take.events if event.verb == verb]
        fades: list[Fade] = [(event.time, str(event.args[0]), fade_seconds(verb, event.args)) for event in events]
        # The frame before a cue is keyed too, so that a snap stays one.
        spans = (np.linspace(start, start + seconds, _FADE_KEYS) * fps for start, _, seconds in fades)
        frames = sorted({max(int(frame), 0) for span in spans for frame in (np.ceil(span[0]) - 1, *np.ceil(span))})
        moments = []
        for frame in frames:
            begun = [fade for fade in fades if fade[0] <= frame / fps + 1e-6][-_FADES_REMEMBERED:]
            moments.append(values_at(scene, begun, frame / fps + 1e-6, values_of))
        for owner, name in moments[0] if moments else ():
            key(owner, name, np.array(frames) + 1.0, np.array([moment[owner, name] for moment in moments]))


def keyed_brightness(scene: bpy.types.Scene) -> list[tuple[float, float]]:
    """At each key of the lights, how bright the stage is, from 0 to 1."""
    lights = [light for light in channels(scene).values() if FULL in light]
    actions = [light.animation_data and light.animation_data.action for light in lights]
    curves = [action and versions.curves_of(action, "LIGHT").find("energy") for action in actions]
    frames = sorted({point.co.x for curve in curves if curve for point in curve.keyframe_points})
    levels = [
        [(curve.evaluate(frame) if curve else light.energy) / light[FULL] for light, curve in zip(lights, curves)]
        for frame in frames
    ]
    return [(frame, min(sum(level) / _FULLY_LIT, 1.0)) for frame, level in zip(frames, levels)]


def key_cameras(scene: bpy.types.Scene, take: Take, played: dict[str, Performance], frames: Array, fps: float) -> None:
    cues = {
        min(round(e.time * fps), len(frames) - 1): tuple(map(str, e.args)) for e in take.events if e.verb == "camera"
    }
    if not cues:
        return
    cameras, usual, cues = equipment.cameras(scene), scene.camera, {0: (AUTOMATIC,)} | cues
    for (start, (view, *whom)), stop in zip(cues.items(), [*list(cues)[1:], len(frames)]):
        camera, part = cameras.get(view), played.get("".join(whom))
        if camera and part:
            heads = part.pose.rows(slice(start, stop)).positions(part.body.joints)[:, INDEX["Head"]]
            headings = part.state["heading"][start:stop].tolist()
            aims = (stage_cues.following(view, camera, *pair, headings[0]) for pair in zip(heads, headings))
            places = np.array([(*location, *rotation) for location, rotation in aims])
            (camera,) = key_places(scene, stage_cues.new_follower(scene, camera), frames[start:stop], places)
        add_cut(scene, start + 1, camera or usual, is_cued=bool(camera))
