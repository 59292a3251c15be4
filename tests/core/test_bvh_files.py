from itertools import pairwise

import numpy as np
import plain_bvh
import pybvh
import pytest
from hypothesis import given
from hypothesis import strategies as st
from second_life_checker import upload
from staging import bundle
from virtual_theater.animations import euler, quat, skeleton
from virtual_theater.animations.bvh import layout, reading, writing
from virtual_theater.animations.bvh.document import Bvh, Joint
from virtual_theater.animations.keys import needed_keys
from virtual_theater.animations.motion import perform
from virtual_theater.animations.pose import Pose
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.animations.retarget.source import in_world
from virtual_theater.cli.main import main
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.takes.recorder import Recorder
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards.commands import Command

SAMPLE = """HIERARCHY
ROOT rig:Base Bone
{
  OFFSET 0 1 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Épaule
  {
    OFFSET 0 2.5 0
    CHANNELS 3 Yrotation Zrotation Xrotation
    End Site
    {
      OFFSET 0 1 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.04
1 2 3 10 20 30 40 50 60.5
4 5 6 11 21 31 41 51 61.5
"""
ROWS = [[1, 2, 3, 10, 20, 30, 40, 50, 60.5], [4, 5, 6, 11, 21, 31, 41, 51, 61.5]]


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "a.bvh").write_bytes(text.encode(encoding))
    return reading.read(tmp_path / "a.bvh")


def wandering(frames, seed=0):
    random = np.random.default_rng(seed)
    turns = quat.from_vector(random.normal(size=(52, 3)) + random.normal(size=(frames, 52, 3)).cumsum(0) * 0.03)
    return Pose(turns, random.normal(size=(frames, 3)), np.zeros((frames, 52)))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SAMPLE, "utf-8-sig"),
        (SAMPLE, "utf-16"),
        (SAMPLE.replace("\n", "\r"), "utf-8"),
        (SAMPLE.replace("\n", " \t\r\n\r\n") + "\x1a", "utf-8"),
        ("Take 3\n\n" + SAMPLE.rstrip(), "utf-8"),
        (SAMPLE.replace("\n  {", " {").replace("JOINT", "joint").replace("rotation", "ROTATION"), "utf-8"),
        (SAMPLE.replace("End Site", "End Site tip").replace("Frames: ", "frames:"), "utf-8"),
        (SAMPLE.replace(".", ","), "utf-8"),
        (SAMPLE.replace(" 30 ", "\n30 ").replace(" 31 ", "\n31 "), "utf-8"),
        (SAMPLE + "2 0 1\n0\n1 1\nProperties\n2 0 0\nScale: 1.0\n", "utf-8"),
        (SAMPLE + "0\n0\nProperties\n0\n0\nScale: 1.0\n", "utf-8"),
        *((SAMPLE.replace("Frames: 2", f"Frames: {count}"), "utf-8") for count in (0, 1, 3, 999999999)),
    ],
    ids=range(15),
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    bvh = read(tmp_path, text, encoding)
    assert [(joint.name, joint.order) for joint in bvh.joints] == [("rig:Base Bone", "ZXY"), ("Épaule", "YZX")]
    assert bvh.values.tolist() == ROWS and bvh.fps == 25 and bvh.joints[1].offset[1] == 2.5


@pytest.mark.parametrize(
    ("good", "bad", "line"),
    [
        ("0 2.5 0", "0 tall 0", 8),
        ("0 2.5 0", "0 2.5", 8),
        ("CHANNELS 3", "CHANNELS 4", 9),
        ("3 Yrotation", "3 Wrotation", 9),
        ("  }\n}\n", "  }\n", 15),
        ("MOTION", "}\nMOTION", 16),
        ("Frames: 2", "Frames: two", 17),
        ("0.04", "0", 18),
        (" 60.5", "", 19),
        (" 61.5\n", "", 20),
        ("61.5", "61.5 7", 20),
        ("61.5", "nan", 20),
        ("61.5", "1e999", 20),
        (SAMPLE[SAMPLE.index("1 2 3") :], "", 18),
        (SAMPLE, "", 1),
        (SAMPLE, "\x89PNG\0\0\x01", 1),
    ],
    ids=range(16),
)
def test_a_broken_file_is_refused_with_its_line(tmp_path, good, bad, line):
    with pytest.raises(TheaterError, match=f"^a.bvh, line {line}: [^\n]+$"):
        read(tmp_path, SAMPLE.replace(good, bad))


@given(st.integers(0, len(SAMPLE)), st.integers(0, 40), st.text("{} \n-.19eEROTJIN:\0²", max_size=6))
def test_damage_gives_a_motion_or_a_plain_refusal(tmp_path, start, length, inserted):
    try:
        bvh = read(tmp_path, SAMPLE[:start] + inserted + SAMPLE[start + length :])
    except TheaterError as error:
        assert "line" in str(error)
    else:
        assert np.isfinite(in_world(bvh).positions).all()


@given(st.lists(st.floats(-9.9e8, 9.9e8) | st.floats(-1001, 1001), min_size=3, max_size=3))
def test_numbers_are_written_to_six_decimals(numbers):
    bvh = Bvh((Joint("a", -1, np.zeros(3), ("Xposition", "Yposition", "Zposition")),), np.array([numbers]), 1.0)
    words = b"".join(writing.encode(bvh)).decode().split("\n")[-2].split(" ")
    assert [float(word) for word in words] == pytest.approx(numbers, abs=6e-7, rel=0)
    assert words == [f"{float(word):z.6f}" for word in words]


