"""Rating, trimming, redoing and deleting takes, and turning one into blocking."""

from pathlib import Path
from typing import TYPE_CHECKING

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, IntProperty, StringProperty

from ..addon.takes import history, listing, screening
from ..addon.takes.properties import TheaterRoleChoice
from ..errors import TheaterError
from ..storyboards.names import known, title
from .base import BetweenRehearsals, LongOperator, Outcome, Steps, TheaterOperator, passing_on_refusals
from .rehearse import start_rehearsal

if TYPE_CHECKING:
    from ..rehearsal.takes.shelf import Entry

_WHICH = {"HIDDEN", "SKIP_SAVE"}
_ROLES_IN_A_COLUMN = 12


class WithTake(BetweenRehearsals):
    bl_options: set[str] = set()

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        if not context.scene.theater.take:
            cls.poll_message_set("Rehearse first, or choose a take")
            return False
        return super().poll(context)


class THEATER_OT_rate_take(WithTake):
    """Give the take so many stars. Press the last of its stars again to take them all away"""

    bl_idname = "theater.rate_take"
    bl_label = "Rate Take"
    bl_options = {"UNDO"}
    stars: IntProperty(min=0, max=5, options=_WHICH)

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.takes.shelf import label

        stars = 0 if self.stars == listing.required(context.scene).rating else self.stars
        history.relabel(context.scene, lambda path: label(path, rating=stars))


class THEATER_OT_trim_take(WithTake):
    """Move the take's start or end. Nothing is lost"""

    bl_idname = "theater.trim_take"
    bl_label = "Trim Take"
    bl_options = {"UNDO"}
    mark: EnumProperty(
        items=(
            ("START", "Start Here", "Have the take start at the moment that is shown. Nothing is lost"),
            ("END", "End Here", "Have the take end at the moment that is shown. Nothing is lost"),
            ("PLAY", "Trim to the Play", "Leave out the waiting and warming up around the play. Nothing is lost"),
            ("WHOLE", "Whole Take", "Bring back all that was trimmed"),
        ),
        options=_WHICH,
    )

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.takes.runs import fullest_run
        from ..rehearsal.takes.shelf import mark

        entry, replay = listing.required(context.scene), screening.showing()
        marks = 0.0, entry.whole_seconds
        if self.mark == "PLAY":
            marks = fullest_run(entry.path)
        elif self.mark != "WHOLE":
            if not replay or replay.path != entry.path:
                raise TheaterError("No moment is shown. Press Replay, and go to where the take should start or end.")
            marks = (replay.time, entry.marks[1]) if self.mark == "START" else (entry.marks[0], replay.time)
        history.relabel(context.scene, lambda path: mark(path, *marks))


