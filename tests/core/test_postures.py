"""What pages are sent. tests/pages/test_postures.py checks what a browser makes of it."""

import asyncio
import json
import math
from contextlib import asynccontextmanager

import numpy as np
import pytest
from staging import FIELD, Run, bundle, piece
from virtual_theater.animations import quat
from virtual_theater.animations.tracking import TRACK
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.fittings import LARGEST_UNAIDED_CAST
from virtual_theater.rehearsal.server.house.postures import LONGEST_LAG
from virtual_theater.rehearsal.server.rehearsal import Rehearsal
from virtual_theater.rehearsal.streaming.postures import CHANNELS, FRAME, NAMES, Projector, Ration
from virtual_theater.rehearsal.streaming.sight import Sight
from virtual_theater.rehearsal.streaming.strands import Follower
from virtual_theater.storyboards.commands import Command
from websockets.asyncio.client import connect

UPSTAGE, DOWNSTAGE = Sight((0, -5, 1), (0, 1, 0), 0.6), Sight((0, -5, 1), (0, -1, 0), 0.6)
CAST = {"near": (0, 0), "far": (0, 25), "aside": (30, -4)}


class Screening(Run):
    def __init__(self, *pieces, **cast):
        super().__init__(*pieces, outline=FIELD, **cast)
        self.projector, self.followers = Projector(self.world.bundle), {}
        self.strands = [(kind, role) for kind in list(CHANNELS)[:-1] for role in cast]
        self.strands += [("prop", slug) for slug in self.world.prop_rows]

    def frames(self, count, sights, ration=None):
        """Returns the strands that each page then follows."""
        world = self.world
        for _ in range(count):
            self.wait(0.05)
            state = snapshot.restore(snapshot.capture(world), world.bundle)
            self.messages, seen = self.projector.frame(world.steps, state, world.clips, sights, ration), {}
            for page, messages in self.messages.items():
                if messages[0].startswith(NAMES):
                    self.followers[page] = Follower([CHANNELS[kind] for kind, _ in self.strands])
                values = self.followers[page].follow(messages[-1][9:])
                seen[page] = {self.strands[number]: own for number, own in values.items()}
        return seen


def having(seen, kind):
    return {role for own, role in seen if own == kind}


def test_a_page_gets_bodies_that_it_sees_faces_that_are_near_and_the_places_of_all():
    show = Screening(**CAST).tell("aside", "walk", 0.0, 1.0)
    seen = show.frames(10, {1: UPSTAGE, 2: DOWNSTAGE, 3: UPSTAGE._replace(angle=0.1)})
    assert [having(seen[1], kind) for kind in ("place", "body", "detail")] == [set(CAST), {"near", "far"}, {"near"}]
    assert (having(seen[2], "body"), having(seen[3], "detail")) == (set(), {"near", "far"})
    assert np.allclose(seen[2]["place", "aside"][:3], show.now("aside")["position"], atol=0.001)
    assert show.projector.posed == 2
    assert not having(show.frames(41, {1: DOWNSTAGE})[1], "body") and show.projector.posed == 0


def test_a_latecomer_shares_the_very_bytes_of_those_who_see_the_same():
    show = Screening(**CAST).tell("near", "gesture", "wave").tell("near", "walk", 1.0, 0.0)
    show.frames(9, {1: UPSTAGE})
    seen = show.frames(3, {1: UPSTAGE, 2: UPSTAGE})
    assert show.messages[1][0] is show.messages[2][0]
    assert all(np.array_equal(values, seen[2][strand]) for strand, values in seen[1].items())


def test_short_of_time_or_of_line_the_nearest_are_served():
    show = Screening(a=(0, 6), b=(0, 0), c=(0, 3))
    seen = show.frames(2, {1: UPSTAGE, 2: UPSTAGE}, Ration(detailed=1, bodies={2: 2}))
    assert [having(seen[1], "body"), having(seen[1], "detail"), having(seen[2], "body")] == [{*"abc"}, {"b"}, {*"bc"}]


