"""What a prop's state shows and plays: live, and in a baked take."""

from collections.abc import Iterator

import bpy
import numpy as np

from ...animations.quat import Array
from ...rehearsal.takes.reading import Take
from ...storyboards.names import slug
from ...storyboards.rules import PropRule, Rules
from .. import doubles, versions
from ..baking.keying import key
from ..baking.sound_strips import lay_sound
from ..curves import CONSTANT
from ..live import sweep

_MUSIC_CHANNEL = 5


def _pictures(scene: bpy.types.Scene, rule: PropRule) -> Iterator[tuple[bpy.types.Object, list[str]]]:
    """Each object, and the states that show it."""
    for name in dict.fromkeys(state.shows for state in rule.states):
        if name in scene.objects:
            yield scene.objects[name], [slug(state.name) for state in rule.states if state.shows == name]


def _sound(rule: PropRule, state: str) -> bpy.types.Sound | None:
    return next((bpy.data.sounds.get(one.sound) for one in rule.states if slug(one.name) == state), None)


def show_states(scene: bpy.types.Scene, rules: Rules, states: dict[str, str]) -> None:
    for rule in rules.props:
        for thing, showing in _pictures(scene, rule):
            if rule.prop in states and thing.hide_viewport != (hidden := states[rule.prop] not in showing):
                sweep.borrow(thing, "hide_viewport", (hidden,))


def sounding(rules: Rules, states: dict[str, str]) -> set[str]:
    return {sound.name for rule in rules.props if (sound := _sound(rule, states.get(rule.prop, "")))}


def key_states(scene: bpy.types.Scene, take: Take, times: Array, fps: float) -> None:
    frames = np.arange(1.0, len(times) + 1)
    for rule in (rule for rule in take.stretches[-1].bundle.rules.props if rule.states):
        changes = [(0.0, slug(rule.states[0].name))]
        changes += [(e.time, str(e.args[1])) for e in take.events if e.verb == "state" and e.args[0] == rule.prop]
        starts, names = zip(*changes)
        states = np.array(names)[np.searchsorted(starts, times, "right") - 1]
        for thing, showing in _pictures(scene, rule):
            for channel in ("hide_viewport", "hide_render"):
                key(thing, channel, frames, ~np.isin(states, showing), CONSTANT)
        for start, end, name in zip(starts, [*starts[1:], take.duration], names):
            if sound := _sound(rule, name):
                _repeat(scene, sound, round(1 + start * fps), round(1 + end * fps))


def _repeat(scene: bpy.types.Scene, sound: bpy.types.Sound, frame: int, end: int) -> None:
    while frame < end and (strip := lay_sound(scene, sound, _MUSIC_CHANNEL, frame)):
        strip[doubles.BAKED] = True
        start, frame = frame, max(min(versions.strip_span(strip)[1], end), frame + 1)
        versions.trim_strip(strip, start, frame)
