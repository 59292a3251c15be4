import dataclasses

import numpy as np
import pytest
from virtual_theater.animations import motion, quat
from virtual_theater.animations.body import Body, stack
from virtual_theater.animations.clip import Clip
from virtual_theater.animations.gestures import library
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.animations.skeleton import INDEX, below
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards.bundle import Bundle, Role
from virtual_theater.storyboards.commands import Command
from virtual_theater.storyboards.ground_plan import GroundPlan, Piece
from virtual_theater.storyboards.packing import pack, unpack

ANN = Role("ann", "Ann", Body(REFERENCE.joints * 0.9, REFERENCE.tips * 0.9))
BOB = Role("bob", "Bob", Body(REFERENCE.joints * 1.15, REFERENCE.tips * 1.15), (1.5, 0.0, 0.0))
CY = Role("cy", "Cy", REFERENCE, (-3.0, 0.0, 0.0))
PLAN = GroundPlan(
    pieces=(Piece("chair", "seat", (0, 1, 0), size=(0.45, 0.45, 0.46)), Piece("bell", "prop", (2, 2, 0.75)))
)
HIPS, HEAD, LEFT, RIGHT = (INDEX[name] for name in ("Hips", "Head", "LeftHand", "RightHand"))


def stage(*roles, **extras):
    return World(Bundle(roles=roles or (ANN,), plan=PLAN, **extras))


def tell(world, verb, *args, role="ann"):
    world.obey(Command(role, verb, args))


def run(world, seconds, each_step=lambda: None):
    """Every joint's path (steps, cast, 52, 3)."""
    states, times = [], []
    for _ in range(round(seconds * 60)):
        each_step()
        world.step()
        states.append(world.actors.copy())
        times.append(world.time)
    bodies = stack([role.body for role in world.bundle.roles] * len(times))
    pose = motion.perform(np.concatenate(states), np.repeat(times, len(world.rows)), bodies, world.clips)
    return pose.positions(bodies.joints).reshape(len(times), -1, 52, 3)


def playing(world, row=0):
    return int(np.count_nonzero(world.actors["gesture_clip"][row]))


def own_clip(turn=1.0, frames=31, **settings):
    settings = {"root": np.zeros((frames, 3)), "mask": below("Neck").astype(float)} | settings
    rotations = quat.identity(frames, 52)
    rotations[:, HEAD] = quat.about(quat.Z, turn)
    return Clip(30, rotations, **settings)


def head_turn(world):
    pose = motion.perform(world.actors, np.array([world.time]), world.bodies, world.clips)
    return quat.to_vector(pose.rotations[0, HEAD])[2]


def test_a_gesture_plays_ends_and_is_solved_once():
    world = stage()
    for _ in range(2):
        tell(world, "gesture", "Bow")
        head = run(world, 3.5)[:, 0, HEAD, 2]
        assert head.min() < head[0] - 0.2 and head[-1] == pytest.approx(head[0], abs=0.02)
    assert not playing(world) and len(world.clips) == 1


def test_an_unknown_gesture_is_refused_with_an_offer():
    with pytest.raises(TheaterError, match="wave"):
        tell(stage(), "gesture", "wav")


def test_a_thousand_triggers_a_second_never_pop_and_the_last_one_plays():
    world, random = stage(), np.random.default_rng(4)
    names = [name for name, one in library.GESTURES.items() if not (one.needs_legs or one.pairing or name == "cards")]

    def flood():
        for name in random.choice(names, 17):
            tell(world, "gesture", str(name))

    paths = run(world, 3, flood)
    tell(world, "gesture", "surrender")
    paths = np.concatenate([paths, run(world, 2.5)])
    assert np.linalg.norm(np.diff(paths, 2, axis=0), axis=-1).max() < 0.04
    assert (paths[-1, 0, [LEFT, RIGHT], 2] > paths[-1, 0, INDEX["Neck"], 2]).all()
    assert len(world.clips) < 60


