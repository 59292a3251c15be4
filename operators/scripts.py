"""Getting a script in and out, and naming its roles."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, StringProperty
from bpy_extras.io_utils import ExportHelper, ImportHelper

from ..addon import scripts
from ..addon.blocking import revisions
from ..errors import TheaterError
from .base import Outcome, TheaterOperator, WithScript

Given = dict[str, Any]  # an operator's properties
_EXTENSIONS = (".fountain", ".spmd", ".fdx", ".docx", ".txt", ".md")


class _Reading(TheaterOperator):
    """A button asks which play of a collection, and where another play goes. Python gives `title` and `stage`."""

    title: StringProperty(name="Play", description="One play of a collection", options={"HIDDEN", "SKIP_SAVE"})
    stage: EnumProperty(
        items=(
            ("THIS", "On This Stage", "Keep the cast and the set that are here"),
            ("NEW", "On a New Stage", "Start a new scene in this file. The earlier play stays whole in its own"),
        ),
        options={"HIDDEN", "SKIP_SAVE"},
    )
    asking: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})  # from the first menu, which a second may follow
    bl_options = {"UNDO"}

    def take(self, context: bpy.types.Context, filepath: str | None) -> None:
        from ..storyboards.scripts.importing import read, read_pasted

        if filepath is None:
            imported = read_pasted(context.window_manager.clipboard, self.title)
        else:
            imported = read(Path(bpy.path.abspath(filepath)), self.title)
        scene, script = context.scene, imported.script
        if (self.options.is_invoke or self.asking) and not bpy.app.background:
            given: Given = {"asking": True} | ({} if filepath is None else {"filepath": filepath})
            if imported.plays and not self.asking:
                plays = [(title or "All of Them", {"title": title}) for title in (*imported.plays, "")]
                self._ask(context, "Which Play?", plays, given)
                return
            if revisions.is_another_play(scene, imported.text):
                stages = [("On a New Stage", {"stage": "NEW"}), ("On This Stage", {"stage": "THIS"})]
                self._ask(context, "This Is Another Play", stages, given | {"title": self.title, "asking": False})
                return
        if self.stage == "NEW":
            scene = context.window.scene = bpy.data.scenes.new(imported.title)
        revisions.settle(scene)
        earlier = scene.theater.script.as_string() if scene.theater.script else ""
        scripts.set_script(scene, imported.title, imported.text)
        revision = revisions.carry_over(scene, earlier)
        kept = f"; {revision.carried} cues kept, {revision.orphaned} orphans" * bool(
            revision.carried + revision.orphaned
        )
        self.report({"INFO"}, f"{imported.title}: {len(script.speeches)} speeches for {len(script.roles)} roles{kept}")

    def _ask(self, context: bpy.types.Context, question: str, answers: list[tuple[str, Given]], given: Given) -> None:
        operator = self.bl_idname

        def draw(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
            menu.layout.operator_context = "EXEC_DEFAULT"
            for label, answer in answers:
                button = menu.layout.operator(operator, text=label, translate=False)
                for name, value in (given | answer).items():
                    setattr(button, name, value)

        context.window_manager.popup_menu(draw, title=question, icon="TEXT")


class THEATER_OT_import_script(_Reading, ImportHelper):
    """Read a play from a Fountain, Final Draft, Word or plain text file"""

    bl_idname = "theater.import_script"
    bl_label = "Import Script"

    filepath: StringProperty(description="The script file", subtype="FILE_PATH", options={"SKIP_SAVE"})
    filter_glob: StringProperty(default=";".join(f"*{ending}" for ending in _EXTENSIONS), options={"HIDDEN"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        return self.execute(context) if self.filepath else ImportHelper.invoke(self, context, event)  # type: ignore[return-value]

    def run(self, context: bpy.types.Context) -> None:
        self.take(context, self.filepath)


class THEATER_FH_script(bpy.types.FileHandler):
    bl_label = "Script"
    bl_import_operator = "theater.import_script"
    bl_file_extensions = ";".join(_EXTENSIONS)

    @classmethod
    def poll_drop(cls, context: bpy.types.Context) -> bool:
        return bool(context.area and context.area.type == "VIEW_3D")


class THEATER_OT_paste_script(_Reading):
    """Read a play that you have copied from a document or a web page"""

    bl_idname = "theater.paste_script"
    bl_label = "Paste Script"

    def run(self, context: bpy.types.Context) -> None:
        if not context.window_manager.clipboard.strip():
            raise TheaterError("The clipboard holds no text. Select the play in its own program and copy it first.")
        self.take(context, None)


class THEATER_OT_new_script(TheaterOperator):
    """Start a script from a few lines that show how to write one"""

    bl_idname = "theater.new_script"
    bl_label = "New Script"

    def run(self, context: bpy.types.Context) -> None:
        scene = context.scene
        title = (not scene.theater.script and scene.theater.title) or "Untitled"
        scripts.set_script(scene, title, scripts.STARTER.format(title=title))
        if not bpy.app.background:
            scripts.show_script(context)


class THEATER_OT_edit_script(WithScript):
    """Open the script in a Text Editor beside the stage"""

    bl_idname = "theater.edit_script"
    bl_label = "Edit Script"
    bl_options = set()

    def run(self, context: bpy.types.Context) -> None:
        scripts.show_script(context)


class THEATER_OT_export_script(WithScript, ExportHelper):
    """Save the script, with its directions and notes, as a Fountain file"""

    bl_idname = "theater.export_script"
    bl_label = "Export Fountain"
    bl_options = set()

    filename_ext = ".fountain"
    filter_glob: StringProperty(default="*.fountain", options={"HIDDEN"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        self.filepath = bpy.path.clean_name(context.scene.theater.title) + self.filename_ext
        return ExportHelper.invoke(self, context, event)  # type: ignore[return-value]

    def run(self, context: bpy.types.Context) -> None:
        path = Path(bpy.path.abspath(self.filepath))
        path.write_text(scripts.text_of(context.scene).as_string(), encoding="utf-8")
        self.report({"INFO"}, f"Saved {path.name}")


def _role_names(self: bpy.types.Operator, context: bpy.types.Context, typed: str) -> list[str]:
    return [role.name for role in scripts.script_of(context.scene).roles.values()]


class THEATER_OT_rename_role(WithScript):
    """Rename this role throughout the script, or merge it into another"""

    bl_idname = "theater.rename_role"
    bl_label = "Rename or Merge Role"
    bl_options = {"UNDO"}
    bl_property = "name"

    role: StringProperty(name="Role", description="The role to rename", options={"HIDDEN"})
    name: StringProperty(name="Name", description="The role's new name")
    into: StringProperty(
        name="Merge Into", description="Or a role that takes over its lines", search=_role_names, options={"SKIP_SAVE"}
    )

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        return context.window_manager.invoke_props_dialog(self, title=f"Rename or Merge {self.name}")

    def run(self, context: bpy.types.Context) -> None:
        scripts.rename_roles(context.scene, {self.role: self.into or self.name})
        revisions.settle(context.scene)


class TheaterRoleGuess(bpy.types.PropertyGroup):
    role: StringProperty(name="Role", description="The name in the script")
    name: StringProperty(name="Name", description="The name that it gets", search=_role_names)
    use: BoolProperty(name="Use", default=True, description="Rename this role")


class THEATER_OT_tidy_roles(WithScript):
    """Suggest full names for shortened ones, and merges for names that seem to be one person. You choose which"""

    bl_idname = "theater.tidy_roles"
    bl_label = "Tidy Names"
    bl_options = {"UNDO"}

    guesses: CollectionProperty(type=TheaterRoleGuess, options={"HIDDEN", "SKIP_SAVE"})

    def _guess(self, context: bpy.types.Context) -> None:
        from ..storyboards.scripts.roles import suggestions

        script = scripts.script_of(context.scene)
        for role, name in suggestions(script).items():
            guess = self.guesses.add()
            guess.role, guess.name = script.roles[role].name, name

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        self._guess(context)
        if not self.guesses:
            self.report({"INFO"}, "No name looks shortened or doubled")
            return {"CANCELLED"}
        return context.window_manager.invoke_props_dialog(self, width=380 * self._columns(), confirm_text="Rename")

    def _columns(self) -> int:
        return min(1 + len(self.guesses) // 20, 3)

    def draw(self, context: bpy.types.Context) -> None:
        grid = self.layout.grid_flow(columns=self._columns(), even_columns=True)
        for guess in self.guesses:
            row = grid.split(factor=0.5)
            row.prop(guess, "use", text=guess.role, translate=False)
            row.prop(guess, "name", text="")

    def run(self, context: bpy.types.Context) -> None:
        if not self.guesses:
            self._guess(context)
        scripts.rename_roles(context.scene, {guess.role: guess.name for guess in self.guesses if guess.use})
        revisions.settle(context.scene)


def _import_menu(self: bpy.types.Menu, context: bpy.types.Context) -> None:
    self.layout.operator("theater.import_script", text="Play Script (.fountain, .fdx, .docx, .txt)")


CLASSES = (
    THEATER_OT_import_script,
    THEATER_FH_script,
    THEATER_OT_paste_script,
    THEATER_OT_new_script,
    THEATER_OT_edit_script,
    THEATER_OT_export_script,
    THEATER_OT_rename_role,
    TheaterRoleGuess,
    THEATER_OT_tidy_roles,
)


def register() -> None:
    bpy.types.TOPBAR_MT_file_import.append(_import_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(_import_menu)
