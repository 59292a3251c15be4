"""Learn and trackers during a rehearsal: what is asked of the server, and what is done with its answers."""

import itertools
import json
from collections import defaultdict
from typing import Any

import bpy

from ...storyboards.choices import ONE_WAY
from ...storyboards.names import title
from ..cast.properties import actors_by_role
from ..live import current

_WORDS = {"goto": "Go To", "line": "Next Line", "put": "Put Down", "understudy": "Hand Back", "cards": "Score Cards"}
_PLACES = {"sit": "seat", "use": "prop", "enter": "entrance", "exit": "entrance"}
_numbers = itertools.count(1)
_awaited: dict[int, str] = {}  # the lesson under way, by its number, and what it is for
# By production. Never saved: next week the same address may be a stranger's.
_let_in: dict[str, set[str]] = defaultdict(set)


def report() -> dict[str, Any]:
    return current.status.get("osc", {})


def ask(action: str, **details: object) -> None:
    current.send({"type": "osc", "do": action, **details})


def describe(verb: str, name: str) -> str:
    word = _WORDS.get(verb, title(verb))
    if not name:
        return word
    return title(name) if verb == "gesture" else f"{word}: {name if verb == 'say' else title(name)}"


def choices(verb: str) -> list[str]:
    """What may be named with this action, in the running rehearsal."""
    from ...animations.face import EMOTIONS
    from ...animations.gait.styles import STYLES
    from ...animations.gestures import library

    if not current.session:
        return []
    bundle = current.session.link.bundle
    pieces = [piece for plan in (bundle.plan, *bundle.settings.values()) for piece in plan.pieces]
    roles, places = [role.slug for role in bundle.roles], [piece.slug for piece in pieces]
    if verb == "gesture":
        from ..gestures.clips import production_gestures

        own, variants = production_gestures(bpy.context.scene)
        return list(dict.fromkeys([*own, *variants, *library.NAMES]))
    names = {
        "emotion": EMOTIONS,
        "gait": STYLES,
        "walk": ONE_WAY,
        "gaze": ONE_WAY,
        "approach": roles,
        "give": roles,
        "goto": [*places, *roles],
        "face": ["audience", *roles, *places],
        "look": ["ahead", "audience", *roles, *places],
    }.get(verb, [piece.slug for piece in pieces if piece.kind == _PLACES.get(verb)])
    return list(dict.fromkeys(names))


def learn(role: str, verb: str, name: str) -> None:
    _awaited.clear()
    _awaited[number := next(_numbers)] = describe(verb, name)
    ask("learn", number=number, role=role, verb=verb, name=name)


def lesson() -> dict[str, Any]:
    """The one under way, if any, with a `label`."""
    under_way = report().get("lesson", {})
    return under_way | {"label": _awaited[under_way["number"]]} if under_way.get("number") in _awaited else {}


def stop_learning() -> None:
    _awaited.clear()
    ask("stop_learning")


def let_in(scene: bpy.types.Scene, sender: str) -> None:
    _let_in[scene.theater.identity].add(sender)


def follow(scene: bpy.types.Scene) -> None:
    """At each review of the production, just before it."""
    if not report():
        return
    listed = {tracker.sender.strip() for tracker in scene.theater_controls.trackers}
    _let_in[scene.theater.identity] &= listed
    if (senders := sorted(_let_in[scene.theater.identity])) != report()["let_in"]:
        ask("let_in", senders=senders)
    state = lesson().get("state")
    if state == "learned":
        _keep(scene, lesson()["found"])
    elif state == "expired":
        current.message = "No control was learned. See in the OSC Monitor whether it arrives, then press Learn again."
    if state in ("learned", "expired"):
        stop_learning()


def _keep(scene: bpy.types.Scene, found: dict[str, Any]) -> None:
    """A control that was learned before forgets what it did."""
    saved, identity = scene.theater_controls, (found["sender"], found["address"], json.dumps(found["prefix"]))
    for at in reversed(range(len(saved.learned))):
        if (saved.learned[at].sender, saved.learned[at].address, saved.learned[at].prefix) == identity:
            saved.learned.remove(at)
    control = saved.learned.add()
    control.sender, control.address, control.prefix = identity
    control.actor = actors_by_role(scene).get(found["role"])
    control.verb, control.subject, control.gradual = found["verb"], found["name"], found["gradual"]
    control.axes = len(found["axes"])
    control.first, control.second, *_ = *found["axes"], (0, 0, 0), (0, 0, 0)
    saved.learned_index = len(saved.learned) - 1
    if bpy.ops.ed.undo_push.poll():  # type: ignore[call-arg]
        bpy.ops.ed.undo_push(message="Learn Control")
