"""Pieces, and the ground plan that is read from them."""

from itertools import combinations
from math import nan, pi

import bpy
import pytest
from bl_ext.user_default.virtual_theater.addon.stage.building import build_stage
from bl_ext.user_default.virtual_theater.addon.stage.catalogue import MODELS
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece, score_card
from bl_ext.user_default.virtual_theater.addon.stage.plan import ground_plan, prop_objects
from bl_ext.user_default.virtual_theater.errors import TheaterError
from mathutils import Vector


@pytest.fixture
def scene(empty_file):
    bpy.context.scene.theater_stage.rows = 0
    return bpy.context.scene


def pieces(scene):
    return {piece.slug: piece for piece in ground_plan(scene).pieces}


def top_at(obj, x, y):
    bpy.context.view_layer.update()
    return obj.ray_cast(obj.matrix_world.inverted() @ Vector((x, y, 5)), (0, 0, -1))[1].z


def pierced(wall, x):
    bpy.context.view_layer.update()
    return not wall.ray_cast((x, -1, 1.5), (0, 1, 0))[0]


def cube(**where):
    bpy.ops.mesh.primitive_cube_add(size=1, **where)
    return bpy.context.object


@pytest.mark.parametrize("model", MODELS)
def test_each_model_stands_on_its_origin_at_its_size(scene, model):
    obj = add_piece(scene, model)
    for scale in (1.0, 1.5):
        obj.theater_piece.size = size = [side * scale for side in MODELS[model].size]
        assert not obj.data.validate()
        assert min(vertex.co.z for vertex in obj.data.vertices) == pytest.approx(0, abs=0.01)
        assert obj.dimensions.x == pytest.approx(size[0], rel=0.2)
        assert obj.dimensions.z == pytest.approx(size[2], rel=0.27 if model == "bar" else 0.15)  # the taps
    for size in ((0.001,) * 3, (50, 0.001, 50)):
        obj.theater_piece.size = size
        assert all(side >= 0 for piece in ground_plan(scene).pieces for side in piece.size)


@pytest.mark.parametrize("model", [name for name, model in MODELS.items() if model.kind == "SEAT"])
def test_every_place_is_on_a_cushion(scene, model):
    obj = add_piece(scene, model, "Seat", (2, 1), 0.7)
    seats = ground_plan(scene).of_kind("seat")
    assert "seat" in seats and len(seats) == {"sofa": 3, "bench": 3, "bed": 2}.get(model, 1)
    for seat in seats.values():
        assert seat.heading == pytest.approx(0.7)
        assert top_at(obj, *seat.position[:2]) == pytest.approx(seat.size[2], abs=0.02)


def test_each_step_is_a_platform_where_it_is_drawn(scene):
    obj = add_piece(scene, "platform", "", (1, 1), pi / 2, (2, 2, 0.72))
    steps = ground_plan(scene).of_kind("platform").values()
    assert [step.size[2] for step in steps] == pytest.approx([0.72, 0.54, 0.36, 0.18])
    for step in steps:
        assert top_at(obj, *step.position[:2]) == pytest.approx(step.size[2], abs=1e-4)


def test_a_door_opens_a_gap_that_follows_it(scene):
    build_stage(scene)
    wall, door = scene.objects["Back Wall"], add_piece(scene, "door", "", (-1, 3))
    assert pierced(wall, -1) and not pierced(wall, 2)
    left, right = (piece for name, piece in pieces(scene).items() if name.startswith("back_wall"))
    assert left.position[0] + left.size[0] / 2 == pytest.approx(-1.6, abs=0.11)
    assert right.position[0] - right.size[0] / 2 == pytest.approx(-0.4, abs=0.11)
    bpy.context.view_layer.objects.active, door.location.x = door, 2
    assert pierced(wall, 2) and not pierced(wall, -1)
    bpy.data.objects.remove(door)
    assert not pierced(wall, 2) and "back_wall_2" not in pieces(scene)


def test_a_window_fits_into_the_nearest_flat_which_still_blocks(scene):
    flat, window = add_piece(scene, "flat", "", (2, 0), 1.0), add_piece(scene, "window", "", (2.5, -1))
    window.select_set(True)
    bpy.context.view_layer.objects.active = window
    bpy.ops.theater.fit_to_wall()
    assert window.rotation_euler.z == pytest.approx(1.0)
    assert pierced(flat, (flat.matrix_world.inverted() @ window.location).x)
    assert pieces(scene)["flat"].size[0] == pytest.approx(2.4)


