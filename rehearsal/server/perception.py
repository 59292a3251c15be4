"""What a program may know of the stage: as much as a performer on it. drivers/theater.py explains the fields."""

import math
from typing import Any

import numpy as np

from ...animations import holding
from ...animations.face import EMOTIONS
from ...storyboards.commands import ANIMATE, VERBS
from ..world import Event, World

# Streams, what only says again what another event said, and cues for equipment, which may hold its passcodes.
_UNHEARD = frozenset({*(name for name, verb in VERBS.items() if verb.continuous), "hips", ANIMATE})
_UNHEARD |= {"behave", "speak", "osc"}


def is_news(event: Event) -> bool:
    return event.verb not in _UNHEARD


def production(world: World) -> dict[str, Any]:
    plan = world.bundle.plan
    return {
        "title": world.bundle.title,
        "roles": list(world.rows),
        "gestures": world.gesturing.names(),
        "emotions": EMOTIONS,
        **{f"{kind}s": list(plan.of_kind(kind)) for kind in ("mark", "seat", "prop", "entrance")},
        "surfaces": {name: round(bare.shape, 3) for name, bare in world.driving.pictures.surfaces().items()},
        "outline": world.bundle.boards or plan.outline,
    }


def actors(world: World, roles: list[str]) -> dict[str, Any]:
    states, names = world.actors[[world.rows[role] for role in roles]], ("", *world.prop_rows)
    places, headings = _rounded(states["position"]), _rounded((np.degrees(states["heading"]) + 180) % 360 - 180)
    return {
        role: {
            "position": place,
            "heading": heading,
            "emotion": world.expression.emotion_of(role),
            "seated": seated > 0.5,
            "speaking": world.speech.speaks_for(role) > 0,
            "busy": _is_busy(world, role),
            "holding": [names[number] for number in held if number],
        }
        for role, place, heading, seated, held in zip(
            roles, places, headings, states["seated"].tolist(), states["held"].tolist()
        )
    }


def props(world: World) -> dict[str, Any]:
    """One that is carried is where its holder is."""
    cast, places, holders = list(world.rows), world.props["position"].copy(), {}
    for row, hand in np.argwhere(world.actors["held"]):
        prop = world.actors["held"][row, hand] - 1
        places[prop], holders[prop] = world.actors["position"][row], cast[row]
    states, scales = world.house_rules.appliances.states, _rounded(holding.prop_scales(world.props))
    return {
        prop: {"position": place, "scale": scale, "holder": holders.get(row, ""), "state": states.get(prop, "")}
        for (prop, row), place, scale in zip(world.prop_rows.items(), _rounded(places), scales)
    }


def _is_busy(world: World, role: str) -> bool:
    """With something that will end by itself."""
    gesture = world.gesturing.newest(role)
    return bool(
        world.movement.scene.movers[role].errand
        or role in world.house_rules.patrons.routines
        or world.speech.speaks_for(role)
        or (gesture and math.isfinite(gesture.left))
    )


def _rounded(values: Any) -> list[Any]:
    return values.astype(float).round(3).tolist()
