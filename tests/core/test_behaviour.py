"""What actors do unasked, through the public commands. The first ten tests are the rows of Spark's table 15-1."""

import math
from dataclasses import replace

import numpy as np
import pytest
from playing import ROOM, Rehearsing, play
from staging import bundle, chair
from virtual_theater.animations import motion, quat, skeleton
from virtual_theater.animations.face import UNITS
from virtual_theater.animations.manners import UP
from virtual_theater.animations.skeleton import INDEX, both
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.playing.walkthrough import walkthrough
from virtual_theater.rehearsal.takes.performance import performance
from virtual_theater.rehearsal.takes.reading import read_take
from virtual_theater.rehearsal.takes.recorder import Recorder
from virtual_theater.rehearsal.world import STEP
from virtual_theater.storyboards.markup.model import Term
from virtual_theater.storyboards.speech import speaking_time, word_times

TRIO = {"ann": (0, -2), "ben": (1, -3, -2), "cy": (-1, -3, 2)}
FAR = {"ann": (-3, -2, 1.5), "ben": (1, -2)}
BEN, CY = math.pi / 4, -math.pi / 4  # as Ann sees them
ARMS = skeleton.below("LeftArm", "RightArm")


def stage(mode="hybrid", cast=TRIO, pieces=ROOM, **more):
    staged = bundle(*pieces, **cast)
    return Rehearsing(replace(staged, roles=tuple(replace(role, mode=mode) for role in staged.roles), **more))


def speak(text, run=None, role="ann"):
    run = run or stage()
    run.began = run.world.time
    run.states, run.times = [], []
    return run.tell(role, "say", text).wait(speaking_time(text) + 0.7)


def start_of(run, text, word):
    return run.began + word_times(text)[text.split().index(word)]


def at(run, seconds):
    return int(np.searchsorted(run.times, seconds))


def eyes(run, role):
    """How far to the actor's left the look is in each step, measured on the posed head and eyes."""
    pose, _ = run.poses(role)
    x, y, _ = quat.rotate(skeleton.world_rotations(pose.rotations)[:, INDEX["Head"]], -quat.Y).T
    turned = pose.face[:, UNITS.index("eyeLookOutLeft")] - pose.face[:, UNITS.index("eyeLookOutRight")]
    return np.arctan2(x, -y) - run.history(role)["heading"] + np.radians(25) * turned


def near(angle):
    return pytest.approx(angle, abs=0.13)


def now(run, role):
    world = run.world
    pose = motion.perform(world.actors, np.full(len(world.actors), world.time), world.bodies, world.clips)
    return pose.positions(world.bodies.joints)[world.rows[role]]


def test_emphasis_word_nods_on_the_new_word_and_not_on_a_given_one():
    text = "I have come about the job."
    run = speak(text)
    assert run.times[run.history("ann")["nod"].argmax()] == pytest.approx(start_of(run, text, "job."), abs=0.04)
    text = "It is a splendid job."
    speak(text, run)
    assert run.times[run.history("ann")["nod"].argmax()] == pytest.approx(start_of(run, text, "splendid"), abs=0.04)


def test_emphasis_phrase_raises_the_eyebrows():
    text = "And so it was a dreadful muddle."
    run = speak(text)
    brows = run.poses("ann")[0].face[:, UNITS.index("browOuterUpLeft")]
    assert run.history("ann")["brows"][at(run, 0.6)] == 0
    assert brows[at(run, start_of(run, text, "dreadful") + 0.1)] > 0.3


def test_ground_request_glances_at_the_addressee_who_nods():
    text = "We waited there for hours and hours that morning. Then it rained."
    run = speak(text)
    asked = start_of(run, text, "morning.")
    assert eyes(run, "ann")[at(run, asked - 0.1)] != near(BEN)
    assert eyes(run, "ann")[at(run, asked + 0.5)] == near(BEN)
    assert run.history("ben")["nod"][at(run, asked + 0.6)] > 0.07


