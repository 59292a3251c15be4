"""Turns a take into ordinary Actions, and puts it away again. The user's own animation is only set aside."""

from collections.abc import Iterator
from pathlib import Path

import bpy
import numpy as np

from ..animations import holding, quat
from ..animations.body import stack
from ..animations.quat import Array
from ..errors import TheaterError
from ..rehearsal.takes.performance import Performance, performance, prop_names, resting_places
from ..rehearsal.takes.reading import Take, read_take
from ..storyboards.speech import subtitles
from . import doubles, versions
from .bundling import Bundler, Member
from .curves import CONSTANT, write_curves
from .held import new_card, new_prop
from .set_aside import hide_behind_double, put_take_away, set_aside
from .stage import parts
from .stage.cameras import SPEAKER
from .stage.following import key_speakers
from .stage.plan import ground_plan, prop_objects

_SOUND_CHANNEL = 3


def bake(scene: bpy.types.Scene, path: Path) -> Iterator[float]:
    """Yields its progress. The scene changes only after the last yield, so stopping early cancels cleanly.

    Frame 1 is the take's start. Roles that are no longer in the cast are left out.
    """
    take = read_take(path)
    cast = {role: member for role, member in Bundler().measure(scene).items() if role in take.roles}
    if not cast:
        roles = ", ".join(take.roles[:6])
        raise TheaterError(f"No one in this take ({roles}) is in this cast. Open the .blend it was rehearsed in.")
    fps = scene.render.fps / scene.render.fps_base
    times = take.frame_times(fps)
    played = {}
    for number, (role, member) in enumerate(cast.items()):
        yield number / len(cast)
        played[role] = performance(take, role, times, member.body)

    put_take_away(scene)
    frames = np.arange(1.0, len(times) + 1)
    for role, member in cast.items():
        actor = scene.objects[member.name]
        set_aside(scene, actor)
        member.rig.key(actor, f"{take.name} {role}", frames, played[role].pose)
    _bake_things(scene, take, list(played.values()), times, frames)
    _bake_speech(scene, take, cast, played, fps)
    _bake_sounds(scene, take, fps)
    scene.theater.baked_take = take.name
    scene.frame_start, scene.frame_end = 1, len(times)
    scene.frame_set(1)


def _bake_things(scene: bpy.types.Scene, take: Take, played: list[Performance], times: Array, frames: Array) -> None:
    actors = np.stack([part.state for part in played], axis=1)
    if not actors["held"].any() and not actors["cards"].any():
        return
    hands = [holding.grips(part.pose, stack([part.body]), part.state["heading"]) for part in played]
    grasps, pinches = np.stack(hands, axis=2)
    originals, pieces = prop_objects(scene), ground_plan(scene).of_kind("prop")
    for number, prop in enumerate(prop_names(take), start=1):
        if prop in originals and (actors["held"] == number).any():
            resting = resting_places(take, prop, times)
            places = holding.prop_places(resting, number, pieces[prop].size[2], actors, grasps)
            (family,) = doubles.families(scene, [originals[prop]])
            _key_places(scene, new_prop(scene, family, pieces[prop]), frames, places)
            for original in family:
                hide_behind_double(original)

    for row, part in enumerate(played):
        digits = holding.card_digits(part.state)
        for hand, column in enumerate(digits.T):
            for digit in np.unique(column[column >= 0]):
                shown = column == digit
                curves = _key_places(scene, new_card(scene, int(digit)), frames[shown], pinches[shown, row, hand])
                for channel in ("hide_viewport", "hide_render"):
                    write_curves(curves, channel, frames, ~shown, interpolation=CONSTANT)


def _key_places(scene: bpy.types.Scene, thing: bpy.types.Object, frames: Array, places: Array) -> object:
    for member in doubles.families(scene, [thing])[0]:
        member[doubles.BAKED] = True
        member.hide_select = False
    action = bpy.data.actions.new(thing.name.removeprefix("~"))
    curves = versions.curves_of(action, create=True)
    write_curves(curves, "location", frames, places[:, :3])
    write_curves(curves, "rotation_quaternion", frames, quat.continuous(places[:, 3:]))
    versions.assign_action(thing, action)
    return curves


def _bake_speech(
    scene: bpy.types.Scene, take: Take, cast: dict[str, Member], played: dict[str, Performance], fps: float
) -> None:
    speeches = [(e.time, e.role, str(e.args[0])) for e in take.events if e.verb == "say" and e.role in cast]
    cuts = {}
    for start, end, role, text in subtitles(speeches):
        line = scene.theater.subtitles.add()
        line.speaker, line.text, line.start, line.end = cast[role].name, text, 1 + start * fps, 1 + end * fps
        headings = played[role].state["heading"]
        frame = min(round(line.start), len(headings))
        cuts[frame] = (frame, scene.objects[line.speaker], float(headings[frame - 1]))
    if cuts and (aim := parts.built(scene).get(SPEAKER)):
        set_aside(scene, aim)
        key_speakers(scene, cuts.values())


def _bake_sounds(scene: bpy.types.Scene, take: Take, fps: float) -> None:
    for event in take.events:
        sound = event.verb == "sound" and bpy.data.sounds.get(event.args[0])
        if sound and Path(file := bpy.path.abspath(sound.filepath)).is_file():
            strip = versions.strips_of(scene).new_sound(sound.name, file, _SOUND_CHANNEL, round(1 + event.time * fps))
            strip[doubles.BAKED] = True
