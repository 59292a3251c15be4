"""The live view skips actors who are out of view, and shows light twins of those who are far away."""

from math import pi
from types import SimpleNamespace

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon import doubles
from bl_ext.user_default.virtual_theater.addon.bundling import Bundler
from bl_ext.user_default.virtual_theater.addon.cast import distant
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.cast.figure import data
from bl_ext.user_default.virtual_theater.addon.live import beat, detail, resting, sweep
from bl_ext.user_default.virtual_theater.addon.live.view import View
from bl_ext.user_default.virtual_theater.addon.rigs.rig import Rig
from bl_ext.user_default.virtual_theater.addon.stage import doors, following, parts
from bl_ext.user_default.virtual_theater.addon.stage.cameras import SPEAKER
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.rehearsal import snapshot
from bl_ext.user_default.virtual_theater.rehearsal.world import World
from bl_ext.user_default.virtual_theater.storyboards.commands import Command


class Live:
    """A view of a world, with no server between them."""

    def __init__(self):
        self.scene, self.bundler = bpy.context.scene, Bundler()
        bpy.context.view_layer.update()
        self.world = World(self.bundler.bundle(self.scene))
        self.view = View(self.scene, self.world.bundle, self.bundler.cast, set())

    def tell(self, role, verb, *args):
        self.world.obey(Command(role, verb, args))
        return self

    def after(self, seconds, speaker=""):
        for _ in range(round(seconds * 60)):
            self.world.step()
        state = snapshot.restore(snapshot.capture(self.world), self.world.bundle)
        self.view.show(self.scene, SimpleNamespace(snapshot=state, clips=self.world.clips, pictures={}), speaker)
        bpy.context.view_layer.update()
        return self


@pytest.fixture
def scene():
    scene = bpy.context.scene
    add_actor("Ann", detail="SIMPLE").location.x = -3
    add_actor("Bob", detail="SIMPLE").location.x = 3
    yield scene
    sweep.sweep()


def watch(x, distance=3.0):
    scene = bpy.context.scene
    if not scene.camera:
        scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
        scene.collection.objects.link(scene.camera)
    scene.camera.location, scene.camera.rotation_euler = (x, -distance, 1.2), (pi / 2, 0, 0)
    bpy.context.view_layer.update()


def joint(name, bone):
    armature = bpy.data.objects[name]
    return np.array(armature.matrix_world @ armature.pose.bones[bone].head)


def points(*names):
    graph = bpy.context.evaluated_depsgraph_get()
    parts = [bpy.data.objects[name].evaluated_get(graph) for name in names]
    return np.array([part.matrix_world @ vertex.co for part in parts for vertex in part.data.vertices])


def test_one_out_of_view_is_not_posed_and_is_right_when_seen_again(scene):
    watch(-3)
    live = Live().after(0)
    hand = joint("~Bob", "RightHand")
    live.tell("ann", "gesture", "wave").tell("bob", "gesture", "wave").after(0.8)
    assert joint("~Ann", "RightHand")[2] > 1.2
    assert (joint("~Bob", "RightHand") == hand).all()
    watch(3)
    live.after(0)
    assert joint("~Bob", "RightHand")[2] > 1.2
    live.tell("bob", "place", -2.0, 2.0, 0.0).after(0.1)
    assert joint("~Bob", "Hips")[:2] == pytest.approx((-2, 2), abs=0.1), "no ghost stays behind in the picture"


