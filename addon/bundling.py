"""Reads the scene into a production bundle."""

from dataclasses import dataclass
from functools import cached_property

import bpy
import numpy as np
from mathutils import Matrix

from ..animations.body import Body
from ..errors import TheaterError
from ..storyboards.bundle import Bundle, Role
from ..storyboards.names import slug
from .behaviour import marks
from .blocking.openings import opening
from .blocking.scores import score_of
from .cast.properties import active_actor, actors
from .controls.properties import controls_of
from .doubles import STAND_IN, families
from .gestures.clips import production_gestures
from .playing import equipment, settings
from .production import FORMAT
from .rigs.landmarks import measured_body
from .rigs.properties import REVISION
from .rigs.rig import Rig
from .rules.data import rules_of
from .stage import curtain
from .voices.casting import voices_of

LARGEST_CAST = 500
_GLANCED = 12


@dataclass(frozen=True, eq=False)
class Member:
    """One actor, as last measured. A new Member means that the actor has been edited or moved."""

    name: str
    fingerprint: int
    place: tuple[Matrix, Matrix]  # in the world, and its own, since the first lags in a disabled collection
    body: Body

    @cached_property
    def rig(self) -> Rig:
        return Rig(bpy.data.objects[self.name])


class Bundler:
    """Measures again only the actors that have changed, so bundles of an unchanged scene compare equal."""

    def __init__(self) -> None:
        self.cast: dict[str, Member] = {}
        self._turn = 0

    def bundle(self, scene: bpy.types.Scene, glance: bool = False) -> Bundle:
        production = scene.theater
        if production.format_version > FORMAT:
            raise TheaterError("This file was made by a newer Virtual Theater. Install the newest release.")
        self.measure(scene, glance)
        things = dict(scene.objects.items())  # a scene finds one by name only slowly
        roles = [_role(role, things[one.name], one.body) for role, one in self.cast.items()]
        gestures, variants = production_gestures(scene)
        plans = settings.plans_of(scene, settings.by_name(scene))
        first = next(iter(plans), "")
        return Bundle(
            title=production.title,
            production_id=production.identity or bpy.data.filepath,
            roles=tuple(roles),
            plan=plans.get(first) or settings.plan_of(scene, first),
            gestures=gestures,
            variants=variants,
            score=score_of(scene),
            settings=plans,
            setting=first,
            looks=tuple(slug(look.name) for look in scene.theater_stage.looks),
            cameras=tuple(equipment.cameras(scene)),
            sounds=tuple(equipment.sounds()),
            has_curtain=bool(curtain.halves(scene)),
            boards=equipment.boards(scene),
            seats=equipment.spectators(scene),
            controls=controls_of(scene),
            rules=rules_of(scene),
            voices=voices_of(scene),
            seed=scene.theater_manners.seed,
            terms=marks.terms(scene),
            corrections=marks.corrections(scene),
        )

    def measure(self, scene: bpy.types.Scene, glance: bool = False) -> dict[str, Member]:
        """A glance finds whoever is new or has moved, but seeks edits only in the active actor and a few in turn."""
        company = actors(scene)
        if len(company) > LARGEST_CAST:
            raise TheaterError(f"The cast is over the limit of {LARGEST_CAST} actors. Remove some.")
        cast: dict[str, Member] = {}
        self._turn = self._turn + _GLANCED if self._turn + _GLANCED < len(company) else 0
        in_turn = {*company[self._turn : self._turn + _GLANCED], active_actor(bpy.context)}
        for actor, *children in families(scene, company):
            role = slug(actor.name)
            if not role:
                raise TheaterError(f"The actor '{actor.name}' needs a letter or a digit in its name. Rename it.")
            if role in cast:
                raise TheaterError(f"'{actor.name}' and '{cast[role].name}' are both the role {role}. Rename one.")
            member, place = self.cast.get(role), (actor.matrix_world.copy(), actor.matrix_basis.copy())
            passed = glance and member and (member.name, member.place) == (actor.name, place) and actor not in in_turn
            fingerprint = member.fingerprint if passed else _fingerprint(actor, children)
            if not member or member.fingerprint != fingerprint:
                rig = Rig(actor)
                member = Member(actor.name, fingerprint, place, measured_body(actor, rig))
                vars(member)["rig"] = rig  # as the property would cache it
            elif member.place != place:
                member = Member(actor.name, fingerprint, place, member.body)
            cast[role] = member
        self.cast = cast
        return cast


def _role(role: str, actor: bpy.types.Object, body: Body) -> Role:
    manners = actor.theater_manners
    return Role(role, actor.name, body, *opening(actor), mode=manners.mode.lower(), liveliness=manners.liveliness)


def _fingerprint(actor: bpy.types.Object, children: list[bpy.types.Object]) -> int:
    parts: list[object] = [
        actor.name,
        actor.session_uid,
        actor.get(REVISION),
        tuple(round(scale, 4) for scale in actor.matrix_world.to_scale()),
        _points(actor.data.bones, "head_local"),
    ]
    for child in children:
        if child.type == "MESH" and STAND_IN not in child:
            # Doubles share a mesh with their original, and so follow it. Faces and a figure's twin are copies.
            copied = child.data.shape_keys or actor.theater_actor.is_figure
            shape = copied and _points(child.data.attributes["position"].data, "vector")
            parts += [child.session_uid, child.data.session_uid, child.hide_viewport, len(child.data.vertices), shape]
    return hash(tuple(parts))


def _points(collection: bpy.types.bpy_prop_collection, attribute: str) -> bytes:  # type: ignore[type-arg]
    values = np.empty(len(collection) * 3, dtype=np.float32)
    collection.foreach_get(attribute, values)
    return values.tobytes()
