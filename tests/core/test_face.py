import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from virtual_theater.addon.cast import looks
from virtual_theater.animations import face

TIMES = np.arange(0, 60, 1 / 60)


def faces(times=TIMES, seed=1, mouth=0.0, eyes=(0.0, 0.0), **emotions):
    rows = len(times)
    felt = np.tile([emotions.get(name, 0.0) for name in face.EMOTIONS], (rows, 1))
    speaking = face.Speaking(np.full((rows, len(face.MOUTHS)), mouth), np.full(rows, mouth), np.full(rows, mouth))
    units = face.expression(felt, np.tile(eyes, (rows, 1)), speaking, times, np.full(rows, seed, "u2"))
    return dict(zip(face.UNITS, units.T))


def test_the_panel_offers_every_emotion_and_mouth():
    assert looks.EMOTIONS == face.EMOTIONS
    assert tuple(looks.MOUTHS) == ("rest", *face.MOUTHS)


def test_no_two_emotions_are_alike():
    apart = np.linalg.norm(face.EMOTION_UNITS[:, None] - face.EMOTION_UNITS, axis=-1)
    assert apart[np.triu_indices(9, 1)].min() > 1.0


def test_strength_scales_an_emotion():
    full, half = (faces(np.zeros(1), happy=strength)["mouthSmileLeft"] for strength in (1.0, 0.5))
    assert full > 0.8
    assert half == pytest.approx(full / 2)


def test_actors_blink_as_often_as_people_and_not_together():
    first, second = (faces(seed=seed)["eyeBlinkLeft"] for seed in (1, 2))
    assert 12 <= np.count_nonzero(np.diff((first > 0.99).astype(int)) == 1) <= 20
    assert (first > 0).mean() < 0.08
    assert np.minimum(first, second).sum() < 0.4 * first.sum()


def test_a_blink_shuts_wide_eyes():
    units = faces(fear=1.0)
    shut = units["eyeBlinkLeft"] == 1
    assert shut.any()
    assert not units["eyeWideLeft"][shut].any()


def test_both_eyes_turn_the_same_way():
    units = faces(np.zeros(1), eyes=(0.2, -0.1))
    looking = {name for name, weight in units.items() if weight}
    assert looking == {"eyeLookOutLeft", "eyeLookInRight", "eyeLookDownLeft", "eyeLookDownRight"}


@given(st.floats(-10, 1e6), st.integers(0, 65535), st.floats(0, 1), st.floats(-2, 2))
def test_a_face_is_in_range_and_depends_only_on_its_own_row(time, seed, mouth, turn):
    felt = dict.fromkeys(face.EMOTIONS, mouth)
    alone, among = (faces(np.array(t), seed, mouth, (turn, turn), **felt) for t in ([time], [time, 3.0]))
    for name in face.UNITS:
        assert 0 <= alone[name][0] <= 1
        assert alone[name][0] == pytest.approx(among[name][0])
