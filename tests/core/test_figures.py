"""The modelled parts, and the people drawn from them."""

import itertools

import numpy as np
import pytest
from virtual_theater.addon.cast import figure, wardrobe
from virtual_theater.addon.cast.casting import random_look, redrawn, told_by_name
from virtual_theater.addon.cast.figure import Figure
from virtual_theater.addon.cast.looks import CHOICES, COSTUME, SLIDERS
from virtual_theater.animations.face import UNITS
from virtual_theater.animations.skeleton import INDEX, JOINTS

SHAPES = [name for sliders in SLIDERS.values() for name in sliders]


def look(seed=1, **given):
    return random_look(seed, {"detail": "FULL"} | given)


def painted(surface, *paints):
    chosen = np.isin(np.array(surface.paints)[surface.slots], paints)
    return np.unique(surface.corners[chosen])


def test_a_seed_decides_a_person():
    assert look(7) == look(7)
    people = [look(seed) for seed in range(200)]
    assert len({tuple(person[name] for name in SHAPES) for person in people}) == 200
    assert {person["hair"] for person in people} == set(CHOICES["hair"]) - {"BALD"}
    assert np.ptp([person["height"] for person in people]) < 0.121


def test_what_is_drawn_suits_what_is_given():
    for seed in range(30):
        woman = look(seed, sex=0.0, top="SUIT", top_color=(0.1, 0.2, 0.3))
        assert not woman["beard"]
        assert woman["bottom_color"] == (0.1, 0.2, 0.3)


def test_a_title_tells_the_sex():
    told = [told_by_name(role).get("sex") for role in ("mrs_hale", "king_lear", "the_king_s_daughter", "manager")]
    assert told == [0.0, 1.0, 0.0, None]


def test_a_new_costume_or_face_leaves_the_rest():
    before = look(3)
    changed = {
        what: {name for name, value in redrawn(before, what, 4).items() if value != before.get(name)}
        for what in ("COSTUME", "FACE")
    }
    assert changed["COSTUME"] and changed["COSTUME"] <= set(COSTUME)
    assert "nose_size" in changed["FACE"]
    assert not changed["FACE"] & {*COSTUME, "sex", "height", "weight"}


@pytest.mark.once
def test_every_look_has_its_parts_and_every_part_a_look():
    worn = set()
    for detail, top, bottom, shoes, flag in itertools.product(
        *(CHOICES[name] for name in ("detail", "top", "bottom", "shoes")), (False, True)
    ):
        costume = {"detail": detail, "top": top, "bottom": bottom, "shoes": shoes}
        costume |= dict.fromkeys(("apron", "beard", "moustache", "glasses"), flag)
        for hair, hat in itertools.product(CHOICES["hair"], CHOICES["hat"]):
            person = costume | {"hair": hair, "hat": hat}
            worn |= {*wardrobe.body_parts(person), *wardrobe.face_parts(person)}
    assert worn == set(figure.data()["faces_names"])


@pytest.mark.parametrize(
    ("detail", "low", "high"), [("FULL", 8500, 12000), ("SIMPLE", 1200, 1900), ("MARKER", 50, 200)]
)
@pytest.mark.once
def test_the_levels_of_detail_share_a_skeleton(detail, low, high):
    for seed in range(25):
        person = Figure(look(seed, detail=detail))
        assert low < len(person.body.corners) + len(person.face.corners) < high
    assert np.array_equal(person.joints, Figure(look(seed)).joints)


@pytest.mark.parametrize("name", SHAPES)
def test_both_ends_of_a_slider_change_the_figure(name):
    def points(value):
        person = Figure(look(**{name: value}))
        return np.vstack([person.positions(person.body), person.positions(person.face)])

    assert all(np.abs(points(end) - points(0.0)).max() > 0.001 for end in (-1.0, 1.0))


@pytest.mark.parametrize("end", [-1.0, 0.0, 1.0])
@pytest.mark.parametrize("sex", [0.0, 1.0])
def test_any_body_stands_on_the_floor_at_its_height(sex, end):
    person = Figure(look(sex=sex, age=54 + 36 * end, height=1.75 + 0.35 * end, **dict.fromkeys(SHAPES, end)))
    assert person.positions(person.body)[:, 2].min() == pytest.approx(0, abs=0.002)
    assert person.positions(person.face)[:, 2].max() == pytest.approx(1.75 + 0.35 * end, abs=0.01)


def test_points_follow_the_bones_that_they_are_near():
    person = Figure(look(top="SHIRT", bottom="TROUSERS"))
    points, positions = person.body.points, person.positions(person.body)
    assert (points["weights"].sum(axis=1) == 255).all()
    for joint, name in enumerate(JOINTS):
        followers = positions[points["bones"][:, 0] == joint]
        if len(followers):
            middle = (person.joints[joint] + person.tips[joint]) / 2
            assert np.linalg.norm(followers.mean(axis=0) - middle) < (
                0.02 if name[-1] in "23" and "Hand" in name else 0.16
            ), name
    assert person.joints[INDEX["LeftHand"], 0] > 0


def test_every_face_unit_moves_the_face():
    units = figure.face_units(Figure(look()).face)
    assert len(units) == len(UNITS)
    assert np.abs(units).max(axis=(1, 2)).min() > 0.001


def test_the_file_is_small_and_holds_no_skin_of_the_trunk():
    assert figure.DATA.stat().st_size < 8_000_000
    for part in figure.data()["faces_names"].tolist():
        surface = figure.surface((part,))
        x, _, z = surface.points["position"][painted(surface, "skin")].T
        assert not ((z > 0.6) & (z < 1.28) & (np.abs(x) < 0.17)).any(), part
