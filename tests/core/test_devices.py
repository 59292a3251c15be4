"""Devices in a world, on real ptys. The performers are modelled, and so are the phones."""

import errno
import json
import math
import os
import socket
import time
import tty
from pathlib import Path

import numpy as np
import pytest
import serial
from hypothesis import given, settings
from hypothesis import strategies as st
from staging import FIELD, Run
from virtual_theater.animations import quat
from virtual_theater.animations.quat import X, Y, Z
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal.walkers import calibration
from virtual_theater.rehearsal.walkers.devices import Devices
from virtual_theater.rehearsal.walkers.logs import read_log
from virtual_theater.rehearsal.walkers.marching import hips, march
from virtual_theater.rehearsal.walkers.phones import Phone, recognise
from virtual_theater.rehearsal.walkers.ports import open_port
from virtual_theater.rehearsal.walkers.samples import Sample, encode
from virtual_theater.rehearsal.world import STEP

PHONE = "192.0.2.7"  # only ever a name here: nothing is sent to it


class Cable:
    """A pty behind a name that stays the same when it is plugged in again."""

    def __init__(self, path):
        self.path, self.ends = path, ()

    def plug(self):
        self.ends = os.openpty()
        tty.setraw(self.ends[1])
        self.path.symlink_to(os.ttyname(self.ends[1]))
        return self

    def unplug(self):
        self.path.unlink(missing_ok=True)
        for end in self.ends:
            os.close(end)
        self.ends = ()

    def send(self, data):
        os.write(self.ends[0], data)


class Rehearsal(Run):
    def __init__(self):
        super().__init__(outline=FIELD, ann=(0, 0), bob=(20, 0))
        self.devices = Devices(self.world)

    def connect(self, **devices):
        self.devices.request({"do": "connect", "devices": [{"role": role, **how} for role, how in devices.items()]})

    def ask(self, action, role="ann"):
        self.devices.request({"do": action, "role": role})

    def play(self, seconds, perform=lambda elapsed: None):
        """Returns how far Ann went, and which way."""
        start = self.at("ann")
        for step in range(round(seconds / STEP)):
            perform(step * STEP)
            self.devices.poll()
            self.wait(STEP)
        return self.at("ann") - start

    def until(self, condition, perform=lambda elapsed: None):
        deadline = time.monotonic() + 15
        while not condition():
            assert time.monotonic() < deadline, self.said()
            self.play(STEP, perform)
            time.sleep(0.003)  # a port opens in the background

    def wearing(self, cable, rate=0, heading=0, sensors=lambda left, right: (left, right)):
        def perform(elapsed):
            cable.send(encode(Sample(self.world.steps * STEP, *sensors(*hips(elapsed * rate / 60, 45)), heading)))

        return perform

    def plug_in(self, cable, how=(), **wearing):
        self.connect(ann={"port": str(cable.path), **dict(how)})
        self.until(lambda: self.status()["sending"], self.wearing(cable, **wearing))

    def status(self, role="ann"):
        return next(report for report in json.loads(json.dumps(self.devices.status())) if report["role"] == role)

    def said(self):
        return [text for _, text in self.world.notices]


@pytest.fixture
def stage():
    rehearsal = Rehearsal()
    yield rehearsal
    rehearsal.devices.close()


@pytest.fixture
def cable(tmp_path):
    cable = Cable(tmp_path / "device").plug()
    yield cable
    cable.unplug()


def towards(way, direction):
    return abs(way) > 0.5 and abs(np.angle(way / direction, deg=True)) < 10


def test_two_devices_walk_two_roles_by_the_compass_and_reach_the_take(stage, cable, tmp_path):
    second = Cable(tmp_path / "second").plug()
    stage.connect(ann={"port": str(cable.path)}, bob={"port": str(second.path), "facing": 180, "gain": 0.5})

    def both(rate):
        return lambda elapsed: (stage.wearing(cable, rate, 90)(elapsed), stage.wearing(second, rate)(elapsed))

    stage.until(lambda: stage.status()["sending"] and stage.status("bob")["sending"], both(0))
    ann, bob = stage.play(3, both(100)), stage.at("bob") - 20
    second.unplug()
    assert towards(ann, -1) and towards(bob, 1j)
    assert abs(bob) == pytest.approx(abs(ann) / 2, rel=0.25)
    recorded = [event.args for event in stage.world.events if event[1:3] == ("ann", "hips")]
    assert len(recorded) >= 175 and np.max(recorded, axis=0) == pytest.approx((45, 45, 90))
    assert not stage.said()


