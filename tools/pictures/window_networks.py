"""The plots of Fujita's methods beside ours, and of traffic against the size of the cast."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from virtual_theater.benchmarks.networks import fujita
from virtual_theater.benchmarks.networks.watching import Recording, Restless, Watcher, broadcast, hall
from virtual_theater.cli.extension import PACKAGE
from virtual_theater.rehearsal.streaming.sight import Sight
from virtual_theater.rehearsal.world import World

IMAGES = PACKAGE / "docs/images"
COLOURS = {"linear": "#1f77b4", "Hermite": "#2ca02c", "orientation prior": "#d95f02"}
CASTS = (1, 2, 5, 10, 20, 50, 100)
AMONG_THEM = Sight((0.0, 0.0, 1.6), (0.0, 1.0, 0.0), 0.4)  # a 50 mm lens
plt.rcParams.update({"axes.grid": True, "grid.alpha": 0.3, "svg.hashsalt": "theater", "svg.fonttype": "none"})


def save(figure: Any, name: str) -> None:
    figure.savefig(IMAGES / name, metadata={"Date": None})


def predictions() -> None:
    trials = fujita.trials(PACKAGE.parent / "shared/data")
    findings, by_interval = plt.subplots(2, len(trials), figsize=(11, 6.6), layout="constrained", sharex=True)
    contest, by_bytes = plt.subplots(2, len(trials), figsize=(11, 6.6), layout="constrained", sharex="col")
    for column, (name, paths) in enumerate(trials.items()):
        for (prediction, interpolation), results in fujita.their_results(paths).items():
            error, turning, bits = np.array(results).T
            style = {"color": COLOURS[interpolation], "ls": "-" if prediction == "linear" else "--"}
            for axes, along in ((by_interval, fujita.INTERVALS), (by_bytes, bits)):
                axes[0, column].plot(along, 100 * error, label=f"{prediction} prediction, {interpolation}", **style)
                axes[1, column].plot(along, turning, **style)
        ours = fujita.our_result(paths)
        by_bytes[0, column].plot(ours.bits, 100 * ours.error, "k*", ms=13, label="Virtual Theater")
        by_bytes[1, column].plot(ours.bits, ours.turning, "k*", ms=13)
        by_bytes[0, column].set_yscale("log")
        by_bytes[0, column].yaxis.set_major_formatter("{x:g}")
        by_interval[0, column].axvline(0.8, color="grey", lw=0.8)
        for axes, along in ((by_interval, "seconds between updates"), (by_bytes, "bits a second, for the path alone")):
            axes[1, column].axhline(fujita.judged(paths, paths, 0).turning, color="k", ls=":", label="the true path")
            axes[0, column].set_title(name.capitalize())
            axes[1, column].set(xlabel=along, ylim=0)
    for figure, axes, file in ((findings, by_interval, "fujita-findings.svg"), (contest, by_bytes, "fujita-bytes.svg")):
        axes[0, 0].set_ylabel("mean position error, cm")
        axes[1, 0].set_ylabel("turning, radians a metre")
        figure.legend(
            handles=[*axes[0, 0].lines[: 6 + (figure is contest)], axes[1, 0].lines[-1]],
            loc="outside lower center",
            ncols=3,
        )
        save(figure, file)


def rates(cast: int) -> list[float]:
    watchers = [Watcher(sight=sight) for _ in range(2) for sight in (None, AMONG_THEM)]

    def forget(*_: object) -> None:
        for watcher in watchers[:2]:
            watcher.feed.stream = 0  # so that every frame is a key

    broadcast(Recording(World(hall(cast))).run(9 if cast > 10 else 25, Restless(100)), watchers, forget, showing=False)
    return [watcher.kilobits(1.0) for watcher in watchers]


def traffic() -> None:
    figure, axes = plt.subplots(figsize=(8, 4.8), layout="constrained")
    axes.plot(CASTS, 30 * np.array(CASTS), ":", color="grey", label="VLNET: 30 for each actor")
    names = ("neither", "filtering alone", "dead reckoning alone", "both, as it is sent")
    for name, measured in zip(names, np.array([rates(cast) for cast in CASTS]).T):
        axes.plot(CASTS, measured, "o-", label=name)
    axes.set(xscale="log", yscale="log", xlabel="actors, all walking, gesturing and emoting")
    axes.set(ylabel="kbit/s to one remote Blender", xticks=CASTS)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:g}")
    axes.legend()
    save(figure, "traffic.svg")


predictions()
traffic()
