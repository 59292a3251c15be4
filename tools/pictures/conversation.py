"""Three people meet and talk, with no command but `approach` and `say`; and the emotions' postures."""

import math
from collections.abc import Iterator
from typing import Any

import _sheets
import bpy
from _pages import Page, Rehearsal
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.animations.face import EMOTIONS
from bl_ext.user_default.virtual_theater.rehearsal.world import STEP

LINES = (
    ("mrs_hale", "Did either of you see who moved that lamp last night?"),
    ("mr_peters", "I only saw a shadow, and it was enormous."),
    ("miss_ford", "Anyway, the parcel was not lost in the post but stolen by the neighbours."),
)
MOMENTS = (
    ("Distance salutation", "mr_peters", "salute", ""),
    ("Close salutation", "miss_ford", "nod", "close_salutation"),
    ("First mention: 'lamp'", "mrs_hale", "point", ""),
    ("Taking the turn", "mr_peters", "glance", "turn_take"),
    ("Stress: 'shadow'", "mr_peters", "nod", "emphasis_word"),
    ("Illustration: 'enormous'", "mr_peters", "illustrate", ""),
    ("New topic: 'Anyway'", "miss_ford", "shift", ""),
    ("Contrast: 'post'", "miss_ford", "contrast", ""),
    ("... and 'neighbours'", "miss_ford", "contrast", ""),
)
_SETTLED = {"glance": 0.5, "shift": 1.0}  # seconds until it shows fully


def company() -> tuple[Rehearsal, Any]:
    _sheets.studio()
    for name, seed, at, degrees in (
        ("Mrs. Hale", 3, (-0.5, 0, 0), 65),
        ("Mr. Peters", 8, (0.5, 0, 0), -65),
        ("Miss Ford", 5, (-2.9, 1.6, 0), 70),
    ):
        actor = add_actor(name, seed=seed)
        actor.location, actor.rotation_euler[2] = at, math.radians(degrees)
        actor.theater_manners.mode = "AUTOMATIC"
    lamp = add_piece(bpy.context.scene, "lamp", "Lamp", (1.4, -1.25, 0), 0)
    run = Rehearsal()
    run.tell("mrs_hale", "approach", "mr_peters")
    run.wait(6)
    return run, lamp


def playing(run: Rehearsal) -> Iterator[None]:
    """Yields after each step."""
    for role, verb, argument in (
        ("miss_ford", "approach", "mr_peters"),
        *((role, "say", text) for role, text in LINES),
    ):
        run.tell(role, verb, argument)
        for _ in range(round((run.world.speech.speaks_for(role) + 0.5 if verb == "say" else 7.0) / STEP)):
            run.world.step()
            yield


def everyone(run: Rehearsal) -> list[Any]:
    return [mesh for role in run.cast for mesh in run.show(role)]


def conversation() -> None:
    run, lamp = company()
    page, steps = Page(3.6, 2.1), playing(run)
    for number, (_, role, behaviour, reason) in enumerate(MOMENTS):
        run.world.events.clear()
        while not any(
            (event.role, event.verb, *event.args[:1]) == (role, "behave", behaviour) and reason in event.args[2]
            for event in run.world.events
        ):
            next(steps)
        for _ in range(round(_SETTLED.get(behaviour, 0) / STEP)):
            next(steps)
        page.add([*everyone(run), *[lamp] * (number > 0)], number % 3, number // 3, (-0.05 if number else -0.9, 0))
    labels = [(moment[0], number % 3, number // 3) for number, moment in enumerate(MOMENTS)]
    page.save(_sheets.IMAGES / "conversation.jpg", 1800, labels)


def postures() -> None:
    _sheets.studio()
    add_actor("Mrs. Hale", seed=3)
    add_actor("Mr. Peters", seed=8).location.x = 20
    run, page = Rehearsal(), Page(0.95, 2.1)
    for column, emotion in enumerate(EMOTIONS[1:]):
        for role in run.cast:
            run.tell(role, "emotion", emotion)
        run.wait(2.5)
        for row, role in enumerate(run.cast):
            page.add(run.show(role), column, row, run.state(role)["position"], 20 * row)
    page.save(_sheets.IMAGES / "postures.jpg", 1800, [(name.title(), at, 0) for at, name in enumerate(EMOTIONS[1:])])


if __name__ == "__main__":
    conversation()
    postures()
