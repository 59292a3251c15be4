"""How the production is printed."""

import bpy
from bpy.props import EnumProperty, PointerProperty, StringProperty

from ..versions import RELATIVE_PATH


class TheaterPaper(bpy.types.PropertyGroup):
    folder: StringProperty(
        name="Folder",
        subtype="DIR_PATH",
        options=RELATIVE_PATH,
        description="Where the sheets go. If empty: beside the .blend, or in Documents while it is unsaved",
    )
    pictures: EnumProperty(
        name="Pictures",
        description="Which beats get a new picture",
        items=[
            ("GESTURES", "Moves and Gestures", "A new picture for each move, gesture, prop or change of light", 0),
            ("MOVES", "Moves Only", "No new picture for a gesture: quicker, and fewer pages", 1),
            ("NONE", "Ground Plans Only", "No pictures: the quickest, and the least ink", 2),
        ],
    )
    look: EnumProperty(
        name="Look",
        description="How the pictures are rendered",
        items=[
            ("DRAFT", "Draft", "Quick, in Solid view's colours", 0),
            ("LIT", "Stage Lighting", "With lights and shadows (EEVEE). Slow with no graphics card", 1),
        ],
    )


CLASSES = (TheaterPaper,)


def register() -> None:
    bpy.types.Scene.theater_paper = PointerProperty(type=TheaterPaper)


def unregister() -> None:
    del bpy.types.Scene.theater_paper
