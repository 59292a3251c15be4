"""The scene's play, marked through without a rehearsal."""

import bpy

from ...rehearsal.playing.walkthrough import Walkthrough, walkthrough
from ..bundling import Bundler

bundler = Bundler()  # kept, so that only actors who were edited are measured again


def walkthrough_of(scene: bpy.types.Scene) -> Walkthrough:
    return walkthrough(bundler.bundle(scene))
