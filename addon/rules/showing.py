"""What a prop's state shows and plays."""

from collections.abc import Iterator

import bpy

from ...storyboards.names import slug
from ...storyboards.rules import PropRule, Rules
from .. import doubles
from ..live import sweep


def shown_by(rule: PropRule) -> Iterator[tuple[str, list[str]]]:
    """Each object's name, and the states that show it."""
    for name in dict.fromkeys(state.shows for state in rule.states if state.shows):
        yield name, [slug(state.name) for state in rule.states if state.shows == name]


def sound_of(rule: PropRule, state: str) -> bpy.types.Sound | None:
    return next((bpy.data.sounds.get(one.sound) for one in rule.states if slug(one.name) == state), None)


def sounding(rules: Rules, states: dict[str, str]) -> set[str]:
    return {sound.name for rule in rules.props if (sound := sound_of(rule, states.get(rule.prop, "")))}


class StateDisplay:
    """Shows and hides states' objects in a rehearsal, or the doubles that stand in for them."""

    def __init__(self, scene: bpy.types.Scene, rules: Rules) -> None:
        wanted = {name: (rule.prop, states) for rule in rules.props for name, states in shown_by(rule)}
        found = ((thing.name, wanted.get(doubles.stands_for(thing))) for thing in (scene.objects if wanted else ()))
        self._things = [(name, *when) for name, when in found if when]

    def show(self, states: dict[str, str]) -> None:
        for name, prop, showing in self._things:
            thing = bpy.data.objects.get(name)
            if thing and prop in states and thing.hide_viewport != (hidden := states[prop] not in showing):
                sweep.borrow(thing, "hide_viewport", (hidden,))