class _ForRoles(WithTake):
    """From a button it asks which. A script gives `roles`."""

    bl_options = {"UNDO"}
    roles: StringProperty(options=_WHICH)  # with commas between them
    choices: CollectionProperty(type=TheaterRoleChoice, options=_WHICH)

    def offered(self, entry: "Entry") -> dict[str, bool]:
        raise NotImplementedError

    def chosen(self, entry: "Entry") -> list[str]:
        offered = self.offered(entry)
        if self.roles:
            return [known("role", name.strip(), offered) for name in self.roles.split(",")]
        ticks = {choice.name: choice.ticked for choice in self.choices} or offered
        if not any(ticks.values()):
            raise TheaterError("No role was ticked. Tick at least one.")
        return [role for role, ticked in ticks.items() if ticked]

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        try:
            offered = self.offered(listing.required(context.scene))
        except TheaterError as refusal:
            self.report({"ERROR"}, str(refusal))
            return {"CANCELLED"}
        for role, ticked in offered.items():
            choice = self.choices.add()
            choice.name, choice.ticked = role, ticked
        columns = min(1 + len(offered) // _ROLES_IN_A_COLUMN, 6)
        return context.window_manager.invoke_props_dialog(self, width=140 + 160 * columns, confirm_text=self.bl_label)

    def draw_roles(self, heading: str) -> None:
        self.layout.label(text=heading)
        grid = self.layout.grid_flow(columns=min(1 + len(self.choices) // _ROLES_IN_A_COLUMN, 6), align=True)
        for choice in self.choices:
            grid.prop(choice, "ticked", text=title(choice.name), translate=False)


class THEATER_OT_redo_role(_ForRoles):
    """Play some roles again, while the others do exactly as in this take. It records a new take, and keeps this one"""

    bl_idname = "theater.redo_role"
    bl_label = "Redo"

    def offered(self, entry: "Entry") -> dict[str, bool]:
        from ..addon.cast.properties import active_actor, actors_by_role
        from ..storyboards.names import slug

        cast, active = actors_by_role(bpy.context.scene), active_actor(bpy.context)
        roles = [role for role in entry.roles if role in cast]
        if len(roles) < 2:
            raise TheaterError("Fewer than two of this take's roles are in the cast. Press Start Rehearsal instead.")
        return {
            role: role in entry.redone if entry.redone else bool(active and slug(active.name) == role) for role in roles
        }

    def draw(self, context: bpy.types.Context) -> None:
        self.draw_roles("Who plays again? The others follow the recording.")

    def run(self, context: bpy.types.Context) -> None:
        entry = listing.required(context.scene)
        roles = self.chosen(entry)
        if set(roles) == set(self.offered(entry)):
            raise TheaterError("That leaves no one to the recording. Untick a role, or press Start Rehearsal.")
        screening.end()
        start_rehearsal(context, {"type": "redo", "take": str(entry.path), "roles": roles})


class THEATER_OT_take_to_blocking(_ForRoles):
    """Write the performers' moves, sits, gestures and emotions into the script, at the lines where they happened"""

    bl_idname = "theater.take_to_blocking"
    bl_label = "Make Blocking"
    replace: BoolProperty(
        name="Replace their cues",
        description="First remove the cues that these roles have on the take's lines. Otherwise all cues are kept",
        options={"SKIP_SAVE"},
    )

    def offered(self, entry: "Entry") -> dict[str, bool]:
        if not entry.played:
            raise TheaterError("Only understudies played in this take, so it has no new blocking. Choose another.")
        return dict.fromkeys(entry.played, True)

    def draw(self, context: bpy.types.Context) -> None:
        self.draw_roles("Whose moves go into the script?")
        self.layout.separator()
        self.layout.prop(self, "replace")

    def run(self, context: bpy.types.Context) -> None:
        roles = ",".join(self.chosen(listing.required(context.scene)))
        how = "INVOKE_DEFAULT" if self.choices else "EXEC_DEFAULT"
        with passing_on_refusals():
            bpy.ops.theater.write_take_cues(how, True, roles=roles, replace=self.replace)


class THEATER_OT_write_take_cues(WithTake, LongOperator):
    """Write what these roles' performers did into the script"""

    bl_idname = "theater.write_take_cues"
    bl_label = "Make Blocking"
    bl_options = {"UNDO", "INTERNAL"}
    roles: StringProperty(options=_WHICH)
    replace: BoolProperty(options=_WHICH)

    def steps(self, context: bpy.types.Context) -> Steps:
        from ..addon.blocking import revisions, scores
        from ..rehearsal.takes import blocking

        scene, roles = context.scene, self.roles.split(",")
        revisions.settle(scene)
        score = scores.score_of(scene)
        cues, beats = yield from blocking.cues_in(listing.required(scene).path, score, roles)
        with revisions.editing(scene) as edit:
            added, removed = blocking.write(edit, score, cues, beats, roles if self.replace else ())
        self.report({"INFO"}, f"Cues added to the script: {added}. Removed: {removed}")


class THEATER_OT_delete_take(WithTake):
    """Move the take to Deleted Takes, from where you can bring it back"""

    bl_idname = "theater.delete_take"
    bl_label = "Delete Take"
    bl_options = {"UNDO"}

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        message = "You can bring it back from Deleted Takes."
        return context.window_manager.invoke_confirm(self, event, message=message, confirm_text="Delete")

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.takes.shelf import bring_back, delete

        scene = context.scene
        listing.refresh(scene)
        if (row := listing.chosen_row(scene)) < 0:
            raise TheaterError("That take is no longer there. Choose another.")
        screening.end()
        history.carry_out(scene, listing.entries[row].path, delete, bring_back)
        others = [*listing.entries[:row][-1:], *listing.entries[row + 1 : row + 2]]
        scene.theater.take = str(others[-1].path) if others else ""
        listing.refresh(scene)


class _OnDeleted(TheaterOperator):
    bl_options = {"INTERNAL"}
    filepath: StringProperty(options=_WHICH)

    def deleted(self, context: bpy.types.Context) -> Path:
        listing.refresh(context.scene)
        if Path(self.filepath) not in [entry.path for entry in listing.deleted]:
            raise TheaterError("That take is not among the deleted ones.")
        return Path(self.filepath)


class THEATER_OT_bring_take_back(_OnDeleted):
    """Put this take back in the list"""

    bl_idname = "theater.bring_take_back"
    bl_label = "Bring Back"
    bl_options = {"UNDO", "INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.takes.shelf import bring_back, delete

        screening.end()
        context.scene.theater.take = str(history.carry_out(context.scene, self.deleted(context), bring_back, delete))
        listing.refresh(context.scene)


class THEATER_OT_destroy_take(_OnDeleted):
    """Remove this take from the disk, with any voices in it. This cannot be undone"""

    bl_idname = "theater.destroy_take"
    bl_label = "Delete for Good"

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        message = f"{Path(self.filepath).name} cannot be brought back."
        return context.window_manager.invoke_confirm(
            self, event, message=message, confirm_text="Delete", icon="WARNING"
        )

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.takes.shelf import destroy

        destroy(self.deleted(context))
        listing.refresh(context.scene)


CLASSES = (
    THEATER_OT_rate_take,
    THEATER_OT_trim_take,
    THEATER_OT_redo_role,
    THEATER_OT_take_to_blocking,
    THEATER_OT_write_take_cues,
    THEATER_OT_delete_take,
    THEATER_OT_bring_take_back,
    THEATER_OT_destroy_take,
)
