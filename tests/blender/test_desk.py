"""The director's desk, by its operators."""

import bpy
import pytest
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.live import current, showing
from stand_ins import until

ONE, TWO = "tcp 127.0.0.1:1", "tcp 127.0.0.1:2"  # names only: nothing is sent to them


@pytest.mark.once
def test_the_desk_casts_resets_and_keeps_phones_invited_until_another_file_opens():
    scene, desk = bpy.context.scene, bpy.ops.theater
    scene.theater.osc_port = scene.theater.web_port = 0
    add_actor("Ann", detail="MARKER")
    add_actor("Bob", detail="MARKER").location.x = 2
    desk.start_rehearsal()
    assert not current.status["invited"] and current.status["addresses"] == ["127.0.0.1"]
    desk.admit(sender=ONE, role="ann")
    desk.admit(sender=TWO, asked="bob")
    desk.reassign(role="ann", to="bob")
    until(lambda: current.status["admitted"] == {"ann": TWO, "bob": ONE})
    desk.mute(role="ann")
    desk.remove_phone(sender=ONE)
    until(lambda: current.status["admitted"] == {"ann": TWO} and not current.status["play"]["held"])

    def ann():
        return current.session.link.snapshot["actors"]["position"][0]

    current.command("ann", "walk", -1.0, 0.0)
    until(lambda: ann()[0] < -0.1)
    desk.direct(verb="freeze")
    desk.reset_stage()
    until(lambda: not ann().any() and not current.status["frozen"])

    desk.invite_phones()
    url = showing.join_url()
    desk.stop_rehearsal()
    desk.start_rehearsal()
    until(lambda: current.status["invited"])
    assert showing.join_url().partition("#")[2] == url.partition("#")[2] == f"key={current.status['company_key']}"
    bpy.ops.wm.read_homefile(use_empty=True)
    assert not current.invited and not current.running()
