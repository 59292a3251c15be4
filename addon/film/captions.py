"""A film's subtitles: in its picture, and in an .srt file beside it."""

import itertools
import math
from collections.abc import Iterator
from pathlib import Path

import bpy

from ...storyboards.subrip import subrip
from .. import versions
from ..production import scene_fps
from ..subtitles import baked_at, wrapped
from .subject import free_path

_LETTERS_PER_ROW = 54


def _captions(scene: bpy.types.Scene) -> Iterator[tuple[int, int, list[str]]]:
    """The first frame of each, the one after its last, and its rows."""
    changes = {math.ceil(frame) for line in scene.theater.subtitles for frame in (line.start, line.end)}
    inside = (frame for frame in changes if scene.frame_start < frame <= scene.frame_end)
    for start, end in itertools.pairwise([scene.frame_start, *sorted(inside), scene.frame_end + 1]):
        if said := baked_at(scene, start):
            yield start, end, wrapped(said, _LETTERS_PER_ROW)


def lay_captions(scene: bpy.types.Scene, film: bpy.types.Scene, channel: int) -> None:
    # A strip's own font is a typewriter's.
    interface_font = Path(bpy.utils.system_resource("DATAFILES", path="fonts"), "Inter.woff2")
    font = bpy.data.fonts.load(str(interface_font)) if interface_font.is_file() else None
    size = min(film.render.resolution_y / 20, film.render.resolution_x / 35)  # an upright film is narrow
    for start, end, rows in _captions(scene):
        strip = versions.new_subtitle_strip(film, channel, start, end)
        strip.text, strip.font, strip.font_size, strip.location = "\n".join(rows), font, size, (0.5, 0.05)
        strip.use_box, strip.box_color = True, (0, 0, 0, 0.75)


def save_captions(scene: bpy.types.Scene, path: Path) -> None:
    """Another file of that name, which she may have corrected or translated, is kept under a new one."""
    fps, first = scene_fps(scene), scene.frame_start
    text = subrip(((start - first) / fps, (end - first) / fps, rows) for start, end, rows in _captions(scene)).encode()
    if path.exists() and path.read_bytes() != text:
        path.rename(free_path(path.with_name(f"{path.stem}_earlier{path.suffix}")))
    if text:
        path.write_bytes(text)
