"""The Python API, its examples and the crowd, against a real server."""

import io
import json
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

import numpy as np
import pytest
from hosting import certificate
from PIL import Image
from serving import BUNDLE, eventually, serving, theater
from virtual_theater.animations import face, quat
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.animations.skeleton import INDEX
from virtual_theater.drivers import TheaterError, connect
from virtual_theater.storyboards.bundle import Role
from virtual_theater.storyboards.ground_plan import Screen

SCREEN = Screen("television", ((0.0, 3.0, 1.0), (0.8, 3.0, 1.0), (0.8, 3.0, 1.6), (0.0, 3.0, 1.6)))
EXTRAS = tuple(Role(f"extra_{n}", f"Extra {n}", REFERENCE, (n - 2.0, -2.0, 0.0)) for n in range(4))
PLAY = replace(BUNDLE, roles=BUNDLE.roles + EXTRAS, plan=replace(BUNDLE.plan, screens=(SCREEN,)))


def png(colour):
    Image.new("RGB", (8, 6), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


class Stage:
    """A server, with the director's Blender on its link."""

    def __init__(self, server):
        self.server, self.blender, self.keys = server, server.link(), server.keys | server.keys["roles"]
        self._status = {}

    def link(self, key, port=None):
        return f"{f'http://127.0.0.1:{port}/' if port else self.server.first_line['url']}#key={self.keys[key]}"

    def status(self):
        self._status = next((news for news in self.blender.poll()[::-1] if news["type"] == "status"), self._status)
        return self._status

    def picture(self, surface):
        self.status()
        return self.blender.pictures[surface].data if surface in self.blender.pictures else None

    def did(self, role):
        return [command[1:] for command in self.server.commands() if command[0] == role]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drivers")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THEATER_HOME", str(folder / "home"))
        with serving(folder, bundle=PLAY) as server:
            stage = Stage(server)
            yield stage
            stage.blender.close()


@pytest.fixture
def stage(shared):
    eventually(lambda: shared.status().get("admitted") == {})
    return shared


def refusal(action, *arguments):
    with pytest.raises(TheaterError) as refused:
        action(*arguments)
    return str(refused.value)


def test_a_program_moves_an_actors_body_and_face_and_another_perceives_it(stage):
    with connect(stage.link("ann"), "Tester") as mine, connect(stage.link("crew")) as other:
        ann = mine.actor()
        ann.move(-1, -0.4)
        ann.say("Hi")
        assert ann.seen().busy and ann.wait()
        assert other.actors()["ann"].position == pytest.approx([-1, -0.4, 0], abs=0.1)
        assert ("ann", "say", ["Hi"]) in [event[1:] for event in other.listen()]
        assert "say" not in [event.verb for event in other.listen()]
        assert {"role": "ann", "who": "Tester", "signal": "live"}.items() <= stage.status()["company"][0].items()

        def followed():
            ann.pose(LeftArm=(0, 90, 0), Head=(2, 0, 0, 0))
            ann.express(jawOpen=0.5)
            stage.status()
            return next((track for track in stage.blender.snapshot["tracks"] if track["face_weight"]), None) is not None

        eventually(followed)
        track = stage.blender.snapshot["tracks"][0]
        assert quat.rotate(track["rotations"][INDEX["LeftArm"]], quat.X) == pytest.approx([0, 0, -1], abs=0.01)
        assert np.flatnonzero(track["mask"]).tolist() == [INDEX["Head"], INDEX["LeftArm"]]
        assert track["face"][face.UNITS.index("jawOpen")] == 0.5
        assert "center" in refusal(ann.goto, "centre")
        assert "LeftArm" in refusal(lambda: ann.pose(left_arm=(0, 0, 0)))
        assert "three degrees" in refusal(lambda: ann.pose(Head=(0, float("nan"), 0)))
        assert "needs numbers" in refusal(ann.walk, 1)


def test_each_key_drives_only_what_is_its_own(stage):
    assert "lets no program in" in refusal(connect, stage.link("audience"))
    assert "no key" in refusal(connect, stage.server.first_line["url"])
    with ExitStack() as stack:
        ann, company, crew = (stack.enter_context(connect(stage.link(key))) for key in ("ann", "company", "crew"))
        assert "plays only ann" in refusal(ann.actor, "mrs_hale")
        ann.actor()
        assert "is taken" in refusal(company.actor, "ann")
        hale = company.actor()
        assert hale.name == "mrs_hale"
        assert "no role" in refusal(crew.actor, "extra_0")
        hale.name = "ann"
        assert "does not hold" in refusal(hale.say, "Not mine")
        hale.pose(Head=(0, 0, 0))
        assert any("does not hold" in event.args[0] for event in company.listen() if event.verb == "refusal")
        bell = crew.prop("Bell")
        bell._connection = company._connection
        assert "crew's key" in refusal(bell.fall)
        for program in (ann, company):
            assert "crew's key" in refusal(program.surface("television").show, png("red"))
        for program in (company, crew):
            assert "does not hold" in refusal(program.surface("ann").show, png("red"))
            assert "director's key" in refusal(program.direct, "freeze")
    assert stage.picture("television") is stage.picture("ann") is None


