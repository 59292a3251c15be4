"""Two Blenders and two browsers, each on a host of its own, share one rehearsal."""

import math
from pathlib import Path

import pytest
from apart import company, rehearse
from serving import eventually
from virtual_theater.benchmarks.networks import namespaces
from virtual_theater.rehearsal.takes.reading import read_events

JOINTS, PROPS, LIGHTS = 0.015, 0.01, 0.01  # how far two pictures may differ, in metres and in level


def gaps(ours, theirs):
    """The performer's page leaves out what is behind its camera."""
    cast = ours["joints"]
    joints = [math.dist(cast[role][name], at) for role, body in theirs["joints"].items() for name, at in body.items()]
    props, lights = (
        [math.dist(ours[part][name], at) for name, at in theirs[part].items()] for part in ("props", "lights")
    )
    return max(joints), max(props), max(lights)


@pytest.mark.once
@pytest.mark.skipif(not namespaces.available(), reason="needs network namespaces")
def test_one_is_cut_off_and_returns_and_all_end_on_the_same_picture(tmp_path):
    with company(tmp_path) as everyone:
        opening = everyone.director.run("picture()")
        missed = rehearse(everyone)

        def agreed():
            ours, *others = pictures[:] = everyone.pictures()
            worst = [gaps(ours, theirs) for theirs in others]
            return all(joints < JOINTS and props < PROPS and lights < LIGHTS for joints, props, lights in worst)

        pictures = []
        eventually(agreed)
        director, visitor, performer, spectator = pictures
        assert opening["seen"] == missed["seen"] == ["football", "table"]
        assert [one["seen"] for one in pictures] == [["crate", "weather"]] * 4
        assert min(gaps(director, opening)) > 0.1
        for part, count in (("joints", 5), ("props", 2), ("lights", 6)):
            assert len(director[part]) == len(visitor[part]) == len(spectator[part]) == count
        assert len(performer["joints"]["customer_4"]) == 52

        assert everyone.visitor.run("current.visit.role") == "customer_3"
        held = everyone.director.run("state()['held']")
        assert everyone.visitor.run("current.visit.link.snapshot['actors']['held']") == held
        assert sum(hand > 0 for hands in held for hand in hands) == 1
        take = everyone.director.run("take = current.status['take']; bpy.ops.theater.stop_rehearsal(); take")
    grabbers = {event.role for event in read_events(Path(take)) if event.verb == "use" and event.source == "performer"}
    assert grabbers == {"customer_3", "customer_4"}
