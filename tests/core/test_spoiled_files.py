"""One case of each kind of fault that tools/fuzzing has found."""

import io
import json
import math
import sqlite3
import struct
import tracemalloc
import zipfile
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from playing import play
from serving import eventually, serving
from virtual_theater.animations import quat
from virtual_theater.animations.bvh import reading
from virtual_theater.animations.clip import Clip
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.takes.performance import performance
from virtual_theater.rehearsal.takes.reading import read_take
from virtual_theater.rehearsal.takes.recorder import Recorder
from virtual_theater.rehearsal.takes.speech import read_speech
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards import production, scenery
from virtual_theater.storyboards.bundle import Bundle
from virtual_theater.storyboards.commands import Command
from virtual_theater.storyboards.packing import pack, unpack
from virtual_theater.storyboards.scripts import importing

CLIP = Clip(30.0, quat.identity(2, 52), np.zeros((2, 3)), np.ones(52))
PLAY = play("ANN\n[[goto center]] [[tempo 120%]] Hello.\n", gestures={"still": CLIP})


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return packed.getvalue()


def spoiled(path, value):
    archive = zipfile.ZipFile(io.BytesIO(pack(PLAY)))
    holder = document = json.loads(archive.read("document.json"))
    *way, last = (int(step) if step.isdigit() else step for step in f"value {path}".split())
    for step in way:
        holder = holder[step]
    holder[last] = value
    return zipped({"document.json": json.dumps(document), "arrays.f32": archive.read("arrays.f32")})


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("plan", True),
        ("plan outline", []),
        ("plan pieces 0 kind", "trapdoor"),
        ("plan pieces 0 position", [1, 2]),
        ("plan pieces 0 heading", math.nan),
        ("roles 0 heading", "north"),
        ("roles 0 position 0", 10**400),
        ("roles 0 slug", "ben"),
        ("roles 0 body joints shape", [3, 52]),
        ("roles 0 body joints $array", 2**70),
        ("title", "\ud800"),
        ("gestures still fps", 0),
        ("gestures still root shape", [200, 3]),
        ("score beats 0 scene", 0.5),
        ("score scenes 0 stop", 9),
        ("score beats 0 cues 0 role", ""),
        ("score beats 0 cues 0 verb", "fly"),
        ("score beats 0 cues 0 args", ["door", "window"]),
        ("score beats 0 cues 1 args", ["fast"]),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_a_bundle_that_could_not_be_played_is_refused_by_its_field(path, value):
    with pytest.raises(TheaterError, match="damaged" + rf" \(in {path.split()[0]}" * (value != "ben")):
        unpack(Bundle, spoiled(path, value))


def test_a_sound_bundle_comes_back_and_one_with_nan_does_not():
    assert pack(unpack(Bundle, spoiled("seed", 0))) == pack(PLAY)
    with pytest.raises(TheaterError, match="root"):
        unpack(Clip, pack(replace(CLIP, root=CLIP.root * math.nan)))


def test_a_zip_whose_entries_lie_before_its_start_is_called_damaged(tmp_path):
    def misplaced(*names):
        data = bytearray(zipped(dict.fromkeys(names, "{}")))
        struct.pack_into("<I", data, len(data) - 6, 5000)  # where its directory begins
        (tmp_path / "file").write_bytes(data)
        return bytes(data)

    with pytest.raises(TheaterError, match="damaged"):
        scenery.gzipped(misplaced("index.json"))
    misplaced("word/document.xml")
    with pytest.raises(TheaterError, match="damaged"):
        importing.read(tmp_path / "file")
    misplaced("bundle", "scenery")
    with pytest.raises(TheaterError, match="not a whole"):
        production.read(tmp_path / "file")


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_zip_that_hides_its_size_is_not_unpacked(method):
    data = bytearray(zipped({"document.json": bytes(5_000_000)}, method))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 100)
    tracemalloc.start()
    with pytest.raises(TheaterError, match="damaged"):
        unpack(Bundle, bytes(data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_a_word_note_is_given_once_however_it_is_nested_or_cited(tmp_path):
    cited = '<r><commentReference id="0"/></r>' * 3
    parts = {
        "word/document.xml": f"<document><p><r><t>Ann: Hello.</t></r>{cited}</p></document>",
        "word/comments.xml": '<comments><comment id="0"><p><p><t>Louder</t></p></p></comment></comments>',
    }
    (tmp_path / "a.docx").write_bytes(zipped(parts))
    assert importing.read(tmp_path / "a.docx").text.count("Louder") == 1


def test_wrapped_frames_that_look_like_lists_of_keys_are_frames(tmp_path):
    joint = "ROOT a\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n}"
    (tmp_path / "a.bvh").write_text(f"HIERARCHY\n{joint}\nMOTION\nFrames: 3\nFrame Time: 0.1\n" + "1 2\n0\n" * 3)
    assert reading.read(tmp_path / "a.bvh").values.tolist() == [[1, 2, 0]] * 3


@pytest.mark.once
def test_the_directors_link_refuses_half_a_character(tmp_path):
    with serving(tmp_path) as server, closing(server.link()) as link:
        link.send({"type": "command", "role": "ann", "verb": "say", "values": ["\ud800"]})
        (notice,) = eventually(lambda: [news["text"] for news in link.poll() if news["type"] == "notice"])
        assert "did not understand" in notice


def test_fountain_with_accents_as_macos_stores_them():
    assert importing.read_pasted("INT. A ROOM\n\nANN\nA cafe\u0301.\n").script.speeches[0].text == "A caf\xe9."


@pytest.fixture
def take(tmp_path):
    world, recorder = World(PLAY), Recorder(tmp_path, "Play")
    world.obey(Command("ann", "say", ("Hello.",)))
    world.actors["heading"], world.actors["gesture_clip"], world.actors["held"] = math.nan, 9, 9
    for step in range(2):
        recorder.record(world, snapshot.capture(world), [] if step else world.events)
        world.steps += 1
    recorder.keep_talk(0.0, "ann", bytes(324))
    recorder.close()
    return recorder.path


def test_wrong_numbers_in_a_take_do_not_reach_the_stage(take):
    pose = performance(read_take(take), "ann", np.zeros(1)).pose
    assert np.isfinite(pose.rotations).all() and np.isfinite(pose.root).all()


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE events SET args = '[]'",
        "UPDATE events SET args = '[\"a\", NaN]'",
        "UPDATE events SET role = x'00'",
        "UPDATE talk SET role = x'00'",
        "UPDATE bundles SET layout = replace(layout, 'actors', 'cast')",
        "UPDATE states SET snapshots = substr(snapshots, 1, length(snapshots) - 4)",
        "UPDATE bundles SET step = 1e9; UPDATE states SET step = step + 1e9",
    ],
)
def test_a_take_with_a_wrong_cell_is_called_damaged(take, change):
    with closing(sqlite3.connect(take)) as database:
        database.executescript(change)
    with pytest.raises(TheaterError, match="damaged"):
        read_take(take)
        list(read_speech(take))
