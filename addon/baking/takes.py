"""Turns a take into ordinary Actions, and puts it away again. The user's own animation is only set aside."""

from pathlib import Path

import bpy
import numpy as np

from ...animations import holding
from ...animations.body import stack
from ...animations.progress import Work
from ...animations.quat import Array
from ...errors import TheaterError
from ...rehearsal.playing.wings import is_away
from ...rehearsal.takes.performance import Performance, performance, prop_names, resting_places
from ...rehearsal.takes.reading import Take, opened, read_take, trim_of
from ...rehearsal.takes.speech import read_speech
from ...storyboards.names import title
from ...storyboards.speech import SPOKEN, subtitles
from .. import doubles
from ..blocking import picture
from ..bundling import Bundler, Member
from ..film.subject import BAKED_TRIM
from ..held import new_card, new_prop
from ..playing.equipment import sound_named
from ..playing.settings import VERSIONS
from ..production import scene_fps
from ..rigs import faces
from ..stage import parts
from ..stage.cameras import SPEAKER
from ..stage.following import key_speakers
from ..stage.openings import world
from ..stage.plan import ground_plan, prop_objects
from ..voices.timeline import lay_voices
from . import baked_actions, keying
from .set_aside import fit_timeline, hide_behind_double, put_take_away, set_aside
from .sound_strips import lay_sound
from .states import lay_music, when_shown

_SOUND_CHANNEL = 3


def bake(scene: bpy.types.Scene, path: Path) -> Work[None]:
    """Yields its progress. The scene changes only after the last yield, so stopping early cancels cleanly.

    Frame 1 is the take's start. Roles that are no longer in the cast are left out.
    """
    take, speech, trim = read_take(path), list(read_speech(path)), _trim(path)
    picture.put_away(scene)  # Actions are made for where the actors' objects stand
    scene.view_layers[0].update()
    cast = {role: member for role, member in Bundler().measure(scene).items() if role in take.roles}
    if not cast:
        roles = ", ".join(take.roles[:6])
        raise TheaterError(f"No one in this take ({roles}) is in this cast. Open the .blend it was rehearsed in.")
    fps = scene_fps(scene)
    times = take.frame_times(fps)
    frames, tolerance = np.arange(1.0, len(times) + 1), keying.tolerance_of(scene)
    played, bodies = {}, {}
    for number, (role, member) in enumerate(cast.items()):
        yield number / len(cast)
        played[role] = performance(take, role, times, member.body)
        _still_while_away(played[role])
        yield (number + 0.6) / len(cast)
        bodies[role] = member.rig.choose_keys(frames, played[role].pose, tolerance)
    yield 1.0

    put_take_away(scene)
    baked_actions.discard_earlier(take.name)
    own_actions = set(bpy.data.actions)
    for member in cast.values():
        set_aside(scene, scene.objects[member.name])
    on, by_state = keying.settings_of(scene, take, times), when_shown(take, times)
    carried = _bake_things(scene, take, list(played.values()), times, on, by_state)
    # Costumes come before the actors' keys, so that their faces are keyed too.
    keying.key_settings(scene, on, frames, carried, by_state)
    for role, member in cast.items():
        actor, name = scene.objects[member.name], f"{take.name} {role}"
        member.rig.write(actor, name, 1.0, bodies.pop(role))
        faces.key_faces(actor, name, faces.choose_face_keys(actor, frames, played[role].pose.face, tolerance))
    lay_music(scene, take, fps)
    keying.key_fades(scene, take, fps)
    keying.key_cameras(scene, take, played, frames, fps)
    _bake_speech(scene, take, cast, played, fps)
    _bake_sounds(scene, take, fps)
    lay_voices(scene, speech, fps)
    baked_actions.stamp(set(bpy.data.actions) - own_actions, take.name)
    scene.theater.baked_take, scene[BAKED_TRIM] = take.name, trim
    fit_timeline(scene, len(times))
    scene.frame_set(1)


