"""The whole stage at one step, as one record. The live link and takes both carry these."""

import numpy as np

from ..animations.quat import Array
from ..animations.state import ACTOR, PROP
from ..animations.tracking import TRACK
from ..storyboards.bundle import Bundle
from .world import World

Layout = np.dtype[np.void]


def layout(bundle: Bundle, tracks: int = 0) -> Layout:
    cast, props = len(bundle.roles), len(bundle.plan.of_kind("prop"))
    return np.dtype(
        [("time", "f8"), ("actors", ACTOR, (cast,)), ("props", PROP, (props,)), ("tracks", TRACK, (tracks,))]
    )


def capture(world: World) -> bytes:
    return b"".join(
        part.tobytes() for part in (np.float64(world.time), world.actors, world.props, world.tracking.tracks)
    )


def restore(captured: bytes, bundle: Bundle) -> Array:
    """Whatever follows the props is tracks."""
    plain = layout(bundle)
    tracks = (len(captured) - plain.itemsize) // TRACK.itemsize
    return np.frombuffer(captured, layout(bundle, tracks) if tracks else plain)[0]
