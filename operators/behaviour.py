"""Setting the cast's mode, and changing marks and the domain knowledge."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ..addon.behaviour.properties import FEATURE_ITEMS, MODES, things
from ..addon.blocking.scores import chosen, score_of
from ..addon.cast.properties import actors
from ..errors import TheaterError
from ..storyboards.choices import FUNCTIONS
from .base import Outcome, TheaterOperator

if TYPE_CHECKING:
    from ..storyboards.markup.model import Mark

MOST_TERMS = 500
_FUNCTIONS = [(name, label, summary) for name, (label, summary) in FUNCTIONS.items()]
_AIMED = ("reference_visual", "reference_textual", "ground_request", "turn_give")


@lru_cache(maxsize=8)  # Blender needs the items kept alive
def _numbered(text: str) -> list[tuple[str, str, str]]:
    return [(str(number), word, f"Word {number + 1} of the line") for number, word in enumerate(text.split())]


def _words(_operator: Any, context: bpy.types.Context | None) -> list[tuple[str, str, str]]:
    scene = (context or bpy.context).scene
    beats = score_of(scene).beats
    return _numbered(beats[chosen(scene)].text if beats else "") or _numbered("...")


class THEATER_OT_set_modes(TheaterOperator):
    """Give every actor the same mode"""

    bl_idname, bl_label = "theater.set_modes", "Set Everyone"
    mode: EnumProperty(name="Mode", description="How much the actors do unasked", items=MODES, default="HYBRID")

    def run(self, context: bpy.types.Context) -> None:
        for actor in actors(context.scene):
            actor.theater_manners.mode = self.mode


class THEATER_OT_add_mark(TheaterOperator):
    """Mark a word of the chosen line, or change its mark"""

    bl_idname, bl_label = "theater.add_mark", "Mark a Word"
    word: EnumProperty(name="Word", description="The word that it lands on", items=_words, options={"SKIP_SAVE"})
    function: EnumProperty(name="Mark", description="What the word is for", items=_FUNCTIONS)
    target: StringProperty(name="Toward", description="Who or what is looked at", search=things, options={"SKIP_SAVE"})
    point: BoolProperty(name="Point", description="Point at it, as well as glancing", default=True)
    feature: EnumProperty(name="Shown As", description="What the hands do", items=FEATURE_ITEMS)
    side: EnumProperty(
        name="Side",
        description="Which half of the contrast this word is",
        items=[("first", "First", "On the one hand"), ("second", "Second", "On the other hand")],
    )
    replaces: IntProperty(default=-1, options={"HIDDEN", "SKIP_SAVE"})  # among the line's marks

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        if old := _mark_at(context.scene, self.replaces):
            self.word, self.function, self.point = str(old.word), old.function, old.new
            if old.target:
                setattr(self, {"illustrate": "feature", "contrast": "side"}.get(old.function, "target"), old.target)
        return context.window_manager.invoke_props_dialog(self)

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        details = {"illustrate": ["feature"], "contrast": ["side"], "reference_visual": ["target", "point"]}
        for name in ("word", "function", *details.get(self.function, ["target"] * (self.function in _AIMED))):
            self.layout.prop(self, name)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.behaviour import marks
        from ..storyboards.markup.model import Mark

        scene, function = context.scene, self.function
        target = {"illustrate": self.feature, "contrast": self.side}.get(function, self.target * (function in _AIMED))
        new = function == "emphasis_word" or (function == "reference_visual" and self.point)
        old, mark = _mark_at(scene, self.replaces), Mark(function, int(self.word), target, new)
        marks.add(scene, chosen(scene), mark)
        if old and (old.function, old.word) != (mark.function, mark.word):
            marks.remove(scene, chosen(scene), old)


class THEATER_OT_remove_mark(TheaterOperator):
    """Take this mark off the line"""

    bl_idname, bl_label = "theater.remove_mark", "Remove Mark"
    index: IntProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.behaviour import marks

        if not (mark := _mark_at(context.scene, self.index)):
            raise TheaterError("The line has no such mark. Choose one from its list.")
        marks.remove(context.scene, chosen(context.scene), mark)


class THEATER_OT_reset_marks(TheaterOperator):
    """Drop your changes to this line's marks"""

    bl_idname, bl_label = "theater.reset_marks", "Reset Marks"

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.behaviour import marks

        marks.reset(context.scene, chosen(context.scene))


class THEATER_OT_add_term(TheaterOperator):
    """Teach the actors a word: what it names, how to show it, or its opposite"""

    bl_idname, bl_label = "theater.add_term", "Add Word"
    words: StringProperty(default="word", options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        manners = context.scene.theater_manners
        if len(manners.terms) >= MOST_TERMS:
            raise TheaterError(f"The list is at its limit of {MOST_TERMS} entries. Remove some.")
        manners.terms.add().name = self.words
        manners.term = len(manners.terms) - 1


class THEATER_OT_remove_term(TheaterOperator):
    """Remove the chosen word"""

    bl_idname, bl_label = "theater.remove_term", "Remove Word"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return context.scene.theater_manners.term < len(context.scene.theater_manners.terms)

    def run(self, context: bpy.types.Context) -> None:
        manners = context.scene.theater_manners
        manners.terms.remove(manners.term)
        manners.term = max(manners.term - 1, 0)


def _mark_at(scene: bpy.types.Scene, index: int) -> "Mark | None":
    from ..addon.behaviour import marks

    shown = marks.script(scene).marks(chosen(scene)) if index >= 0 else ()
    return shown[index] if 0 <= index < len(shown) else None


CLASSES = (
    THEATER_OT_set_modes,
    THEATER_OT_add_mark,
    THEATER_OT_remove_mark,
    THEATER_OT_reset_marks,
    THEATER_OT_add_term,
    THEATER_OT_remove_term,
)