def test_turn_give_looks_at_the_addressee():
    run = speak("And what do you make of it, Cy?")
    assert ("ann", "look", "cy", "turn_give") in run.behaved()
    assert eyes(run, "ann")[-1] == near(CY)


def test_turn_take_glances_away_but_not_when_the_speaker_goes_on():
    run = speak("Well, let me think about it.")
    assert abs(eyes(run, "ann")[at(run, 0.6)] - BEN) > 0.22
    assert speak("I have.", run).behaved().count(("ann", "glance", "away", "turn_take")) == 1


@pytest.mark.parametrize("seated", [False, True])
def test_topic_shift_shifts_the_posture(seated):
    pieces = [chair("chair", 0, -2)] * seated
    plain, shifted = (speak(f"{word}, it is late.", stage(pieces=pieces)) for word in ("Really", "Anyway"))
    assert ("ann", "shift", "", "topic_shift") in shifted.behaved()
    joint = INDEX["Head" if seated else "Hips"]
    assert np.linalg.norm(now(shifted, "ann")[joint] - now(plain, "ann")[joint]) > 0.012


def test_reference_textual_glances_at_who_said_it_last():
    text = "Ben, I am told there was a burglary here."
    run = speak(text, speak("A burglary!", role="cy"))
    assert ("ann", "glance", "cy", "reference_textual") in run.behaved()
    assert eyes(run, "ann")[at(run, start_of(run, text, "burglary") + 0.35)] == near(CY)


def test_reference_visual_glances_and_points_only_at_the_first_mention():
    text, cast = "Who has rung the bell so late?", TRIO | {"ann": (0, -2, -1.5)}
    run = speak(text, stage(cast=cast))
    step, bell = at(run, start_of(run, text, "bell")), np.array([-2, -0.2, 0.85])
    shoulder, finger = run.joints("ann")[step, [INDEX["RightArm"], INDEX["RightHandIndex3"]]]
    assert quat.dot(quat.normalized(finger - shoulder), quat.normalized(bell - shoulder)) > math.cos(0.2)
    assert eyes(run, "ann")[step + 15] == near(math.atan2(-2, -1.8) + 1.5)
    done = speak(text, run).behaved()
    assert [done.count(("ann", what, "bell", "reference_visual")) for what in ("glance", "point")] == [2, 1]


def test_contrast_uses_one_hand_and_then_the_other():
    text = "Some of them were rich and some of them were poor."
    run = speak(text)
    heights = run.joints("ann")[:, both("Hand"), 2]
    first, second = (heights[at(run, start_of(run, text, word))] - heights[0] for word in ("rich", "poor."))
    assert first.min() < 0.03 < 0.15 < first.max()
    assert second[first.argmin()] > 0.15


def test_illustrate_shows_the_feature_and_takes_the_directors_words():
    spans = []
    for word in ("enormous", "titchy"):
        text = f"It was quite {word}"
        run = speak(text, stage(terms=(Term(("wee", "titchy"), feature="small"),)))
        spans.append(np.linalg.norm(np.subtract(*run.joints("ann")[at(run, start_of(run, text, word)), both("Hand")])))
    assert spans[0] > 0.65 > 0.3 > spans[1]


@pytest.mark.parametrize(
    "text",
    [
        "Nous avons attendu toute la matinée, et personne ne venait nous chercher.",
        "Мы ждали целое утро, но никто так и не пришёл за нами.",
        "私たちは朝からずっと待っていましたが、誰も迎えに来ませんでした。それから雨が降り始めました。",
    ],
)
def test_other_languages_get_turns_gaze_and_beats(text):
    lively = stage()
    lively.world.revise(replace(b := lively.world.bundle, roles=tuple(replace(r, liveliness=1.0) for r in b.roles)))
    done = {each[:2] + each[3:] for each in speak(text, lively).behaved()}
    assert {("ann", "glance", "turn_take"), ("ann", "look", "turn_give"), ("ann", "beat", "emphasis_word")} <= done
    assert ("cy", "look", "listening") in done


