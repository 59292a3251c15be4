"""The whole stage at one step, as one fixed-size record. The live link and takes both carry these."""

import numpy as np

from ..animations.quat import Array
from ..animations.state import ACTOR, PROP
from ..storyboards.bundle import Bundle
from .world import World

Layout = np.dtype[np.void]


def layout(bundle: Bundle) -> Layout:
    props = len(bundle.plan.of_kind("prop"))
    return np.dtype([("time", "f8"), ("actors", ACTOR, (len(bundle.roles),)), ("props", PROP, (props,))])


def capture(world: World) -> bytes:
    return np.float64(world.time).tobytes() + world.actors.tobytes() + world.props.tobytes()


def restore(captured: bytes, bundle: Bundle) -> Array:
    return np.frombuffer(captured, layout(bundle))[0]
