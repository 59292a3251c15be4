"""Records the play in a process of its own."""

from pathlib import Path

from ...animations.progress import Work
from ...storyboards.bundle import Bundle
from ...storyboards.packing import unpack
from ..processes.child_work import in_child, report


def record_in_child(bundle: Bundle, folder: Path, beats: range) -> Work[Path]:
    """As `record_play`."""
    module, failure = "rehearsal.playing.recording_child", "The understudies stopped before the end. Try again."
    return Path((yield from in_child(module, bundle, folder, beats.start, beats.stop, failure=failure)))


def main(arguments: list[str]) -> None:
    from .recording import record_play

    production, folder, *beats = arguments
    report(record_play(unpack(Bundle, Path(production).read_bytes()), Path(folder), range(*map(int, beats))))
