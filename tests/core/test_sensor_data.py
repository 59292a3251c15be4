"""Serial lines, sensor logs, `theater walk`, and the firmware that the manual offers."""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from virtual_theater.cli.main import main
from virtual_theater.rehearsal.walkers.calibration import calibrate
from virtual_theater.rehearsal.walkers.logs import read_log, write_log
from virtual_theater.rehearsal.walkers.marching import hips, march
from virtual_theater.rehearsal.walkers.pace import Pace
from virtual_theater.rehearsal.walkers.samples import Decoder, encode

SAMPLES = list(march(2, heading=90))
STREAM = b"".join(map(encode, SAMPLES))


@given(st.integers(1, 200), st.sampled_from([b"\n", b"\r\n", b"\r"]))
def test_lines_decode_however_they_are_cut(size, ending):
    stream, decoder = STREAM.replace(b"\n", ending), Decoder()
    decoded = [sample for at in range(0, len(stream), size) for sample in decoder.feed(stream[at : at + size])]
    assert np.allclose(decoded, SAMPLES, atol=0.006)
    assert decoder.skipped == 0


@pytest.mark.parametrize(
    "line",
    [b"\xff\xfe\x00", b"9040,1,2", b"9040,1,2,3,4", b"9040,nan,2,3", b"9040,1e99,2,3", b"40,1,2,3", b"1" * 100_000],
    ids=range(7),
)
def test_a_bad_line_is_skipped_and_counted(line):
    decoder = Decoder()
    samples = decoder.feed(b"9000,1,2,3\n9020,1,2,3\n" + line) + decoder.feed(b"\n9060,4,5,6\n")
    assert np.allclose(samples, [(0, 1, 2, 3), (0.02, 1, 2, 3), (0.06, 4, 5, 6)])
    assert decoder.skipped == 1


@given(st.binary(max_size=300))
def test_the_stream_is_found_again_after_any_bytes(garbage):
    samples = Decoder().feed(garbage + b"\n" + STREAM)
    assert np.allclose(np.diff(samples[-90:], axis=0), np.diff(SAMPLES[-90:], axis=0), atol=0.011)


def test_a_restarted_device_keeps_time_running_forward():
    times = [sample.time for sample in Decoder().feed(STREAM + STREAM)]
    assert len(times) == 2 * len(SAMPLES) - 1
    assert np.allclose(np.diff(times), 0.02)


@pytest.fixture
def log(tmp_path):
    write_log(tmp_path / "walk.csv", SAMPLES)
    return tmp_path / "walk.csv"


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace(",", ";").replace(".", ",").encode("cp1252"),
        lambda text: ("Ann's walk\r\n\r\n" + text.upper().replace("\n", "\r\n\r\n")).encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: "\n".join(",".join(f'"{c}"' for c in row.split(",")[::-1]) for row in text.split()).encode(),
    ],
)
def test_a_log_saved_by_a_spreadsheet_reads_the_same(log, resave):
    clean = list(read_log(log))
    log.write_bytes(resave(log.read_text()))
    assert list(read_log(log)) == clean
    assert np.allclose(clean, SAMPLES, atol=0.006)


def walk(capsys, *arguments):
    assert main(["walk", *map(str, arguments)]) == 0
    header, *rows = capsys.readouterr().out.splitlines()
    assert header == "time_s,speed_m_s,heading_deg"
    return np.loadtxt(rows, delimiter=",")


def test_theater_walk_prints_a_row_for_each_sample_in_proportion_to_the_leg(log, capsys):
    usual = walk(capsys, log)
    assert np.allclose(usual[:, [0, 2]], np.array(SAMPLES)[:, [0, 3]])
    assert usual[75, 1] == pytest.approx(1.0, abs=0.1)
    log.write_text("# leg_length_m=0.45\n" + log.read_text())
    assert np.allclose(walk(capsys, log)[:, 1], usual[:, 1] / 2, atol=0.001)
    assert np.array_equal(walk(capsys, log, "--leg-length", 0.9), usual)


@pytest.mark.parametrize(
    ("spoil", "options", "status", "said"),
    [
        (lambda text: text + "2.0,1,\n", [], 0, "skipped: 1, from line 102"),
        (lambda text: text + "1.0,1,2,3\n", [], 1, "backward on line 102"),
        (lambda text: text.split()[0], [], 1, "holds no samples"),
        (lambda text: text.replace("heading_deg", "north"), [], 1, "names the columns"),
        (lambda text: text, ["--leg-length", "90"], 1, "in metres"),
    ],
)
def test_theater_walk_names_what_is_wrong(log, capsys, spoil, options, status, said):
    log.write_text(spoil(log.read_text()))
    assert main(["walk", str(log), *options]) == status
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line


class Board:
    """Stands in for MicroPython's `time` and `machine`: someone stands for 2 s and marches for 4, as the ticks wrap."""

    WRAP = 2**30

    def __init__(self):
        self.now, self.mode = 0, 0

    def ticks_ms(self):
        return (self.now + self.WRAP - 3000) % self.WRAP

    def ticks_diff(self, later, earlier):
        return (later - earlier) % self.WRAP

    def sleep_ms(self, duration):
        self.now += duration
        if self.now >= 6000:
            raise KeyboardInterrupt

    def bend_sensor(self, pin):
        return SimpleNamespace(read_u16=lambda: int(40_000 - 150 * hips(max(self.now - 2000, 0) / 600, 45)[pin - 26]))

    def readfrom_mem(self, address, register, count):
        self.now += 1
        if self.now < 400 or 4000 < self.now < 4200:
            raise OSError
        heading = 300 * 16 if self.mode == 0x0C else 0
        return {(0x28, 0x3D): self.mode, (0x28, 0x1A): heading}[address, register].to_bytes(count, "little")

    def writeto_mem(self, address, register, data):
        assert (address, register) == (0x28, 0x3D)
        (self.mode,) = data


def test_the_firmware_feeds_our_reader(monkeypatch, capsys):
    board, firmware = Board(), Path(__file__).parents[2] / "docs/firmware/main.py"
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setitem(
            sys.modules, "machine", SimpleNamespace(ADC=board.bend_sensor, I2C=lambda *_, **__: board, Pin=int)
        )
        patch.setitem(sys.modules, "time", board)
        runpy.run_path(str(firmware))
    decoder, pace = Decoder(), Pace()
    samples = decoder.feed(capsys.readouterr().out.encode())
    assert (len(samples), decoder.skipped) == (299, 1)  # the line on which the ticks wrap
    assert np.allclose(np.diff(np.array(samples)[:, 0]), 0.02)
    assert {sample.heading for sample in samples[30:]} == {300}
    calibration = calibrate(samples[30:100], samples[100:])
    for sample in samples:
        pace.feed(calibration.apply(sample))
    assert pace.step_rate == pytest.approx(100, abs=3)
    assert pace.speed == pytest.approx(1.09, abs=0.08)
