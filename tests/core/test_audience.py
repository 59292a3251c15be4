"""The house, over real sockets: what a spectator may do, and all that she may not."""

import json
from contextlib import ExitStack, contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from miniature import miniature
from phoning import calling, calling_at
from serving import BUNDLE, eventually, serving
from virtual_theater.benchmarks.networks.onlooker import Onlooker
from virtual_theater.rehearsal.server.house.applause import STAMINA, Applause
from virtual_theater.rehearsal.server.house.audience import LARGEST_HOUSE
from virtual_theater.rehearsal.takes.reading import read_events
from virtual_theater.rehearsal.world import STEP, World

pytestmark = pytest.mark.once


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path, production=miniature()) as running:
        yield running


def watching(server, token, **hello):
    return calling_at(server.first_line["url"], token, path="house", **{"key": server.keys["audience"]} | hello)


@contextmanager
def directing(server):
    with calling(server.first_line["http_port"], "director", key=server.keys["director"]) as desk:
        yield desk


def house(desk, wanted):
    """The desk is told only of changes, so the last word may have come before the server settled."""
    desk.settle()
    while not ((told := [one["house"] for one in desk.heard if one["type"] == "desk"]) and wanted(told[-1])):
        assert desk.until("desk")
    return told[-1]


def fetch(server, name, key):
    request = Request(f"{server.first_line['url']}scenery/{name}", headers={"Authorization": f"Bearer {key}"})
    try:
        with build_opener(ProxyHandler({})).open(request) as answer:
            return answer.status
    except HTTPError as refusal:
        return refusal.code


def test_a_spectator_applauds_and_can_neither_command_nor_read_ahead(server):
    port, key = server.first_line["http_port"], server.keys["audience"]
    with directing(server) as desk, watching(server, "spectator", name="Eve") as eve:
        blender = Onlooker("127.0.0.1", port, key)
        for kind in ("command", "claim", "layout", "code", "reset", "house", "invite up", "answer", "record voices"):
            eve.send(type=kind, role="ann", verb="stand", values=[], open=False, yes=True, on=True)
        eve.send(type="view", eye=[0, 0, "here"])
        eve.send(type="clap")
        eve.send(type="clap")
        assert eve.until("applause", lambda applause: applause["hands"])["hands"] == 1
        assert desk.until("applause", lambda applause: applause["hands"])
        with calling(port, "spectator", key=key) as at_the_stage_door:
            assert at_the_stage_door.until("door")["reason"] == "wrong key"
        with watching(server, "spectator", backstage=True) as backstage:
            assert backstage.until("refused")
        server.send("go")
        assert "director" in server.refusal()
        server.send("go", key)

        server.send("ann/say", "Aloud.")
        assert eve.until("speech", lambda speech: speech["lines"])["lines"][0]["text"] == "Aloud."
        eve.until("applause", lambda applause: not applause["hands"])
        eventually(lambda: blender.poll() and b"play.next" in b"".join(blender.heard))
        told = json.dumps(eve.heard) + repr(blender.heard) + repr(blender.receiver.bundle)
        secrets = [server.keys["director"], server.keys["company"], *server.keys["roles"].values()]
        assert not [
            text for text in (*secrets, "evening", "butler", "127.0.0.1", "web ", str(server.take)) if text in told
        ]
        assert not [message for message in desk.heard if message["type"] == "notice" and "view" in message["text"]]
    assert server.stop() == [("ann", "say", "Aloud.")]
    rounds = [(event.verb, *event.args[:1]) for event in read_events(server.take) if event.verb.startswith("applau")]
    assert rounds == [("applause",), ("applauded", 1)]


def test_a_guest_has_one_role_for_as_long_as_the_director_likes(server):
    port = server.first_line["http_port"]
    with directing(server) as desk:
        with watching(server, "guest") as guest:
            guest.send(type="about", name="Gus", volunteer=True)
            (gus,) = house(desk, lambda told: any(one["volunteer"] for one in told["spectators"]))["spectators"]
            desk.send(type="invite up", sender=gus["sender"], role="ann")
            assert guest.until("offer")["role"] == "ann"
            guest.send(type="answer", yes=True)
            assert guest.until("come up")
        with calling(port, "guest") as guest:
            assert guest.until("company")["roles"] == ["ann"]
            desk.send(type="admit", sender=gus["sender"], role="ann")
            desk.settle()
            guest.command("ann", "emotion", "happy")
            guest.command("mrs_hale", "emotion", "happy")
            guest.command("", "go")
            guest.send(type="claim", role="mrs_hale")
            guest.send(type="layout", app="touchosc", role="ann", gestures=[])
            guest.settle()
            assert sum(message["type"] == "notice" for message in guest.heard) == 4
            desk.send(type="send back", sender=gus["sender"])
            assert guest.until("door")
            guest.command("ann", "emotion", "angry")
            guest.settle()
            companies = [message for message in guest.heard if message["type"] == "company"]
            assert not any(one["member"] or one["pass"] or "Gus" in str(one["holders"]) for one in companies)
    assert server.stop() == [("ann", "emotion", "happy")]


def test_a_full_house_leaves_room_for_the_company_and_a_closed_one_shows_nothing(server):
    key = server.keys["audience"]
    with ExitStack() as open_pages:
        seated = [open_pages.enter_context(watching(server, f"seat {number}")) for number in range(LARGEST_HOUSE)]
        assert seated[-1].until("bill")
        with watching(server, "late") as late, watching(server, "stranger", key="guess") as stranger:
            assert [late.until("refused")["reason"], stranger.until("refused")["reason"]] == ["full", "wrong key"]
        with calling(server.first_line["http_port"], "performer", key=server.keys["company"]) as performer:
            assert performer.claim("ann")
            with watching(server, "performer", key="", backstage=True) as view:
                assert view.until("bill")
        assert [fetch(server, "index", shown) for shown in (key, "guess")] == [200, 403]

        desk = open_pages.enter_context(directing(server))
        first = house(desk, lambda told: told["size"] == LARGEST_HOUSE)["spectators"][0]
        desk.send(type="remove", sender=first["sender"])
        assert seated[0].until("refused")["reason"] == "removed"
        desk.send(type="house", open=False)
        assert seated[1].until("refused")["reason"] == "closed"
        with watching(server, "late") as late:
            assert late.until("refused")["reason"] == "closed" and len(late.heard) == 1
        assert fetch(server, "index", key) == 403


def test_one_who_never_stops_clapping_is_heard_for_a_small_part_of_the_time():
    world = World(BUNDLE)
    applause, heard = Applause(world), []
    for world.steps in range(0, round(600 / STEP), 6):
        applause.clap("heckler")
        applause.review()
        heard.append(applause.clapping)
    assert max(heard) == 1 and heard.index(0) * 6 * STEP == pytest.approx(STAMINA, abs=2)
    assert sum(heard) / len(heard) < 0.27