def test_a_nod_leaves_crossed_arms_crossed_and_a_wave_unfolds_both():
    world = stage()
    tell(world, "gesture", "cross_arms")
    run(world, 1.5)
    tell(world, "gesture", "nod")
    assert run(world, 2.5)[:, 0, LEFT, 0].max() < 0
    tell(world, "gesture", "wave")
    assert run(world, 1.5)[-1, 0, LEFT, 0] > 0.1


def test_a_wave_plays_over_a_walk():
    world = stage()
    tell(world, "walk", 1.0, 0.0)
    run(world, 0.7)
    tell(world, "gesture", "wave")
    paths = run(world, 1.2)[:, 0]
    assert paths[-1, RIGHT, 2] > paths[-1, INDEX["Neck"], 2] and paths[-1, HIPS, 0] > paths[0, HIPS, 0] + 0.7


def test_cards_stay_up_for_fifteen_seconds_from_the_last_score():
    world = stage()
    tell(world, "cards", 85.0)
    run(world, 2)
    assert world.actors["cards"][0] == 86
    tell(world, "cards", 0.0)
    paths = run(world, 14.3)[:, 0]
    assert world.actors["cards"][0] == 1 and paths[:, [LEFT, RIGHT], 2].min() > 1.0
    run(world, 0.75)
    assert world.actors["cards"][0] == 0
    assert run(world, 0.5)[-1, 0, LEFT, 2] < 0.9 and not playing(world)


@pytest.mark.parametrize("verb", ["release", "stop"])
def test_cards_can_be_put_away_early(verb):
    world = stage()
    tell(world, "cards", 7.0)
    run(world, 1.5)
    tell(world, verb)
    run(world, 1)
    assert world.actors["cards"][0] == 0 and not playing(world)


def test_the_directors_gesture_outranks_the_librarys_and_an_edit_is_used_at_once():
    world = stage(gestures={"bow": own_clip(0.5), "mine": own_clip()})
    assert world.gesturing.names()[:2] == ["bow", "mine"] and world.gesturing.names().count("bow") == 1
    for turn, clips in ((0.5, 1), (-0.5, 2), (-0.5, 2)):
        world.revise(unpack(Bundle, pack(dataclasses.replace(world.bundle, gestures={"bow": own_clip(turn)}))))
        tell(world, "gesture", "bow")
        run(world, 0.6)
        assert head_turn(world) == pytest.approx(turn, abs=1e-3) and len(world.clips) == clips


def test_variants_take_turns_and_in_the_same_order_in_every_run():
    def picks():
        gestures = {name: own_clip(turn) for name, turn in zip("abc", (0.2, 0.4, 0.6))}
        world = stage(gestures=gestures, variants={"any": ("a", "b", "gone", "c")})
        for _ in range(4):
            tell(world, "gesture", "any")
            run(world, 0.6)
            yield round(head_turn(world), 1)

    first = list(picks())
    assert sorted(first[:3]) == [0.2, 0.4, 0.6] and first == list(picks())


def test_moments_sound_in_each_round_and_lend_a_prop():
    moments = ((0.0, "prop", "bell", 0), (0.0, "prop", "missing", 1), (0.5, "sound", "ding", 0))
    world = stage(gestures={"ring": own_clip(moments=moments, loop_end=1.0)})
    tell(world, "gesture", "ring")
    run(world, 2.2)
    assert world.actors["held"][0].tolist() == [1, 0]
    tell(world, "release")
    run(world, 1.5)
    assert not world.actors["held"].any()
    assert [round(event.time, 1) for event in world.events if event.args == ("ding",)] == [0.5, 1.5, 2.5]


def test_a_prop_stays_in_hand_when_its_gesture_is_repeated():
    world = stage()
    tell(world, "gesture", "ring_bell")
    run(world, 0.6)
    tell(world, "gesture", "ring_bell")
    held = []
    run(world, 1.5, lambda: held.append(world.actors["held"][0, 1]))
    assert all(held)