def test_any_object_can_be_tagged(scene):
    log = cube(location=(1, 2, 0.25), rotation=(pi / 2, 0, 0.5))
    log.name, log.scale, log.theater_piece.kind, log.theater_piece.seat_height = (
        "Mrs. Hale's Log",
        (1, 0.5, 0.4),
        "SEAT",
        0.5,
    )
    holder, spot, shown = (bpy.data.objects.new(name, None) for name in ("Piano", "Hearth", "Organ"))
    for empty, kind in ((holder, "OBSTACLE"), (spot, "MARK"), (shown, "OBSTACLE")):
        scene.collection.objects.link(empty)
        empty.location, empty.theater_piece.kind = (-2, 0, 0), kind
    cube(location=(1, 0, 0.5), scale=(2, 1, 1)).parent = holder
    shown.instance_type, shown.instance_collection = "COLLECTION", bpy.data.collections.new("Asset")
    shown.instance_collection.objects.link(cube(location=(0, 3, 0.5)))
    found = pieces(scene)
    seat = found["mrs_hales_log"]
    assert (*seat.position, seat.heading, *seat.size) == pytest.approx((1, 2, 0, 0.5, 1, 0.4, 0.5), abs=1e-5)
    assert (*found["piano"].position, *found["piano"].size) == pytest.approx((-1, 0, 0, 2, 1, 1))
    assert (found["hearth"].position, found["organ"].position) == ((-2, 0, 0), (-2, 3, 0))


def test_slugs_are_unique_and_stand_ins_are_left_out(scene):
    bells = [add_piece(scene, "bell", name) for name in ("Bell", "bell!", "Bell", "???", "Jukebox Body")]
    jukebox, double = add_piece(scene, "jukebox"), add_piece(scene, "glass")
    double["theater_stand_in"] = True
    bells[0].hide_viewport = True
    names = ("bell", "bell_3", "bell_2", "piece", "jukebox_body", "jukebox")
    assert prop_objects(scene) == dict(zip(names, [*bells, jukebox]))
    plan = ground_plan(scene)
    assert set(plan.of_kind("prop")) == set(names) and list(plan.of_kind("obstacle")) == ["jukebox_body_2"]
    assert [piece.slug for piece in plan.pieces if piece.fixed] == ["jukebox"]


def test_new_pieces_land_apart_with_props_on_the_table(scene):
    build_stage(scene)
    for model in ("table", "chair", "chair", "sofa", "door", "window", "glass", "glass"):
        bpy.ops.theater.add_piece(model=model)
    found = pieces(scene)
    for a, b in combinations([found[name] for name in ("table", "chair", "chair_2", "sofa", "door", "window")], 2):
        assert any(abs(a.position[n] - b.position[n]) > (a.size[n] + b.size[n]) / 2 for n in (0, 1))
    assert found["door"].position[1] == 3
    assert found["glass"].position[2] == pytest.approx(0.75) and found["glass"].position != found["glass_2"].position


def test_a_box_bears_its_name_at_any_size(scene):
    bpy.ops.theater.add_piece(model="box", name="I", size=(2, 1, 0.9))
    box, faces = scene.objects["I"], len(scene.objects["I"].data.polygons)
    box.theater_piece.label = "Grand Piano"
    assert pieces(scene)["grand_piano"].size == pytest.approx((2, 1, 0.9)) and len(box.data.polygons) > faces


def test_colour_is_the_pieces_own_and_outlasts_a_resize_as_does_modelling(scene):
    sofa, other = add_piece(scene, "sofa"), add_piece(scene, "sofa")
    sofa.theater_piece.color = (0, 0, 1)
    other.data.vertices[0].co.x = 3
    sofa.theater_piece.size = other.theater_piece.size = (1.5, 0.8, 0.9)
    assert sofa.data.materials[0].diffuse_color[:3] == sofa.theater_piece.color[:] == (0, 0, 1)
    assert other.theater_piece.color[2] < 0.1 and other.data.vertices[0].co.x == 3


def test_score_cards_differ_and_are_made_once():
    cards = [score_card(digit) for digit in range(10)]
    assert score_card(7) == cards[7]
    assert len({tuple(vertex.co[:] for vertex in card.vertices) for card in cards}) == 10
    assert all(face.normal.y < -0.9 for face in cards[8].polygons if face.material_index == 1 and face.area > 1e-6)


def test_bad_pieces_are_refused_plainly(scene):
    for call, message in (
        (lambda: add_piece(scene, "chiar"), "chair"),
        (lambda: add_piece(scene, "box", size=(1, 1, 500)), "50 m"),
        (lambda: add_piece(scene, "box", position=(nan, 0)), "position"),
        (lambda: score_card(10), "one digit"),
    ):
        with pytest.raises(TheaterError, match=message):
            call()
    assert not scene.objects
