"""Which actor and which gesture a button means."""

from typing import TYPE_CHECKING

import bpy

from ...addon.cast.properties import active_actor, actors
from ...addon.gestures import framing, loan
from ...addon.gestures.properties import gestures
from ...addon.live import current
from ...errors import TheaterError
from ...storyboards.names import known, slug

if TYPE_CHECKING:
    from ...animations.clip import Clip

UNLISTED = {"HIDDEN", "SKIP_SAVE"}


def chosen_actor(context: bpy.types.Context) -> bpy.types.Object:
    """An empty stage is given one, so that an animator can start without casting a play."""
    if not actors(context.scene):
        bpy.ops.theater.add_actor()
        framing.stay_with(context, active_actor(context))
    cast = actors(context.scene)
    cannot_choose = len(cast) == 1 or current.running()  # a rehearsal's stand-ins cannot be clicked
    if actor := active_actor(context) or loan.borrowed(context.scene) or (cannot_choose and cast[0]):
        return actor
    raise TheaterError("Select an actor first, here or in the Cast panel.")


def in_hand(context: bpy.types.Context, name: str = "") -> bpy.types.Action:
    """The gesture of that name, or else the one being edited, or else the one chosen in the list."""
    state = context.scene.theater_gestures
    if name:
        own = {slug(action.name): action for action in gestures()}
        return own[known("gesture", name, own)]
    if not (state.draft or state.chosen):
        raise TheaterError("Choose a gesture in the list first.")
    return state.draft or state.chosen


def solved(name: str, actor: bpy.types.Object) -> tuple[str, "Clip"]:
    from ...addon.rigs.landmarks import measured_body
    from ...addon.rigs.rig import Rig
    from ...animations.gestures import library

    name = known("gesture", name, library.NAMES)
    return library.GESTURES[name].title, library.solve(name, measured_body(actor, Rig(actor)))