def test_a_beat_is_lowest_on_its_word():
    text = "I have told you that it must NEVER happen"
    run = speak(text)
    hands = run.history("ann")["hands"]
    hand = hands[:, hands[..., 0].max(axis=0).argmax()]
    word = at(run, start_of(run, text, "NEVER"))
    assert abs(hand[word - 12 : word + 20, UP].argmin() - 12) <= 2


def test_everyone_has_a_part_in_a_turn():
    run = stage(cast=TRIO | {"di": (3, -3)}).tell("di", "available", 0.0).tell("ann", "say", "Listen to me, Cy.")
    status = run.wait(0.8).world.behaviour.participation.status
    assert list(map(status, run.world.rows)) == ["speaker", "listener", "addressee", "not attending"]
    assert not run.now("di")["regard"].any()


def test_a_listener_never_looks_about():
    run = speak("The long and winding tale of my youth goes on without any end in view at all. " * 3)
    assert np.ptp(run.history("ben")["regard"][60:, 0]) < 0.01


def test_a_manual_actor_does_nothing_unasked():
    run = speak("Anyway, the bell is huge.", stage("manual").tell("ann", "emotion", "angry"))
    run.tell("ann", "approach", "cy").wait(1)
    assert not run.behaved()
    assert not any(run.history("ann")[name].any() for name in ("hands", "poise", "nod", "regard", "posturing"))


def test_commands_win_over_behaviour():
    text = "Look at the bell, for it is an enormous thing."
    runs = [stage(mode).tell("ann", "look", "cy").tell("ann", "cards", 85.0) for mode in ("manual", "hybrid")]
    plain, lively = (speak(text, run.tell("ann", "emotion", "angry")).poses("ann")[0] for run in runs)
    assert lively.rotations[40:, ARMS] == pytest.approx(plain.rotations[40:, ARMS], abs=1e-4)
    assert eyes(runs[1], "ann")[40:] == pytest.approx(CY, abs=0.2)


def test_no_nod_spoils_a_shake_of_the_head_and_no_greeting_undoes_a_turn():
    run = speak("Certainly not.", stage(cast=FAR, pieces=()).tell("ann", "gesture", "shake_head").wait(0.1))
    assert not run.history("ann")["nod"].any()
    run.tell("ben", "face", "audience").tell("ann", "approach", "ben").finish()
    assert run.now("ben")["heading"] == 0


def test_a_live_voice_takes_the_floor():
    assert eyes(stage().tell("cy", "voice", 0.7).wait(1.4), "ann")[-1] == near(CY)


def test_a_hand_that_holds_a_prop_is_left_alone():
    run = stage(cast={"ann": (-2, -1, math.pi)}).tell("ann", "use", "bell").finish().tell("ann", "emotion", "angry")
    hand = int(run.now("ann")["held"].argmax())
    history = speak("It really is an enormous nuisance.", run).history("ann")
    assert list(history["hands"][..., 0].any(axis=0)) == [hand != 0, hand != 1]
    assert not history["posturing"].any()


def test_a_seed_repeats_and_a_line_is_the_same_after_a_jump():
    text = "ANN\nWho left the bell out in the rain?\n\nBEN\nI saw the bell on Tuesday, shining like a button.\n"

    def played(seed, line=1):
        run = Rehearsing(play(text, seed=seed)).direct("restart", line).direct("go").until("ended")
        return run, [each for each in run.behaved() if each[0] == "ben" and each[3].startswith(("emph", "ref"))]

    (first, whole), (again, _), (other, _) = played(1), played(1), played(2)
    assert np.array(first.states).tobytes() == np.array(again.states).tobytes() != np.array(other.states).tobytes()
    assert whole == played(1, 2)[1] != []


