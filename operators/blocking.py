"""Staging a play, showing its stage pictures, and checking it."""

import bpy
from bpy.props import IntProperty

from ..addon import scripts
from ..addon.blocking import listing, revisions, scores
from ..errors import TheaterError
from .base import LongOperator, Steps, TheaterOperator, WithScript, enter_object_mode


class _BlockingOperator(WithScript):
    bl_options = {"UNDO"}


class THEATER_OT_stage_play(_BlockingOperator, LongOperator):
    """Cast every role, build the sets that the directions describe, and give each scene that has none a blocking"""

    bl_idname = "theater.stage_play"
    bl_label = "Stage This Play"

    def steps(self, context: bpy.types.Context) -> Steps:
        from ..addon.blocking.staging import stage_play

        enter_object_mode(context)
        yield from stage_play(context.scene)
        cues = sum(len(beat.cues) for beat in scores.score_of(bpy.context.scene).beats)
        self.report({"INFO"}, f"The play has {cues} cues. Press Run the Play to see it")


class THEATER_OT_go_to_line(_BlockingOperator):
    """Show the stage picture at this line"""

    bl_idname = "theater.go_to_line"
    bl_label = "Go to Line"

    line: IntProperty(name="Line", description="The line's number, from 0", min=0, options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        context.scene.theater_blocking.line = self.line
        if message := context.scene.theater_blocking.message:
            raise TheaterError(message)


class THEATER_OT_show_line(_BlockingOperator):
    """Open the script at this line, where cues can also be typed"""

    bl_idname = "theater.show_line"
    bl_label = "Show in Script"
    bl_options = set()

    def run(self, context: bpy.types.Context) -> None:
        scripts.show_script(context, scores.chosen_beat(context.scene).line)


class THEATER_OT_leave_picture(TheaterOperator):
    """Put the actors and the lights back as they were before a line was chosen"""

    bl_idname = "theater.leave_picture"
    bl_label = "Back to Opening Places"

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.blocking import picture

        picture.put_away(context.scene)


class THEATER_OT_set_blocking(_BlockingOperator):
    """Make cues of the actors that you have dragged or turned. On a seat they sit; in the wings they exit"""

    bl_idname = "theater.set_blocking"
    bl_label = "Set"

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.blocking import picture
        from ..storyboards.blocking.syntax import write

        self.report({"INFO"}, "; ".join(map(write, picture.set_moves(context.scene))) or "They stay off")


class THEATER_OT_check_blocking(_BlockingOperator, LongOperator):
    """Walk through the play, and list who is hidden, who collides, which cross is too long and which cue fails"""

    bl_idname = "theater.check_blocking"
    bl_label = "Check"

    def steps(self, context: bpy.types.Context) -> Steps:
        from ..addon.playing.plays import walkthrough_of
        from ..rehearsal.playing.check import check

        scene, desk = context.scene, context.window_manager.theater_blocking
        revisions.settle(scene)
        walk, found = walkthrough_of(scene), []
        for share in walk.marking():
            yield share / 2
        for finding in check(walk):
            found.append(finding)
            yield (1 + finding.beat / len(walk.beats)) / 2
        desk.findings.clear()
        for finding in found:
            row = desk.findings.add()
            row.line, row.kind, row.message = finding.beat, finding.kind, finding.message
        desk.checked = listing.of(scene).stamp


CLASSES = (
    THEATER_OT_stage_play,
    THEATER_OT_go_to_line,
    THEATER_OT_show_line,
    THEATER_OT_leave_picture,
    THEATER_OT_set_blocking,
    THEATER_OT_check_blocking,
)
