"""What a rehearsal draws over the stage: name tags, speech bubbles and the large QR code."""

import textwrap
from typing import NamedTuple

import bpy
import numpy as np

from ...rehearsal.playing.wings import is_away, on_stage
from . import current, lettering, showing
from .lettering import GOLD, INK, SHADE, WHITE, Box

LARGEST_TAGGED_CAST = 30  # in a larger one, only those who are held or speaking have a tag
_BUBBLE_LETTERS, _BUBBLE_ROWS = 22, 2
_CLEARANCE = 0.1  # metres above the head
_SEAT_TO_HIP = 0.1
_PAPER = (0.98, 0.95, 0.89, 0.96)
_NIGHT = (0.09, 0.07, 0.1, 0.92)


class Tag(NamedTuple):
    x: float
    y: float
    name: str
    performer: str
    awaited: bool
    words: list[str]


def tags(region: bpy.types.Region) -> list[Tag]:
    """For the actors in view, nearest first."""
    session = current.viewer()
    if session.link.snapshot is None or not len(session.link.snapshot["actors"]):
        return []
    roles, actors = session.link.bundle.roles, session.link.snapshot["actors"]
    height, leg = np.array([(role.body.height, role.body.leg_length) for role in roles]).T
    crowns = np.column_stack([actors["position"], np.ones(len(roles))])
    crowns[:, 2] += height + _CLEARANCE - actors["seated"] * (leg - actors["seat_height"] - _SEAT_TO_HIP)
    x, y, _, depth = np.array(region.data.perspective_matrix) @ crowns.T
    seen = (np.abs(x) < depth) & (np.abs(y) < depth) & ~is_away(actors["position"])
    performers = {one["role"]: one["who"] for one in current.status["company"] if one["sender"]}
    spoken = {role: _page(text, share) for role, text, share in session.speaking()}
    awaited = current.status["play"]["waiting_for"]

    def is_tagged(row: int, slug: str) -> bool:
        """The tags of those who wait in the wings would hang on the curtain."""
        tagged = len(roles) <= LARGEST_TAGGED_CAST or slug in performers
        return slug in spoken or (
            tagged and (slug in awaited or on_stage(session.link.bundle, complex(*actors["position"][row, :2])))
        )

    return [
        Tag(
            (x[row] / depth[row] + 1) / 2 * region.width,
            (y[row] / depth[row] + 1) / 2 * region.height,
            roles[row].name,
            performers.get(slug, ""),
            slug in awaited,
            spoken.get(slug, []),
        )
        for row in np.argsort(depth)
        for slug in [roles[row].slug]
        if seen[row] and is_tagged(row, slug)
    ]


def _page(text: str, share: float) -> list[str]:
    """A bubble stays small, and holds the few words that are being spoken."""
    rows = textwrap.wrap(text, _BUBBLE_LETTERS)
    first = max(min(int(share * len(rows)) // _BUBBLE_ROWS * _BUBBLE_ROWS, len(rows) - _BUBBLE_ROWS), 0)
    return rows[first : first + _BUBBLE_ROWS]


def draw_tags(context: bpy.types.Context, size: float, width: float) -> None:
    settings = context.scene.theater_overlay
    posed_alone = context.mode == "POSE" and context.space_data.local_view
    if posed_alone or not (settings.names or settings.bubbles):
        return
    shown = tags(context.region)
    taken: list[Box] = []
    tops = [tag.y for tag in shown]
    for number, tag in enumerate(shown if settings.names else ()):
        rows = [tag.name[:24], *filter(None, [tag.performer])]
        box = _clear_of(taken, lettering.measure(rows, size * 0.62, tag.x, tag.y))
        if box[1] > tag.y:
            lettering.fill("LINES", [(tag.x, tag.y), (tag.x, box[1])], SHADE)
        lettering.label(rows, size * 0.62, box, *((INK, GOLD) if tag.awaited else (WHITE, SHADE)))
        tops[number] = box[3]
    for tag, top in zip(shown if settings.bubbles else (), tops):
        if tag.words:
            left, _, right, _ = lettering.measure(tag.words, size * 0.85, tag.x, 0)
            x = tag.x + max(-left, 0) - max(right - width, 0)
            box = _clear_of(taken, lettering.measure(tag.words, size * 0.85, x, top + size * 0.5))
            lettering.fill("TRIS", [(tag.x, top), (tag.x - size / 3, box[1]), (tag.x + size / 3, box[1])], _PAPER)
            lettering.label(tag.words, size * 0.85, box, INK, _PAPER)


def _clear_of(taken: list[Box], box: Box) -> Box:
    """Moves a box up until it covers no other, and takes that place."""
    left, bottom, right, top = box
    for other in sorted(taken, key=lambda other: other[1]):
        if left < other[2] and right > other[0] and bottom < other[3] and top > other[1]:
            bottom, top = other[3] + 2, other[3] + 2 + top - bottom
    taken.append((left, bottom, right, top))
    return taken[-1]


def draw_code(region: bpy.types.Region, width: float) -> None:
    rows = showing.code_rows(showing.join_url())
    module = max(int(min(width * 0.85, region.height * 0.62) / len(rows)), 1)
    side = module * len(rows)
    size = side / 19
    left, bottom = int((width - side) / 2), int((region.height - side) / 2 + size)
    lettering.plate((0, 0, region.width, region.height), 0, _NIGHT)
    lettering.plate((left, bottom, left + side, bottom + side), module, WHITE)
    corners = ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))
    dark = [(x, y) for y, row in enumerate(reversed(rows)) for x, is_dark in enumerate(row) if is_dark]
    points = [(left + (x + dx) * module, bottom + (y + dy) * module) for x, y in dark for dx, dy in corners]
    lettering.fill("TRIS", points, (0, 0, 0, 1))
    clear = (0, 0, 0, 0)
    lettering.write(["Scan to join"], size * 1.5, width / 2, bottom + side + size * 0.2, GOLD, clear)
    typed = [f"or open {showing.typed_address()}", f"and type the key {showing.spaced_key()}"]
    lettering.write(typed, size * 0.9, width / 2, bottom - size * 3, WHITE, clear)
    company = current.status["company"]
    cast = f"{sum(bool(one['sender']) for one in company)} of {len(company)} roles taken"
    lettering.write([cast], size * 0.9, width / 2, bottom - size * 4.6, GOLD, clear)
