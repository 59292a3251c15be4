"""Pictures on surfaces. The server never decodes one, and keeps only the newest of each surface, outside the take.

A picture's message is wire.PICTURE, a line of JSON, and the PNG or JPEG. With no picture, the surface is bare again.
"""

import json
import math
import struct
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..animations import landmarks
from ..animations.body import Body
from ..errors import TheaterError
from ..storyboards.names import known
from . import wire

if TYPE_CHECKING:
    from .world import World

LARGEST_PICTURE = 1_000_000  # bytes
LONGEST_SIDE, MOST_PIXELS = 2048, 1920 * 1080
MOST_PICTURES = 32  # on show at once
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\xff\xd8\xff"
_FRAMES = (0xC0, 0xC1, 0xC2)  # the JPEG markers that give the size: baseline, extended, progressive
_BEFORE_A_FRAME = frozenset({0xC4, 0xDB, 0xDD, 0xFE, *range(0xE0, 0xF0)})
_MOST_SEGMENTS = 256
_EYES, _MOUTH, _FACE_SHAPE = 0.42, 0.75, 0.75  # how far down a picture of a face they are, and its width


class Picture(NamedTuple):
    surface: str  # a screen's slug, or a role's for its face
    corners: Sequence[Sequence[float]]  # as in ground_plan.Screen; a face's are before its nose, in the T-pose
    face: bool = False
    data: bytes = b""

    @property
    def shape(self) -> float:
        """The surface's width, for a height of 1."""
        first, right, _, above = self.corners
        return max(math.dist(first, right), 1e-6) / max(math.dist(first, above), 1e-6)

    def message(self) -> bytes:
        head = json.dumps({"surface": self.surface, "corners": self.corners, "face": self.face})
        return b"".join((wire.PICTURE, head.encode(), b"\n", self.data))

    @classmethod
    def read(cls, message: bytes) -> "Picture":
        """Checks the picture too, since whoever reads it is about to decode it."""
        line, _, data = message[1:].partition(b"\n")
        try:
            head = json.loads(line[:2000])
            corners = [(float(x), float(y), float(z)) for x, y, z in head["corners"]]
            picture = cls(str(head["surface"]), corners, bool(head["face"]), data)
            if data and not math.isfinite(picture.shape):
                raise ValueError(corners)
        except (ValueError, LookupError, TypeError, RecursionError, OverflowError):
            raise TheaterError("A picture's message is damaged. Use the same release at both ends.") from None
        if data:
            size_of(data)
        return picture


def keep_newest(pictures: dict[str, Picture], message: bytes) -> None:
    """A viewer's end: `pictures` is by surface."""
    picture = Picture.read(message)
    pictures.pop(picture.surface, None)
    if picture.data and len(pictures) < MOST_PICTURES:
        pictures[picture.surface] = picture


def size_of(data: bytes) -> tuple[int, int]:
    """Width and height, from the header alone. It refuses whatever a viewer should not be asked to decode."""
    if len(data) > LARGEST_PICTURE:
        raise TheaterError(f"That picture is over {LARGEST_PICTURE // 1000} kB. Send a smaller one, or a JPEG.")
    try:
        width, height = struct.unpack_from(">II", data, len(_PNG)) if data.startswith(_PNG) else _jpeg_size(data)
    except struct.error:
        width = height = 0
    if not width * height:
        raise TheaterError("That is not a picture. Send the bytes of a PNG or a JPEG file.")
    if max(width, height) > LONGEST_SIDE or width * height > MOST_PIXELS:
        raise TheaterError(f"That picture is {width} by {height} pixels. Scale it to 1920 by 1080 or less.")
    return width, height


def _jpeg_size(data: bytes) -> tuple[int, int]:
    """Strict, since a decoder that skipped over a fault might find another size than this does."""
    at = 2
    for _ in range(_MOST_SEGMENTS * data.startswith(_JPEG)):
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead == 0xFF and marker in _FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 5)
            return width, height
        if lead != 0xFF or marker not in _BEFORE_A_FRAME or length < 2:
            break
        at += 2 + length
    return 0, 0


def _face_corners(body: Body) -> list[tuple[float, float, float]]:
    marks = landmarks.of(body)
    eyes, (middle, front, _) = float(marks["eye"][2]), marks["nose"].tolist()
    height = (eyes - float(marks["mouth"][2])) / (_MOUTH - _EYES)
    top, half = eyes + _EYES * height, height * _FACE_SHAPE / 2
    return [(middle + x, front, z) for x, z in ((-half, top - height), (half, top - height), (half, top), (-half, top))]


class Pictures:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._surfaces: dict[str, Picture] | None = None
        self.shown: dict[str, Picture] = {}
        self._messages: dict[str, bytes] = {}

    def surfaces(self) -> dict[str, Picture]:
        """Bare. Where a role and a screen have one name, it means the face."""
        if self._surfaces is None:
            bundle = self._world.bundle
            screens = [Picture(screen.slug, screen.corners) for screen in bundle.plan.screens]
            faces = [Picture(role.slug, _face_corners(role.body), True) for role in bundle.roles]
            self._surfaces = {one.surface: one for one in (*screens, *faces)}
        return self._surfaces

    def show(self, surface: str, data: bytes) -> None:
        surface = known("surface", surface, self.surfaces())
        if not data:
            self.clear(surface)
            return
        size_of(data)
        if surface not in self.shown and len(self.shown) >= MOST_PICTURES:
            raise TheaterError(f"{MOST_PICTURES} surfaces show pictures already. Clear one first.")
        self._put(self.surfaces()[surface]._replace(data=data))

    def clear(self, surface: str) -> None:
        if self.shown.pop(surface, None):
            del self._messages[surface]

    def clear_all(self) -> None:
        self.shown.clear()
        self._messages.clear()

    def restage(self) -> None:
        """A picture moves with its screen, and goes when that does."""
        self._surfaces = None
        for surface, picture in list(self.shown.items()):
            if not (bare := self.surfaces().get(surface)) or bare.face != picture.face:
                self.clear(surface)
            elif bare.corners != picture.corners:
                self._put(bare._replace(data=picture.data))

    def news(self, sent: dict[str, bytes]) -> list[bytes]:
        """The messages that bring a viewer up to date. `sent` is that viewer's own, and empty at first."""
        if not (sent or self._messages):
            return []
        messages = [Picture(surface, ()).message() for surface in sent.keys() - self._messages.keys()]
        messages += [message for surface, message in self._messages.items() if sent.get(surface) is not message]
        sent.clear()
        sent |= self._messages
        return messages

    def _put(self, picture: Picture) -> None:
        self.shown[picture.surface], self._messages[picture.surface] = picture, picture.message()
