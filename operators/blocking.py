"""Staging a play, and changing its cues and notes."""

from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, StringProperty

from ..addon import scripts
from ..addon.blocking import choices, listing, revisions, scores
from ..addon.cast.properties import active_actor
from ..errors import TheaterError
from ..storyboards.names import known, slug
from .base import LongOperator, Steps, TheaterOperator, WithScript

if TYPE_CHECKING:
    from ..storyboards.blocking.editing import Edit
    from ..storyboards.blocking.model import Beat, Cue

_UNSAVED = {"SKIP_SAVE"}
_WHICH = {"HIDDEN", "SKIP_SAVE"}


class _BlockingOperator(WithScript):
    bl_options = {"UNDO"}


class THEATER_OT_stage_play(_BlockingOperator, LongOperator):
    """Cast every role, build the sets that the directions describe, and give each scene that has none a blocking"""

    bl_idname = "theater.stage_play"
    bl_label = "Stage This Play"

    def steps(self, context: bpy.types.Context) -> Steps:
        from ..addon.blocking.staging import stage_play

        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        yield from stage_play(context.scene)
        cues = sum(len(beat.cues) for beat in scores.score_of(bpy.context.scene).beats)
        self.report({"INFO"}, f"The play has {cues} cues. Press Run from Here to see it")

    def cancel(self, context: bpy.types.Context) -> None:
        self._steps = None  # which shows the actors that were made so far
        super().cancel(context)


class THEATER_OT_go_to_line(_BlockingOperator):
    """Show the stage picture at this line"""

    bl_idname = "theater.go_to_line"
    bl_label = "Go to Line"

    line: IntProperty(name="Line", description="The line's number, from 0", min=0, options=_WHICH)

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
        scripts.show_script(context, _beat(context).line)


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


def _beat(context: bpy.types.Context) -> "Beat":
    return scores.score_of(context.scene).beats[scores.chosen(context.scene)]


def _one_of(listed: tuple[Any, ...], index: int, kind: str) -> Any:
    if not 0 <= index < len(listed):
        raise TheaterError(f"That {kind} is no longer there. Choose it again.")
    return listed[index]


class _Editing(_BlockingOperator):
    """Subclasses write `change`. The stage picture follows."""

    def change(self, context: bpy.types.Context, edit: "Edit", beat: "Beat") -> None:
        raise NotImplementedError

    def run(self, context: bpy.types.Context) -> None:
        with revisions.editing(context.scene) as edit:
            self.change(context, edit, _beat(context))
        context.scene.theater_blocking.line = scores.chosen(context.scene)


class THEATER_OT_edit_cue(_Editing):
    """Add a cue to this line, or change one"""

    bl_idname = "theater.edit_cue"
    bl_label = "Cue"

    index: IntProperty(description="Which of the line's cues; -1 adds one", default=-1, options=_WHICH)
    verb: EnumProperty(name="Cue", description="What happens", items=choices.verbs, options=_UNSAVED)
    role: StringProperty(name="Role", description="Who does it", search=choices.roles, options=_UNSAVED)
    what: StringProperty(name="What", description="Choose a name, or type", search=choices.names, options=_UNSAVED)
    place: EnumProperty(
        name="Place",
        description="Where in the line it falls",
        items=[
            ("before", "Before", "Before the line, which waits for it"),
            ("word", "On a Word", "In the course of the line"),
            ("after", "After", "After the line; the next one waits for it"),
        ],
        options=_UNSAVED,
    )
    word: IntProperty(name="Word", description="The word that it falls on", min=2, default=2, options=_UNSAVED)
    wait: FloatProperty(name="Wait", description="Seconds to wait before it", min=0, max=600, options=_UNSAVED)
    go: BoolProperty(name="Hold for GO", description="The play stops here until you give GO", options=_UNSAVED)
    in_turn: BoolProperty(name="In Turn", description="Start once the cues above it are done", options=_UNSAVED)
    meanwhile: BoolProperty(name="Meanwhile", description="The play goes on while it is done", options=_UNSAVED)

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        return (
            "Change this cue" if properties.index >= 0 else "Add a move, a gesture, a light, a pause or any other cue"
        )

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        from ..storyboards.blocking.syntax import written_arguments

        beat, names = _beat(context), scripts.script_of(context.scene).roles
        actor = active_actor(context)
        role = next(iter(beat.roles), slug(actor.name) if actor else "")
        if 0 <= self.index < len(beat.cues):
            cue = beat.cues[self.index]
            role, self.verb, self.what = cue.role or role, cue.verb, written_arguments(cue.verb, cue.args)
            self.place, self.word, self.wait = cue.place, cue.word + 1, cue.wait
            self.go, self.in_turn, self.meanwhile = cue.go, cue.in_turn, cue.meanwhile
        self.role = names[role].name if role in names else role
        return context.window_manager.invoke_props_dialog(self, width=340)  # type: ignore[return-value]

    def draw(self, context: bpy.types.Context) -> None:
        from ..storyboards.blocking.syntax import CUE_VERBS, ROLE_VERBS

        layout, beat = self.layout, _beat(context)
        layout.use_property_split = True
        layout.prop(self, "verb")
        if self.verb in ROLE_VERBS:
            layout.prop(self, "role")
        if usage := CUE_VERBS[self.verb][0]:
            layout.prop(self, "what", placeholder=usage)
        if beat.roles and self.verb not in ("aside", "overlap"):
            layout.row().prop(self, "place", expand=True)
            if self.place == "word":
                layout.prop(self, "word", text=" ".join(beat.text.split()[self.word - 1 : self.word + 1]) or "Word")
        for name in ("wait", "go", "in_turn", "meanwhile") if self.verb not in ("aside", "overlap", "tempo") else ():
            layout.prop(self, name)

    def change(self, context: bpy.types.Context, edit: "Edit", beat: "Beat") -> None:
        if self.index < 0:
            edit.add(beat, [self._cue(context, beat)])
        else:
            edit.replace(beat, {_one_of(beat.cues, self.index, "cue"): [self._cue(context, beat)]})

    def _cue(self, context: bpy.types.Context, beat: "Beat") -> "Cue":
        from ..storyboards.blocking.model import Cue
        from ..storyboards.blocking.syntax import CUE_VERBS, ROLE_VERBS, arguments

        role = ""
        if self.verb in ROLE_VERBS:
            cast = [slug(name) for name in choices.roles(self, context, "")]
            role = known("role", self.role or next(iter(beat.roles), ""), cast)
        if self.verb in ("aside", "overlap") and not beat.roles:
            raise TheaterError(f"Only a speech can have the cue '{self.verb}'. Choose one first.")
        args, words = arguments(self.verb, self.what if CUE_VERBS[self.verb][0] else ""), len(beat.text.split())
        word = min({"before": 0, "word": self.word - 1, "after": words}[self.place], words) if beat.roles else 0
        place = "before" if not word else "after" if word == words else "word"
        return Cue(role, self.verb, args, place, word, round(self.wait, 2), self.go, self.in_turn, self.meanwhile)


