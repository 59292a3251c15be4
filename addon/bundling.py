"""Reads the scene into a production bundle."""

from dataclasses import dataclass

import bpy
import numpy as np

from ..animations.body import Body
from ..errors import TheaterError
from ..storyboards.bundle import Bundle, Line, Role
from ..storyboards.names import slug
from .cast.properties import actors
from .doubles import families
from .gestures.clips import production_gestures
from .landmarks import measured_body
from .production import FORMAT
from .rigs.rig import Rig
from .scripts import script_of
from .stage.plan import ground_plan

LARGEST_CAST = 500


@dataclass(frozen=True, eq=False)
class Member:
    """One actor, as last measured. A new Member means that the actor has been edited."""

    name: str
    fingerprint: int
    rig: Rig
    body: Body


class Bundler:
    """Measures again only the actors that have changed, so bundles of an unchanged scene compare equal."""

    def __init__(self) -> None:
        self.cast: dict[str, Member] = {}

    def bundle(self, scene: bpy.types.Scene) -> Bundle:
        production = scene.theater
        if production.format_version > FORMAT:
            raise TheaterError("This file was made by a newer Virtual Theater. Install the newest release.")
        self.measure(scene)
        roles = []
        for role, member in self.cast.items():
            place = scene.objects[member.name].matrix_world
            roles.append(Role(role, member.name, member.body, place.translation[:], place.to_euler().z))
        gestures, variants = production_gestures(scene)
        lines = tuple(
            Line(speech.role, speech.text) for speech in script_of(scene).speeches if speech.role in self.cast
        )
        identity = production.identity or bpy.data.filepath
        return Bundle(production.title, identity, tuple(roles), ground_plan(scene), gestures, variants, lines)

    def measure(self, scene: bpy.types.Scene) -> dict[str, Member]:
        company = actors(scene)
        if len(company) > LARGEST_CAST:
            raise TheaterError(f"The cast is over the limit of {LARGEST_CAST} actors. Remove some.")
        cast: dict[str, Member] = {}
        for actor, *children in families(scene, company):
            role = slug(actor.name)
            if not role:
                raise TheaterError(f"The actor '{actor.name}' needs a letter or a digit in its name. Rename it.")
            if role in cast:
                raise TheaterError(f"'{actor.name}' and '{cast[role].name}' are both the role {role}. Rename one.")
            fingerprint, member = _fingerprint(actor, children), self.cast.get(role)
            if not member or member.fingerprint != fingerprint:
                rig = Rig(actor)
                member = Member(actor.name, fingerprint, rig, measured_body(actor, rig))
            cast[role] = member
        self.cast = cast
        return cast


def _fingerprint(actor: bpy.types.Object, children: list[bpy.types.Object]) -> int:
    parts: list[object] = [
        actor.name,
        actor.session_uid,
        actor.get("theater_rig_revision"),
        str(actor.matrix_world),
        _points(actor.data.bones, "head_local"),
    ]
    for child in children:
        if child.type == "MESH":
            # Doubles share a mesh with their original, and so follow it, unless it has shape keys.
            shape = child.data.shape_keys and _points(child.data.attributes["position"].data, "vector")
            parts += [child.session_uid, child.data.session_uid, child.hide_viewport, len(child.data.vertices), shape]
    return hash(tuple(parts))


def _points(collection: bpy.types.bpy_prop_collection, attribute: str) -> bytes:  # type: ignore[type-arg]
    values = np.empty(len(collection) * 3, dtype=np.float32)
    collection.foreach_get(attribute, values)
    return values.tobytes()
