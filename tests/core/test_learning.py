import math
from dataclasses import replace

import pytest
from receiving import OTHER, PHONE, Receiving
from virtual_theater.rehearsal.osc import Message
from virtual_theater.rehearsal.osc.learning import PATIENCE, Bindings, Lesson
from virtual_theater.storyboards.controls import Binding, Controls
from virtual_theater.storyboards.packing import pack, unpack


def learn(verb, name, messages, streaming=()):
    lesson = Lesson(Binding("", "", "ann", verb, name), streaming, 0.0)
    for number, (address, *values) in enumerate(messages):
        lesson.hear(PHONE, Message(address, values), number / 50)
    status = lesson.status(len(messages) / 50 + 3)
    assert status["state"] == "learned"
    return Binding(**status["found"])


def play(bindings, messages, gap=0.02):
    table, sent = Bindings(bindings), [Message(address, values) for address, *values in messages]
    given = [table.command(one, m, at * gap) for at, m in enumerate(sent) for one in table.matching(PHONE, m)]
    return [command.args for command in given if command]


def fader(address, *values):
    return [(address, value) for value in values]


@pytest.mark.parametrize(
    ("lesson", "press", "near_miss"),
    [
        (fader("/button1", 1.0, 0.0), fader("/button1", 1.0, 0.0), ("/button1", 0.0)),
        (fader("/note", 127, 0), fader("/note", 100, 0), ("/note", 3)),
        ([("/tap",)], [("/tap",)], ("/tap2",)),
        (fader("/radio", 0), fader("/radio", 0), ("/radio", 2)),
        ([("/cue", "bow")], [("/cue", "bow")], ("/cue", "wave")),
        ([("/grid", 3.0, 1.0), ("/grid", 3.0, 0.0)], [("/grid", 3, 1), ("/grid", 3, 0)], ("/grid", 4, 1)),
        ([("/2",), ("/2/push", 1.0), ("/2/push/z", 1.0), ("/ping",)], fader("/2/push", 1.0), ("/2",)),
        (fader("/fader", 0, 0.2, 0.5, 0.8, 1), fader("/fader", 0.3, 0.6, 0.9, 1, 0.1), ("/fader", 0.4)),
    ],
)
def test_any_kind_of_button_fires_once_for_each_press(lesson, press, near_miss):
    assert play([learn("gesture", "bow", lesson)], [near_miss, *press, *press, near_miss]) == [("bow",)] * 2


def test_a_press_counts_though_the_last_release_was_lost():
    assert len(play([learn("stand", "", fader("/b", 1, 0))], fader("/b", 1, 1), gap=1.0)) == 2


def test_a_pad_is_calibrated_to_its_own_range_and_rest_among_streaming_sensors():
    circle = [("/xy", 7, 64 + 63 * math.cos(at / 8 * math.pi), 500 * math.sin(at / 8 * math.pi)) for at in range(17)]
    noisy = [
        message for at, one in enumerate([*circle, ("/xy", 7, 70, 0)]) for message in (one, *[("/tilt", at, -at)] * 2)
    ]
    pad = learn("walk", "", noisy, streaming=[(PHONE, "/tilt")])
    pushes = [("/xy", 7, 127, 0), ("/xy", 7, 1, 900), ("/xy", 7, 71, -9), ("/xy", 8, 127, 0)]
    assert play([pad], pushes) == [(1, 0), (-1, 1), (0, 0)]
    assert play([replace(pad, swapped=True)], pushes[:1]) == [(0, 1)]
    assert unpack(Controls, pack(Controls((pad,)))).bindings == (pad,)


def test_faders_are_scaled_to_what_they_drive():
    sweep = (20, 60, 100, 140, 220)
    assert play([learn("cards", "", fader("/f", *sweep))], fader("/f", 20, 220, 999)) == [(0,), (99,), (99,)]
    assert play([learn("emotion", "fear", fader("/f", *sweep))], fader("/f", 70, 20)) == [("fear", 0.25), ("neutral",)]
    pair = [learn("walk", "across", fader("/x", *sweep)), learn("walk", "up_and_down", fader("/y", *sweep))]
    assert play(pair, [("/x", 220), ("/y", 20), ("/x", 120)]) == [(1, 0), (1, -1), (0, -1)]
    assert play([learn("say", "", [("/text", "Test")])], [("/text", "Good day.")]) == [("Good day.",)]


def test_a_range_is_not_learned_from_a_control_that_never_moves():
    lesson = Lesson(Binding("", "", "ann", "voice"), (), 0.0)
    lesson.hear(PHONE, Message("/fader", [0.5]), 0.0)
    assert [lesson.status(now)["state"] for now in (10, PATIENCE + 1)] == ["listening", "expired"]


def test_a_binding_serves_only_its_sender_and_only_while_that_holds_the_role():
    server = Receiving(bindings=(Binding(PHONE, "/b", "ann", "gesture", "bow"),))
    server.send(PHONE, "/b")
    assert (server.commands(), server.replies, server.door.waiting[PHONE][0]) == ([], [], "ann")
    server.door.admit(PHONE, "ann", 0)
    server.door.admit(OTHER, "mrs_hale", 0)
    server.send(OTHER, "/b")
    server.send(PHONE, "/b")
    assert server.commands() == [("ann", "gesture", "bow")]

    server.intake.request({"do": "learn", "number": 1, "role": "mrs_hale", "verb": "stand", "name": ""})
    server.send(PHONE, "/c")
    assert server.intake.status()["lesson"]["found"] is None
    server.send(OTHER, "/d")
    assert server.intake.status()["lesson"]["found"]["address"] == "/d"
