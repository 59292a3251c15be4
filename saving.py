"""Replacing a file in one move, so that neither a reader nor a crash finds half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Where to write. It takes the place of `path` if the block ends well, and is otherwise removed."""
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.part")  # another process may be saving it too
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with draft_of(path) as draft:
        draft.write_bytes(content)
