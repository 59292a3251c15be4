"""Between the panel's properties and the bundle's Rules."""

import re
from typing import Any

import bpy

from ...storyboards.names import slug
from ...storyboards.rules import Effect, PropRule, Rules, State, Who
from ..stage.plan import prop_objects


def roles_in(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(slug, re.split("[,;]", text))))


def rules_of(scene: bpy.types.Scene) -> Rules:
    house = scene.theater_house_rules
    ruled = {prop: thing.theater_rules for prop, thing in prop_objects(scene).items() if thing.theater_rules.enabled}
    props = tuple(_prop_rule(prop, settings) for prop, settings in ruled.items())
    return Rules(props, roles_in(house.posted), house.talking_reach, _effects(house))


def _prop_rule(prop: str, settings: Any) -> PropRule:
    states = tuple(
        State(one.name, one.off, one.sound.name if one.sound else "", one.shows.name if one.shows else "")
        for one in settings.states
        if slug(one.name)
    )
    users = Who(settings.users_are == "ONLY", roles_in(settings.users))
    changers = Who(settings.changers_are == "ONLY", roles_in(settings.changers))
    numbers = settings.capacity, settings.reach, settings.remote, settings.limit
    return PropRule(prop, states, users, changers, *numbers, _effects(settings))


def _effects(owner: Any) -> tuple[Effect, ...]:
    return tuple(
        Effect(
            one.when.lower(),
            slug(one.emotion),
            slug(one.gesture),
            tuple(filter(None, map(str.strip, one.remarks.split("|")))),
            slug(one.gait),
        )
        for one in owner.effects
    )


def set_rules(scene: bpy.types.Scene, rules: Rules) -> None:
    """Fills the panels in, for a scene that has these props and no rules yet."""
    house = scene.theater_house_rules
    house.posted, house.talking_reach = ", ".join(rules.posted), rules.talking_reach
    _set_effects(house, rules.effects)
    for rule in rules.props:
        settings = prop_objects(scene)[rule.prop].theater_rules
        settings.enabled = True
        for name in ("capacity", "reach", "remote", "limit"):
            setattr(settings, name, getattr(rule, name))
        for name, who in (("users", rule.users), ("changers", rule.changers)):
            setattr(settings, f"{name}_are", "ONLY" if who.only else "EXCEPT")
            setattr(settings, name, ", ".join(who.roles))
        for state in rule.states:
            one = settings.states.add()
            one.name, one.off = state.name, state.off
            one.sound, one.shows = bpy.data.sounds.get(state.sound), bpy.data.objects.get(state.shows)
        _set_effects(settings, rule.effects)


def _set_effects(owner: Any, effects: tuple[Effect, ...]) -> None:
    for effect in effects:
        one = owner.effects.add()
        one.when, one.emotion, one.gesture, one.gait = effect.when.upper(), effect.emotion, effect.gesture, effect.gait
        one.remarks = " | ".join(effect.remarks)
