"""Makes a scene's scenery. It spoils the open file, so it runs in a Blender of its own."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
from mathutils import Matrix

from ...errors import TheaterError
from ...rehearsal.voices.sounds import path_of
from ...storyboards import scenery
from ...storyboards.bundle import Bundle
from ...storyboards.names import slug
from ...storyboards.scenery import MOST_THINGS, Actor, Camera, Channel, Index, Lamp, Thing
from ..baking.set_aside import put_take_away
from ..cast import distant
from ..cast.properties import actors
from ..doubles import families
from ..headless.jobs import announce
from ..playing import equipment, settings
from ..stage import curtain, lights, looks
from ..stage.catalogue import FULL, LEAF
from ..stage.furniture import score_card
from ..stage.parts import PART, given_name
from ..stage.plan import STRUCK, prop_objects
from ..voices.packed import file_of
from .model import Model
from .skins import Skin, relax_face

MOST_IN_FULL = 12  # actors, beyond which those with the fewest lines are sent simple, and with still faces
MOST_FACES = 60_000  # of one piece; a denser one is thinned


def make(scene: bpy.types.Scene, bundle: Bundle) -> bytes:
    """`scene` must be the one that is shown."""
    put_take_away(scene)
    width = next((half.delta_scale.x for half in curtain.halves(scene)), 1.0)
    cameras, sounds = equipment.cameras(scene), _sounds(bundle)
    camera = next((name for name, one in cameras.items() if one == scene.camera), next(iter(cameras), ""))
    extras = _simplify_extras(scene, bundle)
    _put_at_rest(scene, bundle)
    with tempfile.TemporaryDirectory() as scratch:
        model = Model(Path(scratch))
        skins = {actor: Skin(actor, f"a{row}", actor not in extras) for row, actor in enumerate(actors(scene))}
        survey = _Survey(scene, bundle, model, skins)
        names = list(bundle.settings) or [""]
        for number, setting in enumerate(names):
            announce(f"Making the scenery {60 * number // len(names)}%")
            survey.visit(setting)
        index = Index(
            sounds={name: scenery.digest(sound) for name, sound in sounds.items()},
            things=tuple(survey.things.values()),
            actors={
                slug(actor.name): replace(_actor(actor.name, skin), likenesses=survey.likenesses[actor])
                for actor, skin in skins.items()
            },
            cards=tuple(model.add(score_card(digit).copy()) for digit in range(10)),
            channels=survey.channels,
            looks={slug(look.name): looks.saved(scene, look.name) for look in scene.theater_stage.looks},
            lamps=tuple(replace(lamp, settings=tuple(names)) for lamp, names in survey.lamps.items()),
            cameras={name: _camera(one) for name, one in cameras.items()},
            camera=camera,
            curtain=width,
            seats=bundle.seats,
            background=scene.world.color[:] if scene.world else (0.0, 0.0, 0.0),
            solid=model.paints.solid,
        )
        announce("Making the scenery 60%")
        glb = model.export(list(skins.values()))
    lines = sorted({name for recorded in bundle.voices.recordings.values() for name in recorded.values()})
    files = [glb, *sounds.values(), *(path_of(name).read_bytes() for name in lines)]
    return scenery.pack(replace(index, model=scenery.digest(glb)), files)


def _simplify_extras(scene: bpy.types.Scene, bundle: Bundle) -> list[bpy.types.Object]:
    lines = Counter(role for beat in bundle.score.beats for role in beat.roles)
    extras = sorted(actors(scene), key=lambda actor: -lines[slug(actor.name)])[MOST_IN_FULL:]
    for actor in extras:
        if actor.theater_actor.is_figure and actor.theater_actor.look.detail == "FULL":
            actor.theater_actor.look.detail = "SIMPLE"
    return extras


def _sounds(bundle: Bundle) -> dict[str, bytes]:
    """Only those that a cue or a prop plays, since a .blend may hold others that are no part of the production."""
    named = {state.sound for rule in bundle.rules.props for state in rule.states}
    named |= {slug(str(cue.args[0])) for beat in bundle.score.beats for cue in beat.cues if cue.verb == "sound"}
    files = {name: Path(file_of(sound)) for name in sorted(named) if name and (sound := equipment.sound_named(name))}
    contents = {name: file.read_bytes() for name, file in files.items() if file.is_file()}
    return {name: content for name, content in contents.items() if scenery.is_sound(content)}


def _put_at_rest(scene: Any, bundle: Bundle) -> None:
    """Has the viewport's evaluation show what a render would, with curtain closed, doors shut and faces blank."""
    for half in curtain.halves(scene):
        half.animation_data_clear()
    curtain.draw(scene, 0.0)
    pictures = {state.shows for rule in bundle.rules.props for state in rule.states}
    layers = [bpy.context.view_layer.layer_collection]
    for layer in layers:
        layers += layer.children
    for layer in layers[1:]:
        layer.hide_viewport, layer.collection.hide_viewport = False, layer.collection.hide_render
    scene.render.use_simplify, scene.render.simplify_subdivision = True, 1
    for thing in scene.objects:
        hidden = thing.get(STRUCK, (0, thing.hide_render))[1] and thing.name not in pictures
        hidden = bool(hidden and thing.type != "ARMATURE")
        if STRUCK in thing:
            thing[STRUCK] = [hidden, hidden]
        else:
            thing.hide_viewport = hidden
        if thing.name in bpy.context.view_layer.objects:
            thing.hide_set(False)
        if LEAF in thing and thing.parent and thing.parent.theater_piece.automatic:
            thing.animation_data_clear()
            thing.delta_rotation_euler.z = 0.0
        relax_face(thing)
        for modifier in thing.modifiers:
            modifier.show_viewport = modifier.show_render
    graph = bpy.context.evaluated_depsgraph_get()
    dense = {thing.original: len(thing.data.polygons) for thing in graph.objects if thing.type == "MESH"}
    for thing, faces in dense.items():
        if faces > MOST_FACES and not thing.library and not getattr(thing.data, "shape_keys", True):
            thing.modifiers.new("Thin", "DECIMATE").ratio = MOST_FACES / faces


