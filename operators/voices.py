"""Trying voices, attaching recordings, finding Piper, and recording the room."""

import re
from pathlib import Path
from typing import Any

import bpy
from bpy.props import CollectionProperty, EnumProperty, StringProperty

from ..addon.cast.properties import active_actor
from ..addon.voices import room
from ..errors import TheaterError
from ..storyboards.names import slug
from .base import LiveOperator, LongOperator, Outcome, Steps, TheaterOperator

_SAMPLE_WORDS = 20
_line_items: list[tuple[str, str, str]] = []  # Blender needs them kept alive


class _ForActor:
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return active_actor(context) is not None


class _ChoosesFile(TheaterOperator):
    filepath: StringProperty(name="File", description="The file to use", subtype="FILE_PATH", options={"SKIP_SAVE"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}


class THEATER_OT_hear_voice(_ForActor, LongOperator):
    """Hear a line as this role will say it"""

    bl_idname = "theater.hear_voice"
    bl_label = "Listen"
    bl_options = set()

    text: StringProperty(
        name="Line", description="What to say. By default, the role's first line", options={"SKIP_SAVE"}
    )

    def steps(self, context: bpy.types.Context) -> Steps:
        from ..addon.voices.casting import voices_of
        from ..addon.voices.recordings import lines_of
        from ..rehearsal.voices.audition import audition

        actor, voices = active_actor(context), voices_of(context.scene)
        first = next(iter(lines_of(context.scene, actor)), f"I am {actor.name}, and this is my voice.")
        return audition(voices, slug(actor.name), self.text or " ".join(first.split()[:_SAMPLE_WORDS]))


def _lines(_operator: Any, context: bpy.types.Context) -> list[tuple[str, str, str]]:
    from ..addon.voices.recordings import lines_of

    actor = context and active_actor(context)
    lines = lines_of(context.scene, actor) if actor else []
    _line_items[:] = [(str(at), f"{at + 1}. {text[:90]}", text[:400]) for at, text in enumerate(lines)]
    return _line_items


class THEATER_OT_choose_line_to_record(_ForActor, TheaterOperator):
    """Choose among this role's lines in the script"""

    bl_idname = "theater.choose_line_to_record"
    bl_label = "Choose Line"
    bl_property = "line"
    bl_options = {"UNDO"}

    line: EnumProperty(name="Line", description="One of the role's lines", items=_lines)

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        if not _lines(self, context):
            return self.execute(context)
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.voices.recordings import lines_of

        actor = active_actor(context)
        if not (lines := lines_of(context.scene, actor)):
            raise TheaterError(f"{actor.name} has no lines in the script. Type the words in the Line field.")
        actor.theater_voice.line = lines[int(self.line)]


class THEATER_OT_attach_recording(_ForActor, _ChoosesFile):
    """Use a sound file for this line. Several files go to the lines from here on, in the order of their names"""

    bl_idname = "theater.attach_recording"
    bl_label = "Attach Recordings"
    bl_options = {"UNDO"}

    files: CollectionProperty(
        name="Files",
        description="More in that folder",
        type=bpy.types.OperatorFileListElement,
        options={"HIDDEN", "SKIP_SAVE"},
    )
    filter_glob: StringProperty(
        default="*.wav;*.mp3;*.m4a;*.aac;*.ogg;*.opus;*.flac;*.aif;*.aiff;*.wma;*.webm", options={"HIDDEN"}
    )

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.voices import recordings

        actor, chosen = active_actor(context), Path(bpy.path.abspath(self.filepath))
        names = sorted((file.name for file in self.files if file.name), key=_by_number)
        files = [chosen.parent / name for name in names] or [chosen]
        lines = recordings.lines_to_record(context.scene, actor, actor.theater_voice.line)
        if len(files) > len(lines):
            raise TheaterError(
                f"{actor.name} has {len(lines)} lines left for {len(files)} files. Choose or type a line first."
            )
        for text, wav in zip(lines, [recordings.converted(file) for file in files]):
            recordings.attach(actor, text, wav)
        actor.theater_voice.line = "".join(lines[len(files) : len(files) + 1])


def _by_number(name: str) -> str:
    """So that 2 comes before 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name.casefold())


class THEATER_OT_remove_recording(_ForActor, TheaterOperator):
    """Have this line synthesized again. The sound file itself is not touched"""

    bl_idname = "theater.remove_recording"
    bl_label = "Remove Recording"

    def run(self, context: bpy.types.Context) -> None:
        voice = active_actor(context).theater_voice
        if not 0 <= voice.chosen < len(voice.recordings):
            raise TheaterError("No recording is chosen. Click one in the list.")
        voice.recordings.remove(voice.chosen)
        voice.chosen = max(voice.chosen - 1, 0)


class THEATER_OT_find_piper(_ChoosesFile):
    """Show where the piper program is. This computer remembers it for every production"""

    bl_idname = "theater.find_piper"
    bl_label = "Find Piper"
    bl_options = set()

    def run(self, context: bpy.types.Context) -> None:
        import shutil

        from ..rehearsal.voices import installed

        program = Path(bpy.path.abspath(self.filepath)).absolute()
        if program.stem.lower() not in ("piper", "piper-tts") or not shutil.which(str(program)):
            raise TheaterError(f"{program.name} is not Piper. Choose the program called piper or piper.exe.")
        installed.choose("piper", program)


class THEATER_OT_find_piper_voices(_ChoosesFile):
    """Choose a Piper voice (.onnx), or a folder of them. This computer remembers it for every production"""

    bl_idname = "theater.find_piper_voices"
    bl_label = "Piper Voices"
    bl_options = {"UNDO"}

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.voices import installed

        place = Path(bpy.path.abspath(self.filepath)).absolute()
        if not (models := installed.models_in(place)):
            raise TheaterError(f"{place.name} holds no Piper voice. A voice is an .onnx file with its .onnx.json.")
        if not set(models.values()) <= set(installed.find().models.values()):
            installed.choose("piper_voices", place.parent if place.is_file() else place)
        if (actor := active_actor(context)) and (place.is_file() or actor.theater_voice.voice_name not in models):
            actor.theater_voice.voice_name = next(iter(models))


class THEATER_OT_open_room_page(LiveOperator):
    """Open the page that records the room, in this computer's browser. Leave it open from take to take"""

    bl_idname = "theater.open_room_page"
    bl_label = "Open the Page"

    def run(self, context: bpy.types.Context) -> None:
        room.open_page()


CLASSES = (
    THEATER_OT_open_room_page,
    THEATER_OT_hear_voice,
    THEATER_OT_choose_line_to_record,
    THEATER_OT_attach_recording,
    THEATER_OT_remove_recording,
    THEATER_OT_find_piper,
    THEATER_OT_find_piper_voices,
)