def is_trimmed_anew(scene: bpy.types.Scene, path: Path) -> bool:
    """Since it was baked."""
    return BAKED_TRIM in scene and path.is_file() and scene[BAKED_TRIM] != _trim(path)


def _trim(path: Path) -> str:
    with opened(path) as database:
        trim = trim_of(database)
    return f"{trim.first} {trim.last}"


def _still_while_away(part: Performance) -> None:
    """One who is out of sight need not breathe, and then needs no keys."""
    away = is_away(part.state["position"])
    for channel in (part.pose.rotations, part.pose.root, part.pose.face):
        channel[away] = channel[away.argmax()]


def _bake_things(
    scene: bpy.types.Scene,
    take: Take,
    played: list[Performance],
    times: Array,
    on: dict[str, Array],
    by_state: dict[str, Array],
) -> set[str]:
    """Returns the names of the objects that doubles now stand in for."""
    actors, frames = np.stack([part.state for part in played], axis=1), np.arange(1.0, len(times) + 1)
    grasps = pinches = np.broadcast_to(0.0, (*actors.shape, 2, 7))
    if actors["held"].any() or actors["cards"].any():
        hands = [holding.grips(part.pose, stack([part.body]), part.state["heading"]) for part in played]
        grasps, pinches = np.stack(hands, axis=2)
    originals, pieces, carried = prop_objects(scene), ground_plan(scene, world).of_kind("prop"), set()
    for number, prop in enumerate(prop_names(take), start=1):
        if prop not in originals or pieces[prop].fixed:
            continue
        resting = resting_places(take, prop, times)
        moved = (resting != resting[0]).any() or resting["tilt"].any() or resting["growth"].any()
        if (actors["held"] == number).any() or moved or VERSIONS in originals[prop]:
            places = holding.prop_places(resting, number, pieces[prop].size[2], actors, grasps)
            (family,) = doubles.families(scene, [originals[prop]])
            copies = keying.key_places(scene, new_prop(scene, family, pieces[prop]), frames, places)
            if resting["growth"].any():
                keying.key_scales(scene, copies[0], frames, holding.prop_scales(resting))
            keying.key_presence(copies, frames, keying.presence(scene, family[0], on), by_state)
            for original in family:
                hide_behind_double(original)
                carried.add(original.name)

    for row, part in enumerate(played):
        digits = holding.card_digits(part.state)
        for hand, column in enumerate(digits.T):
            for digit in np.unique(column[column >= 0]):
                shown = column == digit
                card = keying.key_places(scene, new_card(scene, int(digit)), frames[shown], pinches[shown, row, hand])
                keying.key_presence(card, frames, shown, {})
    return carried


def _bake_speech(
    scene: bpy.types.Scene, take: Take, cast: dict[str, Member], played: dict[str, Performance], fps: float
) -> None:
    speeches = [(e.time, e.role, *e.args) for e in take.events if e.verb in SPOKEN]
    cuts = {}
    for start, end, role, text in subtitles(speeches):
        line = scene.theater.subtitles.add()
        line.speaker = cast[role].name if role in cast else title(role)
        line.text, line.start, line.end = text, 1 + start * fps, 1 + end * fps
        if role in cast:
            frame = min(round(line.start), len(played[role].state))
            if not is_away((state := played[role].state[frame - 1])["position"]):
                cuts[frame] = (frame, scene.objects[line.speaker], float(state["heading"]))
    if cuts and (aim := parts.built(scene).get(SPEAKER)):
        set_aside(scene, aim)
        key_speakers(scene, cuts.values())


def _bake_sounds(scene: bpy.types.Scene, take: Take, fps: float) -> None:
    for event in take.events:
        sound = event.verb == "sound" and sound_named(str(event.args[0]))
        if sound and (strip := lay_sound(scene, sound, _SOUND_CHANNEL, round(1 + event.time * fps))):
            strip[doubles.BAKED] = True
