"""Leaving keys out of long motion, and writing subtitles."""

import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from virtual_theater.animations import quat, skeleton, thinning
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.storyboards.subrip import subrip

SEEDS, FRAMES = st.integers(0, 1000), st.sampled_from([1, 2, 3, 120, 121, 122, 250])


def wandering(seed, *shape):
    """Drifts, holds and jumps."""
    dice = np.random.default_rng(seed)
    speeds = np.cumsum(dice.normal(0, 4e-4, shape), axis=0) * (dice.random(shape[1:]) < 0.8)
    return np.cumsum(speeds + dice.normal(0, 0.3, shape) * (dice.random(shape) < 0.002), axis=0)


def lines(values, kept):
    frames = np.arange(len(values))
    return np.stack([np.interp(frames, frames[keys], row[keys]) for row, keys in zip(values.T, kept.T)], axis=1)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(SEEDS, FRAMES, st.floats(1e-4, 0.1))
def test_each_curve_stays_within_its_tolerance(seed, frames, tolerance):
    values = wandering(seed, frames, 8)
    assert np.abs(lines(values, thinning.sparse_keys(values, tolerance)) - values).max() < tolerance + 1e-5


@settings(max_examples=6, deadline=None, derandomize=True)
@given(SEEDS, FRAMES, st.floats(0.001, 0.05), st.booleans())
def test_no_bone_strays_however_the_errors_add_up(seed, frames, tolerance, measured):
    def ends(values):
        world = skeleton.world_rotations(quat.normalized(values[:, :-3].reshape(frames, 52, 4)))
        heads = skeleton.joint_positions(world, values[:, -3:], REFERENCE.joints)
        return heads + quat.rotate(world, REFERENCE.tips - REFERENCE.joints)

    values = np.hstack([quat.from_vector(wandering(seed, frames, 52, 3)).reshape(frames, -1), wandering(1, frames, 3)])
    spelling = thinning.Spelling(np.tile(np.eye(4), (52, 1, 1)), np.eye(3)) if measured else None
    kept = thinning.body_keys(REFERENCE, values, tolerance, 1.0, spelling)
    assert quat.length(ends(lines(values, kept)) - ends(values)).max() < tolerance


@pytest.mark.once
@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
def test_a_player_shows_a_line_as_it_was_written(tmp_path):
    line = "Ça <i>va</i> {\\an8} 00:00:01,000 --> 00:00:02,000"
    (tmp_path / "a.srt").write_text(subrip([(0, 1.5, [line, "", "two\n\nrows"]), (3661, 3662.25, ["Late"])]), "utf-8")
    command = ["ffmpeg", "-v", "error", "-i", tmp_path / "a.srt", "-f", "ass", "-"]
    shown = subprocess.check_output(command, encoding="utf-8").replace("\u2060", "")
    first, second = (row for row in shown.splitlines() if row.startswith("Dialogue"))
    assert first.endswith(line + "\\Ntwo rows") and "1:01:01.00,1:01:02.25" in second
