"""What a remote Blender shows, against what the director saw."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from staging import bundle, chair, piece
from virtual_theater.animations import holding, quat
from virtual_theater.animations.clip import Clip
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.animations.skeleton import INDEX
from virtual_theater.benchmarks.networks import fujita
from virtual_theater.benchmarks.networks.watching import (
    Recording,
    Watcher,
    broadcast,
    errors,
    joints,
    jumps,
    obey,
    slides,
)
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal.streaming import messages, sender
from virtual_theater.rehearsal.streaming.receiver import Receiver, sight_through
from virtual_theater.rehearsal.streaming.sight import Sight
from virtual_theater.rehearsal.world import STEP, World

AWAY = Sight((0.0, -30.0, 1.0), (0.0, -1.0, 0.0), 0.5)
VISIBLE = 0.03  # metres


def lunge():
    """A gesture of the director's own, which carries the actor a metre forward."""
    root = np.linspace(0, 1, 30)[:, None] * (0.0, -1.2, 0.0)
    return Clip(30.0, quat.identity(30, 52), root, np.ones(52))


def stage(**cast):
    cup = piece("cup", "prop", -1.5, -0.5, (0.08, 0.08, 0.1), z=0.8)
    made = bundle(chair("chair", 1.5, 0.5), cup, **cast)
    return replace(made, gestures={"lunge": lunge()}, roles=tuple(replace(role, mode="manual") for role in made.roles))


@pytest.fixture(scope="module")
def scene():
    """Ann sits, waving on her way. Bob lunges, and fetches the cup. Then all is still."""
    world = World(stage(ann=(0, -1), bob=(-2, 1.5)))
    recording = Recording(world).run(0.3)
    for cue in (("ann", "sit", "chair"), ("ann", "gesture", "wave"), ("ann", "emotion", "angry")):
        obey(world, *cue)
    obey(world, "bob", "gesture", "lunge")
    recording.run(1.5)
    obey(world, "bob", "use", "cup")
    return recording.run(7.2)


def worst_jump(recording, watcher, row):
    true = joints(recording.states, row, REFERENCE, recording.world.clips)
    shown = joints(watcher.shown, row, REFERENCE, watcher.receiver.clips)
    times = [np.array([state["time"] for state in states]) for states in (recording.states, watcher.shown)]
    return jumps(true, times[0], shown, times[1], STEP).max()


def test_every_picture_is_the_directors_even_through_stalls_and_out_of_view(scene):
    good, away, turning = Watcher(), Watcher(sight=AWAY), Watcher(sight=AWAY)
    bad = Watcher(lambda now: 0.2 + 0.9 * (1.0 < now < 1.05 or 3.0 < now < 3.05))

    def turn_round(now, _sender):
        if now > 2.4:
            turning.feed.sights = [Sight()]

    broadcast(scene, [good, bad, away, turning], turn_round)
    assert good.receiver.playout.delay < 0.1
    for watcher in (good, bad):
        for row in (0, 1):
            wrong = errors(scene, watcher, row)
            assert wrong.mean() < 0.005 and wrong.max() < 0.06
            assert worst_jump(scene, watcher, row) < VISIBLE
        assert max(slides(watcher.shown, 0, REFERENCE)) < 0.005
    assert sum(away.bytes[40:240]) < 0.5 * sum(good.bytes[40:240])
    assert errors(scene, away, 0)[:, 0].max() < 0.15
    assert errors(scene, turning, 1)[190:].max() < 0.06
    assert max(worst_jump(scene, turning, row) for row in (0, 1)) < VISIBLE
    for watcher in (good, bad, away, turning):
        assert max(errors(scene, watcher, row)[-1].max() for row in (0, 1)) < 0.005
        assert watcher.shown[-1]["actors"]["held"].tolist() == [[0, 0], [0, 1]]
    assert sum(good.bytes[-60:]) < 80  # a second of heartbeats


def test_the_measure_of_a_jump_sees_one(scene):
    watcher = Watcher()
    broadcast(Recording(scene.world, scene.states[:120], scene.bundles), [watcher])
    del watcher.shown[100:106]
    assert worst_jump(scene, watcher, 0) > VISIBLE


def say(number, now):
    return {"type": "say", "role": "ann", "text": str(number), "time": now, "seconds": []}


@pytest.mark.once
def test_a_stalled_client_gets_no_backlog_and_misses_no_event(scene, monkeypatch):
    monkeypatch.setattr(sender, "WINDOW", 30)
    good, stalled, returning = Watcher(), Watcher(lambda now: max(5.0 - now, 0) * (now > 0.5)), Watcher()
    count = iter(range(10_000))

    def chatter(now, telling):
        if now < 6:
            telling.tell([say(next(count), now), {"type": "notice", "text": "/home/director"}])
        if round(now / STEP) == 60:
            returning.lateness = lambda _: 1000.0
        if round(now / STEP) == 300:
            returning.lateness = lambda _: 0.0
            returning.connect()

    broadcast(scene, [good, stalled, returning], chatter)
    assert not any(stalled.bytes[120:290]) and good.receiver.playout.delay < 0.1
    for watcher in (good, stalled, returning):
        assert [news["text"] for news in watcher.news] == list(map(str, range(360)))
        assert watcher.shown[-1]["time"] > scene.states[-1]["time"] - 0.3
        assert errors(scene, watcher, 1)[-1].max() < 0.005


