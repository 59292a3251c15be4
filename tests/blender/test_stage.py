"""The venues, and building them again."""

from math import cos, radians, sin

import bpy
import pytest
from bl_ext.user_default.virtual_theater.addon.stage import curtain, parts
from bl_ext.user_default.virtual_theater.addon.stage.building import build_stage, venue_of
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.addon.stage.plan import ground_plan
from bl_ext.user_default.virtual_theater.animations.reference import REFERENCE
from bl_ext.user_default.virtual_theater.rehearsal.world import World
from bl_ext.user_default.virtual_theater.storyboards.bundle import Bundle, Role
from bl_ext.user_default.virtual_theater.storyboards.commands import Command
from bpy_extras.object_utils import world_to_camera_view
from marks import first_then_once
from mathutils import Vector

VENUES = ("PROSCENIUM", "THRUST", "ROUND", "BLACK_BOX")
MARKS = {f"{end}{side}" for end in ("down_", "", "up_") for side in ("left", "center", "right")}
WINGS = {f"wing_{end}_{side}" for end in ("down", "up") for side in ("left", "right")}
SIZES = {
    "usual": {},
    "smallest": {"width": 4, "depth": 3, "height": 2.8, "wings": 1.5, "backstage": 1, "rows": 0},
    "deep": {"width": 7, "depth": 12, "wall_angle": radians(35), "sides": "LEGS", "rows": 12},
}


def stage(**settings):
    scene = bpy.context.scene
    for name, value in settings.items():
        setattr(scene.theater_stage, name, value)
    assert bpy.ops.theater.build_stage() == {"FINISHED"}
    return scene


def counts():
    return [len(getattr(bpy.data, kind)) for kind in ("objects", "meshes", "materials", "lights", "cameras", "worlds")]


def first_hit(scene, start, end):
    """What a viewer sees first, looking through the backs of faces."""
    start, toward = Vector(start), (Vector(end) - Vector(start)).normalized()
    while True:
        hit, at, normal, _, obj, _ = scene.ray_cast(bpy.context.evaluated_depsgraph_get(), start, toward)
        if not hit or normal.dot(toward) < 0:
            return obj and obj.name
        start = at + toward * 1e-4


@pytest.mark.parametrize("size", first_then_once(SIZES))
@pytest.mark.parametrize("kind", VENUES)
def test_every_mark_is_seen_from_the_house_and_every_entrance_can_be_walked_to(kind, size):
    scene = stage(kind=kind, **SIZES[size])
    plan = ground_plan(scene)
    marks, entrances = plan.of_kind("mark"), plan.of_kind("entrance")
    assert (set(marks), set(entrances)) == (MARKS, WINGS)
    assert marks["down_left"].position[0] > 0 > marks["down_left"].position[1]
    assert len({piece.slug for piece in plan.pieces}) == len(plan.pieces)
    for mark in marks.values():
        x, y, _ = world_to_camera_view(scene, scene.camera, Vector(mark.position))
        assert 0 < x < 1 and 0 < y < 1
        assert first_hit(scene, scene.camera.location, Vector(mark.position) + Vector((0.05, 0, 0))) == "Floor"
    for name, entrance in entrances.items():
        x, y, _ = entrance.position
        assert sin(entrance.heading) * x < 0, "it faces the stage"
        if name.endswith("left"):
            world = World(Bundle(roles=(Role("ann", "Ann", REFERENCE),), plan=plan))
            world.obey(Command("ann", "exit", (name,)))
            while world.time < 15 and not any(event.verb == "exited" for event in world.events):
                world.step()
            beyond = world.actors[0]["position"][:2] - (x, y)
            assert beyond @ (-sin(entrance.heading), cos(entrance.heading)) > 0.2, name


