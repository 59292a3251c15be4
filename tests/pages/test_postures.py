"""What pages/view/postures.js makes of the stream, beside the server's own poses."""

import base64
import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from socket import IPPROTO_TCP, TCP_NODELAY, create_connection, create_server

import numpy as np
import pytest
from staging import Run, chair, piece
from virtual_theater.animations import holding, quat
from virtual_theater.animations.pose import Pose
from virtual_theater.animations.skeleton import both
from virtual_theater.benchmarks.networks import namespaces
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.streaming.postures import Projector
from virtual_theater.rehearsal.streaming.sight import Sight

# It draws at each of `times`, which are the server's moments, or with `arrivals`, the page's own clock.
REPLAY = """async ([messages, arrivals, times]) => {
    const postures = new (await import("./view/postures.js")).Postures(() => {});
    postures.start();
    postures.stop();
    const next = () => Uint8Array.from(atob(messages.shift()), (letter) => letter.charCodeAt(0)).buffer;
    return JSON.stringify(times.map((time) => {
        while (messages.length && (arrivals ? arrivals[0] <= time : !(postures.received / 60 > time + 0.11))) {
            postures.receive(next(), 1000 * arrivals?.shift());
        }
        const { moment, actors, props } = arrivals ? postures.at(1000 * time) : postures.atMoment(time + 1e-9);
        const [ann, cup, card] = [actors.get("ann"), props.get("cup"), actors.get("judge").cards[1]];
        const rest = [...cup.position, ...cup.rotation, card?.digit ?? -1, ...(card?.position ?? [0, 0, 0])];
        return [moment, ...ann.root, ...ann.rotations, ...ann.face, ...rest];
    }));
}"""
PAGES = Path(snapshot.__file__).with_name("pages")
CHAIR = chair("chair", 0.2, 0)


@pytest.fixture(scope="module")
def scene():
    """Ann picks a cup up and walks round a chair, talking and waving. The director edits the set meanwhile."""
    run = Run(CHAIR, piece("cup", "prop", -1.4, -0.5, (0.1, 0.1, 0.1), z=0.9), ann=(-1.4, 0), judge=(0, 2))
    script = {0: [("judge", "cards", 42.0), ("ann", "use", "cup"), ("ann", "emotion", "happy")]}
    script[130] = [("ann", "move", 2.0, 0.3), ("ann", "say", "What a crowd there is!"), ("ann", "gesture", "wave")]
    world, run.messages, run.props = run.world, [], []
    for step in range(330):
        for command in script.get(step, ()):
            run.tell(*command)
        if step in (0, 200):
            projector = Projector(world.bundle)
        run.wait(1 / 60)
        run.props.append(world.props[0].copy())
        if world.steps % 3 == 0:
            state = snapshot.restore(snapshot.capture(world), world.bundle)
            run.messages += [
                (world.time, one) for one in projector.frame(world.steps, state, world.clips, {1: Sight()})[1]
            ]
    return run


@pytest.fixture
def replay(phones, scene):
    page = phones.open("about:blank")
    page.route("**/*.js", lambda route: route.fulfill(path=PAGES / route.request.url.split("/", 3)[3]))
    page.route("**/", lambda route: route.fulfill(body="", content_type="text/html"))
    page.goto("http://rebound.test/")
    messages = [base64.b64encode(message).decode() for _, message in scene.messages]

    def drawn(times, arrivals=None):
        rows = np.array(json.loads(page.evaluate(REPLAY, [messages, arrivals, list(times)])))
        moments, root, rotations, face, cup, card = np.split(rows, [1, 4, 212, 264, 271], axis=1)
        return moments[:, 0], Pose(rotations.reshape(-1, 52, 4), root, face), cup, card

    return drawn


def test_the_page_draws_the_servers_poses_faces_props_and_cards(scene, replay):
    _, drawn, cup, card = replay(scene.times[2:])
    (pose, bodies), state, frames = scene.poses("ann"), scene.history("ann"), slice(None, None, 3)
    joints = pose.positions(bodies.joints)[2:]
    errors = np.linalg.norm(drawn.positions(bodies.joints[2:]) - joints, axis=-1)
    assert errors[frames].max() < 0.015 and np.median(errors) < 0.003 and errors.max() < 0.07
    assert np.abs(drawn.face - pose.face[2:])[frames].max() < 0.06 < np.ptp(drawn.face, axis=0).max() / 10
    still = np.linalg.norm(np.gradient(joints[:, both("ToeBase")], axis=0), axis=-1) < 2e-4
    assert np.percentile(errors[:, both("ToeBase")][still], 95) < 0.004 and 0.3 < still.mean() < 0.9

    grasps, _ = holding.grips(pose, bodies, state["heading"])
    places = holding.prop_places(np.array(scene.props), 1, 0.1, state[:, None], grasps[:, None])[2:]
    assert state["held"][-1].any() and np.abs(cup[:, :3] - places[:, :3])[frames].max() < 0.003
    assert np.abs(quat.dot(cup[:, 3:], places[:, 3:]))[frames].min() > 0.9995
    _, pinches = holding.grips(*scene.poses("judge"), scene.history("judge")["heading"])
    assert card[-1, 0] == 4 and np.allclose(card[-1, 1:], pinches[-1, 1, :3], atol=0.002)


@pytest.mark.once
@pytest.mark.skipif(not namespaces.available(), reason="needs network namespaces")
def test_over_a_bad_line_no_one_jumps_or_goes_through_the_chair(scene, replay):
    with namespaces.network("stage", "leeds") as hosts:
        with hosts["stage"].inside():
            listener = create_server((hosts["stage"].address, 0))
        hosts["leeds"].impair(delay_ms=200, jitter_ms=50, loss=0.05)
        with hosts["leeds"].inside():
            near = create_connection(listener.getsockname(), timeout=60)
        with listener, near, near.makefile("rb") as line, listener.accept()[0] as far, ThreadPoolExecutor() as pool:
            far.setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
            began = time.monotonic()
            reading = pool.submit(lambda: [line.read(len(one)) and time.monotonic() for _, one in scene.messages])
            for moment, message in scene.messages:
                time.sleep(max(began + moment - time.monotonic(), 0))
                far.sendall(message)
            arrivals = reading.result()
    moments, drawn, _, _ = replay(np.arange(arrivals[1], arrivals[-1] + 5, 1 / 60), arrivals)
    paces = np.diff(moments) * 60
    assert paces.min() >= 0 and paces.max() < 1.26 and moments[-1] > 5.4
    truth = np.transpose([np.interp(moments, scene.times, axis) for axis in scene.poses("ann")[0].root.T])
    assert np.abs(drawn.root - truth).max() < 0.02
    assert drawn.root[:, 0].min() < -1 and drawn.root[:, 0].max() > 1.5
    assert np.abs(drawn.root[:, :2] - CHAIR.position[:2]).max(axis=1).min() > 0.35