def test_a_client_that_never_answers_is_dropped_and_a_newcomer_hears_lines_but_no_old_sounds(scene, monkeypatch):
    monkeypatch.setattr(sender, "PATIENCE", 50)
    gone, late = Watcher(lambda now: 1000.0 * (now > 0)), Watcher(lambda now: max(2.0 - now, 0))

    def opening(now, telling):
        telling.tell([say(1, now), {"type": "sound", "text": "bell"}] * (now == 0))

    broadcast(Recording(scene.world, scene.states[:200], scene.bundles), [gone, late], opening)
    assert gone.feed.lost and not late.feed.lost
    assert [news["type"] for news in late.news] == ["say"]
    assert late.shown[0]["actors"]["gesture_clip"][0].any()


def test_edits_freezes_trackers_props_and_leaps_come_through():
    world = World(stage(ann=(0, -1)))
    raised = quat.identity(52)
    raised[INDEX["LeftArm"]] = quat.about(quat.Y, -1.0)
    obey(world, "", "animate", "cup", "spin", 400.0)
    obey(world, "", "animate", "cup", "scale", 2.0, 2.0, 2.0)
    recording = Recording(world).run(0.3)
    world.revise(stage(ann=(0, -1), bob=(-2, 1.5)))
    recording.run(0.3)
    world.movement.appear("ann", 3 + 2j, 2.0)
    recording.run(0.8, lambda _: world.driving.pose("bob", ("ARMS",), raised, np.ones(52, bool), None))
    obey(world, "", "freeze")
    recording.run(0.6)
    watcher = Watcher()
    broadcast(recording, [watcher])

    assert {round(float(state["actors"]["position"][0, 0]), 2) for state in watcher.shown} == {0.0, 3.0}
    shown, true = watcher.shown[-1], recording.states[-1]
    assert shown["time"] == pytest.approx(true["time"]) and len(shown["tracks"]) == 1
    assert np.abs(joints([shown], 1, REFERENCE, []) - joints([true], 1, REFERENCE, [])).max() < 0.015
    assert np.abs(shown["props"]["growth"] - true["props"]["growth"]).max() < 0.003 < true["props"]["growth"].min()
    turns = holding.prop_rotations(np.concatenate([state["props"] for state in (*watcher.shown, true)]))
    assert abs(quat.dot(turns[-1], turns[-2])) > 0.9999 and abs(quat.dot(turns[1:], turns[:-1])).min() > 0.99


def test_a_view_is_read_from_a_projection():
    lens = np.array([[2.0, 0, 0, 0], [0, 4.0, 0, 0], [0, 0, -1, -0.2], [0, 0, -1, 0]])
    from_the_stalls = np.array([[1.0, 0, 0, -1], [0, 0, 1, -1.5], [0, -1, 0, -8], [0, 0, 0, 1]])
    assert sight_through(lens @ from_the_stalls) == Sight((1, -8, 1.5), (0, 1, 0), 0.51)
    assert sight_through(np.eye(4)) == Sight()


@pytest.fixture(scope="module")
def transcript(scene):
    watcher, heard = Watcher(), []
    receive = watcher.receiver.receive
    watcher.receiver.receive = lambda message, now: (heard.append(message), receive(message, now))
    broadcast(Recording(scene.world, scene.states[:27], scene.bundles), [watcher], showing=False)
    return heard


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_damaged_messages_are_refused_or_show_something_that_can_be_posed(transcript, seed):
    chance, receiver, heard = random.Random(seed), Receiver(), list(transcript)
    at = chance.randrange(len(heard))
    cut = chance.randrange(min(len(heard[at]), 60))
    heard[at] = heard[at][:cut] + chance.randbytes(chance.choice((1, 3, 40))) + heard[at][cut + 1 :]
    try:
        for frame, message in enumerate(heard):
            receiver.receive(message, frame * 0.05)
        receiver.advance(1.0)
    except TheaterError:
        return
    if receiver.snapshot is not None:
        assert np.isfinite(joints([receiver.snapshot], 0, REFERENCE, receiver.clips)).all()


@pytest.mark.parametrize("message", [b"g1", b"v{}", b'v[{"eye":1}]', b"v[7]", b'h["",1e999]', b"h" + b"[" * 9000])
def test_a_clients_nonsense_is_refused(message):
    with pytest.raises(TheaterError):
        sender.Feed().hear(message)


def test_another_release_is_named():
    with pytest.raises(TheaterError, match="another release"):
        Receiver().receive(messages.worded(messages.WELCOME, [1, "run", 0]), 0.0)


@pytest.mark.once
def test_our_courses_beat_the_papers_methods_at_the_same_bytes(scene):
    paths = [scene.paths()[0, :300]]
    ours = fujita.our_result(paths)
    best = min(fujita.at_the_same_bytes(results, ours.bits) for results in fujita.their_results(paths).values())
    assert ours.error < best.error / 2 and ours.turning <= best.turning


def test_curvature_prediction_follows_a_circle_that_linear_prediction_leaves():
    circle = 2 * np.exp(0.6j * np.arange(600) * STEP)
    linear, curved = (fujita.theirs(circle, 1.0, prediction)[0]["Hermite"] for prediction in ("linear", "curvature"))
    assert np.abs(curved - circle)[120:].mean() < 0.03 < 0.1 < np.abs(linear - circle)[120:].mean()
