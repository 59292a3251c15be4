"""Builds a scene from the scenery, of the same parts as the director's own, so that one View serves both."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
from mathutils import Matrix, Vector

from ...errors import TheaterError
from ...storyboards import scenery
from ...storyboards.bundle import Bundle
from ...storyboards.rules import Rules
from ...storyboards.scenery import Index, Thing
from .. import versions
from ..bundling import Member
from ..cast.distant import LIKENESS
from ..stage import cameras, looks, viewing
from ..stage.catalogue import FULL, LEAF
from ..stage.parts import PART
from ..stage.shapes import placed
from ..stage.venue import SIDES
from .marks import VISITING, marked, strike

_PREFIX = "» "  # keeps names apart from the user's own, and is no part of a slug
_SMALL = Matrix.Scale(0.04, 4)  # as on the director's stage, so that no lamp's cone crosses the view


class Stage:
    """It keeps names, never references."""

    def __init__(self, index: Index, library: Path, home: str) -> None:
        self.index = index
        self._names: dict[str, str] = {}  # by node
        self._props: dict[str, str] = {}
        self._lamps: list[str] = []
        scene: Any = bpy.data.scenes.new(f"{_PREFIX}Rehearsal")
        scene[VISITING] = home
        try:
            self._unpack(scene, library)
            self._equip(scene)
        except (OSError, *scenery.MISSHAPEN) as error:
            strike()
            library.unlink(missing_ok=True)
            raise TheaterError(scenery.DAMAGED) from error

    def cast(self, bundle: Bundle) -> dict[str, Member]:
        """An actor who is newer than the scenery is not seen until it has been made again."""
        actors = self.index.actors
        known = [role for role in bundle.roles if role.slug in actors]
        return {role.slug: Member(self._names[actors[role.slug].node], 0, "", role.body) for role in known}

    def rules(self, rules: Rules) -> Rules:
        """With the names that the states' objects have here."""
        named = {thing.name: self._names[thing.node] for thing in reversed(self.index.things) if thing.state_of}
        props = (
            replace(rule, states=tuple(replace(state, shows=named.get(state.shows, "")) for state in rule.states))
            for rule in rules.props
        )
        return replace(rules, props=tuple(props))

    def arrange(self, scene: bpy.types.Scene, bundle: Bundle) -> None:
        """For the bundle's setting. What is not in it leaves the scene."""
        objects, pieces = bpy.data.objects, bundle.plan.of_kind("prop")
        settings = [name for thing in self.index.things for name in thing.places]
        setting = bundle.setting if bundle.setting in settings else next(iter(settings), "")
        roles = {role.slug for role in bundle.roles}
        for prop, name in self._props.items():
            if _put_in(scene, objects[name], prop in pieces):
                objects[name].matrix_basis = placed(pieces[prop].position, pieces[prop].heading)
        for role, actor in self.index.actors.items():
            _put_in(scene, objects[self._names[actor.node]], role in roles)
            objects[self._names[actor.node]][LIKENESS] = actor.likenesses.get(setting, actor.likenesses.get("", ""))
        for thing in self.index.things:
            made = objects[self._names[thing.node]]
            wanted = setting in thing.places and thing.prop in ("", *pieces) and thing.role in ("", *roles)
            if _put_in(scene, made, wanted):
                place = _matrix(thing.places[setting])
                if LEAF in made:
                    made.parent.matrix_basis = place @ Matrix.Translation(thing.door)
                else:  # by its parts, since setting a matrix would cancel the curtain's Delta Scale
                    made.location, turn, made.scale = place.decompose()
                    made.rotation_euler = turn.to_euler()
        for lamp, name in zip(self.index.lamps, self._lamps):
            _put_in(scene, objects[name], setting in lamp.settings)
        scene.view_layers[0].update()

    def _unpack(self, scene: bpy.types.Scene, library: Path) -> None:
        index, known = self.index, set(bpy.data.libraries)
        nodes = [*(actor.node for actor in index.actors.values()), *(thing.node for thing in index.things)]
        with bpy.data.libraries.load(str(library)) as (_, wanted):
            wanted.objects = list(nodes)
        bpy.data.batch_remove(set(bpy.data.libraries) - known)
        made = dict(zip(nodes, wanted.objects))
        for prop in dict.fromkeys(thing.prop for thing in index.things if thing.prop):
            carrier = _new(scene, prop)
            carrier.theater_piece.kind, self._props[prop] = "PROP", carrier.name
        for actor in index.actors.values():
            made[actor.node].name, made[actor.node].theater_actor.is_actor = _PREFIX + actor.name, True
        sides = iter(SIDES)
        for thing in index.things:
            made[thing.node].name = _PREFIX + thing.name
            self._fit(scene, thing, made[thing.node])
            if thing.curtain:
                made[thing.node][PART], made[thing.node].delta_scale.x = f"{next(sides, '')} Curtain", index.curtain
        for node, one in made.items():
            self._names[node], one.hide_select, one.use_fake_user = one.name, True, True
        for material in {slot.material for one in made.values() for slot in one.material_slots if slot.material}:
            material.diffuse_color = index.solid.get(material.name.partition(".")[0], material.diffuse_color)

    def _fit(self, scene: bpy.types.Scene, thing: Thing, made: Any) -> None:
        if thing.prop:
            made.parent = bpy.data.objects[self._props[thing.prop]]
        elif thing.door:
            made.parent, made[LEAF], made.location = _new(scene, "Doorway"), True, -Vector(thing.door)

    def _equip(self, scene: Any) -> None:
        index, lights = self.index, {}
        built = {name: _new(scene, name) for name in (cameras.SPEAKER, cameras.SPOT_AIM)}
        built[cameras.SPEAKER].location.z, built[cameras.SPOT_AIM].location.z = cameras.SPEAKER_HEIGHTS
        for lamp in index.lamps:
            if lamp.channel not in lights:
                lights[lamp.channel] = _light(lamp, index.channels[lamp.channel])
            made = _new(scene, f"{lamp.channel} Lamp", lights[lamp.channel])
            made.matrix_basis = _matrix(lamp.place) @ (_SMALL if lamp.kind == "SPOT" else Matrix())
            self._lamps.append(made.name)
            if lamp.follows:
                built["Follow Spot Lamp"] = made
        for name, levels in index.looks.items():
            looks.save(scene, name, levels)
        for name, camera in index.cameras.items():
            data: Any = marked(bpy.data.cameras.new(name))
            data.lens, data.clip_start, data.display_size, data.passepartout_alpha = (
                camera.lens,
                camera.near,
                0.12,
                0.95,
            )
            data.type, data.ortho_scale = ("ORTHO", camera.span) if camera.span else ("PERSP", 1.0)
            made = built["Close-up Camera" if name == "close_up" else f"{name} Camera"] = _new(scene, name, data)
            made.matrix_basis = _matrix(camera.place)
            if name == "close_up":
                made.matrix_basis = Matrix.LocRotScale(*cameras.close_up((0, 0, 0), 0.0)[:2], None)
            if name == index.camera:
                scene.camera = made
        for name, made in built.items():
            made[PART] = name
        cameras.connect(built)
        scene.world = marked(bpy.data.worlds.new("Rehearsal"))
        scene.world.color = index.background
        background = next(node for node in versions.node_tree(scene.world).nodes if node.type == "BACKGROUND")
        background.inputs["Color"].default_value = (*index.background, 1.0)
        scene.view_settings.view_transform = "Standard"
        viewing.solid_look(scene.display.shading)


def _light(lamp: scenery.Lamp, channel: scenery.Channel) -> bpy.types.Light:
    light: Any = marked(bpy.data.lights.new(lamp.channel, lamp.kind))
    light[PART], light[FULL] = lamp.channel, float(channel.full) or 1.0
    light.energy, light.color, light.cutoff_distance = channel.level * channel.full, channel.color, 0.1
    if lamp.kind == "SPOT":
        light.spot_size, light.spot_blend, light.shadow_soft_size = lamp.cone, lamp.blend, 0.2
    return light


def _new(scene: bpy.types.Scene, name: str, data: Any = None) -> Any:
    made: Any = marked(bpy.data.objects.new(_PREFIX + name, data))
    made.hide_select, made.use_fake_user, made.empty_display_size = True, True, 0.001
    scene.collection.objects.link(made)
    return made


def _put_in(scene: bpy.types.Scene, thing: bpy.types.Object, wanted: bool) -> bool:
    if wanted != (thing.name in scene.collection.objects):
        (scene.collection.objects.link if wanted else scene.collection.objects.unlink)(thing)
    return wanted


def _matrix(numbers: scenery.Matrix) -> Matrix:
    return Matrix([numbers[row : row + 4] for row in range(0, 16, 4)])
