"""What all operators share."""

import bpy

from ..errors import TheaterError


class TheaterOperator(bpy.types.Operator):
    """Subclasses write `run`, import what they need inside it, and raise TheaterError to refuse."""

    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: bpy.types.Context) -> None:
        raise NotImplementedError

    def execute(self, context: bpy.types.Context) -> set[str]:
        try:
            self.run(context)
        except (TheaterError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}
