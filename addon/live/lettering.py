"""Text on plates, in a region's pixels."""

import math
from collections.abc import Sequence

import blf

Color = tuple[float, float, float, float]
Box = tuple[float, float, float, float]  # left, bottom, right, top
WHITE, INK, SHADE, GOLD = (1, 1, 1, 1), (0.08, 0.05, 0.03, 1), (0, 0, 0, 0.85), (0.96, 0.78, 0.35, 1)
_LEADING, _MARGIN = 1.25, 0.45  # in font sizes


def fill(kind: str, points: Sequence[tuple[float, float]], color: Color) -> None:
    import gpu
    from gpu_extras.batch import batch_for_shader

    shader = gpu.shader.from_builtin("UNIFORM_COLOR")
    gpu.state.blend_set("ALPHA")
    shader.uniform_float("color", color)
    batch_for_shader(shader, kind, {"pos": points}).draw(shader)
    gpu.state.blend_set("NONE")


def plate(box: Box, radius: float, color: Color) -> None:
    left, bottom, right, top = box
    ends = []
    for step in range(5):  # a strip from the left end to the right, with rounded corners
        angle = step * math.pi / 8
        ends.append((radius * (1 - math.cos(angle)), radius * (1 - math.sin(angle))))
    columns = [(left + x, y) for x, y in ends] + [(right - x, y) for x, y in reversed(ends)]
    fill("TRI_STRIP", [(x, y) for x, inset in columns for y in (bottom + inset, top - inset)], color)


def measure(rows: Sequence[str], size: float, x: float, bottom: float) -> Box:
    """Of a label that is centred on `x`."""
    blf.size(0, size)
    half = max(blf.dimensions(0, row)[0] for row in rows) / 2 + _MARGIN * size
    return x - half, bottom, x + half, bottom + size * (_LEADING * len(rows) + _MARGIN)


def label(rows: Sequence[str], size: float, box: Box, ink: Color = WHITE, paper: Color = SHADE) -> None:
    plate(box, size * 0.4, paper)
    blf.size(0, size)
    blf.color(0, *ink)
    for number, row in enumerate(reversed(rows)):
        left = (box[0] + box[2] - blf.dimensions(0, row)[0]) / 2
        blf.position(0, round(left), round(box[1] + size * (0.5 + _LEADING * number)), 0)
        blf.draw(0, row)


def write(rows: Sequence[str], size: float, x: float, bottom: float, ink: Color = WHITE, paper: Color = SHADE) -> float:
    """Returns the label's top."""
    box = measure(rows, size, x, bottom)
    label(rows, size, box, ink, paper)
    return box[3]
