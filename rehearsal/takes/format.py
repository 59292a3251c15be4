"""The layout of a take file."""

import zlib

import numpy as np

from ...animations.quat import Array

VERSION = 1
RESTARTED = "server_restarted"  # the event with which a new server goes on
APPLICATION_ID = int.from_bytes(b"VTtk")
# Optional: the director's `name`, `notes` and `rating`; the trim's `first` and `last` step; when it `began`; whether it
# was left `unfinished`; and the roles that were `redone` in it.
ABOUT = "CREATE TABLE IF NOT EXISTS about (key TEXT PRIMARY KEY ON CONFLICT REPLACE, value)"
OPEN = "open"  # as `unfinished`, until the recorder closes
SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
-- The production from `step` on, less its unused gestures, and the layout of its snapshots as numpy describes it.
CREATE TABLE bundles (step INTEGER PRIMARY KEY, bundle BLOB NOT NULL, layout TEXT NOT NULL);
CREATE TABLE clips (id INTEGER PRIMARY KEY, clip BLOB NOT NULL);
CREATE TABLE events (id INTEGER PRIMARY KEY, time REAL, role TEXT, verb TEXT, args TEXT, source TEXT);
-- `count` snapshots, one for each 1/60 s from `step` on.
CREATE TABLE states (step INTEGER PRIMARY KEY, count INTEGER NOT NULL, snapshots BLOB NOT NULL);
-- From `time` on, the role is heard from `offset` seconds into a sound, or with no sound, falls silent.
CREATE TABLE speech (id INTEGER PRIMARY KEY, time REAL, role TEXT, sound TEXT, offset REAL);
CREATE TABLE sounds (id TEXT PRIMARY KEY, wav BLOB NOT NULL);
-- 1/25 s from a role's microphone, or with no role the room's: 960 samples of 16 bits, or 324 bytes of ADPCM.
CREATE TABLE talk (id INTEGER PRIMARY KEY, time REAL, role TEXT, sound BLOB NOT NULL);
{ABOUT};
INSERT INTO about VALUES ('began', CAST(strftime('%s', 'now') AS INTEGER)), ('unfinished', '{OPEN}');
COMMIT;
"""


def squeeze(snapshots: list[bytes]) -> bytes:
    """Each snapshot keeps only the bits that differ from the one before, so stillness costs nearly nothing."""
    rows = np.frombuffer(b"".join(snapshots), np.uint8).reshape(len(snapshots), -1)
    packer = zlib.compressobj(strategy=zlib.Z_RLE)  # what repeats is zeros, and it is slow to seek more
    return packer.compress(np.concatenate([rows[:1], rows[1:] ^ rows[:-1]]).tobytes()) + packer.flush()


def unsqueeze(squeezed: bytes, count: int, layout: np.dtype[np.void]) -> Array:
    stream = zlib.decompressobj()
    raw = stream.decompress(squeezed, max(count * layout.itemsize, 0) + 1)
    if not stream.eof:  # its checksum is at the end
        raise ValueError("snapshots")
    rows = np.frombuffer(bytearray(raw), np.uint8).reshape(count, layout.itemsize)
    for row in range(1, count):  # ten times as fast as `accumulate`, which goes down each column
        rows[row] ^= rows[row - 1]
    return np.frombuffer(rows, layout)
