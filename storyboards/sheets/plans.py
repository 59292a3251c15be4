"""Ground plans in SVG, with the audience at the foot. One unit is a centimetre."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from math import cos, degrees, dist, sin

from ..ground_plan import GroundPlan, Piece
from .book import Arrow, Book, Figure, Frame, Point
from .markup import Markup, tag

# Dark enough for white letters, and for a printer with no colour.
_COLORS = ("#b3261e", "#1a5fb4", "#1e7a3c", "#8f4d00", "#7239a8", "#00737d", "#b0246f", "#55601a", "#3d4657")
_RADIUS = 0.33
_MARGIN = 0.5
_SHORTEST_ARROW = 0.5
_PART = re.compile(r"_(?:(?:back|arm|post|step)(?:_\d+)?|seat_\d+)$|^wing_")


class Plans:
    """Each set is drawn once, in `definitions`, and every plan refers to it."""

    def __init__(self, book: Book) -> None:
        self._colors = {role: _COLORS[row % len(_COLORS)] for row, role in enumerate(book.names)}
        self._initials = _initials(book.names.values())
        self._book = book
        self._sets: dict[int, tuple[str, str, GroundPlan]] = {}  # by identity, since a plan is slow to hash

    def badge(self, role: str) -> Markup:
        """The role's name, after its counter on the plans."""
        name = self._book.name(role)
        if role not in self._colors:
            return tag("b", name)
        counter = tag("span.counter", self._initials[name], style=f"background:{self._colors[role]}")
        return tag("b", counter, " ", name)

    def plan(self, frame: Frame) -> Markup:
        if id(frame.plan) not in self._sets:
            self._sets[id(frame.plan)] = f"set-{len(self._sets)}", _view_box(frame.plan), frame.plan
        name, view_box, _ = self._sets[id(frame.plan)]
        parts = [tag("use", href=f"#{name}"), *map(self._arrow, frame.arrows), *map(self._figure, frame.figures)]
        return tag("svg.plan", *parts, viewBox=view_box, role="img", aria_label="Ground plan")

    def definitions(self) -> Markup:
        sets = (tag("g", *_set(plan), id=name) for name, _, plan in self._sets.values())
        return tag("svg.definitions", tag("defs", *sets), aria_hidden="true")

    def _figure(self, figure: Figure) -> Markup:
        color, letters = self._colors[figure.role], self._initials[self._book.name(figure.role)]
        nose = tag("path", d="M-17 26L0 54L17 26Z", transform=f"rotate({-degrees(figure.heading):.0f})")
        square = tag("rect", x=-31, y=-31, width=62, height=62, rx=6)
        label = tag("text", letters, y=13, fill="#fff", font_size=min(37, 84 / len(letters)))
        body = square if figure.seated else tag("circle", r=_RADIUS * 100)
        return tag("g.actor", nose, body, label, fill=color, transform=f"translate({_xy(figure.position)})")

    def _arrow(self, arrow: Arrow) -> Markup:
        points = _short_of_the_end(arrow.points)
        if len(points) < 2:
            return Markup()
        last, tip = (complex(*point) for point in points[-2:])
        back = (last - tip) / abs(last - tip) * 0.3
        barbs = [(corner.real, corner.imag) for corner in (tip, tip + back * (1 + 0.45j), tip + back * (1 - 0.45j))]
        x, y = _xy(points[0]).split(",")
        color = self._colors[arrow.role]
        line, start = tag("polyline", points=_points(points)), tag("circle", cx=x, cy=y, r=13)
        return tag("g.arrow", line, start, tag("polygon", points=_points(barbs), fill=color), stroke=color)


def _short_of_the_end(points: tuple[Point, ...]) -> list[Point]:
    """So that the actor's counter does not cover the arrowhead."""
    end = complex(*points[-1])
    kept = list(points)
    while kept and dist(kept[-1], points[-1]) < _SHORTEST_ARROW:
        kept.pop()
    if not kept:
        return []
    way = complex(*kept[-1]) - end
    tip = end + way / abs(way) * (_RADIUS + 0.06)
    return [*kept, (tip.real, tip.imag)]


