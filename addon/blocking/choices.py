"""What the cue dialog offers."""

from functools import cache
from typing import Any

import bpy

from ...storyboards.names import slug, title
from ..cast.properties import actors, actors_by_role
from ..scripts import script_of
from .scores import score_of

_GROUPS = {
    "Move": "goto move approach face sit stand enter exit place gait stop",
    "Act": "gesture release emotion look say cards use give put",
    "Stage": "light camera sound curtain scene animate osc",
    "Pace": "pause tempo overlap aside",
}
_LABELS = {"goto": "Go To", "osc": "OSC Message", "use": "Use Prop", "give": "Give Prop", "put": "Put Prop Down"}


@cache
def _verbs() -> list[tuple[Any, ...]]:
    from ...storyboards.blocking.syntax import CUE_VERBS

    items: list[tuple[Any, ...]] = []
    grouped = " ".join(_GROUPS.values()).split()
    for group, listed in _GROUPS.items():
        items.append(("", group, ""))
        extra = [verb for verb in CUE_VERBS if verb not in grouped and group == "Act"]
        for verb in (*listed.split(), *extra):
            number = sum(bool(item[0]) for item in items)
            items.append((verb, _LABELS.get(verb, title(verb)), CUE_VERBS[verb][1].replace("`", ""), number))
    return items


def verbs(_operator: Any, _context: bpy.types.Context | None) -> list[tuple[Any, ...]]:
    return _verbs()


def roles(_operator: Any, context: bpy.types.Context, _typed: str) -> list[str]:
    speaking = {role: entry.name for role, entry in script_of(context.scene).roles.items()}
    return list(({slug(actor.name): actor.name for actor in actors(context.scene)} | speaking).values())


def names(operator: Any, context: bpy.types.Context, _typed: str) -> list[str]:
    from ...animations.face import EMOTIONS
    from ...animations.gait.styles import STYLES
    from ...animations.gestures import library
    from ..gestures.properties import gestures
    from ..stage.catalogue import VIEWS
    from ..stage.plan import tagged

    scene = context.scene
    things = {name: thing.theater_piece.kind for name, thing in tagged(scene).items()}
    people = list(actors_by_role(scene))

    def of_kind(*kinds: str) -> list[str]:
        return [name for name, kind in things.items() if kind in kinds]

    offers = {
        "goto": [*things, *people],
        "approach": people,
        "give": people,
        "face": ["audience", *people, *things],
        "look": ["audience", "ahead", *people, *things],
        "sit": of_kind("SEAT"),
        "enter": of_kind("ENTRANCE"),
        "exit": of_kind("ENTRANCE"),
        "use": of_kind("PROP"),
        "place": ["off", *of_kind("MARK", "SEAT")],
        "gait": list(STYLES),
        "gesture": sorted({*library.NAMES, *(slug(action.name) for action in gestures())}),
        "emotion": list(EMOTIONS),
        "light": [slug(look.name) for look in scene.theater_stage.looks],
        "camera": ["auto", *(view.lower() for view in VIEWS)],
        "sound": [slug(sound.name) for sound in bpy.data.sounds],
        "curtain": ["open", "close"],
        "scene": [one.slug for one in score_of(scene).scenes],
        "animate": [f"{prop} {motion}" for prop in of_kind("PROP") for motion in ("spin 90", "fall", "still")],
        "pause": ["1s", "2s", "4s"],
        "tempo": ["80%", "100%", "120%"],
        "overlap": ["0.5s", "1s"],
    }
    return offers.get(operator.verb, [])
