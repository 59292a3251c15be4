"""A production that release 0.1.0 saved, with a gesture, controls, a device and a baked take."""

import gzip
import json
import shutil
from pathlib import Path

import bpy
import numpy as np
from bl_ext.user_default.virtual_theater.addon.bundling import Bundler
from stored import stored_settings

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_it_opens_whole_and_its_take_bakes_again(tmp_path):
    folder = shutil.copytree(FIXTURES, tmp_path / "play")
    bpy.ops.wm.open_mainfile(filepath=str(folder / "version-1.blend"))
    settings = json.loads(gzip.decompress((folder / "version-1-settings.json.gz").read_bytes()))
    assert settings.items() <= stored_settings().items()

    scene, then = bpy.context.scene, np.load(folder / "version-1-poses.npz")
    bundle = Bundler().bundle(scene)
    assert sorted(role.slug for role in bundle.roles) == sorted(then["roles"])
    assert "last_orders" in bundle.gestures and bundle.score.beats

    bpy.ops.theater.bake_take()
    scene.frame_set(1 + round(then["times"][2] * scene.render.fps))
    for role in bundle.roles:
        actor, joints = scene.objects[role.name], then["joints"][list(then["roles"]).index(role.slug), 2]
        assert np.abs(np.array(actor.matrix_world @ actor.pose.bones["Hips"].head) - joints[0]).max() < 0.01
