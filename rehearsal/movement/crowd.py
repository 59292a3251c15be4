"""Keeping apart: actors steer round each other in good time, and a last check lets no one touch anything."""

import numpy as np

from ...animations.quat import Array
from .floor import BERTH, Floor

APART = 0.48  # the least distance between two actors' middles
_COMFORT = 0.62
_HORIZON = 2.5  # seconds
_WATCHED = 10  # neighbours
_TURNS = np.exp(1j * np.radians([0, -10, 10, -22, 22, -38, 38, -60, 60, -90, 90]))
_PACES = np.array([1.0, 0.65, 0.3, 0.0])
_CHOICES = (_TURNS[:, None] * _PACES).ravel()
# Everyone would rather pass on the right, so that two who meet do not mirror each other.
_RELUCTANCE = 0.8 * np.abs(_CHOICES - 1) + 2.0 * np.maximum(_CHOICES.imag, 0) + 0.6 * (1 - np.abs(_CHOICES))


def dodges(rows: Array, at: Array, velocity: Array, wish: Array, room: Array, heed: Array, floor: Floor) -> Array:
    """For each of `rows`, a turn and a slowing of its wish, as a complex factor. `heed` is (rows, cast)."""
    factors = np.ones(len(rows), complex)
    distance = np.where(heed, np.abs(at - at[rows, None]), np.inf)
    near = np.argpartition(distance, min(_WATCHED, len(at) - 1), axis=1)[:, :_WATCHED]
    distance = np.take_along_axis(distance, near, axis=1)
    offset, theirs = at[near] - at[rows, None], velocity[near]
    radius = np.where(np.isfinite(distance), np.minimum(_COMFORT, distance - 0.01), 0.0)
    wish, speed = wish[rows], np.abs(wish[rows])
    horizon = np.minimum(room[rows] / speed, _HORIZON)
    threatened = np.flatnonzero(_until_contact(offset, wish[:, None] - theirs, radius).min(axis=1) < horizon)
    if not len(threatened):
        return factors

    rows, offset, theirs, radius = rows[threatened], offset[threatened], theirs[threatened], radius[threatened]
    wish, speed, horizon = wish[threatened, None], speed[threatened, None], horizon[threatened, None]
    tried = wish * _CHOICES
    contact = _until_contact(offset[:, None], tried[..., None] - theirs[:, None], radius[:, None]).min(axis=2)
    danger = np.where(contact < horizon, 1.0 / (contact + 0.1), 0.0)
    start = at[rows, None]
    free = floor.boxes.hits(start, start + wish * _TURNS * 0.7, floor.berths(start, BERTH)).min(axis=2, initial=1.0)
    cramped = ((1 - free)[..., None] * _PACES).reshape(len(rows), -1)
    cost = _RELUCTANCE + 0.35 * np.abs(tried - velocity[rows, None]) / speed + 1.3 * danger + 1.2 * cramped
    factors[threatened] = _CHOICES[cost.argmin(axis=1)]
    return factors


def _until_contact(offset: Array, closing: Array, radius: Array) -> Array:
    product, rate = offset * closing.conj(), closing.real**2 + closing.imag**2
    depth = rate * radius**2 - product.imag**2
    time = (product.real - np.sqrt(np.maximum(depth, 0.0))) / (rate + 1e-12)
    return np.where((depth > 0) & (product.real > 0), time, np.inf)


def limits(rows: Array, at: Array, reach: Array, heed: Array, solid: Array, floor: Floor) -> tuple[Array, Array]:
    """The directions in which each of `rows` meets something within its `reach`, and how far it may go in each.

    Two actors each take half of the gap between them, so no pair of moves can close it.
    """
    toward = np.concatenate([-floor.boxes.away(at[rows]), at - at[rows, None]], axis=1)
    squares, boxes, reach = toward.real**2 + toward.imag**2, len(floor.boxes.all), reach[:, None]
    fixed = solid[:, None] & (squares[:, :boxes] < (BERTH + reach) ** 2)
    if (fixed & floor.boxes.edges).any():
        fixed &= ~floor.boxes.edges | floor.contains(at[rows])[:, None]
    who, what = np.nonzero(np.concatenate([fixed, heed & (squares[:, boxes:] < (APART + 2 * reach) ** 2)], axis=1))
    column, met = np.arange(len(who)) - np.searchsorted(who, who), toward[who, what]
    # Every row has a column that limits nothing, so that going straight on is among the moves that are tried.
    shape, distance = (len(rows), column.max(initial=-1) + 2), np.abs(met)
    normals, gaps = np.zeros(shape, complex), np.full(shape, np.inf)
    normals[who, column] = met.conj() / (distance + 1e-12)
    gaps[who, column] = np.maximum(np.where(what < boxes, distance - BERTH, (distance - APART) / 2), 0.0)
    return normals, gaps


def confined(moves: Array, normals: Array, gaps: Array) -> Array:
    """The nearest moves that touch nothing: shortened, or slid along one thing. Takes what limits gives."""
    excess = (moves[:, None] * normals).real - gaps
    if (excess <= 0).all():
        return moves
    tried = moves[:, None] - normals.conj() * np.maximum(excess, 0.0)
    closing = (tried[..., None] * normals[:, None]).real
    tried *= np.minimum(((gaps[:, None] + 1e-9) / np.maximum(closing, 1e-12)).min(axis=2), 1.0)
    return tried[np.arange(len(moves)), np.abs(tried - moves[:, None]).argmin(axis=1)]