def test_pictures_reach_a_blender_and_muting_takes_one_off_a_face(stage):
    with connect(stage.link("director")) as program:
        program.surface("television").show(png("red"))
        program.surface("television").show(png("blue"))
        ann = program.actor("ann")
        ann.show(png("green"))
        eventually(lambda: (stage.picture("television"), stage.picture("ann")) == (png("blue"), png("green")))
        assert stage.blender.pictures["television"].corners == list(SCREEN.corners)
        stage.blender.send({"type": "mute", "role": "ann", "muted": True})
        eventually(lambda: not stage.picture("ann"))
        assert "muted" in refusal(ann.show, png("green"))
        stage.blender.send({"type": "mute", "role": "ann", "muted": False})
    assert stage.picture("television") == png("blue")
    stage.blender.send({"type": "clear_pictures"})
    eventually(lambda: not stage.picture("television"))


@contextmanager
def faulty_line(port):
    """A relay. `cuts` names the directions in which it is to lose the next message, and the connection with it."""
    cuts = []

    def carry(source, target, direction):
        with suppress(OSError):
            while data := source.recv(65536):
                if cuts[:1] == [direction]:
                    cuts.pop(0)
                    break
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)
        source.close()

    def accept():
        with suppress(OSError):
            while True:
                near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                for ends in ((near, far, "request"), (far, near, "answer")):
                    threading.Thread(target=carry, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1], cuts


def test_a_lost_connection_neither_loses_nor_repeats_a_trigger(stage):
    with (
        faulty_line(stage.server.first_line["http_port"]) as (port, cuts),
        connect(stage.link("company", port)) as mine,
    ):
        actor = mine.actor("extra_3")
        for lost in ("request", "answer"):
            cuts.append(lost)
            actor.say(lost)
        actor.stop()
        cuts.append("answer")
        assert [event.args for event in mine.listen() if event.verb == "say"] == [["request"], ["answer"]]
        assert not cuts


def test_a_program_hears_at_once_and_only_once_what_it_has_just_done(stage):
    with connect(stage.link("extra_2")) as mine:
        actor = mine.actor()
        for number in range(12):
            actor.say(f"Line {number}")
            assert [event.args for event in mine.listen() if event.verb == "say"] == [[f"Line {number}"]]


@pytest.mark.once
def test_the_examples_run(stage):
    def start(name, key, *arguments):
        command = [sys.executable, "-m", f"virtual_theater.drivers.examples.{name}", stage.link(key), *arguments]
        process = stack.enter_context(subprocess.Popen(command))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack, connect(stage.link("ann")) as program:
        start("greeter", "company", "mrs_hale")
        ending = [
            start("puppet", "extra_0", "0.5"),
            start("poltergeist", "crew", "bell", "0.5"),
            start("television", "crew", "television", "0.5"),
        ]
        assert Image.open(io.BytesIO(eventually(lambda: stage.picture("television")))).size == (160, 120)
        eventually(lambda: program.actors()["mrs_hale"].emotion == "happy")
        program.actor().say("Good evening")
        eventually(lambda: ("mrs_hale", "say", ["Hello, Ann!"]) in [event[1:] for event in program.listen()])
        assert [process.wait(30) for process in ending] == [0, 0, 0]
        eventually(lambda: program.props()["bell"][:2] == ([0, 2, 0], [2, 2, 2]))
        assert program.actors()["extra_0"].position[0] > -2


@pytest.mark.once
def test_the_crowd_takes_the_free_roles_over_tls_and_revoking_turns_programs_out(tmp_path, monkeypatch):
    pem, key = certificate(tmp_path)
    with serving(tmp_path, "--certificate", pem, "--private-key", key, bundle=PLAY) as server:
        stage = Stage(server)
        assert "certificate" in refusal(connect, stage.link("ann"))
        with connect(stage.link("ann"), certificate=str(pem)) as program:
            monkeypatch.setenv("SSL_CERT_FILE", str(pem))
            ann = program.actor()
            sent = json.loads(theater("crowd", stage.link("company"), "--seconds=1.6", "--json").stdout)
            stage.blender.send({"type": "revoke"})
            eventually(lambda: stage.status().get("company_key", stage.keys["company"]) != stage.keys["company"])
            assert "lets no program in" in refusal(ann.say, "Still here?")
        stage.blender.close()
        commands = server.stop()
    assert (sent["performers"], sent["walk"], sent["refused"]) == (5, 5 * 32, 0)
    assert len({role for role, verb, *_ in commands if verb == "walk"}) == 5
    triggers = [role for role, verb, *_ in commands if verb != "walk"]
    assert len(triggers) == sent["gesture"] + sent["emotion"] + sent["say"] >= len(set(triggers)) == 5
