import itertools
import json
import zlib
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from receiving import PHONE, Receiving
from serving import BUNDLE
from virtual_theater.rehearsal import osc
from virtual_theater.rehearsal.layouts import layout
from virtual_theater.rehearsal.layouts.surface import surface
from virtual_theater.storyboards.ground_plan import Piece

pytestmark = pytest.mark.once

GESTURES = ["wave", "nod", "cards"]
CHAIR = Piece("chair", "seat", (2.0, 1.0, 0.0), size=(0.5, 0.5, 0.46))
PLAY = replace(BUNDLE, plan=replace(BUNDLE.plan, pieces=(*BUNDLE.plan.pieces, CHAIR)))


def tosc(key="key"):
    return ElementTree.fromstring(zlib.decompress(layout("touchosc", PLAY, "ann", key, "192.0.2.1", 9000, GESTURES)[1]))


def session(key="key"):
    return json.loads(layout("open_stage_control", PLAY, "ann", key, "192.0.2.1", 9000, GESTURES)[1])


def widgets(widget):
    yield widget
    for child in (*widget.get("widgets", ()), *widget.get("tabs", ())):
        yield from widgets(child)


def touchosc_messages(key):
    for message in tosc(key).iter("osc"):
        values = [float(part.findtext("scaleMax")) for part in message.find("arguments")]
        yield message.findtext("send") == "1", message.findtext("path/partial/value"), values


def open_stage_control_messages(key):
    for widget in widgets(session(key)["content"]):
        if "address" in widget:
            assert widget["target"] == "192.0.2.1:9000"
            yield widget["type"] in ("button", "xy"), widget["address"], [1.0] * (1 + (widget["type"] == "xy"))


@pytest.mark.parametrize("messages", [touchosc_messages, open_stage_control_messages])
def test_every_control_works_from_a_stranger_and_every_display_is_fed(messages):
    server = Receiving(PLAY)
    controls, verbs = list(messages(server.door.keys.role("ann"))), set()
    for _, address, values in filter(lambda control: control[0], controls):
        server.send(PHONE, address, *values)
        verbs |= {given[1] for given in server.commands()}
    assert verbs >= {"gesture", "emotion", "walk", "gaze", "line", "stop", "goto", "sit", "use", "look", "cards"}
    assert {reply[3] for reply in server.replies if reply[2] == osc.ERROR and "holding" not in reply[3]} == set()
    assert {address for sends, address, _ in controls if not sends} <= {reply[2] for reply in server.replies}


def test_pads_spring_back_to_standing_still():
    for pad in tosc().iterfind(".//node[@type='XY']"):
        axes = [value for value in pad.find("values") if value.findtext("key") in "xy"]
        assert [(float(axis.findtext("default")), axis.findtext("defaultPull")) for axis in axes] == [(0.5, "100")] * 2
        assert [float(part.text) for part in pad.iterfind("messages/osc/arguments/partial/scaleMin")] == [-1, -1]
    pads = [widget for widget in widgets(session()["content"]) if widget["type"] == "xy"]
    assert [(pad["spring"], pad["default"]) for pad in pads] == [(True, [0, 0])] * 2


def test_controls_suit_a_thumb_and_never_overlap():
    crowded = surface(PLAY, "ann", "key", [f"g{number}" for number in range(40)])
    for controls in (crowded.fixed, *crowded.pages.values()):
        assert all(min(control.frame[2:]) >= 40 for control in controls if control.kind == "button")
        for (x, y, w, h), (left, top, width, height) in itertools.combinations([one.frame for one in controls], 2):
            assert x + w <= left or left + width <= x or y + h <= top or top + height <= y


def test_the_touchosc_file_is_built_like_a_real_one(shared_data):
    real = ElementTree.fromstring(zlib.decompress((shared_data / "osc/ShowCuePro_Phone.tosc").read_bytes()))

    def shapes(root):
        """Each element with its attributes' names and its children's tags, in order."""
        return {(one.tag, *one.attrib, *dict.fromkeys(child.tag for child in one)) for one in root.iter()}

    def properties(root, kind):
        nodes = root.iterfind(f".//node[@type='{kind}']")
        return {(one.findtext("key"), one.get("type")) for node in nodes for one in node.find("properties")}

    ours = tosc()
    for message in real.iter("osc"):
        message.remove(message.find("noDuplicates"))  # of a later format than ours
    assert shapes(ours) <= shapes(real)
    assert properties(ours, "BUTTON") == {one for one in properties(real, "BUTTON") if one[0] not in ("script", "tag")}
    assert len({node.get("ID") for node in ours.iter("node")}) == len(list(ours.iter("node")))


def test_the_session_is_built_like_a_real_one(shared_data):
    real, ours = json.loads((shared_data / "osc/BlinderK_buttons.json").read_text("utf-8")), session()
    assert (ours.keys(), ours["type"], ours["version"]) == (real.keys(), real["type"], real["version"])
    known = {widget["type"]: widget.keys() | {"tabs"} for widget in widgets(real["content"])}
    comparable = [widget for widget in widgets(ours["content"]) if widget["type"] in known]
    assert {widget["type"] for widget in comparable} == {"root", "panel", "button", "text", "fader"}
    assert [widget.keys() - known[widget["type"]] for widget in comparable] == [set()] * len(comparable)
    ids = [widget["id"] for widget in widgets(ours["content"])]
    assert len(set(ids)) == len(ids)
