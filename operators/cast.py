"""Casting: adding, restyling and removing actors."""

import itertools
import math

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from ..addon.cast import selection
from ..addon.cast.properties import LARGEST_SEED, active_actor, actors, actors_by_role
from ..storyboards.names import slug
from .base import Outcome, TheaterOperator, enter_object_mode

_SPACING = 0.9  # metres between new actors
_ROW = (0, 1, -1, 2, -2, 3, -3)


def _free_name(scene: bpy.types.Scene) -> str:
    taken = actors_by_role(scene)
    names = (f"Actor {number}" for number in itertools.count(1))
    return next(name for name in names if slug(name) not in taken and name not in bpy.data.objects)


def _free_place(scene: bpy.types.Scene) -> tuple[float, float, float]:
    """The nearest gap in rows that start at the 3D cursor."""
    x, y, z = scene.cursor.location
    taken = [actor.location[:2] for actor in actors(scene)]
    places = ((x + column * _SPACING, y + row * _SPACING, z) for row in itertools.count() for column in _ROW)
    return next(place for place in places if all(math.dist(place[:2], other) > 0.6 for other in taken))


class THEATER_OT_add_actor(TheaterOperator):
    """Add a new person to the cast, at the first free place beside the 3D cursor"""

    bl_idname = "theater.add_actor"
    bl_label = "Add Actor"

    name: StringProperty(name="Name", description="The role's name, as in the script", options={"SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.cast.actors import add_actor
        from ..addon.stage.viewing import hide_startup_objects

        hide_startup_objects(context.scene, only_cube=True)
        place = _free_place(context.scene)
        self.name = self.name or _free_name(context.scene)
        actor = add_actor(self.name)
        actor.location = place
        selection.select(context, actor)


class THEATER_OT_remove_actor(TheaterOperator):
    """Take this actor out of the cast. Gestures and takes stay, and so does an armature that you brought"""

    bl_idname = "theater.remove_actor"
    bl_label = "Remove Actor"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return active_actor(context) is not None

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.cast.actors import remove_actor

        actor = active_actor(context)
        enter_object_mode(context)
        remove_actor(actor)


class _FigureOperator(TheaterOperator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Select an actor that Add Actor made")
        actor = active_actor(context)
        return bool(actor and actor.theater_actor.is_figure)


class THEATER_OT_randomize_actor(_FigureOperator):
    """Draw another look for this actor. The same seed always gives the same one"""

    bl_idname = "theater.randomize_actor"
    bl_label = "Randomize"

    what: EnumProperty(
        name="Change",
        description="What to draw again",
        items=[
            ("PERSON", "Whole Person", "Draw another person, in another costume", 0),
            ("FACE", "Face and Hair", "Draw another face, and keep the sex, age, build and costume", 1),
            ("COSTUME", "Costume", "Draw another costume for the same person", 2),
        ],
        options={"SKIP_SAVE"},
    )
    seed: IntProperty(
        name="Seed", description="The number that decides the look", min=0, max=LARGEST_SEED, options={"SKIP_SAVE"}
    )

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.cast.actors import look_of, restyle, unused_seed
        from ..addon.cast.casting import redrawn

        actor = active_actor(context)
        if not self.properties.is_property_set("seed"):
            self.seed = unused_seed(context.scene, actor.theater_actor.seed)
        actor.theater_actor.seed = self.seed
        restyle(actor, redrawn(look_of(actor), self.what, self.seed))


class THEATER_OT_set_cast_detail(_FigureOperator):
    """Give the whole cast this actor's level of detail"""

    bl_idname = "theater.set_cast_detail"
    bl_label = "Use for Whole Cast"

    def run(self, context: bpy.types.Context) -> None:
        detail = active_actor(context).theater_actor.look.detail
        for actor in actors(context.scene):
            if actor.theater_actor.look.detail != detail:
                actor.theater_actor.look.detail = detail


class THEATER_OT_reset_face(_FigureOperator):
    """Let the face rest again"""

    bl_idname = "theater.reset_face"
    bl_label = "Rest Face"

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.cast.actors import show_face

        actor = active_actor(context)
        for name in type(actor.theater_actor.face).__annotations__:
            actor.theater_actor.face.property_unset(name)
        show_face(actor)


class THEATER_OT_save_actor_look(_FigureOperator):
    """Save this actor's body, face and costume, for use in any production on this computer"""

    bl_idname = "theater.save_actor_look"
    bl_label = "Save Look"
    bl_options = {"INTERNAL"}

    name: StringProperty(name="Name", description="What to call the look", options={"SKIP_SAVE"})
    replace: BoolProperty(name="Replace", description="Overwrite a look of the same name", options={"SKIP_SAVE"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        self.name = active_actor(context).name
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.cast.actors import look_of
        from ..addon.cast.presets import save_look

        save_look(self.name, look_of(active_actor(context)), self.replace)
        self.report({"INFO"}, f"Saved the look '{self.name}'.")


class THEATER_OT_apply_actor_look(_FigureOperator):
    """Give this actor the saved look"""

    bl_idname = "theater.apply_actor_look"
    bl_label = "Use Look"

    name: StringProperty(name="Look", description="The saved look", options={"HIDDEN"})
    costume_only: BoolProperty(name="Costume Only", description="Take only the clothes", options={"SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.cast.actors import restyle
        from ..addon.cast.looks import COSTUME
        from ..addon.cast.presets import load_look

        look = load_look(self.name)
        restyle(active_actor(context), {k: v for k, v in look.items() if k in COSTUME or not self.costume_only})


class THEATER_OT_delete_actor_look(TheaterOperator):
    """Delete the saved look from this computer. Actors who have it keep it"""

    bl_idname = "theater.delete_actor_look"
    bl_label = "Delete Look"
    bl_options = {"INTERNAL"}

    name: StringProperty(name="Look", description="The saved look")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        return context.window_manager.invoke_confirm(self, event)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.cast.presets import delete_look

        delete_look(self.name)


CLASSES = (
    THEATER_OT_add_actor,
    THEATER_OT_remove_actor,
    THEATER_OT_randomize_actor,
    THEATER_OT_set_cast_detail,
    THEATER_OT_reset_face,
    THEATER_OT_save_actor_look,
    THEATER_OT_apply_actor_look,
    THEATER_OT_delete_actor_look,
)
register, unregister = selection.register, selection.unregister
