"""What is seen and heard of a production, for pages and remote Blenders: a glTF model, its index, and sounds.

The model is Z up, in the stage's metres. Its meshes all sit at the origin, and the index places them. Every actor has
the canonical joints as bones, named `NODE_JOINT`, which take a pose's rotations and root as they are.
"""

import hashlib
import io
import json
import re
import struct
import zipfile
from dataclasses import asdict, dataclass, field

from ..errors import TheaterError
from .archives import DAMAGE, contents
from .packing import MISSHAPEN as MISSHAPEN
from .packing import typed

FORMAT = 1
LARGEST_MB = 200  # of all its files, unpacked
MOST_FILES = 2000
MOST_THINGS = 10_000
MOST_NODES = 50_000
DIGEST = re.compile(r"[0-9a-f]{32}")
DAMAGED = "The production's scenery is damaged. The director can make it again, by starting a new rehearsal."
_INDEX = "index.json"

Matrix = tuple[float, ...]  # 16 numbers, row by row
Color = tuple[float, ...]  # linear


@dataclass(frozen=True)
class Thing:
    """One mesh of the model."""

    node: str
    name: str
    places: dict[str, Matrix]  # in each setting that has it; a play with no settings has the one named ""
    role: str = ""  # skinned to this actor
    prop: str = ""  # part of this hand prop, and placed relative to it
    piece: str = ""  # the slug of its object, by which a picture is sent to it
    state_of: str = ""  # seen only while this prop is in one of `states`
    states: tuple[str, ...] = ()
    curtain: bool = False  # placed as when closed; it gathers along its own X
    door: tuple[float, ...] = ()  # a leaf that swings about its own Z: its threshold, in its own space


@dataclass(frozen=True)
class Actor:
    node: str
    name: str
    bones: tuple[tuple[float, ...], ...] = ()  # each joint, then the far end of its bone, as the meshes are modelled
    # For a light twin (addon/cast/distant.py): under "", and under each setting in which it differs from that.
    likenesses: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Channel:
    full: float  # watts at level 1
    level: float  # as the director left it
    color: Color


@dataclass(frozen=True)
class Lamp:
    channel: str
    kind: str  # SPOT, POINT, SUN or AREA
    place: Matrix  # it shines down its -Z
    cone: float = 0.0
    blend: float = 0.0
    follows: bool = False  # it aims at whoever speaks
    settings: tuple[str, ...] = ()  # those that have it


@dataclass(frozen=True)
class Camera:
    place: Matrix  # it looks down its -Z
    lens: float  # in millimetres, on a sensor 36 wide
    span: float = 0.0  # the width that it shows, if it has no perspective
    near: float = 0.1


@dataclass(frozen=True)
class Index:
    format: int = FORMAT
    model: str = ""  # a file, as are the sounds: the digest of its bytes
    sounds: dict[str, str] = field(default_factory=dict)  # by a cue's slug, and by the name that a prop's state gives
    things: tuple[Thing, ...] = ()
    actors: dict[str, Actor] = field(default_factory=dict)  # by role
    cards: tuple[str, ...] = ()  # each digit's node
    channels: dict[str, Channel] = field(default_factory=dict)
    looks: dict[str, dict[str, tuple[float, ...]]] = field(default_factory=dict)  # each channel's level and colour
    lamps: tuple[Lamp, ...] = ()
    cameras: dict[str, Camera] = field(default_factory=dict)
    camera: str = ""  # until a cue names another
    curtain: float = 1.0  # a half's width as the director left it, where 1 is closed
    seats: tuple[tuple[tuple[float, ...], ...], ...] = ()  # the spectators' eyes, row by row
    background: Color = (0.0, 0.0, 0.0)
    solid: dict[str, Color] = field(default_factory=dict)  # each material's colour in Blender's Solid view


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def is_sound(content: bytes) -> bool:
    """WAV, Ogg, FLAC, MP3, AIFF or MP4. A playlist, which would have its player open other files, is none."""
    return bool(re.match(rb"(?s)RIFF....WAVE|OggS|fLaC|ID3|\xff[\xe0-\xff]|FORM....AIF|....ftypM4A", content))


def pack(index: Index, files: list[bytes]) -> bytes:
    if (size := sum(map(len, files)) // 1_000_000) >= LARGEST_MB:
        raise TheaterError(
            f"The scenery and sounds come to {size} MB, over the limit of {LARGEST_MB}."
            " Hide the largest meshes from renders, or shorten the sounds."
        )
    packed = io.BytesIO()
    entries = {_INDEX: json.dumps(asdict(index), separators=(",", ":")).encode()} | {digest(f): f for f in files}
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in entries.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def gzipped(packed: bytes) -> tuple[str, dict[str, bytes]]:
    """The index's digest, and every file by its digest. The zip's own compression is reused, so this takes no time."""
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            entries = archive.infolist()
            if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries) > (LARGEST_MB + 20) * 1_000_000:
                raise TheaterError(f"This production's scenery is over {LARGEST_MB} MB or {MOST_FILES} files.")
            index = contents(archive, _INDEX)
        read_index(index)
        files = {entry.filename: _as_gzip(packed, entry) for entry in entries}
    except DAMAGE as error:
        raise TheaterError(DAMAGED) from error
    files[digest(index)] = files.pop(_INDEX)
    return digest(index), files


def _as_gzip(packed: bytes, entry: zipfile.ZipInfo) -> bytes:
    if entry.compress_type != zipfile.ZIP_DEFLATED:
        raise TheaterError(DAMAGED)
    start = entry.header_offset + 30 + sum(struct.unpack_from("<HH", packed, entry.header_offset + 26))
    ending = struct.pack("<II", entry.CRC, entry.file_size)
    return b"\x1f\x8b\x08\0\0\0\0\0\0\xff" + packed[start : start + entry.compress_size] + ending


def read_index(content: bytes) -> Index:
    try:
        document = json.loads(content)
        if document["format"] > FORMAT:
            raise TheaterError("This scenery was made by a newer Virtual Theater. Install the newest release.")
        index: Index = typed(Index, document, b"")
        if not all(DIGEST.fullmatch(name) for name in (index.model, *index.sounds.values())):
            raise ValueError
        places = [place for thing in index.things for place in thing.places.values()]
        if len(index.things) > MOST_THINGS or not all(len(place) == 16 for place in places):
            raise ValueError
    except MISSHAPEN as error:
        raise TheaterError(DAMAGED) from error
    return index


def check_model(glb: bytes) -> None:
    """Refuses a model that would have its reader open another file, or unpack more than it holds."""
    try:
        magic, version, length, size, kind = struct.unpack_from("<4sIII4s", glb)
        if (magic, version, length, kind) != (b"glTF", 2, len(glb), b"JSON"):
            raise ValueError
        model = json.loads(glb[20 : 20 + size])
        outside = any("uri" in part for part in (*model.get("buffers", ()), *model.get("images", ())))
        # A sparse accessor takes no room in the file, whatever its count.
        numbers = sum(max(accessor["count"], 0) for accessor in model.get("accessors", ()))
        too_large = len(model.get("nodes", ())) > MOST_NODES or numbers > LARGEST_MB * 1_000_000
        compressed = any("compression" in name for name in model.get("extensionsUsed", ()))
    except (struct.error, *MISSHAPEN) as error:
        raise TheaterError(DAMAGED) from error
    if outside or compressed:
        raise TheaterError("The scenery refers to files or decoders outside itself, so it was not opened.")
    if too_large:
        raise TheaterError("The scenery is too large to open. The director can hide its largest meshes from renders.")
