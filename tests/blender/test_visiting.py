"""A production is saved, hosted and visited. What is seen there must be what the director made."""

import io
import os
import pty
import socket
import time
import wave
import zipfile
from contextlib import closing

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon import versions
from bl_ext.user_default.virtual_theater.addon.bundling import Bundler
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.live import current, sweep
from bl_ext.user_default.virtual_theater.addon.playing import settings
from bl_ext.user_default.virtual_theater.addon.remote import visit
from bl_ext.user_default.virtual_theater.addon.remote.walking import WalkingDevice
from bl_ext.user_default.virtual_theater.addon.rigs.rig import Rig
from bl_ext.user_default.virtual_theater.addon.scenery.likeness import likeness
from bl_ext.user_default.virtual_theater.addon.scripts import set_script
from bl_ext.user_default.virtual_theater.addon.stage import curtain, looks
from bl_ext.user_default.virtual_theater.addon.stage.building import build_stage
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.addon.subtitles import being_said
from bl_ext.user_default.virtual_theater.animations import face, quat
from bl_ext.user_default.virtual_theater.animations.pose import Pose
from bl_ext.user_default.virtual_theater.errors import TheaterError
from bl_ext.user_default.virtual_theater.rehearsal import wire
from bl_ext.user_default.virtual_theater.rehearsal.admission.keys import Keys
from bl_ext.user_default.virtual_theater.rehearsal.keeping.child import ChildServer
from bl_ext.user_default.virtual_theater.rehearsal.keeping.link import Link
from bl_ext.user_default.virtual_theater.rehearsal.takes.reading import read_events
from bl_ext.user_default.virtual_theater.rehearsal.voices import sounds
from bl_ext.user_default.virtual_theater.storyboards import production, scenery
from mathutils.kdtree import KDTree

SCRIPT = """# Act 1

ANN
One.

# Act 2

[[light night 0s]] [[curtain close 0s]] [[camera plan]] [[sound door_bell]]

ANN
Two, and a good many more words after that. [[go]]
"""
SECRET = "unpublished-sequel"


def points(*things):
    graph, found = bpy.context.evaluated_depsgraph_get(), []
    for shown in (thing.evaluated_get(graph) for thing in things):
        local = np.empty((len(shown.data.vertices), 3), np.float32)
        shown.data.vertices.foreach_get("co", local.ravel())
        found.append(local @ np.array(shown.matrix_world)[:3, :3].T + shown.matrix_world.translation)
    return np.concatenate(found)


def farthest(ours, theirs):
    tree = KDTree(len(theirs))
    for number, point in enumerate(theirs.tolist()):
        tree.insert(point, number)
    tree.balance()
    return max(tree.find(point)[2] for point in ours[::7].tolist())


def most_askew(mesh):
    """The least cosine between a corner's normal and its face's."""
    normals, faces = mesh.corner_normals, (face for face in mesh.polygons if face.area > 1e-4)
    return min(face.normal.dot(normals[corner].vector) for face in faces for corner in face.loop_indices)


def posed(actor):
    """Its skin, with every joint turned and every face unit half on."""
    turns = quat.normalized(quat.IDENTITY + np.random.default_rng(1).normal(0, 0.15, (1, 52, 4)))
    Rig(actor).show(actor, Pose(turns, np.array([[1.0, 2.0, 0.9]]), np.full((1, len(face.UNITS)), 0.5)))
    bpy.context.view_layer.update()
    return points(*(part for part in actor.children_recursive if part.type == "MESH" and part.visible_get()))


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline and current.visit, current.message
        time.sleep(0.01)
        visit.tick()


def inventory():
    kinds = ("scenes", "objects", "meshes", "materials", "images", "armatures", "lights", "cameras", "libraries")
    return {kind: sorted(getattr(bpy.data, kind).keys()) for kind in kinds}, bpy.context.window.scene.name