def test_props_doors_and_cameras_follow_one_who_is_out_of_view(scene):
    bpy.ops.theater.build_stage()
    add_piece(scene, "bell", "Bell", (3.2, -0.5, 0.8))
    leaf = doors.leaf_of(add_piece(scene, "door", "Door", (3.0, 0.9, 0.0)))
    following.set_eyes(scene, bpy.data.objects["Ann"])
    scene.camera = None
    watch(-30)
    live = Live().after(0).tell("bob", "use", "bell").tell("ann", "gesture", "bow").after(1.2, "bob")
    assert not live.view.troupe.seen.any()

    def followers():
        things = (parts.built(scene)[SPEAKER], *map(bpy.data.objects.get, ("~Bell", following.EYES)))
        return np.array([thing.matrix_world.translation for thing in things])

    while not live.world.actors["held"].any():
        live.after(0.3, "bob")
    unseen = followers()
    scene.theater_overlay.detail = "FULL"
    live.after(0, "bob")
    assert np.abs(followers() - unseen).max() < 1e-5
    assert unseen[0] == pytest.approx(joint("~Bob", "Head"), abs=1e-4)
    scene.theater_overlay.detail = "AUTO"
    live.tell("bob", "place", 3.0, 0.3, 0.0).after(0.1)
    assert leaf.matrix_world.to_euler().z - leaf.parent.matrix_world.to_euler().z > 1
    live.tell("bob", "place", 0.0, -2.0, 0.0).after(0.1)
    assert leaf.matrix_world.to_euler().z == pytest.approx(leaf.parent.matrix_world.to_euler().z)


def test_a_twin_stands_and_speaks_as_its_stand_in_does(scene):
    ann = bpy.data.objects["Ann"]
    ann.scale, ann.rotation_euler.z = (1.1,) * 3, 0.7
    live = Live().tell("ann", "walk", 1.0, 0.0).tell("ann", "gesture", "shrug").after(1)
    live.world.actors["lips"][0, 0], live.world.actors["speaking"][0] = 255, 1.0
    live.after(0)
    full = points("~Ann body", "~Ann face")
    scene.theater_overlay.detail = "SIMPLE"
    live.after(0)
    assert [bpy.data.objects[name].visible_get() for name in ("~Ann body", "~Ann afar body")] == [False, True]
    apart = np.linalg.norm(points("~Ann afar body") - full, axis=1)
    assert np.median(apart) < 0.001
    assert apart.max() < 0.12, "the fingers differ"
    bpy.data.objects["~Ann afar"].pose.bones["Jaw"].rotation_quaternion = (1, 0, 0, 0)
    shut = np.linalg.norm(points("~Ann afar body") - full, axis=1)
    assert apart[shut != apart].mean() < 0.5 * shut[shut != apart].mean()
    scene.theater_overlay.detail = "AUTO"
    live.after(0)
    assert [bpy.data.objects[name].visible_get() for name in ("~Ann body", "~Ann afar body")] == [True, False]


def test_a_stand_ins_face_moves_as_shape_keys_would(scene):
    live = Live().tell("ann", "emotion", "angry").tell("ann", "say", "How dare you!").after(0.6)
    mixed = points("~Ann face")
    sweep.sweep()
    keyed = doubles.double(scene, doubles.families(scene, [bpy.data.objects["Ann"]])[0])
    Rig(bpy.data.objects["Ann"]).show(keyed, live.view.troupe.pose.rows(slice(0, 1)))
    assert live.view.troupe.pose.face[0].max() > 0.5
    assert np.abs(points("~Ann face") - mixed).max() < 1e-4


def test_the_far_are_simplified_unless_reworked_and_nothing_is_left_behind(scene, monkeypatch):
    monkeypatch.setattr(detail, "SMALL_COMPANY", 1)
    monkeypatch.setattr(sweep, "_WORTH_RESTING", 1)
    add_actor("Cy", detail="MARKER")
    bpy.data.objects["Bob body"].data.vertices[0].co.x += 0.3
    watch(0, 60)

    def inventory():
        kinds = ("objects", "meshes", "shape_keys", "armatures", "scenes", "collections")
        return [getattr(bpy.data, kind).keys() for kind in kinds], [
            thing.name for thing in scene.objects if thing.visible_get()
        ]

    before = inventory()
    live = Live().after(0)
    assert live.view.troupe.simple.tolist() == [True, False, True]
    assert bpy.data.collections["Cast"].hide_viewport
    watch(-3)
    assert not live.after(0).view.troupe.simple[0]
    known = live.bundler.cast["ann"]
    bpy.data.objects["Ann"].location.y = 1
    assert live.bundler.measure(scene, glance=True)["ann"] is not known
    assert live.view.intact()
    bpy.data.objects["~Cy afar"].name = "Renamed"
    watch(0, 60)
    assert not live.after(0).view.intact()
    bpy.data.objects["Renamed"].name = "~Cy afar"
    assert live.view.intact()
    bpy.data.objects.remove(bpy.data.objects["~Ann afar"])
    assert not live.view.intact()
    bpy.data.armatures.remove(bpy.data.armatures["~Ann afar"])
    sweep.sweep()
    assert inventory() == before