def test_even_a_tracker_that_shakes_every_joint_and_the_whole_face_stays_under_15_kbit():
    show, chance = Screening(piece("cup", "prop", 0, 1, (0.1, 0.1, 0.1)), ann=(0, 0)), np.random.default_rng(1)
    state = np.zeros((), snapshot.layout(show.world.bundle, 1))
    state["actors"], state["tracks"] = show.world.actors, np.ones(1, TRACK)
    state["actors"]["held"], state["actors"]["cards"] = (1, 0), 13
    sizes = []
    for frame in range(160):
        state["tracks"]["rotations"] = quat.from_vector(chance.normal(0, 0.2, (52, 3)))
        state["tracks"]["face"] = chance.random(52)
        sizes.append(len(show.projector.frame(3 * frame, state, [], {1: UPSTAGE})[1][-1]) + 4)
    assert sum(sizes[1:]) * 8 / (159 / 20) < 15_000 < sizes[1] * 8 * 20


@asynccontextmanager
async def stepped(folder, **cast):
    """A server on real sockets, whose clock is the test's."""
    rehearsal = Rehearsal(bundle(outline=FIELD, **cast), "127.0.0.1", 0, 0, folder)
    await rehearsal._listen()
    try:
        yield rehearsal
    finally:
        rehearsal.close()


async def until(condition, rehearsal):
    async with asyncio.timeout(60):
        while not condition():
            rehearsal._step()
            await asyncio.sleep(0)
            while (coming := rehearsal.postures._coming) and not coming.done():
                await asyncio.sleep(0.001)


class Page:
    def __init__(self, answers):
        self.answers, self.steps, self.starts = answers, [], 0

    async def watch(self, rehearsal):
        async with connect(f"ws://127.0.0.1:{rehearsal.whereabouts()['http_port']}/house", proxy=None) as self.line:
            await self.line.send(json.dumps({"token": f"{id(self):020}", "key": rehearsal.door.keys.audience}))
            await self.answer()
            async for message in self.line:
                self.starts += message[:1] == NAMES
                if message[:1] == FRAME:
                    self.steps.append(int.from_bytes(message[1:5], "little"))
                if self.answers and message[:1] == FRAME and len(self.steps) % 20 == 0:
                    await self.answer()

    async def answer(self):
        await self.line.send(json.dumps({"type": "view", "received": max(self.steps, default=None)}))


@pytest.mark.once
def test_a_page_that_stalls_holds_no_one_up_and_returns_to_the_present_as_all_do_if_the_assistant_dies(tmp_path):
    async def perform():
        quick, stalled = Page(answers=True), Page(answers=False)
        async with stepped(tmp_path, ann=(0, 0)) as rehearsal:
            watching = [asyncio.create_task(page.watch(rehearsal)) for page in (quick, stalled)]
            await until(lambda: stalled.steps and quick.steps and quick.steps[-1] > stalled.steps[-1] + 90, rehearsal)
            last, now = stalled.steps[-1], rehearsal.world.steps
            assert stalled.steps[-3] - stalled.steps[0] <= LONGEST_LAG and stalled.starts == 1
            await stalled.answer()
            await until(lambda: stalled.steps[-1] > last, rehearsal)
            assert stalled.starts == 2 and min(step for step in stalled.steps if step > last) >= now

            starts = quick.starts
            rehearsal.booth.assistant._process.kill()
            await until(lambda: rehearsal.booth.assistant.deaths, rehearsal)
            await asyncio.wait_for(await quick.line.ping(), 30)  # so that it has had every frame
            await quick.answer()
            await until(lambda: quick.starts > starts, rehearsal)
            for task in watching:
                task.cancel()

    asyncio.run(perform())


def test_a_large_cast_has_its_gestures_and_postures_fitted_outside_the_step(tmp_path):
    async def perform():
        cast = {f"a{n}": (2 * math.sin(n) + n * 3 - 38, 0) for n in range(LARGEST_UNAIDED_CAST + 1)}
        async with stepped(tmp_path, **cast) as rehearsal:
            world = rehearsal.world
            for given in (
                ("a0", "gesture", ("cross_arms",)),
                ("a1", "gesture", ("kneel",)),
                ("a2", "emotion", ("angry",)),
            ):
                world.obey(Command(*given))
            await until(lambda: world.actors["gesture_clip"][:2, 0].all() and world.actors["posture"][2], rehearsal)
            assert world.fittings.made == 0 and len(world.recipes) == 3
            for index, recipe in world.recipes.items():
                assert np.allclose(world.clips[index].rotations, recipe.clip().rotations)

    asyncio.run(perform())