def _initials(names: Iterable[str]) -> dict[str, str]:
    """`Mrs. Hale` is MH and `Evaluator 2` is E2. Where two clash, each gets another letter, or else a number."""
    words = {name: [word for word in name.split() if word[0].isalnum()] or ["?"] for name in names}
    short = {name: "".join(word[0] for word in parts[:1] + parts[1:][-1:]).upper() for name, parts in words.items()}
    clashes = Counter(short.values())
    longer = {name: own + words[name][-1][1:2].lower() * (clashes[own] > 1) for name, own in short.items()}
    seen: Counter[str] = Counter()
    for name, own in longer.items():
        seen[own] += 1
        longer[name] = own if seen[own] == 1 else f"{short[name]}{seen[own]}"
    return longer


def _view_box(plan: GroundPlan) -> str:
    """The acting area, without the depths of the wings."""
    used = [piece.position[:2] for piece in plan.pieces if piece.kind != "obstacle"]
    xs, ys = zip(*(used if plan.of_kind("mark") else plan.outline))
    left, right = min(xs) - _MARGIN, max(xs) + _MARGIN
    front, back = min(y for _, y in plan.outline) - 0.1, max(max(ys), -min(ys)) + _MARGIN
    return " ".join(f"{value * 100:.0f}" for value in (left, -back, right - left, back - front))


def _set(plan: GroundPlan) -> Iterator[Markup]:
    yield tag("polygon", points=_points(plan.outline), fill="#faf8f3", stroke="#999", stroke_width=3)
    for piece in sorted(plan.pieces, key=lambda piece: piece.position[2] + piece.size[2] * (piece.kind != "platform")):
        x, y = _xy(piece.position[:2]).split(",")
        if piece.kind == "mark":
            yield tag("path", d=f"M{x} {y}m-7 0h14m-7-7v14", stroke="#bbb", stroke_width=3)
        elif piece.kind == "entrance":
            yield tag("polygon", points=_corners(piece), fill="none", stroke="#999", stroke_width=3, stroke_dasharray=9)
        elif piece.kind != "prop":
            fill = "#555" if _is_wall(piece) else "#e2dccf" if piece.kind == "obstacle" else "#fff"
            yield tag("polygon", points=_corners(piece), fill=fill, stroke="#666", stroke_width=3)
    yield tag("g.labels", *_labels(plan))


def _is_wall(piece: Piece) -> bool:
    return piece.kind == "obstacle" and min(piece.size[:2]) < 0.3 and piece.size[2] > 1.8


def _labels(plan: GroundPlan) -> Iterator[Markup]:
    """The names that cues use, for the largest pieces first, and none on top of another."""
    taken: list[tuple[float, float, float]] = []
    for piece in sorted(plan.of_kind("obstacle", "seat", "platform", "entrance").values(), key=lambda p: -p.size[0]):
        if _is_wall(piece) or _PART.search(piece.slug):
            continue
        name = piece.slug.removesuffix("_body").replace("_", " ")
        # A seat's name goes in front of it, where no counter covers it, and a door's behind it.
        x, y = piece.position[0], piece.position[1] + {"seat": -0.52, "entrance": 0.26}.get(piece.kind, 0.0)
        reach = len(name) * 0.08
        if all(abs(x - other_x) > reach + other or abs(y - other_y) > 0.3 for other_x, other_y, other in taken):
            taken.append((x, y, reach))
            yield tag("text", name, x=round(x * 100), y=round(9 - y * 100))


def _corners(piece: Piece) -> str:
    (x, y, _), (width, depth, _), c, s = piece.position, piece.size, cos(piece.heading), sin(piece.heading)
    local = ((a * width / 2, b * depth / 2) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    return _points((x + u * c - v * s, y + u * s + v * c) for u, v in local)


def _xy(point: Point) -> str:
    return f"{round(point[0] * 100)},{round(-point[1] * 100)}"


def _points(points: Iterable[Point]) -> str:
    return " ".join(map(_xy, points))
