"""What a remote Blender costs, how near its picture is to the director's, and how it fares on a bad line."""

from pathlib import Path

import numpy as np

from ..animations.bvh.reading import read
from ..animations.reference import REFERENCE
from ..animations.retarget.capture import Capture, from_origin
from ..rehearsal.world import STEP, World
from ..storyboards.choices import TRACKED_PARTS
from .figure import Figure, at_most
from .networks import bad_line, fujita, namespaces
from .networks.watching import Recording, Restless, Watcher, broadcast, errors, hall

_VLNET = 30.0  # kbit/s
_JOINING = 1.0  # seconds left out, in which the bundle comes
_DANCES = ("rokoko_jesse_dance.bvh", "cmu_cgspeed_05_20_dance.bvh")


def _watched(recording: Recording) -> Watcher:
    broadcast(recording, [watcher := Watcher()])
    return watcher


def _tracked(file: Path) -> float:
    """A real dance, from a tracker at 60 frames a second, with a face of which every unit moves."""
    capture = Capture(read(file))
    rotations = from_origin(capture.pose(REFERENCE), REFERENCE).rotations
    rates = np.random.default_rng(0).uniform(1, 6, 52)

    def tracker(world: World) -> None:
        frame = rotations[min(int(world.time / capture.bvh.frame_time), len(rotations) - 1)]
        world.driving.pose("a0", TRACKED_PARTS, frame, np.ones(52, bool), 0.2 + 0.2 * np.sin(rates * world.time))

    seconds = len(rotations) * capture.bvh.frame_time - STEP
    return _watched(Recording(World(hall(1))).run(seconds, tracker)).kilobits(_JOINING)


def _traffic(data: Path) -> list[Figure]:
    alone, company = (Recording(World(hall(cast))).run(20, Restless(100)) for cast in (1, 10))
    watcher = _watched(company)
    wrong = np.concatenate([errors(company, watcher, row) for row in range(3)]).max(axis=1)
    name = "a walking, gesturing, emoting actor to a Blender"
    figures = [
        at_most(f"{name}, alone", _watched(alone).kilobits(_JOINING), 3, "kbit/s", _VLNET),
        at_most(f"{name}, one of ten", watcher.kilobits(_JOINING) / 10, 3, "kbit/s", _VLNET),
        at_most("a remote picture's worst joint from the director's, median", 100 * np.median(wrong), 1, "cm"),
    ]
    if dances := [file for name in _DANCES if (file := data / "bvh" / name).exists()]:
        figures.append(at_most("a tracked dancer to a Blender", max(map(_tracked, dances)), 15, "kbit/s", _VLNET))
    return figures


def _against_fujita(data: Path) -> list[Figure]:
    figures = []
    for name, paths in fujita.trials(data).items():
        ours = fujita.our_result(paths)
        best = min(fujita.at_the_same_bytes(results, ours.bits) for results in fujita.their_results(paths).values())
        beside = f"on {name}, beside Fujita's best pair at the same bytes"
        figures += [
            at_most(f"position error {beside}", 100 * ours.error, 50 * best.error, "cm", 100 * best.error),
            at_most(f"turning {beside}", ours.turning, best.turning, "rad/m", best.turning),
        ]
    return figures


def _on_a_bad_line() -> list[Figure]:
    outcome, line = bad_line.rehearse(25.0), "200 ms, 50 ms of jitter and 5% loss each way"
    behind = f"{outcome.delay:.1f} s of buffer, and under half pace {outcome.slowed:.0%} of the time"
    return [
        at_most(f"triggers lost of {outcome.triggers}, with {line}", outcome.lost, 0, "triggers"),
        at_most(f"the largest jump there, with {behind}", 100 * outcome.jump, 100 * bad_line.VISIBLE_JUMP, "cm"),
        at_most("the longest slide of a planted foot there", 100 * outcome.slide, 1, "cm"),
        at_most("how far anyone came within 10 cm of a chair there", max(10 - 100 * outcome.clearance, 0), 0, "cm"),
    ]


def measure(data: str) -> list[Figure]:
    """The bad line needs root, and Debian's iproute2, nftables, vde-switch and vde-wirefilter."""
    return [*_traffic(Path(data)), *_against_fujita(Path(data)), *(_on_a_bad_line() if namespaces.available() else ())]