def test_a_take_shows_what_was_rehearsed(tmp_path):
    run, recorder = stage().tell("ben", "emotion", "angry"), Recorder(tmp_path, "Talk")
    run.tell("ann", "say", "Who has rung the bell?")
    for _ in range(90):
        events, run.world.events = run.wait(STEP).world.events, []
        recorder.record(run.world, snapshot.capture(run.world), events)
    recorder.close()
    take = read_take(recorder.path)
    assert ("behave", ("point", "bell", "reference_visual"), "world") in [
        (e[2], tuple(e[3]), e[4]) for e in take.events
    ]
    for role in ("ann", "ben"):
        baked = performance(take, role, take.frame_times(60)).pose
        assert baked.rotations[-1] == pytest.approx(run.poses(role)[0].rotations[-1], abs=1e-3)


def test_motion_never_jumps_under_a_flood_of_lines_and_moods():
    run = stage()
    for number in range(16):
        run.tell("ann", "say", ("A huge bell, not a tiny door.", "Hello, Cy.")[number % 2])
        run.tell("ann", "emotion", ("angry", "angry", "angry", "fear", "neutral")[number % 5]).wait(0.2 * (number % 4))
    assert np.abs(np.diff(run.joints("ann")[:, [*both("Hand"), INDEX["Head"]]], axis=0)).max() < 0.07


@pytest.mark.parametrize(
    ("emotion", "hand_near", "head_turns"),
    [
        ("angry", "LeftForeArm", True),
        ("cunning", "LeftForeArm", True),
        ("melancholy", "Head", False),
        ("surprise", "Spine2", False),
        ("fear", "Spine2", False),
        ("teasing", "RightUpLeg", True),
        ("disgust", "RightArm", True),
        ("happy", "RightUpLeg", False),
    ],
)
def test_an_emotion_has_its_posture_and_gives_it_up(emotion, hand_near, head_turns):
    run = stage(cast={"ann": (0, -2)}).tell("ann", "look", "audience")
    rest = now(run, "ann")[INDEX["RightHand"]]
    joints = now(run.tell("ann", "emotion", emotion).wait(1.2), "ann")
    assert np.linalg.norm(joints[INDEX["RightHand"]] - joints[INDEX[hand_near]]) < 0.35
    assert (np.linalg.norm(joints[INDEX["RightHand"]] - rest) > 0.1) == (emotion != "happy")
    assert (abs(run.now("ann")["tilt"][2]) > 0.2) == head_turns
    assert eyes(run, "ann")[-1] == near(0)
    run.tell("ann", "emotion", "neutral").wait(1.0)
    assert not any(run.now("ann")[name].any() for name in ("posturing", "tilt", "hunch"))


def test_an_emotion_colours_the_walk_and_frees_the_arms():
    walks = {}
    for emotion in ("melancholy", "angry"):
        run = stage(cast={"ann": (-4, -2, 1.57)}, pieces=()).tell("ann", "emotion", emotion).wait(0.3)
        walks[emotion] = run.tell("ann", "walk", 1.0, 0.0).wait(2).now("ann")
        assert not walks[emotion]["posturing"]
    assert walks["melancholy"]["speed"] < 0.8 * walks["angry"]["speed"]
    assert walks["melancholy"]["poise"][0] > 0.2


def test_a_stage_picture_has_the_posture():
    pictures = walkthrough(play("ANN\n[[emotion angry]] No.\n\nBEN\n[[Ann: emotion neutral]] Yes.\n"))
    assert [pictures.state(beat)["posturing"][0] for beat in (0, 1, 0)] == [1, 0, 1]


def test_eyes_lead_a_turn_and_the_chest_joins_a_wide_one():
    run = speak("Over here, if you would be so kind as to look.", stage(cast={"ann": (2, -2), "ben": (0, -2)}))
    ben = run.history("ben")
    halfway = [
        np.argmax(turn > turn[-1] / 2) for turn in (ben["regard"][:, 0], ben["attention"][:, 0], ben["poise"][:, 2])
    ]
    assert halfway[0] < halfway[1] < halfway[2]
    assert ben["poise"][-1, 2] > 0.2
    assert eyes(run, "ben")[-1] == near(math.pi / 2)


