"""The pub example's rules, through the public commands."""

import math
from dataclasses import replace

import pytest
from playing import Rehearsing, play
from staging import Run, piece, to_command
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import osc
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards.bundle import Bundle, Role
from virtual_theater.storyboards.examples.example import example
from virtual_theater.storyboards.ground_plan import GroundPlan
from virtual_theater.storyboards.names import slug
from virtual_theater.storyboards.packing import pack, unpack

pytestmark = pytest.mark.once

PUB = example("pub")
CUSTOMERS = [f"customer_{number}" for number in (1, 2, 3, 4)]
PIECES = (
    piece("bar", "obstacle", -2.0, 0.9, (3.0, 0.65, 1.08)),
    piece("drink", "prop", -1.2, 0.75, (0.07, 0.07, 0.14), z=1.08),
    piece("jukebox", "prop", 0.9, 2.55, (0.8, 0.55, 1.5), fixed=True),
    piece("jukebox_body", "obstacle", 0.9, 2.55, (0.8, 0.55, 1.5)),
    piece("television", "prop", 3.8, -1.3, (1.1, 0.5, 1.7), math.radians(-62), fixed=True),
)


class Pub(Run):
    def __init__(self, mode="hybrid", rules=PUB.rules, seed=0):
        super().__init__()
        cast = [Role(slug(one.name), one.name, REFERENCE, one.position, mode=mode) for one in PUB.cast]
        bundle = Bundle(roles=tuple(cast), plan=GroundPlan(pieces=PIECES), rules=rules, seed=seed)
        self.world = World(unpack(Bundle, pack(bundle)))

    def send(self, address, *values):
        self.world.obey(to_command(osc.Message(f"/theater/{address}", values)))
        return self

    def until(self, *event, limit=25):
        """Waits for the world to report that, afresh."""
        self.world.events.clear()
        for _ in range(limit * 10):
            if any(reported[: len(event)] == event for reported in self.wait(0.1).reported()):
                return self
        raise AssertionError(f"{event} is not among {self.reported()}; {self.world.notices}")

    def feels(self, role):
        return self.world.expression.emotion_of(role)


@pytest.fixture
def pub():
    return Pub()


def test_only_the_barman_changes_the_channel(pub):
    with pytest.raises(TheaterError, match="Only Barman may"):
        pub.send("customer_1/switch/television")
    pub.send("barman/use/television").until("barman", "state", "television", "channel_2")
    pub.send("barman/use/television").until("barman", "state", "television", "channel_1")


@pytest.mark.parametrize(
    "address", ["use/jukebox", "watch/jukebox", "use/drink", "gesture/drink", "watch/television", "goto/jukebox"]
)
def test_the_barman_neither_drinks_nor_watches_nor_uses_the_jukebox_nor_leaves(pub, address):
    with pytest.raises(TheaterError, match="Barman"):
        pub.send(f"barman/{address}")


def test_a_pad_cannot_walk_the_barman_from_his_counter(pub):
    pub.send("barman/walk", 1.0, 0.0).wait(4)
    assert 0.9 < abs(pub.at("barman") - complex(-2.0, 1.75)) < 1.6
    assert "post" in pub.world.notices[0][1]


def test_any_customer_changes_the_tune_one_at_a_time_and_those_interrupted_are_disgusted(pub):
    with pytest.raises(TheaterError, match="is off"):
        pub.send("customer_1/watch/jukebox")
    pub.send("customer_2/use/jukebox")
    with pytest.raises(TheaterError, match="Customer 2 is at Jukebox"):
        pub.send("customer_1/use/jukebox")
    pub.until("customer_2", "enjoying", "jukebox", "tune_1")
    assert pub.feels("customer_2") == "happy"

    pub.send("customer_1/use/jukebox").until("customer_2", "gesture", "shout")
    assert [pub.feels("customer_2"), pub.feels("customer_1")] == ["disgust", "melancholy"]
    pub.wait(2.5).send("customer_1/use/jukebox").until("customer_2", "enjoying", "jukebox", "tune_1")
    assert [pub.feels("customer_2"), pub.feels("customer_1")] == ["happy", "neutral"]


