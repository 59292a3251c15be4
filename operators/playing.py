"""Running the blocked play, and what its stage cues need: settings, sounds and OSC destinations."""

from pathlib import Path

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty
from bpy_extras.io_utils import ImportHelper

from ..addon.live import current
from ..errors import TheaterError
from ..storyboards.names import slug
from .base import BetweenRehearsals, LongOperator, Steps, TheaterOperator, passing_on_refusals
from .film import clear_for_baking
from .rehearse import LiveOperator, SharedOperator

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
        from ..addon.playing.performing import bake_play
        from ..addon.production import takes_folder

        clear_for_baking(context)
        return bake_play(context.scene, takes_folder(context.scene), "" if self.part == "WHOLE" else self.part)


class THEATER_OT_restart_from(LiveOperator):
    """Find a line by its number, its speaker or its words, set the stage for it, and stand by"""

    bl_idname = "theater.restart_from"
    bl_label = "Restart From"
    bl_property = "line"
    line: EnumProperty(name="Line", items=_lines, description="The line to stand by at")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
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


def _scene_names(_self: object, context: bpy.types.Context, _text: str) -> list[str]:
    from ..addon.blocking.scores import score_of
    from ..addon.playing.settings import by_name

    return [scene.slug for scene in score_of(context.scene).scenes if scene.slug not in by_name(context.scene)]


class THEATER_OT_add_setting(TheaterOperator):
    """Give a scene a set, costumes and prop presets of its own"""

    bl_idname = "theater.add_setting"
    bl_label = "Add Setting"
    name: StringProperty(
        name="Scene",
        description="A scene of the script, which then changes to this setting by itself, or a name for scene cues",
        search=_scene_names,
        search_options={"SUGGESTION"},
    )

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        self.name = next(iter(_scene_names(self, context, "")), "")
        return context.window_manager.invoke_props_dialog(self)  # type: ignore[return-value]

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.playing import settings

        settings.show(context.scene, settings.add(context.scene, self.name).name)


class SettingOperator(TheaterOperator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Add a setting first")
        return bool(context.scene.theater_playing.settings)


class THEATER_OT_remove_setting(SettingOperator):
    """Remove this setting, with its own costumes and presets. Its pieces stay"""

    bl_idname = "theater.remove_setting"
    bl_label = "Remove Setting"

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.playing import settings

        settings.remove(context.scene, settings.shown(context.scene))


_CHANGES = [
    ("ONLY", "Only Here", "Have the selected pieces in this setting, and in no other"),
    ("STRIKE", "Not Here", "Take the selected pieces out of this setting, and leave them in the others"),
    (
        "OWN",
        "Own Place or Costume",
        "Let the selected pieces be moved, or actors dressed, for this setting alone",
    ),
    ("SHARE", "Same Everywhere", "Have the selected pieces and actors in every setting, as they are now"),
]


class THEATER_OT_change_setting(SettingOperator):
    """Say how the selected objects differ in this setting"""

    bl_idname = "theater.change_setting"
    bl_label = "Change Setting"
    change: EnumProperty(items=_CHANGES, options={"HIDDEN"})

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return next(description for change, _, description in _CHANGES if change == properties.change)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.playing import settings

        scene, name = context.scene, settings.shown(context.scene)
        chosen = list(dict.fromkeys(map(_whole, context.selected_objects)))
        actors = [thing for thing in chosen if thing.theater_actor.is_actor]
        pieces = [thing for thing in chosen if thing not in actors]
        if not (pieces or (actors and self.change in ("OWN", "SHARE"))):
            raise TheaterError("No piece of the set is selected. Click one in the viewport, or Shift-click several.")
        if self.change == "OWN":
            for actor in actors:
                settings.dress(scene, name, actor)
            for piece in pieces:
                settings.preset(scene, name, piece)
        elif self.change == "STRIKE":
            settings.strike(scene, name, pieces)
        elif self.change == "ONLY":
            settings.assign(scene, name, pieces, alone=True)
        else:
            settings.share(scene, chosen)


def _whole(thing: bpy.types.Object) -> bpy.types.Object:
    """A click on a sleeve means the actor, and one on a door's leaf the door."""
    parent = thing.parent
    if parent and thing.theater_piece.kind == "NONE" and (parent.theater_actor.is_actor or parent.theater_piece.model):
        return parent
    return thing


class THEATER_OT_add_sound(TheaterOperator, ImportHelper):
    """Choose a sound file for sound cues to play"""

    bl_idname = "theater.add_sound"
    bl_label = "Add Sound"
    filter_glob: StringProperty(default="*.wav;*.mp3;*.ogg;*.flac;*.aif;*.aiff;*.m4a", options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        path = Path(bpy.path.abspath(self.filepath))
        if not path.is_file() or not slug(path.stem):
            raise TheaterError(f"There is no sound file '{path.name}'. Choose one, with letters in its name.")
        sound = bpy.data.sounds.load(str(path), check_existing=True)
        sound.use_fake_user = True
        self.report({"INFO"}, f"Cue it with [[sound {slug(path.stem)}]]")


class THEATER_OT_remove_sound(TheaterOperator):
    """Take this sound out of the production. Its file stays"""

    bl_idname = "theater.remove_sound"
    bl_label = "Remove Sound"
    name: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        if sound := bpy.data.sounds.get(self.name):
            bpy.data.sounds.remove(sound)


class THEATER_OT_approve_destination(TheaterOperator):
    """Let OSC cues go to a computer or a desk. This is kept on your computer, not in the play"""

    bl_idname = "theater.approve_destination"
    bl_label = "Approve a Destination"
    bl_options: set[str] = set()
    name: StringProperty(name="Name", default="qlab", description="What cues call it, as in [[osc qlab /go]]")
    host: StringProperty(name="Address", default="127.0.0.1", description="Its IP address. 127.0.0.1 is this computer")
    port: IntProperty(name="Port", default=53000, min=1, max=65535, description="The UDP port that it listens on")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        return context.window_manager.invoke_props_dialog(self)  # type: ignore[return-value]

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.playing.destinations import approve

        approve(self.name, self.host, self.port)


class THEATER_OT_withdraw_destination(TheaterOperator):
    """Send no more OSC cues there"""

    bl_idname = "theater.withdraw_destination"
    bl_label = "Withdraw"
    bl_options: set[str] = set()
    name: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.playing.destinations import withdraw

        withdraw(self.name)


CLASSES = (
    THEATER_OT_run_play,
    THEATER_OT_bake_play,
    THEATER_OT_restart_from,
    THEATER_OT_call_understudy,
    THEATER_OT_add_setting,
    THEATER_OT_remove_setting,
    THEATER_OT_change_setting,
    THEATER_OT_add_sound,
    THEATER_OT_remove_sound,
    THEATER_OT_approve_destination,
    THEATER_OT_withdraw_destination,
)
