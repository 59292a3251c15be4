"""What props' states show and play in a baked take."""

from collections.abc import Iterator

import bpy
import numpy as np

from ...animations.quat import Array
from ...rehearsal.takes.reading import Take
from ...storyboards.names import slug
from ...storyboards.rules import PropRule
from .. import doubles, versions
from ..rules.showing import shown_by, sound_of
from .sound_strips import lay_sound

_MUSIC_CHANNEL = 5


def _changes(take: Take) -> Iterator[tuple[PropRule, tuple[float, ...], tuple[str, ...]]]:
    """Each prop that has states, with the times at which they begin, and their names."""
    for rule in (rule for rule in take.stretches[-1].bundle.rules.props if rule.states):
        changes = [(0.0, slug(rule.states[0].name))]
        changes += [(e.time, str(e.args[1])) for e in take.events if e.verb == "state" and e.args[0] == rule.prop]
        starts, names = zip(*changes)
        yield rule, starts, names


def when_shown(take: Take, times: Array) -> dict[str, Array]:
    """By the name of each object that is seen only in some states."""
    return {
        name: np.isin(names, showing)[np.searchsorted(starts, times, "right") - 1]
        for rule, starts, names in _changes(take)
        for name, showing in shown_by(rule)
    }


def lay_music(scene: bpy.types.Scene, take: Take, fps: float) -> None:
    for rule, starts, names in _changes(take):
        for start, end, name in zip(starts, [*starts[1:], take.duration], names):
            if sound := sound_of(rule, name):
                _repeat(scene, sound, round(1 + start * fps), round(1 + end * fps))


def _repeat(scene: bpy.types.Scene, sound: bpy.types.Sound, frame: int, end: int) -> None:
    while frame < end and (strip := lay_sound(scene, sound, _MUSIC_CHANNEL, frame)):
        strip[doubles.BAKED] = True
        start, frame = frame, max(min(versions.strip_span(strip)[1], end), frame + 1)
        versions.trim_strip(strip, start, frame)
