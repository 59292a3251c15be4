from dataclasses import replace

import numpy as np
import plain_bvh
import pytest
from second_life_checker import Refused, upload
from virtual_theater.animations import quat, skeleton
from virtual_theater.animations.bvh.exporting import Options, save_clip
from virtual_theater.animations.clip import Clip
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.cli.main import main
from virtual_theater.errors import TheaterError


def swaying(seconds, mask=None):
    times = np.arange(int(seconds * 30) + 1) / 30
    rotations = np.repeat(quat.about(quat.X, 0.3 * np.sin(times))[:, None], 52, axis=1)
    return Clip(30.0, rotations, np.outer(times, [0, -0.01, 0]), np.ones(52) if mask is None else mask * 1.0)


def export(tmp_path, clip, **options):
    report = " ".join(save_clip(tmp_path / "a.bvh", REFERENCE, clip, Options("SECONDLIFE", **options)))
    return report, [upload(path) for path in sorted(tmp_path.glob("*.bvh"))]


@pytest.mark.parametrize("name", ["cmu_cgspeed_walk.bvh", "sl_avatar_bow.bvh", "makehuman_tpose.bvh"])
def test_real_files_upload_with_their_limbs_as_they_were(shared_data, tmp_path, name):
    source = shared_data / "bvh" / name
    assert main(["bvh", str(source), str(tmp_path / "a.bvh"), "--skeleton", "secondlife"]) == 0
    played = len(upload(tmp_path / "a.bvh").hip)
    wanted = plain_bvh.limbs(plain_bvh.on_stage(source), name)
    wanted = wanted[1::4] if name.startswith("cmu") else wanted
    found = plain_bvh.limbs(plain_bvh.on_stage(tmp_path / "a.bvh"), "sl_")[1:]
    assert played == len(wanted) and plain_bvh.degrees_apart(found, wanted).max() < 5


def test_masked_joints_are_left_alone_and_still_ones_are_kept(tmp_path):
    clip = swaying(1, skeleton.below("RightShoulder"))
    clip.rotations[:, skeleton.both("Hand")] = quat.IDENTITY
    _, (result,) = export(tmp_path, clip, fingers=False)
    assert result.moving == {"rCollar", "rShldr", "rForeArm", "rHand"}
    assert not np.any(result.hip)


def test_the_hip_moves_in_inches_with_z_forward(tmp_path):
    _, (result,) = export(tmp_path, replace(swaying(1), root=np.linspace(0, 1, 31)[:, None] * [0, -1, 0]))
    assert result.hip[-1] == pytest.approx([0, 0, 43], abs=1) and result.duration == pytest.approx(1, abs=1e-3)


def test_a_loop_ends_as_it_starts_and_the_rest_is_untouched(tmp_path):
    _, (plain,) = export(tmp_path, swaying(3))
    _, (looped,) = export(tmp_path, replace(swaying(3), loop_start=0.5, loop_end=1.5))
    before, after = (np.array(result.rotations["head"]) for result in (plain, looped))
    assert np.abs(before[45] - before[15]).max() > 0.1 and np.abs(after[45] - after[15]).max() < 1e-3
    assert np.allclose(before[:36], after[:36], atol=1e-3) and np.allclose(before[55:], after[55:], atol=1e-3)
    assert np.abs(np.diff(after, axis=0)).max() < 0.06


def test_closing_a_loop_takes_the_hips_no_lower_than_they_went(tmp_path):
    jump = np.interp(np.arange(61), [0, 30, 33, 60], [0, 0.4, 0, 0])[:, None] * quat.Z
    _, (result,) = export(tmp_path, replace(swaying(2), root=jump, loop_start=0.0, loop_end=1.0))
    heights = np.array(result.hip)[:, 1]
    assert heights.min() > -0.01 and heights[30] == pytest.approx(heights[0], abs=0.01)


def test_the_settings_to_enter_are_reported(tmp_path):
    clip = replace(swaying(2), priority=4, loop_start=0.5, loop_end=1.5, ease_in=0.1, ease_out=0.8)
    report, _ = export(tmp_path, clip)
    assert "Priority 4, Loop on, In 25.0%, Out 75.0%, Ease In 0.10 s, Ease Out 0.80 s" in report


@pytest.mark.parametrize(("seconds", "files", "said"), [(60, 1, "reduced"), (61, 2, "split")])
@pytest.mark.once
def test_long_motion_is_reduced_or_split_and_says_so(tmp_path, seconds, files, said):
    report, results = export(tmp_path, swaying(seconds))
    assert said in report and len(results) == files
    assert sum(result.duration for result in results) == pytest.approx(seconds, abs=0.05)


def test_travel_beyond_five_metres_is_reported(tmp_path):
    clip = swaying(1)
    assert "5 m" in export(tmp_path, replace(clip, root=clip.root * 900))[0]


def test_shaped_fingers_are_bento_joints_unless_refused(tmp_path):
    clip = swaying(1, skeleton.below("LeftHandIndex1"))
    with pytest.raises(TheaterError, match="fingers"):
        export(tmp_path, clip, fingers=False)
    assert export(tmp_path, clip)[1][0].moving == {f"mHandIndex{n}Left" for n in (1, 2, 3)}


def test_fingers_give_way_rather_than_split_the_file(tmp_path):
    report, (result,) = export(tmp_path, swaying(35))
    assert "fingers are left out" in report and "mHandIndex1Left" not in result.moving


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("ROOT hip", "ROOT Hips"),
        ("lShin", "LShin"),
        ("Frames:", " Frames:"),
        ("MOTION", " \nMOTION"),
        ("0.0333", "3.0"),
    ],
)
def test_the_checker_refuses_what_the_viewer_refuses(tmp_path, good, bad):
    export(tmp_path, swaying(1))
    (tmp_path / "a.bvh").write_text((tmp_path / "a.bvh").read_text().replace(good, bad))
    with pytest.raises(Refused):
        upload(tmp_path / "a.bvh")