def test_unplugging_stops_the_actor_and_says_so_once_and_plugging_in_resumes(stage, cable):
    stage.plug_in(cable)
    assert towards(stage.play(1.5, stage.wearing(cable, 100)), -1j)
    cable.unplug()
    stage.play(0.5)
    assert len(stage.said()) == 1 and "unplugged" in stage.said()[0]
    assert abs(stage.play(1.5)) < 0.001
    cable.plug()
    stage.until(lambda: not stage.status()["problem"], stage.wearing(cable))
    assert towards(stage.play(1.5, stage.wearing(cable, 100)), -1j)
    assert len(stage.said()) == 1


def test_a_device_that_falls_silent_or_babbles_is_reported(stage, cable):
    stage.plug_in(cable)
    stage.play(1, stage.wearing(cable, 100))
    stage.play(0.5)
    assert "stopped sending" in stage.said()[-1]
    assert abs(stage.play(0.5, lambda _: cable.send(b"\xf8\x80x\n"))) < 0.001
    assert "115,200 baud" in stage.said()[-1] and len(stage.said()) == 2
    assert stage.status()["skipped"] >= 25


def test_a_server_that_stalled_does_not_blame_the_device(stage, cable):
    stage.plug_in(cable)
    cable.send(b"".join(map(encode, march(1, rate=0, start=stage.world.time))))
    stage.until(lambda: len(stage.world.events) > 50)
    stage.play(1)
    assert not stage.said()


def test_a_missing_device_is_reported_once(stage, tmp_path):
    stage.connect(ann={"port": str(tmp_path / "absent")})
    stage.until(stage.said)
    stage.play(1.5)
    assert stage.said() == [f"There is no device on {tmp_path / 'absent'}. Plug it in, or choose another port."]


def test_a_port_in_use_or_forbidden_says_what_to_do(cable, monkeypatch):
    with open_port(str(cable.path))[0], pytest.raises(TheaterError, match="in use"):
        open_port(str(cable.path))

    def forbid(*_, **__):  # root, who may run these tests, is never refused
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial, "Serial", forbid)
    with pytest.raises(TheaterError, match="dialout"):
        open_port(str(cable.path))


def test_a_port_name_opens_no_url_and_no_file(tmp_path):
    (tmp_path / "diary").write_text("1,2,3,4\n")
    os.mkfifo(tmp_path / "pipe")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        url = f"socket://127.0.0.1:{listener.getsockname()[1]}"
        for name in (url, "loop://", tmp_path / "diary", tmp_path / "pipe", tmp_path, os.devnull, "a\0b"):
            with pytest.raises(TheaterError, match="not a serial port"):
                open_port(str(name))
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_change_of_settings_keeps_the_port_open_and_removal_frees_it(stage, cable):
    stage.plug_in(cable)
    stage.connect(ann={"port": str(cable.path), "reversed": True})
    assert stage.status()["sending"]
    assert towards(stage.play(2.5, stage.wearing(cable, 100, heading=270)), -1 - 0.1j)
    stage.connect()
    assert stage.devices.status() == []
    with open_port(str(cable.path))[0] as port:
        assert port.is_open


def test_turning_on_the_spot_turns_the_actor_and_standing_leaves_it_to_other_commands(stage, cable):
    stage.plug_in(cable)
    assert abs(stage.play(2, stage.wearing(cable, heading=90))) < 0.01
    assert stage.now("ann")["heading"] == pytest.approx(-math.pi / 2, abs=0.1)
    stage.tell("ann", "move", -1.0, 0.0).play(3, stage.wearing(cable, heading=90))
    assert stage.at("ann") == pytest.approx(-1, abs=0.1)


def test_raw_swapped_inverted_sensors_are_calibrated_and_remembered(stage, cable):
    random = np.random.default_rng(0)
    raw = {"heading": 359, "sensors": lambda left, right: random.normal((3000 - 9 * right, 700 + 4 * left), 3)}
    stage.plug_in(cable, **raw)
    assert abs(stage.play(1, stage.wearing(cable, 100, **raw))) == 0
    assert len(stage.said()) == 1 and "Calibrate" in stage.said()[0]
    stage.ask("calibrate")
    stage.play(4.3, stage.wearing(cable, **raw))
    assert stage.status()["calibrating"]["part"] == "march"
    assert abs(stage.play(5.7, stage.wearing(cable, 100, **raw))) == 0
    stage.play(0.1, stage.wearing(cable, **raw))
    assert stage.status()["calibrated"]

    stage.connect()
    stage.plug_in(cable, **raw)
    stage.play(0.3, stage.wearing(cable, 100, **raw))
    assert stage.world.events[-1].args == pytest.approx((45, 0, 0), abs=4)
    stage.play(2, stage.wearing(cable, 100, **raw))
    assert stage.status()["speed"] == pytest.approx(1.0, abs=0.12)
    stage.ask("forget_calibration")
    assert calibration.recall(str(cable.path)) is None
    assert len(stage.said()) == 1