class _Survey:
    """What is seen in each setting."""

    def __init__(self, scene: Any, bundle: Bundle, model: Model, skins: dict[bpy.types.Object, Skin]) -> None:
        self._scene, self._bundle, self._model, self._skins = scene, bundle, model, skins
        self.things: dict[tuple[object, ...], Thing] = {}
        self.lamps: dict[Lamp, list[str]] = {}
        self.channels: dict[str, Channel] = {}
        self.likenesses: dict[bpy.types.Object, dict[str, str]] = {actor: {} for actor in skins}

    def visit(self, setting: str) -> None:
        scene, model = self._scene, self._model
        settings.show(scene, setting)
        pieces = self._bundle.in_setting(setting).plan.of_kind("prop")
        props = {one: pieces[name] for name, one in prop_objects(scene).items() if name in pieces}
        seen = []
        # Nothing that would have Blender evaluate the scene again may run during this walk.
        for instance in bpy.context.evaluated_depsgraph_get().object_instances:
            shown, owner = instance.object, (instance.parent or instance.object).original
            if shown.type == "MESH" and instance.show_self and len(shown.data.polygons):
                actor = next((above for above in _lineage(owner) if above in self._skins), None)
                mesh = model.mesh(shown, f"{owner.name} {instance.persistent_id[:]}" if actor else "")
                seen.append((owner, instance.persistent_id[:], mesh, instance.matrix_world.copy(), actor))
            if len(seen) > MOST_THINGS:
                raise TheaterError(f"The stage has over {MOST_THINGS} meshes. Join some, or hide them from renders.")
        for owner, number, mesh, place, actor in seen:
            piece = next((props[above] for above in _lineage(owner) if above in props), None)
            carried = piece.slug if piece and not piece.fixed and not actor else ""
            if (key := (owner, number, mesh)) not in self.things:
                thing = Thing(model.add(mesh, self._skins.get(actor), owner, place), owner.name, {}, prop=carried)
                self.things[key] = self._describe(thing, owner, actor)
            if carried:
                place = (Matrix.Translation(piece.position) @ Matrix.Rotation(piece.heading, 4, "Z")).inverted() @ place
            self.things[key].places[setting] = _numbers(Matrix() if actor else place)
        self._light(setting)
        for family in families(scene, self._skins):
            known, found = self.likenesses[family[0]], distant.plain_likeness(family)
            if known.setdefault("", found) != found:
                known[setting] = found

    def _describe(self, thing: Thing, owner: Any, actor: bpy.types.Object | None) -> Thing:
        thing = replace(thing, role=slug(actor.name) if actor else "", piece=slug(given_name(owner)))
        for rule in self._bundle.rules.props:
            if states := tuple(slug(state.name) for state in rule.states if state.shows == owner.name):
                thing = replace(thing, state_of=rule.prop, states=states)
        if LEAF in owner and owner.parent and owner.parent.theater_piece.automatic:
            thing = replace(thing, door=(owner.matrix_world.inverted_safe() @ owner.parent.matrix_world.translation)[:])
        return replace(thing, curtain=PART in owner and owner in curtain.halves(self._scene))

    def _light(self, setting: str) -> None:
        levels, channels = looks.current(self._scene), lights.channels(self._scene)
        for name, light in channels.items():
            self.channels[name] = Channel(light.get(FULL, 1.0), levels[name][0], levels[name][1:])
            for lamp in (one for one in self._scene.objects if one.data == light and not one.hide_render):
                place = _numbers(lamp.matrix_world.normalized())
                beam = (light.spot_size, light.spot_blend) if light.type == "SPOT" else (0.0, 0.0)
                found = Lamp(name, light.type, place, *beam, follows="Aim" in lamp.constraints)
                self.lamps.setdefault(found, []).append(setting)


def _lineage(thing: Any) -> Iterator[bpy.types.Object]:
    while thing:
        yield thing
        thing = thing.parent


def _numbers(matrix: Matrix) -> tuple[float, ...]:
    return tuple(round(value, 6) for row in matrix for value in row)


def _actor(name: str, skin: Skin) -> Actor:
    ends = zip(skin.joints.round(5).tolist(), skin.tips.round(5).tolist())
    return Actor(skin.node, name, tuple((*joint, *tip) for joint, tip in ends))


def _camera(camera: Any) -> Camera:
    data = camera.data
    span = data.ortho_scale if data.type == "ORTHO" else 0.0
    return Camera(_numbers(camera.matrix_world.normalized()), data.lens * 36 / data.sensor_width, span, data.clip_start)