def test_gaze_follows_an_entrance_and_a_carried_prop():
    run = stage(cast={"ann": (3, -1, -1.6), "ben": (0, 3.2)}).tell("ben", "enter", "door").finish()
    assert ("ann", "look", "ben", "enter") in run.behaved()
    run.tell("ann", "look", "bell").tell("ben", "use", "bell").finish().tell("ben", "move", 0.0, -3.0).finish()
    assert abs(complex(*run.now("ann")["gaze"][:2]) - run.at("ben")) < 0.5


def test_a_greeting_and_a_farewell_in_order():
    run = stage(cast=FAR, pieces=()).tell("ann", "approach", "ben").finish().wait(1.5)
    for role in ("ann", "ben"):
        steps = [(what, why) for who, what, _, why in run.behaved() if who == role]
        wanted = [("look", "greeting"), ("smile", "greeting"), ("salute", "distance_salutation")]
        places = [steps.index(step) for step in (*wanted, ("nod", "close_salutation"))]
        assert places == sorted(places)
    assert abs(run.at("ben") - (1 - 2j)) < 0.02
    run.tell("ann", "move", -4.0, -2.0).wait(2)
    assert {(role, "salute", "wave", "farewell") for role in FAR} <= set(run.behaved())


def test_the_unavailable_decline_with_a_brief_glance():
    run = stage(cast=FAR, pieces=()).tell("ben", "available", 0.0).tell("ann", "approach", "ben").finish()
    assert [each for each in run.behaved() if each[0] == "ben"] == [("ben", "glance", "ann", "declining")]
    assert 0.3 < (run.history("ben")["regard"][:, 0] < -1).sum() / 60 < 0.8
    assert ("ann", "arrive", "ben") in run.reported()


def test_a_circle_makes_room_and_stays_open_to_the_audience():
    cast = {"ann": (-2, 0), "ben": (0, 0), "cy": (3, 2), "di": (-3, 2)}
    run = stage("automatic", cast, ())
    for count, role in enumerate(("ann", "cy", "di"), start=2):
        run.tell(role, "approach", "ben").finish().wait(0.5)
        members = sorted(["ben", *run.world.behaviour.groups.company("ben")], key=lambda one: run.at(one).real)
        places = np.array([run.at(one) for one in members])
        assert len(members) == count
        assert np.abs(np.diff(places)) == pytest.approx(1.1, abs=0.25)
        headings = [math.remainder(run.now(one)["heading"], math.tau) for one in members]
        assert headings == sorted(headings, reverse=True)
        assert max(map(abs, headings)) < 1.6
    assert any(each[1] == "step" and each[3] == "making_room" for each in run.behaved())


def test_hybrid_actors_keep_their_places_when_a_newcomer_joins():
    run = stage(cast={"ann": (-2, 0), "ben": (0, 0), "cy": (3, 2)}, pieces=()).tell("ann", "approach", "ben").finish()
    before = [run.at(role) for role in ("ann", "ben")]
    run.tell("cy", "approach", "ben").finish()
    assert [run.at(role) for role in ("ann", "ben")] == pytest.approx(before, abs=0.03)
    assert ("cy", "arrive", "ben") in run.reported()


def test_the_cast_can_change_in_mid_conversation():
    run = stage("automatic").tell("cy", "approach", "ben").tell("ann", "say", "The bell is huge, Ben.").wait(0.5)
    whole = run.world.bundle
    run.world.revise(replace(whole, roles=(replace(whole.roles[0], mode="manual"), whole.roles[2])))
    for _ in range(150):
        run.world.step()
    assert not any(run.now("ann")[name].any() for name in ("hands", "nod", "regard", "attention"))