@given(st.sampled_from(euler.ORDERS), st.lists(st.sampled_from([0, 90, -90, 180]) | st.floats(-360, 360), min_size=3))
def test_euler_angles_keep_the_rotation_even_at_gimbal_lock(order, degrees):
    turn = euler.to_quat(np.radians([degrees[:3]]), order)
    first, middle, last = (quat.about(np.eye(3)["XYZ".index(a)], np.radians(d)) for a, d in zip(order, degrees))
    assert turn[0] == pytest.approx(quat.multiply(quat.multiply(first, middle), last))
    assert abs(quat.dot(euler.to_quat(euler.track(turn, order), order), turn)) == pytest.approx(1)


@pytest.mark.parametrize("axis", np.eye(3))
@pytest.mark.parametrize("order", euler.ORDERS)
def test_angles_run_on_through_whole_turns(order, axis):
    angles = euler.track(quat.about(axis, np.radians(np.arange(0, 1000, 5))), order)
    assert np.abs(np.diff(angles, axis=0)).max() < np.radians(5.01)


@pytest.mark.parametrize("space", [layout.Space(), layout.Space("cm", "Z")])
def test_pybvh_finds_our_joints_where_they_were(tmp_path, space):
    pose = wandering(40)
    writing.write(layout.from_pose(REFERENCE, pose, 30, space), tmp_path / "a.bvh")
    theirs = pybvh.read_bvh_file(tmp_path / "a.bvh", world_up=f"+{space.up.lower()}").joint_positions()
    ours = pose.positions(REFERENCE.joints)
    assert np.abs(theirs - (ours * 100 if space.up == "Z" else ours[..., [0, 2, 1]] * (1, 1, -1))).max() < 1e-4


def test_a_failed_export_leaves_the_older_file(tmp_path):
    pose = wandering(2)
    pose.root[1] = np.nan
    (tmp_path / "a.bvh").write_text("older")
    with pytest.raises(TheaterError):
        writing.write(layout.from_pose(REFERENCE, pose, 30, layout.Space()), tmp_path / "a.bvh")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]


@pytest.mark.parametrize("name", plain_bvh.FILES)
@pytest.mark.once
def test_the_source_skeleton_round_trips(shared_data, tmp_path, name):
    source, adding = shared_data / "bvh" / name, name.startswith("makehuman")
    assert main(["bvh", str(source), str(tmp_path / "a.bvh"), "--skeleton", "source"]) == 0
    before, after = plain_bvh.joints_in(source, adding), plain_bvh.joints_in(tmp_path / "a.bvh", adding)
    assert list(before) == list(after)
    points = np.stack(list(before.values()), axis=1)
    limit = 1e-5 * np.ptp(points[0], axis=0).max()
    assert np.abs(points - np.stack(list(after.values()), axis=1)).max() < limit
    assert np.abs(points - in_world(reading.read(source)).positions).max() < limit


def test_options_change_rate_unit_axis_and_travel_and_keep_the_joints(shared_data, tmp_path):
    source = shared_data / "bvh/bandai_walk_normal.bvh"
    main(["bvh", str(source), str(tmp_path / "a.bvh"), "--fps", "15", "--units", "m", "--up", "z", "--in-place"])
    before, after = plain_bvh.on_stage(source), plain_bvh.joints_in(tmp_path / "a.bvh")
    assert after["Hand_L"] == pytest.approx((before["Hand_L"] - before["Hips"] * (1, 1, 0))[::2] / 100, abs=1e-5)


def test_a_library_gesture_exports_without_blender(tmp_path, capsys):
    assert main(["bvh", "bow", str(tmp_path)]) == 0
    joints = plain_bvh.on_stage(tmp_path / "bow.bvh")
    assert tuple(joints) == skeleton.JOINTS and np.ptp(joints["Head"][:, 1]) > 0.2
    assert main(["bvh", "boww", str(tmp_path)]) == 1 and "bow" in capsys.readouterr().err


@given(st.integers(1, 300), st.floats(0.001, 1), st.integers(0, 99))
def test_reduced_keys_stay_within_the_tolerance(count, tolerance, seed):
    times, values = np.arange(count) / 4, np.random.default_rng(seed).normal(size=(count, 3)).cumsum(0) / 10
    kept = needed_keys(times, values, tolerance)
    rebuilt = np.stack([np.interp(times, times[kept], column[kept]) for column in values.T], axis=1)
    assert quat.length(rebuilt - values).max() <= tolerance


def test_straight_runs_need_only_their_ends():
    values = np.concatenate([np.linspace(a, b, 50, endpoint=False) for a, b in pairwise([0, 5, 1, 1])])
    assert needed_keys(np.arange(150.0), values[:, None], 0.001).sum() <= 7


def test_a_take_exports_each_role_where_it_was_rehearsed(tmp_path):
    world, recorder, seen = World(bundle(ann=(1, 0), mrs_hale=(-2, 1, 0.5))), Recorder(tmp_path, "Play"), []
    world.obey(Command("mrs_hale", "walk", (1.0, 0.0)))
    for _ in range(41):
        recorder.record(world, snapshot.capture(world), [])
        pose = perform(world.actors, np.full(2, world.time), world.bodies, world.clips)
        seen.append(pose.positions(world.bodies.joints))
        world.step()
    recorder.close()
    assert main(["bvh", str(recorder.path), str(tmp_path / "cast")]) == 0
    for role, row in world.rows.items():
        found = np.stack(list(plain_bvh.on_stage(tmp_path / f"cast/{role}.bvh").values()), axis=1)
        assert np.abs(found - np.array(seen)[::2, row]).max() < 1e-4
    options = ["--role", "Mrs. Hale", "--skeleton", "secondlife"]
    assert main(["bvh", str(recorder.path), str(tmp_path / "one.bvh"), *options]) == 0
    assert len(upload(tmp_path / "one.bvh").moving) == 19
