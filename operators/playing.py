"""Running and baking the blocked play."""

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty

from ..addon.live import current
from ..errors import TheaterError
from .base import (
    BetweenRehearsals,
    LiveOperator,
    LongOperator,
    Outcome,
    SharedOperator,
    Steps,
    TheaterOperator,
    passing_on_refusals,
)
from .film import clear_for_baking

_items: dict[str, list[tuple[str, str, str]]] = {}  # Blender does not keep an enum's strings alive


def _lines(_self: object, context: bpy.types.Context) -> list[tuple[str, str, str]]:
    from ..addon.blocking.scores import score_of
    from ..storyboards.names import title

    _items["lines"] = [
        (
            str(number),
            f"{number + 1}  {' & '.join(map(title, beat.roles))}{': ' * bool(beat.roles)}{beat.text[:70]}",
            "",
        )
        for number, beat in enumerate(score_of(context.scene).beats)
        if beat.text
    ]
    return _items["lines"]


class THEATER_OT_run_play(TheaterOperator):
    """Rehearse the play from the top, with understudies in every role that no one holds"""

    bl_idname = "theater.run_play"
    bl_label = "Run the Play"
    bl_options = {"UNDO"}
    beat: IntProperty(min=0, options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.blocking.scores import score_of

        if self.beat >= len(score_of(context.scene).beats):
            raise TheaterError("There is no such line to run from. Write or import a script in the Script panel.")
        if current.running():
            current.session.review()
        else:
            with passing_on_refusals():
                bpy.ops.theater.start_rehearsal()
        current.command("", "restart", self.beat + 1)
        current.command("", "go")


def _parts(_self: object, context: bpy.types.Context) -> list[tuple[str, str, str]]:
    from ..addon.blocking.scores import score_of

    scenes = [(scene.slug, scene.title, "Bake this scene alone") for scene in score_of(context.scene).scenes]
    _items["parts"] = [("WHOLE", "The Whole Play", "Bake every scene"), *scenes * (len(scenes) > 1)]
    return _items["parts"]


class THEATER_OT_bake_play(BetweenRehearsals, LongOperator):
    """Put the play as it is blocked in the timeline, played by understudies, to scrub, polish or film"""

    bl_idname = "theater.bake_play"
    bl_label = "Bake the Play"
    bl_options = {"UNDO"}
    part: EnumProperty(name="Part", items=_parts, options={"SKIP_SAVE"}, description="What to bake")

    def steps(self, context: bpy.types.Context) -> Steps:
        from ..addon.baking.performing import bake_play
        from ..addon.production import takes_folder

        clear_for_baking(context)
        return bake_play(context.scene, takes_folder(context.scene), "" if self.part == "WHOLE" else self.part)


class THEATER_OT_restart_from(LiveOperator):
    """Find a line by its number, its speaker or its words, set the stage for it, and stand by"""

    bl_idname = "theater.restart_from"
    bl_label = "Restart From"
    bl_property = "line"
    line: EnumProperty(name="Line", items=_lines, description="The line to stand by at")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        context.window_manager.invoke_search_popup(self)
        return {"INTERFACE"}

    def run(self, context: bpy.types.Context) -> None:
        current.session.review()
        current.command("", "restart", int(self.line or 0) + 1)


class THEATER_OT_call_understudy(SharedOperator):
    """Hand this role back to its understudy, until its performer next sends a command"""

    bl_idname = "theater.call_understudy"
    bl_label = "Call the Understudy"
    role: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        current.command(self.role, "understudy")


CLASSES = (
    THEATER_OT_run_play,
    THEATER_OT_bake_play,
    THEATER_OT_restart_from,
    THEATER_OT_call_understudy,
)
