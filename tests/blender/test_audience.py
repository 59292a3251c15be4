"""The house, by its operators."""

import json

import bpy
import pytest
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.live import current, showing
from stand_ins import until
from websockets.sync.client import connect


@pytest.mark.once
def test_the_house_is_shut_until_invited_and_a_guest_goes_up_and_back():
    scene, desk = bpy.context.scene, bpy.ops.theater
    scene.theater.osc_port = scene.theater.web_port = 0
    add_actor("Ann", detail="MARKER")
    desk.start_rehearsal()
    until(lambda: not current.status["house"]["open"])
    desk.invite_audience()
    until(lambda: current.house_open)
    desk.stop_rehearsal()
    desk.start_rehearsal()
    until(lambda: current.status["invited"] and current.status["house"]["open"])

    page, _, key = showing.audience_url(showing.local_url()).partition("#key=")
    with connect(page.replace("http", "ws").replace("watch", "house"), proxy=None, close_timeout=0) as spectator:
        spectator.send(json.dumps({"token": "a spectator's token", "key": key}))
        until(lambda: current.status["house"]["size"])
        sender = current.status["house"]["spectators"][0]["sender"]
        desk.invite_up(sender=sender, role="ann")
        until(lambda: current.status["house"]["spectators"][0]["offered"])
        spectator.send(json.dumps({"type": "answer", "yes": True}))
        until(lambda: current.status["play"]["held"] == {"ann": "Spectator 1 (guest)"})
        desk.send_back(sender=sender)
        until(lambda: not current.status["play"]["held"])
    bpy.ops.wm.read_homefile(use_empty=True)
    assert not current.house_open
