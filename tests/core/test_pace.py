"""The estimator. Marching, swaying and turning are modelled signals; only the walks of shared data are real."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from virtual_theater.benchmarks import core_walking
from virtual_theater.rehearsal.walkers.marching import hips, march
from virtual_theater.rehearsal.walkers.pace import Pace
from virtual_theater.rehearsal.walkers.samples import Sample

RATES = (60, 70, 80, 90, 100, 110, 120, 130)


def run(samples, **settings):
    """Time, speed and heading after each sample."""
    pace, rows = Pace(**settings), []
    for sample in np.array(list(samples)).tolist():
        pace.feed(Sample(*sample))
        rows.append((sample[0], pace.speed, pace.heading))
    return np.array(rows).T


def cruise(samples):
    time, speed, _ = run(samples)
    return speed[(time > 3.5) & (time < 5)]


def distance(samples, **settings):
    time, speed, _ = run(samples, **settings)
    return 0.9 * speed[1:] @ np.diff(time)


def marching(*arguments, **settings):
    return np.array(list(march(*arguments, **settings)))


def noisy(samples, degrees=1.0):
    return samples + np.random.default_rng(1).normal(0, degrees, samples.shape) * (0, 1, 1, 1)


def test_real_walks_are_within_the_limits_and_beat_the_simple_mean(shared_data):
    walks = [core_walking.Walk(path) for path in shared_data.glob("walks/*.csv")]
    ours = np.mean([walk.errors(walk.ours()) for walk in walks], axis=0)
    assert (ours <= (core_walking.RMS_LIMIT, core_walking.AVERAGE_LIMIT)).all()
    assert (ours < np.mean([walk.errors(walk.simple_mean()) for walk in walks], axis=0)).all()


def test_a_real_left_turn_is_anticlockwise(shared_data):
    heading = run(core_walking.Walk(shared_data / "walks/cmu16_17_turn90_left.csv").samples)[2]
    assert heading[-1] == pytest.approx(270, abs=5)


@pytest.mark.parametrize("thighs", [(1, 1), (1, 0), (0, 1)])
def test_speed_rises_steadily_with_rate_and_with_lift(thighs):
    seen = (1, *thighs, 1)
    by_rate = np.array([cruise(marching(6, rate, hertz=30) * seen) for rate in RATES])
    by_lift = np.array([cruise(marching(6, 100, lift=lift, hertz=30) * seen) for lift in (15, 30, 45, 60, 75)])
    for speeds in (by_rate, by_lift):
        assert (speeds.min(axis=1)[1:] > speeds.max(axis=1)[:-1]).all()
    assert by_rate[4].mean() == pytest.approx(cruise(marching(6, 100)).mean(), rel=0.03)


def test_a_slow_marcher_who_pauses_between_steps_does_not_stutter():
    times = np.arange(0, 6, 0.02)
    steps = np.floor(times) + np.minimum(times % 1 / 0.7, 0.999)
    speeds = cruise((time, *hips(step, 45), 0) for time, step in zip(times, steps))
    assert speeds.min() > 0.9 * speeds.max() > 0.3


@pytest.mark.parametrize("hertz", [15, 30, 200])
def test_the_sample_rate_does_not_matter(hertz):
    assert cruise(marching(6, hertz=hertz)).mean() == pytest.approx(cruise(marching(6)).mean(), rel=0.04)


def test_irregular_sampling_drift_noise_and_swapped_hips_hardly_matter():
    dense = np.r_[marching(1.5, 0, hertz=200), marching(4, start=1.5, hertz=200)]
    rough = noisy(dense[np.random.default_rng(0).random(len(dense)) < 0.25])[:, [0, 2, 1, 3]]
    rough[:, 1] += 20 + 2 * rough[:, 0]
    assert cruise(rough).mean() == pytest.approx(cruise(dense).mean(), rel=0.08)


def test_only_the_past_is_used():
    samples = noisy(marching(4))
    assert np.array_equal(run(samples)[:, :120], run(samples[:120]))


@pytest.mark.parametrize("hertz", [10, 50])
def test_a_minute_of_noisy_drifting_standing_goes_nowhere(hertz):
    standing = noisy(marching(60, 0, hertz=hertz))
    standing[:, 1] += standing[:, 0] / 2
    assert distance(standing) < 0.01


@pytest.mark.parametrize(("degrees", "hertz", "other_hip"), [(15, 0.5, 1), (5, 0.5, -1), (3, 1, -1), (8, 0.4, 0)])
def test_swaying_moves_no_one(degrees, hertz, other_hip):
    time = np.arange(0, 8, 0.02)
    sway = degrees * np.sin(math.tau * hertz * np.maximum(time - 2, 0))
    assert distance(np.c_[time, sway, other_hip * sway, sway]) < 0.01


def test_shuffling_round_moves_no_one_but_marching_round_does():
    def turning(lift):
        samples = marching(4, 90, lift=lift)
        samples[:, 3] = samples[:, 0] * 90 % 360
        return samples

    assert distance(turning(15)) < 0.02
    assert distance(turning(45)) > 0.9 * distance(marching(4, 90))


def test_one_wild_sample_is_no_step():
    standing = marching(3, 0)
    standing[100, 1] = 90
    assert distance(standing) == 0


def test_the_compass_wraps_without_a_spin():
    samples = marching(3)
    samples[:, 3] = (8 * np.sin(5 * samples[:, 0])) % 360
    assert abs((run(samples)[2] + 180) % 360 - 180).max() <= 8


@pytest.mark.parametrize("rate", [60, 130])
def test_the_actor_starts_and_stops_promptly(rate):
    start, stop = core_walking.delays(rate)
    assert 0 < start <= 0.15
    assert 0 < stop <= 0.5


@given(st.lists(st.tuples(st.floats(-0.1, 0.6), *[st.floats(-40, 40)] * 2, st.floats(-1e6, 1e6)), min_size=1))
def test_any_samples_give_a_finite_speed_and_a_compass_heading(rows):
    samples = np.array(rows)
    samples[:, :3] = np.cumsum(samples[:, :3], axis=0)
    _, speed, heading = run(samples)
    assert ((speed >= 0) & (speed < 100)).all()
    assert ((heading >= 0) & (heading <= 360)).all()