def test_calibration_refuses_what_it_cannot_use_and_copes_with_a_dead_sensor():
    standing, marching = list(march(2, 0)), list(march(6))
    for stood, marched, said in ((standing[:3], marching, "too little"), (standing, standing, "No steps")):
        with pytest.raises(TheaterError, match=said):
            calibration.calibrate(stood, marched)
    with pytest.raises(TheaterError, match="Keep still"):
        calibration.calibrate(list(march(2, lift=15)), marching)
    assert calibration.calibrate(standing, [sample._replace(right=0.0) for sample in marching]).one_thigh


@pytest.mark.parametrize("stored", ["{", "[1]", '{"a": 3}', '{"a": {"screen": "north"}}', '{"a": {"screen": NaN}}'])
def test_a_damaged_calibration_file_is_only_forgotten(settings_folder, stored):
    settings_folder.mkdir()
    (settings_folder / "calibrations.json").write_text(stored)
    assert calibration.recall("a") is None
    calibration.remember("a", calibration.Calibration(screen=7))
    assert calibration.recall("a").screen == 7


def test_the_simulator_is_recorded_and_its_log_walks_the_same_way(stage):
    stage.connect(ann={"simulator": True, "rate": 110, "heading": 20})
    stage.ask("record")
    way = stage.play(2)
    stage.connect(ann={"simulator": True, "rate": 0, "heading": 20})
    way += stage.play(1.2)
    stage.ask("stop_recording")
    log = stage.status()["recorded"]
    assert len(list(read_log(Path(log)))) == pytest.approx(192, abs=2)
    stage.connect(ann={"log": log})
    assert abs(way) > 2 and stage.play(3.5) == pytest.approx(way, abs=0.1)
    stage.ask("replay")
    assert stage.play(3.5) == pytest.approx(way, abs=0.1)
    assert not stage.said()


def test_bad_requests_each_get_one_message(stage, tmp_path):
    stage.connect(ann={"log": str(tmp_path / "absent.csv")}, nobody={"simulator": True})
    stage.ask("calibrate")
    stage.ask("record", "bob")
    stage.connect(**{"": {"simulator": True}})
    stage.play(0.5)
    expected = ("no sensor log", "is calibrated", "no walking device", "has no actor", "no role 'nobody'")
    assert [part in text for part, text in zip(expected, stage.said(), strict=True)] == [True] * 5


def test_osc_hips_that_arrive_in_bursts_walk_as_steadily_and_stop_when_they_cease(stage):
    samples = iter(march(5, hertz=60))

    def bursts(elapsed):
        for _ in range(8 if round(elapsed / STEP) % 8 == 0 else 0):
            stage.tell("ann", "hips", *next(samples)[1:])

    stage.play(2, bursts)
    assert stage.play(2, bursts) == pytest.approx(-2j, abs=0.2)
    stage.play(0.4)
    assert abs(stage.play(0.5)) < 0.001


POCKET = quat.multiply(quat.about(X, -1.4), quat.about(Y, 0.6))  # upside down and askew


def attitude(thigh, heading, pocket=POCKET):
    return quat.multiply(
        quat.about(Z, 1 - math.radians(heading)), quat.multiply(quat.about(X, math.radians(thigh)), pocket)
    )


def down(q):
    return quat.rotate(quat.inverse(q), -Z)


def pitch_roll_yaw(q):
    m = quat.to_matrix(q)
    return math.asin(m[2, 1]), math.atan2(-m[2, 0], m[2, 2]), math.atan2(-m[0, 1], m[1, 1])