@pytest.mark.parametrize("ending", [("gesture", "get_up"), ("stop",), ("walk", 1.0, 0.0)])
def test_one_who_is_down_stays_down_and_gets_up_before_going_anywhere(ending):
    world = stage()
    tell(world, "gesture", "fall")
    run(world, 2)
    tell(world, "gesture", "shrug")
    assert run(world, 0.8)[:, 0, HIPS, 2].max() < 0.2
    tell(world, *ending)
    hips = run(world, 4.5)[:, 0, HIPS]
    assert np.abs(hips[hips[:, 2] < 0.6, 0]).max() < 0.05 and hips[-1, 2] > 0.75
    assert (hips[-1, 0] > 0.3) == (ending[0] == "walk")


def test_a_sitter_bows_in_the_chair_but_stands_up_to_kneel():
    world = stage()
    tell(world, "sit", "chair")
    run(world, 6)
    tell(world, "gesture", "bow")
    paths = run(world, 1.5)[:, 0]
    assert np.ptp(paths[:, HIPS], axis=0).max() < 0.02 and np.ptp(paths[:, HEAD, 1]) > 0.15
    tell(world, "gesture", "kneel")
    knee = run(world, 6)[-1, 0, INDEX["RightLeg"], 2]
    assert world.actors["seated"][0] == 0 and 0 < knee < 0.1


@pytest.mark.parametrize(("args", "partner"), [((), 1), (("Cy",), 2)])
def test_a_handshake_brings_the_named_or_nearest_partners_hands_together(args, partner):
    world = stage(ANN, BOB, CY)
    tell(world, "gesture", "handshake", *args)
    knuckles = run(world, 7)[:, :, INDEX["RightHandMiddle1"]]
    assert np.count_nonzero(np.linalg.norm(knuckles[:, 0] - knuckles[:, partner], axis=-1) < 0.1) > 60


def test_a_gesture_for_two_needs_two():
    with pytest.raises(TheaterError, match="takes two"):
        tell(stage(), "gesture", "embrace")
    with pytest.raises(TheaterError, match="no role 'zed'"):
        tell(stage(ANN, BOB), "gesture", "embrace", "zed")


def test_a_dance_ends_when_the_partner_leaves_the_cast():
    world = stage(ANN, BOB)
    tell(world, "gesture", "dance")
    run(world, 5)
    assert playing(world, 0) and playing(world, 1)
    world.revise(dataclasses.replace(world.bundle, roles=(ANN,)))
    run(world, 0.5)
    assert not playing(world)


def test_a_travelling_clip_leaves_the_actor_where_it_ended():
    ahead = np.linspace(0, 2, 61)[:, None] * -quat.Y
    world = stage(gestures={"cross": own_clip(frames=61, root=ahead, mask=np.ones(52))})
    tell(world, "gesture", "cross")
    hips = run(world, 3.5)[:, 0, HIPS]
    assert hips[-1, 1] - hips[0, 1] == pytest.approx(-2 * ANN.body.leg_length, abs=0.05)
    assert np.linalg.norm(np.diff(hips, axis=0), axis=-1).max() < 0.04 and not playing(world)


@pytest.mark.parametrize(("edge", "height"), [(0.3, 0.7), (0.52, 0.8)])
def test_a_sitter_writes_on_the_desk_that_is_there(edge, height):
    desk = Piece("desk", "obstacle", (0, 0.95 - edge - 0.35, 0), size=(1.4, 0.7, height))
    world = World(
        Bundle(roles=(dataclasses.replace(ANN, position=(0, 1, 0)),), plan=GroundPlan(pieces=(*PLAN.pieces, desk)))
    )
    tell(world, "gesture", "write")
    knuckles = run(world, 1.5)[-1, 0, [INDEX["LeftHandMiddle1"], INDEX["RightHandMiddle1"]]]
    assert (knuckles[:, 1] < 0.95 - edge).all() and knuckles[:, 2] == pytest.approx(height + 0.04, abs=0.04)
