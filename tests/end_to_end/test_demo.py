"""The package as a user installs it, away from the checkout."""

import json
import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pybvh
import pytest
from serving import theater
from virtual_theater.animations.skeleton import JOINTS
from virtual_theater.cli.extension import PACKAGE, write_zip
from virtual_theater.cli.profile import own_profile
from virtual_theater.rehearsal.takes.performance import performance
from virtual_theater.rehearsal.takes.reading import read_take
from virtual_theater.rehearsal.takes.speech import read_speech
from virtual_theater.rehearsal.voices import sounds

ROLES = ["applicant", "evaluator_1", "evaluator_2", "evaluator_3", "interviewer"]
IMPORT = """
import numpy as np
bpy.ops.wm.read_homefile(use_empty=True)
bpy.ops.import_anim.bvh(filepath={bvh!r})
armature, frames = bpy.context.object, []
for frame in range(1, {count} + 1, 7):
    bpy.context.scene.frame_set(frame)
    frames.append([armature.matrix_world @ armature.pose.bones[name].head for name in {joints!r}])
np.save({out!r}, np.array(frames))
"""


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """One Blender's run installs from a built wheel, the other's from a git URL."""
    folder = tmp_path_factory.mktemp("installed")
    source = f"git+{PACKAGE.as_uri()}"
    if os.environ.get("BLENDER") != "debian:sid":
        subprocess.run([sys.executable, "-m", "build", "-o", folder, PACKAGE], check=True, capture_output=True)
        (source,) = folder.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run([folder / "venv/bin/pip", "install", "-q", "--no-compile", source], check=True, env=environment)
    command = [folder / "venv/bin/theater", "demo", "--no-film", "--out", "out"]
    environment["THEATER_HOME"] = str(folder)
    printed = subprocess.check_output(command, cwd=folder, env=environment, text=True)
    assert all(str(file) in printed for file in (folder / "out").iterdir())
    return folder / "out"


def test_the_demo_is_played_through_sockets_and_a_serial_port(demo):
    assert sorted(file.stem for file in demo.glob("*.bvh")) == ROLES
    (take,) = demo.glob("*.take")
    events = json.loads(theater("take", take, "--json").stdout)["events"]
    received = {(event["role"], event["verb"]) for event in events if event["source"] == "performer"}
    assert {("applicant", "hips"), ("interviewer", "gesture"), ("evaluator_3", "cards")} <= received
    assert 28 < read_take(take).duration < 40


def test_its_lines_are_voiced_and_none_overlaps(demo):
    lines = list(read_speech(next(demo.glob("*.take"))))
    assert len(lines) > 5 and {line.role for line in lines} >= {"applicant", "interviewer"}
    for line, following in pairwise(lines):
        samples, rate = sounds.decode(line.wav)
        assert line.start + len(samples) / rate < following.start + 0.1


def test_its_bvh_matches_the_rehearsed_joints_within_a_millimetre(demo, tmp_path):
    take = read_take(next(demo.glob("*.take")))
    for role in ROLES:
        played = performance(take, role, take.frame_times(30))
        rehearsed = played.pose.positions(played.body.joints)
        motion = pybvh.read_bvh_file(demo / f"{role}.bvh")
        x, y, z = np.moveaxis(motion.joint_positions()[:, [motion.joint_names.index(name) for name in JOINTS]], -1, 0)
        assert np.linalg.norm(np.stack([x, -z, y], axis=-1) - rehearsed, axis=-1).max() < 0.001
        if role == "applicant":
            assert np.linalg.norm(rehearsed[5 * 30, 0] - rehearsed[0, 0]) > 1.5
            out = str(tmp_path / "joints.npy")
            code = IMPORT.format(bvh=str(demo / "applicant.bvh"), count=len(rehearsed), joints=JOINTS, out=out)
            subprocess.run(own_profile().script_command(code), env=own_profile().environment, check=True)
            assert np.linalg.norm(np.load(out) - rehearsed[::7], axis=-1).max() < 0.001


def test_its_blend_can_be_served_and_that_take_filmed(demo, tmp_path):
    play, film = demo / "interview.blend", tmp_path / "film.mp4"
    options = ["--osc-port=0", "--http-port=0", "--takes", tmp_path, "--until-input-closes"]
    take = Path(json.loads(theater("serve", play, *options, input="").stdout)["take"])
    assert sorted(read_take(take).roles) == ROLES
    done = theater("render", play, "--take", take, "--out", film)
    assert (done.returncode, done.stdout.strip()) == (0, str(film)), done.stderr
    probe = ["ffprobe", "-v", "error", "-show_entries", "stream=codec_name,width,height", "-of", "csv=p=0", film]
    assert subprocess.check_output(probe, text=True).strip() == "h264,640,360"


def test_blender_accepts_the_zip(tmp_path):
    assert theater("blender", "--", "--command", "extension", "validate", write_zip(tmp_path)).returncode == 0
