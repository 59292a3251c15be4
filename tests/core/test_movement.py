"""Pads, devices and errands."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from staging import FIELD, STAGE, Run, bundle, chair, piece
from virtual_theater.benchmarks.core_gait import crossing, ring
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal.movement.crowd import APART
from virtual_theater.rehearsal.movement.floor import BERTH, Box, Boxes, Floor
from virtual_theater.rehearsal.movement.pads import LONGEST_HOLD, Pad
from virtual_theater.rehearsal.movement.paths import Paths
from virtual_theater.rehearsal.movement.pointing import pointed_at
from virtual_theater.storyboards.ground_plan import GroundPlan

CUP = piece("cup", "prop", 1, 0, (0.07, 0.07, 0.14), z=0.75)
DESK = piece("desk", "obstacle", 1, 0, (1.5, 0.75, 0.75))


def wall(gap):
    """Across the stage at y = 0, with a doorway in the middle."""
    return [piece(f"wall_{x}", "obstacle", x * (2.5 + gap / 4), 0, (5 - gap / 2, 0.1, 3)) for x in (-1, 1)]


def nearest(run, role, *pieces):
    return np.abs(Boxes([Box.of(one) for one in pieces]).away(run.track(role))).min()


def test_a_pad_walks_as_the_audience_sees_it_and_holds_for_a_still_thumb():
    run = Run(outline=FIELD, ann=(0, 0)).tell("ann", "walk", 0.6, 0.8).wait(5.5)
    assert run.now("ann")["speed"] > 1.2
    assert np.angle(run.at("ann") / (0.6 + 0.8j)) == pytest.approx(0, abs=0.01)
    assert run.tell("ann", "walk", 0, 0).wait(0.4).now("ann")["speed"] == 0


def test_a_pad_that_streamed_and_fell_silent_stops_its_actor():
    run = Run(outline=FIELD, ann=(0, 0))
    for _ in range(12):
        run.tell("ann", "walk", 0, -1).wait(0.1)
    assert run.now("ann")["speed"] > 1.2 and run.wait(0.8).now("ann")["speed"] == 0


def test_a_few_repeats_or_a_moving_thumb_are_not_a_stream():
    pad = Pad()
    assert [pad.hear(1j, time) - time for time in (0, 0.02, 0.04, 0.06)] == pytest.approx([LONGEST_HOLD] * 4)
    assert [pad.hear(n / 99, 1 + n / 30) for n in range(60)][-1] > LONGEST_HOLD
    assert [pad.hear(0, 4 + n / 30) for n in range(30)][-1] < 6
    assert pad.hear(1, 20) == 20 + LONGEST_HOLD, "after a silence it may be another pad"


def test_no_one_walks_on_for_ever():
    run = Run(outline=FIELD, ann=(0, 0)).tell("ann", "walk", 1, 0).wait(0.5)
    run.world.time += LONGEST_HOLD
    assert run.wait(0.5).now("ann")["speed"] == 0


def test_a_stride_starts_and_stops_at_once_and_turns_on_the_spot():
    run = Run(ann=(0, 0))
    run.movement.stride("ann", 1.2, 0)
    assert run.wait(0.05).now("ann")["speed"] > 0.8
    run.wait(0.5).movement.stride("ann", 0, 0)
    stopped = run.wait(0.12).at("ann")
    run.movement.stride("ann", 0, 2.0)
    assert run.wait(1.4).at("ann") == stopped and run.now("ann")["heading"] == pytest.approx(2.0, abs=0.02)


def test_a_standing_performer_neither_unseats_nor_stops_an_errand_but_a_marching_one_does():
    run = Run(chair("chair", 2, 0), ann=(2, 0), bob=(-1, 0)).tell("bob", "move", -1, -1.5)
    for role in ("ann", "bob"):
        run.movement.stride(role, 0, 1.0)
        run.tell(role, "walk", 0, 0)
    run.finish()
    assert run.now("ann")["seated"] == 1 and run.at("bob") == pytest.approx(-1 - 1.5j, abs=0.02)
    run.movement.stride("ann", 1.0, 0)
    assert run.wait(3).now("ann")["seated"] == 0 and run.at("ann").imag < -1


@pytest.mark.parametrize("push", [(0, 1), (1, 0.05), (-0.7, -1)])
def test_a_running_pad_never_crosses_a_chair_a_wall_or_the_edge(push):
    things = (chair("chair", 1.5, -2), *wall(0))
    run = Run(*things, ann=(0, -2)).tell("ann", "gait", "run").tell("ann", "walk", *push).wait(2.5)
    assert nearest(run, "ann", *things) > BERTH - 1e-3
    assert Floor(GroundPlan()).clearance(run.track("ann")).min() > BERTH - 1e-3


def test_goto_rounds_the_furniture_smoothly_and_ends_on_the_mark():
    run = Run(DESK, piece("spot", "mark", 3, 0, heading=0.5), ann=(-1.5, 0, 1.5)).tell("ann", "goto", "Spot").finish()
    assert run.at("ann") == pytest.approx(3, abs=0.02) and run.now("ann")["heading"] == pytest.approx(0.5, abs=0.03)
    assert nearest(run, "ann", DESK) > 0.25
    assert np.abs(np.diff(run.track("ann"), 2)).max() * 3600 < 5.5, "acceleration, in m/s²"
    assert run.reported() == [("ann", "arrive", "spot")]


boxes = st.tuples(st.floats(-4, 4), st.floats(-3, 3), st.floats(0.05, 3), st.floats(0.05, 1.2), st.floats(0, 3))


@settings(max_examples=15)
@given(st.lists(boxes, min_size=3, max_size=14))
@pytest.mark.once
def test_a_path_is_clear_and_is_found_wherever_a_flood_fill_finds_room(sizes):
    pieces = [piece(f"p{n}", "obstacle", x, y, (w, d, 1), h) for n, (x, y, w, d, h) in enumerate(sizes)]
    floor = Floor(GroundPlan(STAGE, tuple(pieces)))
    grid = np.linspace(-5, 5, 81)[:, None] + 1j * np.linspace(-4, 4, 65)
    free = floor.clearance(grid) > 0.34
    reached = np.zeros_like(free)
    reached.flat[free.argmax()] = True
    for _ in range(160):
        reached = free & (reached | np.any([np.roll(reached, by, axis) for by in (1, -1) for axis in (0, 1)], axis=0))
    paths, (start, *goals) = Paths(floor), grid[reached].tolist()
    for goal in goals[::400]:
        route = np.array([start, *paths.find(start, goal)])
        assert route[-1] == goal and floor.clearance(np.linspace(route[:-1], route[1:], 40)).min() > BERTH - 0.01


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (("goto", "beyond"), "cannot get to Beyond"),
        (("goto", "tower"), "cannot get to Tower"),
        (("goto", "nowhere"), "no place 'nowhere'"),
        (("move", 50.0, 0.0), "off the stage"),
        (("sit", "chair"), "taken by Bob"),
        (("approach", "ann"), "own role"),
        (("put",), "holding nothing"),
        (("give", "bob"), "holding nothing"),
        (("use", "lamp"), "too high"),
        (("gait", "silly"), "no way of walking"),
        (("exit", "door"), "no entrance"),
    ],
)
def test_a_refusal_says_why_and_leaves_the_walk_alone(command, words):
    tower, lamp = piece("tower", "platform", 3, -2, (2, 2, 1)), piece("lamp", "prop", 0, -3, (0.1,) * 3, z=2.5)
    run = Run(*wall(0), piece("beyond", "mark", 0, 1), tower, lamp, chair("chair", -3, -2), ann=(0, -2), bob=(-3, -2))
    run.tell("ann", "move", 0.3, -2)
    with pytest.raises(TheaterError, match=words):
        run.tell("ann", *command)
    assert run.finish().at("ann") == pytest.approx(0.3 - 2j, abs=0.02)


@pytest.mark.parametrize("gap", [0.03, 0.3])
def test_a_chair_behind_a_desk_is_reached_and_left_from_the_side(gap):
    seat = chair("chair", 1, 0.375 + gap + 0.23)
    run = Run(DESK, seat, ann=(-0.5, 1)).tell("ann", "sit", "chair").finish()
    assert run.now("ann")["seated"] == 1 and run.at("ann") == pytest.approx(complex(*seat.position[:2]), abs=0.1)
    assert run.tell("ann", "move", 2.5, 0.5).finish().at("ann") == pytest.approx(2.5 + 0.5j, abs=0.02)
    upright = run.history("ann")["seated"] < 0.1
    assert nearest(run, "ann", DESK) > 0.08
    assert np.abs(Boxes([Box.of(seat)]).away(run.track("ann")[upright])).min() > 0.05


def test_a_sofa_gives_the_next_person_another_place():
    places = (piece(slug, "seat", x, 1, (0.6, 0.5, 0.45)) for slug, x in (("sofa", 0), ("sofa_seat_2", 0.6)))
    run = Run(*places, ann=(0, 1), bob=(1, 0)).tell("bob", "sit", "sofa").finish()
    assert run.now("bob")["seated"] == 1 and run.at("bob").real == pytest.approx(0.6, abs=0.02)


def test_stop_lets_an_actor_finish_sitting_down():
    run = Run(chair("chair", 0, 0), ann=(0, 0)).tell("ann", "stand").finish().tell("ann", "sit", "chair").wait(0.6)
    assert 0 < run.now("ann")["seated"] < 1 and run.tell("ann", "stop").finish().now("ann")["seated"] == 1


def test_actors_who_open_in_a_desk_off_the_stage_or_on_each_other_can_walk_out():
    run = Run(DESK, ann=(1, 0), bob=(5.6, 0), cy=(-2, 0), di=(-2, 0))
    goals = {"ann": 1 - 1.5j, "bob": 4, "cy": -2 - 1j, "di": -2.2 - 2j}
    for role, goal in goals.items():
        run.tell(role, "move", goal.real, goal.imag)
    assert {role: run.finish().at(role) for role in goals} == pytest.approx(goals, abs=0.02)


def test_entering_and_exiting_go_through_the_door():
    run = Run(*wall(1), piece("door", "entrance", 0, 0, (1, 0.1, 2)), ann=(1, -1), bob=(3, -3))
    run.tell("ann", "exit", "door").finish()
    assert run.at("ann").imag > 0.3 and abs(run.at("ann").real) > 0.7, "out of sight"
    run.tell("bob", "enter", "door").finish()
    assert run.track("bob").imag.max() > 0.5 and run.at("bob") == pytest.approx(-1.4j, abs=0.02)
    assert run.reported() == [("ann", "exited", "door"), ("bob", "entered", "door")]


def test_a_prop_is_fetched_and_handed_over_and_a_jukebox_stays_put():
    jukebox = piece("jukebox", "prop", -2, 0, (0.8, 0.5, 1.5), fixed=True)
    run = Run(DESK, CUP, jukebox, ann=(1, -1), bob=(-1, -1)).tell("ann", "use", "cup").finish()
    with pytest.raises(TheaterError, match="Ann has Cup"):
        run.tell("bob", "use", "cup")
    run.tell("ann", "give", "bob").finish().tell("bob", "use", "jukebox").finish()
    assert run.world.actors["held"].tolist() == [[0, 0], [0, 1]]
    assert run.reported() == [("ann", "took", "cup"), ("ann", "gave", "cup", "bob"), ("bob", "used", "jukebox")]


def test_two_meet_face_to_face_and_closer_than_others_come():
    run = Run(chair("chair", 2, 0), ann=(0, 0), bob=(2, 0))
    meeting = run.movement.meet("ann", "bob", 0.4)
    apart = run.finish().at("bob") - run.at("ann")
    assert meeting.ready and abs(apart) == pytest.approx(0.4, abs=0.03) and run.now("bob")["seated"] == 0
    for role, way in (("ann", apart), ("bob", -apart)):
        assert np.angle(1j * way * np.exp(-1j * run.now(role)["heading"])) == pytest.approx(0, abs=0.06)


def test_a_meeting_fails_when_the_partner_walks_off():
    run = Run(ann=(-3, 0), bob=(2, 0))
    meeting = run.movement.meet("ann", "bob", 0.8)
    run.wait(0.2).tell("bob", "walk", 0, 1).wait(0.1)
    assert meeting.failed and not run.movement.wants_to_move("ann")


def test_a_held_actor_waits_and_then_goes_on():
    run = Run(ann=(0, 0)).tell("ann", "move", 0, -1)
    run.movement.hold("ann")
    assert run.wait(0.5).at("ann") == 0
    run.movement.hold("ann", False)
    assert run.finish().at("ann") == pytest.approx(-1j, abs=0.02)


def test_edits_in_a_rehearsal_reroute_walks_and_carry_sitters():
    run = Run(chair("chair", -3, 2), piece("spot", "mark", 3, 0), ann=(-1.5, 0), bob=(-3, 2), cy=(0, 3))
    run.tell("ann", "goto", "spot").tell("cy", "approach", "bob").wait(0.5)
    run.world.revise(
        bundle(DESK, chair("chair", -3, -2), piece("spot", "mark", 3, 0.2), ann=(0, 0), bob=(0, 0), cy=(0, 0))
    )
    run.finish()
    assert run.at("ann") == pytest.approx(3 + 0.2j, abs=0.02) and nearest(run, "ann", DESK) > BERTH - 1e-3
    assert run.at("bob") == pytest.approx(-3 - 2j, abs=0.1) and abs(run.at("cy") - run.at("bob")) < 1.1


def test_deleting_a_seat_a_mark_or_a_partner_ends_what_needed_it():
    run = Run(chair("chair", -3, 2), piece("spot", "mark", 3, 0), ann=(0, 0), bob=(-3, 2), cy=(0, 3), di=(4, 3))
    run.tell("ann", "goto", "spot").tell("cy", "approach", "di").wait(0.3)
    run.world.revise(bundle(cy=(0, 0), bob=(0, 0), ann=(0, 0)))
    assert run.finish().now("bob")["seated"] == 0
    assert sorted(role for role, _ in run.world.notices) == ["ann", "cy"]


@pytest.mark.once
def test_twenty_cross_without_touching_or_locking_up():
    closest, lost, _ = crossing(ring(20, 3.6), -ring(20, 3.6), GroundPlan(), limit=30)
    assert closest > APART - 1e-4 and lost == 0


def test_two_pairs_get_through_one_narrow_door():
    starts = np.array([-0.5 - 1j, 0.5 - 1j, -0.5 + 1j, 0.5 + 1j])
    closest, lost, _ = crossing(starts, -1.5 * starts, GroundPlan(STAGE, tuple(wall(0.7))), limit=25)
    assert closest > APART - 1e-4 and lost == 0


def test_someone_in_the_only_doorway_makes_way_and_goes_back():
    run = Run(*wall(0.8), ann=(0, -1, np.pi), bob=(0, 0)).tell("ann", "move", 0, 2.5).finish()
    assert run.at("ann") == pytest.approx(2.5j, abs=0.02) and run.at("bob") == pytest.approx(0, abs=0.02)


def test_someone_who_cannot_make_way_is_named():
    run = Run(*wall(0.8), ann=(0, -0.7, np.pi), bob=(0, 0))
    run.movement.hold("bob")
    run.tell("ann", "move", 0, 2).finish()
    assert [message[:23] for _, message in run.world.notices] == ["Ann cannot get past Bob"]


def test_a_click_finds_seats_platforms_and_the_floor():
    plan = GroundPlan(STAGE, (chair("chair", 0, 0), piece("dais", "platform", 3, 0, (2, 2, 0.2))))
    assert pointed_at(plan, (0, -1, 1.46), (0, 1, -1)) == ("sit", "chair")
    assert pointed_at(plan, (3, -1, 1.2), (0, 1, -1)) == ("move", 3, 0)
    assert pointed_at(plan, (-2, -1, 2), (0, 1, -1)) == ("move", -2, 1)
    assert pointed_at(plan, (0, 0, 2), (0, 1, 0.1)) is None
