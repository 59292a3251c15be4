"""Opening a play."""

import bpy
from bpy.props import StringProperty

from ..storyboards.examples import ABOUT
from .base import BetweenRehearsals


class THEATER_OT_load_example(BetweenRehearsals):
    """Set up a short sketch with its stage and cast, ready to rehearse. A scene of your own is left as it is"""

    bl_idname = "theater.load_example"
    bl_label = "Load Example"
    bl_options = {"UNDO"}
    name: StringProperty(name="Example", default="interview", description="Which example play")

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return f"{ABOUT[properties.name][1]}. {cls.__doc__}" if properties.name in ABOUT else str(cls.__doc__)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.examples import load_example
        from ..storyboards.examples.example import example

        load_example(example(self.name))


CLASSES = (THEATER_OT_load_example,)
