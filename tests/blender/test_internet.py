"""A rehearsal started in Blender, reached through a tunnel."""

import urllib.error
import urllib.request

import bpy
import pytest
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.live import current, showing
from stand_ins import until


@pytest.mark.once
def test_her_own_link_works_and_others_wait_for_the_invitation(tmp_path):
    scene, settings = bpy.context.scene, bpy.context.window_manager.theater_internet
    scene.theater.osc_port = scene.theater.web_port = 0
    add_actor("Ann", detail="MARKER")
    settings.enabled, settings.public_url, settings.certificate = (
        True,
        "example.org/our-stage",
        str(tmp_path / "no.pem"),
    )
    try:
        with pytest.raises(RuntimeError, match="There is no certificate at"):
            bpy.ops.theater.start_rehearsal()
        settings.certificate = ""
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "play.blend"), compress=False)
        assert b"our-stage" not in (tmp_path / "play.blend").read_bytes()
        bpy.ops.theater.start_rehearsal()
        assert showing.join_url() == f"https://example.org/our-stage/#key={current.status['company_key']}"
        by_the_tunnel = f"http://127.0.0.1:{current.status['http_port']}/our-stage/"
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert browser.open(showing.local_url()).status == 200
        with pytest.raises(urllib.error.HTTPError, match="503"):
            browser.open(by_the_tunnel)
        bpy.ops.theater.invite_phones()
        until(lambda: current.status["invited"])
        assert browser.open(by_the_tunnel).status == 200
    finally:
        bpy.ops.wm.read_homefile(use_empty=True)
        settings = bpy.context.window_manager.theater_internet
        kept, settings.enabled = settings.public_url, False
    assert kept == "example.org/our-stage"