@pytest.mark.parametrize("kind", VENUES)
def test_the_floor_has_the_typed_size_and_seats_rise_and_face_it(kind):
    scene = stage(kind=kind, width=8.5, depth=7, rows=3)
    xs, ys = zip(*venue_of(scene).boards())
    assert (max(xs) - min(xs), max(ys)) == pytest.approx((8.5, 3.5))
    for x, y, name in ((4.2, 0.01, "Floor"), (0.01, 3.4, "Floor"), (0.3, -3.4, "Floor"), (0, -4.9, "House Floor")):
        assert first_hit(scene, (x, y, 0.2), (x, y, -1)) == name
    rows = venue_of(scene).seats()
    assert rows[0][0][2] < rows[1][0][2] < rows[2][0][2]
    assert all(x * sin(heading) - y * cos(heading) < 0 for row in rows for x, y, _, heading in row)
    x, y, z, _ = rows[2][3]
    assert first_hit(scene, (x, y, z + 1.5), (x, y, z)) == "Seats"


def test_walls_are_solid_from_the_house_and_clear_from_backstage():
    scene = stage()
    add_piece(scene, "box", "Trunk", (0, 0), size=(1, 1, 2))
    assert first_hit(scene, (2, 0, 1.5), (2, 9, 1.5)) == "Back Wall"
    assert first_hit(scene, (0, 4.5, 1.5), (0, 0, 1.5)) == "Trunk"
    assert first_hit(scene, (7, 0.1, 1.5), (0, 0.1, 1.5)) == "Trunk"
    assert scene.display.shading.show_backface_culling


@pytest.mark.parametrize("engine", ["BLENDER_WORKBENCH", "CYCLES"])
def test_a_render_from_backstage_sees_through_the_wall(engine, tmp_path):
    scene = stage(rows=0)
    add_piece(scene, "box", "Trunk", (0, 0), size=(3, 1, 3)).theater_piece.color = (1, 0, 1)
    scene.camera.location, scene.camera.rotation_euler = (0, 4.5, 1.5), (radians(90), 0, radians(180))
    scene.render.engine, scene.render.filepath = engine, str(tmp_path / "view.png")
    scene.render.resolution_x = scene.render.resolution_y = 5
    scene.cycles.samples, scene.cycles.use_denoising, scene.display.render_aa = 32, False, "OFF"
    bpy.ops.render.render(write_still=True)
    red, green, blue = bpy.data.images.load(scene.render.filepath).pixels[48:51]
    assert min(red, blue) > 2 * green + 0.02


def test_building_again_and_touring_the_venues_leaves_no_litter():
    scene = stage(rows=1)
    for kind in (*VENUES, "PROSCENIUM"):
        scene.theater_stage.kind = kind
    before, names = counts(), set(scene.objects.keys())
    for kind in (*VENUES, "PROSCENIUM"):
        scene.theater_stage.kind = kind
    assert build_stage(scene) == []
    assert (counts(), set(scene.objects.keys())) == (before, names)


def test_building_again_keeps_the_users_objects_and_edits(tmp_path):
    scene = stage(rows=1)
    objects = scene.objects
    own = bpy.data.objects.new("Harp", bpy.data.meshes.new("Harp"))
    objects["Floor"].users_collection[0].objects.link(own)
    copy = objects["Left Leg 1"].copy()
    copy.name = "A leg of mine"
    scene.collection.objects.link(copy)
    leg_width = copy.data.vertices[0].co.x
    objects["Down Left"].location.x = 1.25
    objects["Up Left"].name = "Fireplace"
    objects["Back Wall"].data.vertices[0].co.z = 0.5
    objects["Floor"].material_slots[0].material = bpy.data.materials.new("Marble")
    objects["Proscenium"].modifiers.new("Mine", "BEVEL").show_viewport = False
    objects["House Camera"].data.lens = 70
    bpy.data.lights["Front"].theater_level = 33
    bpy.data.objects.remove(objects["Borders"])
    curtain.draw(scene, 0.4)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "play.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "play.blend"))

    scene = bpy.context.scene
    objects, settings = scene.objects, scene.theater_stage
    settings.width, settings.wings = 14, 2
    assert objects["Down Right"].location.x < -4 and objects["Floor"].dimensions.x == pytest.approx(18)
    assert set(build_stage(scene)) == {"Down Left", "Back Wall"}
    assert curtain.opening(scene) == pytest.approx(0.4)
    settings.kind = "ROUND"
    assert "Proscenium" in settings.kept and "Left Wall" not in objects
    settings.kind = "PROSCENIUM"
    assert "Harp" in objects and objects["A leg of mine"].data.vertices[0].co.x == leg_width
    assert objects["Down Left"].location.x == 1.25
    assert "fireplace" in ground_plan(scene).of_kind("mark") and "Up Left" not in objects
    assert objects["Back Wall"].data.vertices[0].co.z == 0.5
    assert objects["Floor"].material_slots[0].material.name == "Marble"
    assert objects["Proscenium"].modifiers and objects["House Camera"].data.lens == 70
    assert bpy.data.lights["Front"].theater_level == pytest.approx(33)
    assert "Borders" not in objects and settings.deleted == 1
    bpy.ops.theater.build_stage(restore=True)
    assert "Borders" in objects and objects["Down Left"].location.x == 1.25