APPS = {
    "ZIG SIM": lambda q, h: {"/ZIGSIM/x1/quaternion": q[[1, 2, 3, 0]], "/ZIGSIM/x1/gravity": down(q)},
    "ZIG SIM gravity": lambda q, h: {"/x1/compass": (h, 0), "/x1/gravity": down(q), "/x1/accel": (0, 0, 1)},
    "GyrOSC": lambda q, h: {"/gyrosc/comp": (77,), "/gyrosc/quat": q},
    "GyrOSC angles": lambda q, h: {"/gyrosc/tag/gyro": pitch_roll_yaw(q)},
    "Sensors2OSC": lambda q, h: {"/rotationvector": (*q[1:], q[0], -1)},
    "Sensors2OSC without w": lambda q, h: {"/rotationvector": q[1:] * np.sign(q[0])},
    "Sensors2OSC gravity": lambda q, h: {"/orientation": (h, -80, 3), "/gravity": -9.8 * down(q)},
}


@pytest.mark.parametrize("app", APPS.values(), ids=APPS)
def test_each_app_gives_the_thigh_and_the_turn_from_any_pocket(app):
    phone = Phone()
    for number, (thigh, heading) in enumerate([(0, 0), (0, 0), (30, 0), (50, 100), (10, 250)]):
        messages = app(attitude(thigh, heading), heading).items()
        samples = [
            phone.read(recognise(address), list(map(float, values)), number / 30) for address, values in messages
        ]
        sample = next(filter(None, samples))
        assert sample.left == pytest.approx(thigh, abs=0.01)
        assert math.remainder(sample.heading - heading, 360) == pytest.approx(0, abs=0.01)


def carrying(stage, rate=0, heading=0, role="ann", pocket=POCKET, sender=PHONE, address="/gyrosc/quat"):
    def perform(elapsed):
        if stage.world.steps % 2:
            values = attitude(hips(elapsed * rate / 60, 45)[0], heading, pocket).tolist()
            assert stage.devices.sensor(sender, role, address, values)

    return perform


def test_a_phone_put_in_a_pocket_comes_to_rest_and_then_walks_its_role(stage):
    stage.play(1, carrying(stage, pocket=quat.identity()))
    stage.play(2, carrying(stage))
    assert abs(stage.play(1, carrying(stage))) == 0
    stage.play(2.4, carrying(stage, 100))
    assert abs(stage.play(1.2, carrying(stage, 100))) == pytest.approx(1.2, abs=0.15)
    stage.play(1.6)
    assert len(stage.said()) == 1 and "stopped sending" in stage.said()[0]


def test_a_phone_is_calibrated_to_the_screen(stage):
    stage.play(0.1, carrying(stage, heading=0))
    stage.ask("calibrate")
    stage.play(4.2, carrying(stage, heading=130))
    stage.play(6, carrying(stage, 100, heading=130))
    stage.play(1.2, carrying(stage, 100, heading=220))
    assert towards(stage.play(1.2, carrying(stage, 100, heading=220)), -1)
    assert not stage.said()


def test_the_director_gives_a_phone_its_role_and_can_switch_it_off(stage):
    assert stage.play(1, carrying(stage, 100, role="", address="/gyrosc/ann/quat")) == 0
    assert stage.status("") == {"role": "", "phone": PHONE} and len(stage.said()) == 1
    stage.connect(ann={"phone": PHONE})
    assert towards(stage.play(1.2, carrying(stage, 100, role="bob")), -1j)
    stage.connect(ann={"phone": PHONE, "off": True})
    stage.play(0.5)
    assert stage.play(1, carrying(stage, 100)) == 0 and stage.at("bob") == 20


def test_on_this_computer_the_tag_names_the_role(stage):
    assert towards(stage.play(1.2, carrying(stage, 100, role="", sender="127.0.0.1", address="/gyrosc/Ann/quat")), -1j)


def test_a_phone_with_the_wrong_sensors_is_told_which_to_send(stage):
    assert not stage.devices.sensor(PHONE, "ann", "/1/fader1", [0.5])
    stage.play(3.2, lambda _: stage.devices.sensor(PHONE, "ann", "/linearacceleration", [0.0, 0.1, 0.0]))
    assert len(stage.said()) == 1 and "Rotation Vector" in stage.said()[0]


ADDRESSES = st.sampled_from(["/x/quaternion", "/gyrosc/gyro", "/gyrosc/comp", "/rotationvector", "/gravity"])


@settings(max_examples=40)
@given(st.lists(st.tuples(ADDRESSES, st.lists(st.floats() | st.integers(-9, 9) | st.just("text"), max_size=5))))
def test_no_phone_message_gives_a_bad_sample(messages):
    phone = Phone()
    samples = [phone.read(recognise(address), values, number / 3) for number, (address, values) in enumerate(messages)]
    assert np.isfinite(list(filter(None, samples))).all()