class THEATER_OT_cues_from_directions(_Editing):
    """Turn this line's plain directions into cues, as Stage This Play does"""

    bl_idname = "theater.cues_from_directions"
    bl_label = "Cues from Directions"

    def change(self, context: bpy.types.Context, edit: "Edit", beat: "Beat") -> None:
        from ..addon.blocking.staging import cues_from_directions

        edit.add(beat, cues_from_directions(context.scene, scores.chosen(context.scene)))


class THEATER_OT_delete_cue(_Editing):
    """Take this cue out of the script"""

    bl_idname = "theater.delete_cue"
    bl_label = "Delete Cue"

    index: IntProperty(description="Which of the line's cues", options=_WHICH)

    def change(self, context: bpy.types.Context, edit: "Edit", beat: "Beat") -> None:
        edit.replace(beat, {_one_of(beat.cues, self.index, "cue"): ()})


class THEATER_OT_edit_note(_Editing):
    """Write a note on this line, for one role or for all. A note with no text is deleted"""

    bl_idname = "theater.edit_note"
    bl_label = "Note"
    bl_property = "text"

    index: IntProperty(description="Which of the line's notes; -1 adds one", default=-1, options=_WHICH)
    role: StringProperty(
        name="For", description="Whom it is for; empty for all", search=choices.roles, options=_UNSAVED
    )
    text: StringProperty(name="Note", description="What you have to say", options=_UNSAVED)

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        beat, names = _beat(context), scripts.script_of(context.scene).roles
        role = next(iter(beat.roles), "")
        if 0 <= self.index < len(beat.notes):
            role, self.text = beat.notes[self.index].role, " ".join(beat.notes[self.index].text.split())
        self.role = names[role].name if role in names else role
        return context.window_manager.invoke_props_dialog(self, width=420)  # type: ignore[return-value]

    def change(self, context: bpy.types.Context, edit: "Edit", beat: "Beat") -> None:
        from ..storyboards.blocking.model import Remark
        from ..storyboards.blocking.syntax import write_remark

        cast = [slug(name) for name in choices.roles(self, context, "")]
        remark = Remark(known("role", self.role, cast) if self.role.strip() else "", " ".join(self.text.split()))
        if self.index >= 0:
            texts = [write_remark(remark, edit.names)] if remark.text else []
            edit.replace_text(beat.element, _one_of(beat.notes, self.index, "note").slot, *texts)
        elif remark.text:
            edit.add_remark(beat, remark)


class THEATER_OT_blocking_version(_Editing):
    """Keep two versions of this scene's blocking"""

    bl_idname = "theater.blocking_version"
    bl_label = "Version of the Blocking"

    action: EnumProperty(
        name="Action",
        description="What to do with this scene's versions",
        items=[
            ("COPY", "Second Version", "Keep this scene's blocking as version A, and work on a copy, version B"),
            ("SWITCH", "Switch", "Play and edit this scene's other version"),
            ("DROP", "Drop the Other", "Delete the version of this scene that is not being played"),
        ],
        options=_WHICH,
    )

    def change(self, context: bpy.types.Context, edit: "Edit", beat: "Beat") -> None:
        from ..storyboards.blocking import editing

        act = {"COPY": editing.copy_version, "SWITCH": editing.switch_version, "DROP": editing.drop_version}
        act[self.action](edit, scores.score_of(context.scene), beat.scene)


class THEATER_OT_place_orphan(_Editing):
    """Put an orphan on the chosen line, or delete it"""

    bl_idname = "theater.place_orphan"
    bl_label = "Orphan"

    index: IntProperty(description="Which orphan", options=_WHICH)
    delete: BoolProperty(description="Delete it instead", options=_WHICH)

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        return "Delete this orphan" if properties.delete else "Put this orphan on the chosen line"

    def change(self, context: bpy.types.Context, edit: "Edit", beat: "Beat") -> None:
        orphan = _one_of(scores.score_of(context.scene).orphans, self.index, "orphan")
        edit.replace_text(orphan.element, orphan.slot)
        if not self.delete:
            edit.add_text(beat, 0, orphan.text)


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
    THEATER_OT_edit_cue,
    THEATER_OT_cues_from_directions,
    THEATER_OT_delete_cue,
    THEATER_OT_edit_note,
    THEATER_OT_blocking_version,
    THEATER_OT_place_orphan,
    THEATER_OT_check_blocking,
)