def test_a_second_scene_has_a_stage_of_its_own_with_the_same_names():
    first, second = stage(rows=0), bpy.data.scenes.new("Act Two")
    second.theater_stage.width = 6
    build_stage(second)
    assert set(ground_plan(second).of_kind("mark")) == MARKS
    assert not set(first.objects) & set(second.objects)
    assert parts.built(first)["Front Left Lamp"].data != parts.built(second)["Front Left Lamp"].data


def test_the_startup_cube_is_hidden_only_while_untouched():
    for touched in (False, True):
        bpy.ops.wm.read_homefile(use_factory_startup=True)
        bpy.data.objects["Cube"].scale.z = 2 if touched else 1
        scene = stage(rows=0)
        assert scene.objects["Cube"].visible_get() == touched != scene.objects["Cube"].hide_render
        assert scene.camera.name == "House Camera"


@pytest.mark.parametrize("kind", ["PROSCENIUM", "THRUST", "BLACK_BOX"])
def test_the_keyed_curtain_hides_the_stage_and_opens_again(kind):
    scene = stage(kind=kind, rows=0, seconds=2)
    bpy.ops.theater.key_curtain(open=False)
    scene.theater_stage.width = 9
    for frame, seen in ((1, "Back Wall"), (49, "Curtain"), (1, "Back Wall")):
        scene.frame_set(frame)
        assert all(first_hit(scene, (x, -9, 1.5), (x, 0, 1.5)).endswith(seen) for x in (-2, 0, 2))


def test_the_round_has_no_curtain():
    stage(kind="ROUND", rows=0)
    with pytest.raises(RuntimeError, match="has no curtain"):
        bpy.ops.theater.move_curtain(open=False)


def test_a_plan_picture_is_packed_and_scaled_and_a_bad_file_changes_nothing(tmp_path):
    scene, image = stage(rows=0), bpy.data.images.new("Scan", 20, 40)
    image.save(filepath=str(tmp_path / "Grundriß.PNG"))
    bpy.ops.theater.load_ground_plan(filepath=str(tmp_path / "Grundriß.PNG"))
    laid, controls = scene.objects["Ground Plan Picture"], scene.theater_stage.controls
    assert laid.data.packed_file and controls.picture_width == pytest.approx(10)
    controls.picture_width = 16
    assert laid.empty_display_size == pytest.approx(32)
    before = (laid.data, len(bpy.data.images))
    (tmp_path / "plan.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / "empty.png").write_bytes(b"")
    for name, message in (("plan.pdf", "JPEG or PNG"), ("empty.png", "JPEG or PNG"), ("gone.png", "no file")):
        with pytest.raises(RuntimeError, match=message):
            bpy.ops.theater.load_ground_plan(filepath=str(tmp_path / name))
    build_stage(scene)
    assert (laid.data, len(bpy.data.images)) == before