def painted(thing, kind):
    material = thing.data.materials[0] = bpy.data.materials.new(SECRET)
    tree = versions.node_tree(material)
    node = tree.nodes.new(kind)
    tree.links.new(node.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    return node


@pytest.fixture
def scene(tmp_path):
    """Act 1 has a desk, and Act 2 a bench, Ann in a dress, and the bell elsewhere."""
    scene = bpy.context.scene
    scene.theater_stage.rows = 0
    build_stage(scene)
    ann = add_actor("Ann", detail="SIMPLE", top="SUIT")
    ann.theater_voice.engine = "SILENT"
    desk, bench, bell = (
        add_piece(scene, model, model.title(), (x, 1), 0) for x, model in zip((-2, 2, 3), ("desk", "bench", "bell"))
    )
    for name in ("Door Bell", SECRET):
        with wave.open(str(tmp_path / f"{name}.wav"), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(name.encode() * 400)
        bpy.ops.theater.add_sound(filepath=str(tmp_path / f"{name}.wav"))
    set_script(scene, "Two Acts", SCRIPT)
    for name, piece in (("Act 1", desk), ("Act 2", bench)):
        settings.add(scene, name)
        settings.assign(scene, name, [piece], alone=True)
    settings.dress(scene, "Act 2", ann, {"top": "DRESS"})
    settings.preset(scene, "Act 2", bell, bell.matrix_basis.inverted())
    yield scene
    visit.leave()


def test_a_visitor_sees_and_plays_what_the_director_made(scene, tmp_path, shared_data):
    bpy.ops.import_scene.gltf(filepath=str(shared_data / "rigs/CesiumMan.glb"))
    guest = bpy.context.view_layer.objects.active = next(o for o in scene.objects if o.pose and o.name != "Ann")
    bpy.ops.theater.use_as_actor()
    guest.name, scene.objects["Desk"][SECRET] = "Guest", SECRET
    chequer = painted(scene.objects["Desk"], "ShaderNodeTexChecker")
    chequer.inputs["Color1"].default_value, chequer.inputs["Color2"].default_value = (0.8, 0, 0, 1), (0, 0, 0.4, 1)
    bpy.ops.theater.save_production(filepath=str(tmp_path / "Two Acts"))
    made = production.read(tmp_path / "Two Acts.production")
    with zipfile.ZipFile(io.BytesIO(made.scenery)) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
        index = scenery.read_index(archive.read("index.json"))
    assert SECRET.encode() not in everything and b"/tmp" not in everything
    skins = {"Guest": posed(guest), "Ann": posed(scene.objects["Ann"])}
    desk = points(scene.objects["Desk"])
    settings.show(scene, "Act 2")
    dressed, bell = posed(scene.objects["Ann"]), points(scene.objects["Bell"])
    night = looks.saved(scene, "night")

    # The visitor's own file has objects of the same names.
    before, server, keys = inventory(), ChildServer(made.bundle, tmp_path, 0, 0), Keys(made.bundle.production_id)
    try:
        director = Link("127.0.0.1", server.whereabouts["local_port"], keys.director)
        director.send(wire.SCENERY + made.scenery)
        bpy.context.window_manager.theater_visit.link = f"{server.whereabouts['url']}#key={keys.company}"
        bpy.ops.theater.join_rehearsal()
        until(lambda: director.poll() is not None and current.visit.view)
        stage, objects = bpy.context.scene, bpy.data.objects
        sweep.sweep()
        for name, skin in skins.items():
            shown = posed(objects[f"» {name}"])
            assert max(farthest(shown, skin), farthest(skin, shown)) < 0.004, name
        assert farthest(points(objects["» Desk"]), desk) < 1e-4 and "» Bench" not in stage.objects
        assert most_askew(objects["» Proscenium"].data) > most_askew(objects["Proscenium"].data) - 0.1
        colors = [slot.material.diffuse_color[:3] for slot in objects["» Desk"].material_slots]
        assert any(color == pytest.approx((0.4, 0, 0.2), abs=0.03) for color in colors)
        assert len([image for image in bpy.data.images if "theater_visiting" in image and image.size[0]]) == 1
        assert curtain.opening(stage) == pytest.approx(1.0)

        director.send({"type": "command", "role": "", "verb": "go", "values": []})
        until(
            lambda: any(text.startswith("Two") for _, text in being_said(stage)) and stage.camera.data.type == "ORTHO"
        )
        assert "» Bench" in stage.objects and "» Desk" not in stage.objects
        assert farthest(points(objects["~» Bell"]), bell) < 0.01
        until(lambda: curtain.opening(stage) == pytest.approx(0.0))
        assert looks.current(stage) == {name: pytest.approx(levels, abs=1e-4) for name, levels in night.items()}
        sweep.sweep()
        assert farthest(posed(objects["» Ann"]), dressed) < 0.004
        until(lambda: sounds.path_of(index.sounds["door_bell"]).exists())

        bpy.ops.theater.take_role(role="ann")
        until(lambda: current.visit.role == "ann")
        bpy.ops.theater.move_actor(verb="use", target="bell")
        ours, theirs = pty.openpty()
        bpy.ops.theater.use_own_device(port=os.ttyname(theirs))
        clock = iter(range(0, 10**6, 20))
        until(lambda: os.write(ours, b"%d,10,-10,0\n" % next(clock)) and current.visit.device.report.get("sending"))
        bpy.ops.theater.use_own_device()
        bpy.ops.theater.direct(verb="freeze")
        until(lambda: "Only the director" in current.message)

        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "own.blend"), copy=True, compress=False)
        saved = (tmp_path / "own.blend").read_bytes()
        assert inventory() == before and keys.company.encode() not in saved and b"theater paint" not in saved
        until(lambda: current.visit.view)
        bpy.ops.theater.leave_rehearsal()
        assert inventory() == before
    finally:
        server.stop()
    done = {event.verb for event in read_events(next(tmp_path.glob("*.take"))) if event.role == "ann"}
    assert {"use", "hips"} <= done


def test_the_scenery_is_made_again_for_edits_that_show_and_no_others(scene):
    def seen():
        looking = likeness(scene.session_uid, bundle)
        while True:
            try:
                next(looking)
            except StopIteration as done:
                return done.value

    objects, bundle = scene.objects, Bundler().bundle(scene)
    history = [seen()]
    objects["Ann"].location.x = objects["Ann"].pose.bones[0].location.x = 2.0
    assert seen() == history[0]
    for edit in (
        lambda: setattr(objects["Desk"].location, "x", 0.5),
        lambda: setattr(objects["Desk"].data.vertices[0].co, "z", 3.0),
        lambda: setattr(objects["Desk"].theater_piece, "color", (1, 0, 0)),
        lambda: setattr(objects["Ann"].theater_actor.look, "hair_color", (1, 0, 0)),
        lambda: objects["Desk"].modifiers.new("Bevel", "BEVEL"),
        lambda: looks.save(scene, "Dawn"),
    ):
        edit()
        assert seen() not in history
        history.append(seen())


def test_writing_to_a_line_that_was_hung_up_does_not_end_blender():
    ours, theirs = socket.socketpair()
    theirs.close()
    with ours, pytest.raises(BrokenPipeError):
        ours.send(b"goodbye")


def test_a_device_whose_reader_has_died_says_so_and_cannot_be_calibrated():
    with closing(WalkingDevice("no such port")) as device:
        device._process.kill()
        device._process.wait()
        device.poll("")
        assert "no longer being read" in device.report["problem"] and not device.report.get("sending")
        with pytest.raises(TheaterError, match="no longer being read"):
            device.calibrate()
