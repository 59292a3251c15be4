"""A script file goes to a film in one command."""

import pytest
from serving import theater

pytestmark = pytest.mark.once


def test_a_script_file_is_staged_performed_and_filmed(tmp_path):
    script, film = tmp_path / "short.fountain", tmp_path / "short.mp4"
    script.write_text("ANN\n[[tempo 400%]] [[light night 0s]] Hi.\n")
    done = theater("render", script, "--out", film)
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (0, [str(film)]), done.stderr
    assert film.read_bytes()[4:8] == b"ftyp"
    assert film.stat().st_size > 5000


def test_a_collection_or_a_file_with_no_dialogue_is_refused_before_blender_starts(tmp_path, shared_data):
    (notes := tmp_path / "notes.txt").write_text("Remember to book the hall.\n")
    for play, advice in ((notes, "no dialogue"), (shared_data / "plays/glaspell_plays_trifles_10623.txt", "--title")):
        done = theater("render", play, "--out", tmp_path / "film.mp4")
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
        assert advice in done.stderr