def test_a_replaced_stand_in_rests_and_is_back_in_the_frame_that_needs_it(scene, monkeypatch):
    for module, name, value in ((detail, "SMALL_COMPANY", 1), (resting, "_WORTH_RESTING", 1), (resting, "_READY", 0)):
        monkeypatch.setattr(module, name, value)
    watch(0, 60)
    live = Live().after(0).tell("ann", "gesture", "wave").after(0.8)
    assert all(bpy.data.objects[name].hide_viewport for name in ("~Ann", "~Ann body", "~Bob face"))
    watch(-3)
    live.after(0)
    assert [bpy.data.objects[name].visible_get() for name in ("~Ann body", "~Ann afar body")] == [True, False]
    assert joint("~Ann", "RightHand")[2] > 1.2
    assert np.linalg.norm(points("~Ann body") - joint("~Ann", "RightHand"), axis=1).min() < 0.05
    assert bpy.data.objects["~Bob"].hide_viewport
    assert not bpy.data.objects["Ann"].hide_viewport


@pytest.mark.parametrize("phase", np.linspace(0, 1 / 60, 5).tolist())
@pytest.mark.once
def test_ticks_that_come_late_still_show_every_step_of_the_server(phase):
    pulse, now, random, steps, shown = (
        beat.Beat(),
        phase,
        np.random.default_rng(2),
        [object() for _ in range(700)],
        set(),
    )
    while now < 10:
        shown.add(step := steps[int((now - random.uniform(0, 0.002)) * 60)])
        now += pulse.wait(now, 1 / 60, step) + random.uniform(0, 0.005)
    assert len(shown) >= 597


def test_every_simple_part_wears_paints_of_the_full_one():
    """A twin takes its materials from its stand-in."""
    names, ends = data()["faces_names"].tolist(), data()["faces_ends"]
    paints = {name: set(faces["paint"]) for name, faces in zip(names, np.split(data()["faces"], ends))}
    for name in (name for name in names if f"simple {name}" in paints):
        assert paints[f"simple {name}"] <= paints[name] | (paints["head"] if name == "features" else set()), name


def test_a_copy_of_a_figure_has_a_twin_from_its_likeness_alone(scene):
    """As in a remote Blender, where the likeness comes from another computer."""
    ann, bob = bpy.data.objects["Ann"], bpy.data.objects["Bob"]
    bpy.context.view_layer.update()
    text = distant.plain_likeness(doubles.families(scene, [ann])[0])
    for bad in (
        "",
        "[1, 2]",
        '[{"hat": "none"}, 1]',
        text.replace('"CROP"', "7").replace(", 1.0]", ", NaN]"),
        "[" * 9999,
    ):
        assert distant.read(bad) is None
    ann.theater_actor.is_figure = bob.theater_actor.is_figure = False
    ann[distant.LIKENESS], scene.theater_overlay.detail, materials = text, "SIMPLE", bpy.data.materials.keys()
    assert Live().after(0).view.troupe.simple.tolist() == [True, False]
    assert points("~Ann afar body").mean(axis=0)[:2] == pytest.approx((-3, 0), abs=0.1)
    sweep.sweep()
    assert bpy.data.materials.keys() == materials
