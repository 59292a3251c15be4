"""For properties whose changes a running rehearsal takes in at once."""

from typing import Any

import bpy
from bpy.props import PointerProperty

from ...storyboards.names import slug
from ..cast.properties import is_actor
from . import current


def pass_on(_owner: Any, _context: bpy.types.Context) -> None:
    current.production_changed()


LIVE: dict[str, Any] = {"update": pass_on, "options": set()}


def actor_field(description: str) -> Any:
    def in_the_cast(owner: Any, candidate: bpy.types.Object) -> bool:
        return is_actor(candidate) and candidate.name in owner.id_data.objects

    return PointerProperty(
        type=bpy.types.Object, name="Actor", description=description, poll=in_the_cast, update=pass_on
    )


def role_of(owner: Any) -> str:
    """Of a device, control or tracker. Empty if it has no actor, or its actor was deleted."""
    return slug(owner.actor.name) if owner.actor and owner.actor.name in owner.id_data.objects else ""