def test_viewers_shout_at_the_barman_until_their_channel_is_back_and_then_resume(pub):
    pub.send("customer_3/use/television").until("customer_3", "gesture", "watch_tv")
    assert abs(pub.at("customer_3") - complex(3.8, -1.3)) < 3.2
    pub.send("barman/use/television").until("customer_3", "gesture", "shout").until("customer_3", "say")
    assert [pub.feels(role) for role in ("customer_3", "barman", "customer_4")] == ["angry", "melancholy", "neutral"]
    pub.send("barman/switch/television", "Channel 1").until("customer_3", "gesture", "watch_tv")
    assert [pub.feels("customer_3"), pub.feels("barman")] == ["neutral", "neutral"]
    pub.world.events.clear()
    assert ("customer_3", "gesture", "shout") not in pub.wait(5.5).reported()


def test_a_viewer_who_is_still_settling_turns_on_whoever_changes_the_channel(pub):
    pub.send("customer_1/face/barman").wait(2)
    pub.send("barman/face/television").wait(2).send("barman/use/television").wait(0.5)
    pub.send("customer_1/watch/television").until("customer_1", "interrupted").wait(0.1)
    assert pub.world.expression.target_of("customer_1") == "barman"


def test_a_performer_can_walk_out_of_a_quarrel(pub):
    pub.send("customer_1/use/television").until("customer_1", "enjoying")
    pub.send("barman/use/television").until("customer_1", "gesture", "shout")
    pub.send("customer_1/walk", -1.0, 0.0)
    assert [pub.feels("customer_1"), pub.feels("barman")] == ["neutral", "neutral"]


def test_a_capacity_is_kept():
    props = tuple(replace(rule, capacity=1) for rule in PUB.rules.props)
    pub = Pub(rules=replace(PUB.rules, props=props)).send("customer_1/use/television").wait(0.1)
    with pytest.raises(TheaterError, match="room for only 1"):
        pub.send("customer_2/use/television")


def test_one_drink_too_many_makes_a_customer_drunk_and_cunning(pub):
    for count in (1, 2, 3):
        assert pub.feels("customer_2") == "neutral"
        pub.send("customer_2/use/drink").until("customer_2", "count", "drink", count).until("customer_2", "placed")
        pub.wait(1)
    assert pub.feels("customer_2") == "cunning"
    assert pub.world.movement.scene.movers["customer_2"].style == "drunk"
    assert pub.world.props["position"][pub.world.prop_rows["drink"], 2] == pytest.approx(1.08)


def test_talking_is_happy_in_company_and_melancholy_alone(pub):
    pub.send("customer_3/talk").until("customer_3", "say")
    pub.send("customer_1/move", 4.0, 2.0).until("customer_1", "arrive").send("customer_1/say", "Hello?")
    assert [pub.feels("customer_3"), pub.feels("customer_1")] == ["happy", "melancholy"]


def test_manual_actors_keep_to_the_rules_but_feel_only_what_they_are_told():
    pub = Pub("manual").send("customer_1/use/television").until("customer_1", "gesture", "watch_tv")
    pub.send("barman/use/television").until("customer_1", "interrupted").wait(1)
    assert [pub.feels("customer_1"), pub.feels("barman")] == ["neutral", "neutral"]


def test_automatic_customers_keep_busy_repeatably_beside_a_performer():
    runs = [Pub("automatic", seed=3).send("customer_4/stop").wait(seconds).reported() for seconds in (25, 10)]
    assert runs[0][: len(runs[1])] == runs[1]
    busy = {role for role, verb, *_ in runs[0] if verb in ("use", "watch", "switch", "talk", "approach")}
    assert busy == {"barman", *CUSTOMERS[:3]}


def test_the_opening_line_of_the_script_does_not_make_its_speaker_lonely():
    run = Rehearsing(play("ANN\nEvening, all.\n", cast={"ann": (0, -2)}, rules=PUB.rules)).direct("go").wait(0.5)
    assert run.said() == ["Evening, all."]
    assert run.world.expression.emotion_of("ann") == "neutral"


def test_the_director_may_strike_a_prop_that_someone_is_on_the_way_to(pub):
    pub.send("customer_3/use/television").send("customer_2/use/jukebox").wait(0.3)
    pub.world.revise(replace(pub.world.bundle, plan=GroundPlan(pieces=PIECES[:2])))
    pub.wait(0.3)
    house = pub.world.house_rules
    assert (house.patrons.routines, house.patrons.at_controls, house.appliances.engaged) == ({}, {}, {})
