"""Planted feet, the time to find a path, and a crowd that crosses the stage."""

import cmath
import time

import numpy as np

from ..animations import motion, quat, skeleton
from ..animations.body import Body
from ..animations.gait import legs
from ..animations.pose import Pose
from ..animations.quat import Array
from ..animations.reference import REFERENCE
from ..rehearsal.movement.crowd import APART
from ..rehearsal.movement.floor import Floor
from ..rehearsal.movement.paths import Paths
from ..rehearsal.world import STEP, World
from ..storyboards.bundle import Bundle, Role
from ..storyboards.commands import Command
from ..storyboards.ground_plan import GroundPlan, Piece
from .figure import Figure, at_most, best_ms

_FIELD = GroundPlan(((-50.0, -50.0), (50.0, -50.0), (50.0, 50.0), (-50.0, 50.0)))
_TOUCHING = 0.002  # metres above the floor


def cast_at(points: Array, plan: GroundPlan) -> World:
    roles = (Role(f"actor_{n}", f"Actor {n}", REFERENCE, (at.real, at.imag, 0.0)) for n, at in enumerate(points))
    return World(Bundle(roles=tuple(roles), plan=plan))


def restaurant() -> GroundPlan:
    """Six tables with four chairs each, a bar, and walls with a door: 35 things to go round."""
    pieces = [
        Piece("bar", "obstacle", (-3.5, 3.0, 0.0), 0.0, (3.0, 0.65, 1.08)),
        Piece("back_left", "obstacle", (-3.25, 4.5, 0.0), 0.0, (5.5, 0.1, 3.0)),
        Piece("back_right", "obstacle", (3.25, 4.5, 0.0), 0.0, (5.5, 0.1, 3.0)),
        Piece("plant", "obstacle", (5.0, 3.7, 0.0), 0.4, (0.7, 0.7, 1.35)),
        Piece("piano", "obstacle", (2.8, 3.3, 0.0), -0.3, (1.5, 0.6, 1.2)),
    ]
    for table, at in enumerate(complex(x, y) for x in (-3.6, 0.0, 3.6) for y in (-2.6, 0.7)):
        pieces.append(Piece(f"table_{table}", "obstacle", (at.real, at.imag, 0.0), 0.3 * table, (0.9, 0.9, 0.75)))
        for side in range(4):
            heading = 0.3 * table + side * np.pi / 2
            chair = at + 0.85j * cmath.exp(1j * heading)
            pieces.append(Piece(f"chair_{table}_{side}", "seat", (chair.real, chair.imag, 0.0), heading, (0.46,) * 3))
    return GroundPlan(((-6.0, -5.0), (6.0, -5.0), (6.0, 6.0), (-6.0, 6.0)), tuple(pieces))


def worst_slide(pose: Pose, bodies: Body) -> float:
    """The furthest that a heel or the ball of a foot travels in one touch of a level floor, from the pose alone."""
    joints = pose.positions(bodies.joints)
    heels = joints[:, legs.ANKLES] + quat.rotate(
        skeleton.world_rotations(pose.rotations)[:, legs.ANKLES], legs.heel(bodies)
    )
    balls = joints[:, legs.TOES] - bodies.joints[:, legs.TOES, 2:] * quat.Z
    worst = 0.0
    for point in np.concatenate([heels, balls], axis=1).swapaxes(0, 1):
        down = (point[1:, 2] < _TOUCHING) & (point[:-1, 2] < _TOUCHING)
        moves = np.linalg.norm(np.diff(point[:, :2], axis=0), axis=1) * down
        worst = max(worst, np.bincount(np.cumsum(~down), moves).max())
    return worst


def slide(speeds: Array, turn_rates: Array) -> float:
    """An actor for each speed and rate of turning sets off, walks for five seconds, and stops."""
    world, states = cast_at(ring(len(speeds), 35.0), _FIELD), []
    for step in range(round(6.5 / STEP)):
        for role, speed, rate in zip(world.rows, speeds, turn_rates):
            world.movement.stride(role, speed * (step * STEP < 5), rate * min(step * STEP, 5))
        world.step()
        states.append(world.actors.copy())
    bodies, times = world.bodies.rows(np.zeros(len(states), int)), np.arange(len(states)) * STEP
    return max(worst_slide(motion.perform(one, times, bodies, []), bodies) for one in np.array(states).T)


def crossing(starts: Array, goals: Array, plan: GroundPlan, limit: float = 60.0) -> tuple[float, int, float]:
    """The least distance between two actors, how many never arrive, and the CPU seconds that a step takes."""
    world, nearest, spent = cast_at(starts, plan), np.inf, 0.0
    for role, goal in zip(world.rows, goals):
        world.obey(Command(role, "move", (goal.real, goal.imag)))
    pairs = np.triu_indices(len(starts), 1)
    while world.time < limit and any(map(world.movement.wants_to_move, world.rows)):
        begun = time.process_time()
        world.step()
        spent += time.process_time() - begun
        at = world.actors["position"][:, :2] @ np.array([1, 1j])
        nearest = min(nearest, np.abs(at[pairs[0]] - at[pairs[1]]).min())
    return nearest, int((np.abs(at - goals) > 0.1).sum()), spent / world.steps


def ring(count: int, radius: float) -> Array:
    return radius * np.exp(2j * np.pi * np.arange(count) / count)


def _path_ms() -> float:
    """The slowest of a hundred, between random places on the open floor."""
    floor = Floor(restaurant())
    paths, random = Paths(floor), np.random.default_rng(1)
    places = random.uniform(-6, 6, 600) + 1j * random.uniform(-5, 6, 600)
    starts, goals = places[floor.clearance(places) > 0.25][:200].reshape(2, -1).tolist()
    return max(best_ms(lambda: paths.find(start, goal), 3) for start, goal in zip(starts, goals))  # noqa: B023


def measure(data: str) -> list[Figure]:
    speeds = np.array([0.3, 0.6, 1.0, 1.4, 1.8, 2.1, 2.5])
    turning = slide(np.array([0.0, 0.3, 0.8, 1.3, 1.8, 2.5] * 2), np.repeat([1.5, -0.8], 6))
    sides = np.array([complex(x, y) for x in (-5.5, 5.5) for y in np.linspace(-4.4, 2.6, 10)])
    crossings = [crossing(ring(20, 3.6), -ring(20, 3.6), GroundPlan()), crossing(sides, sides[::-1], restaurant())]
    overlap = max(APART - nearest for nearest, _, _ in crossings)
    few, many = (crossing(ring(n, radius), -ring(n, radius), _FIELD, 12.0)[2] for n, radius in ((6, 3.6), (100, 12.0)))
    return [
        at_most("Slide of a planted foot, 0.3 to 2.5 m/s", 100 * slide(speeds, 0 * speeds), 1, "cm"),
        at_most("Slide of a planted foot in turns", 100 * turning, 1, "cm"),
        at_most("Slowest path on a furnished stage", _path_ms(), 2, "ms"),
        at_most("Overlap of 20 actors crossing", round(100 * max(overlap, 0.0), 2), 0, "cm"),
        at_most("Of 20 actors crossing, those who never arrive", max(lost for _, lost, _ in crossings), 0, "actors"),
        at_most("A step of the world with 6 actors walking", 1000 * few, 1.5, "ms"),
        at_most("A step of the world with 100 actors walking", 1000 * many, 5, "ms"),
    ]
