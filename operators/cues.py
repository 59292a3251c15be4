"""Changing the chosen line's cues and notes, and its scene's versions."""

from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, StringProperty

from ..addon import scripts
from ..addon.blocking import choices, revisions, scores
from ..addon.cast.properties import active_actor
from ..errors import TheaterError
from ..storyboards.names import known, slug
from .base import Outcome, WithScript

if TYPE_CHECKING:
    from ..storyboards.blocking.editing import Edit
    from ..storyboards.blocking.model import Beat, Cue

_UNSAVED = {"SKIP_SAVE"}
_WHICH = {"HIDDEN", "SKIP_SAVE"}


def _one_of(listed: tuple[Any, ...], index: int, kind: str) -> Any:
    if not 0 <= index < len(listed):
        raise TheaterError(f"That {kind} is no longer there. Choose it again.")
    return listed[index]


class _Editing(WithScript):
    """Subclasses write `change`. The stage picture follows."""

    bl_options = {"UNDO"}

    def change(self, context: bpy.types.Context, edit: "Edit", beat: "Beat") -> None:
        raise NotImplementedError

    def run(self, context: bpy.types.Context) -> None:
        with revisions.editing(context.scene) as edit:
            self.change(context, edit, scores.chosen_beat(context.scene))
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

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        from ..storyboards.blocking.syntax import written_arguments

        beat, names = scores.chosen_beat(context.scene), scripts.script_of(context.scene).roles
        actor = active_actor(context)
        role = next(iter(beat.roles), slug(actor.name) if actor else "")
        if 0 <= self.index < len(beat.cues):
            cue = beat.cues[self.index]
            role, self.verb, self.what = cue.role or role, cue.verb, written_arguments(cue.verb, cue.args)
            self.place, self.word, self.wait = cue.place, cue.word + 1, cue.wait
            self.go, self.in_turn, self.meanwhile = cue.go, cue.in_turn, cue.meanwhile
        self.role = names[role].name if role in names else role
        return context.window_manager.invoke_props_dialog(self, width=340)

    def draw(self, context: bpy.types.Context) -> None:
        from ..storyboards.blocking.syntax import CUE_VERBS, ROLE_VERBS

        layout, beat = self.layout, scores.chosen_beat(context.scene)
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

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        beat, names = scores.chosen_beat(context.scene), scripts.script_of(context.scene).roles
        role = next(iter(beat.roles), "")
        if 0 <= self.index < len(beat.notes):
            role, self.text = beat.notes[self.index].role, " ".join(beat.notes[self.index].text.split())
        self.role = names[role].name if role in names else role
        return context.window_manager.invoke_props_dialog(self, width=420)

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


CLASSES = (
    THEATER_OT_edit_cue,
    THEATER_OT_cues_from_directions,
    THEATER_OT_delete_cue,
    THEATER_OT_edit_note,
    THEATER_OT_blocking_version,
    THEATER_OT_place_orphan,
)
