"""Cloth: curtains, legs, borders and the swagged valance."""

from math import pi, sin, tau

from .shapes import Shape


def drape(
    s: Shape, finish: str, left: float, right: float, bottom: float, top: float, fold: float, deep: float, y: float = 0
) -> None:
    """Folds about `fold` apart, which wander and deepen toward the hem."""
    folds = max(2, round((right - left) / fold))
    count = folds * 6
    rows = []
    for hang in (1.0, 0.5, 0.0):
        row = []
        for n in range(count + 1):
            phase = tau * n / 6
            wander = sin(phase * 0.23 + top) + 0.7 * sin(phase * 0.41 + 2 * hang)
            swell = deep * (0.55 + 0.45 * hang) * (1 + 0.3 * sin(phase * 0.31))
            x = left + (right - left) * (n + 0.9 * wander * sin(pi * n / count) ** 0.3 * (0 < n < count)) / count
            row.append((x, y + swell * sin(phase), top + (bottom - top) * hang))
        rows.append(row)
    s.loft(finish, rows, smooth=True, ring=False)
    # Solid view casts no shade into a fold, so its depths are a darker cloth.
    s.finishes[-2 * count :] = [f"{finish}_fold" if n % 6 in (1, 2) else finish for n in range(2 * count)]


def valance(s: Shape, width: float, top: float, drop: float, y: float) -> None:
    """Swags with a gold fringe, and a tassel where they meet."""
    drape(s, "velvet", -width / 2, width / 2, top - drop * 0.62, top, 0.22, 0.03, y + 0.06)
    swags = max(3, round(width / 2) | 1)
    span = width / swags
    for start in (span * n - width / 2 for n in range(swags)):

        def line(share: float, out: float, lower: float = 0.0, start: float = start) -> list[tuple[float, ...]]:
            sags = [(n / 12, sin(pi * n / 12) ** 0.8 if n % 12 else 0.0) for n in range(13)]
            return [
                (start + span * t, y - out * (0.3 + sag), top - lower - drop * share * (0.35 + 0.65 * sag))
                for t, sag in sags
            ]

        pleats = [line(1 - n / 15, 0.05 + 0.035 * sin(tau * n / 3)) for n in range(16)]
        s.loft("velvet", pleats, smooth=True, ring=False)
        s.finishes[-180:] = ["velvet_fold" if n // 12 % 3 == 2 else "velvet" for n in range(180)]
        s.loft("gilding", [line(1, 0.055, 0.07), line(1, 0.055)], smooth=True, ring=False)
        if start > -width / 2:
            tassel = [(0.055, 0), (0.03, 0.16), (0.045, 0.2), (0.012, 0.25), (0.012, drop * 0.8)]
            s.lathe("gilding", (start, y - 0.09, top - drop * 0.8), tassel, 8)
