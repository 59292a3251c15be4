"""Each costume standing, walking and seated."""

import bpy
from _fittings import caption, place, plain_studio, strike
from _sheets import IMAGES, look_at, save_sheet, shoot
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece

COSTUMES = {
    "Suit": {"sex": 1.0, "top": "SUIT", "top_color": "#34456b", "accent_color": "#b23a3f"},
    "Suit, skirt": {"sex": 0.0, "top": "SUIT", "bottom": "SKIRT", "top_color": "#63343f"},
    "Shirt": {"sex": 1.0, "top": "SHIRT", "top_color": "#b9d0ea"},
    "Sweater": {"sex": 0.0, "top": "SWEATER", "bottom": "TROUSERS", "top_color": "#d9a036"},
    "Dress": {"sex": 0.0, "top": "DRESS", "top_color": "#2f7f86"},
    "Waistcoat": {"sex": 1.0, "top": "WAISTCOAT", "weight": 1.0, "belly": 0.5},
    "Robe": {"sex": 1.0, "top": "ROBE", "top_color": "#7d4c8c"},
    "Long skirt, apron": {"sex": 0.0, "top": "SHIRT", "top_color": "#c9667f", "bottom": "LONG_SKIRT", "apron": True},
}
SPACING = 0.85

plain_studio()
cast = [add_actor(name, 40 + number, **look) for number, (name, look) in enumerate(COSTUMES.items())]
rows = []
for doing, turn, top in (("standing", 12, 2.1), ("walking", 50, 1.95), ("seated", 32, 1.6)):
    for number, actor in enumerate(cast):
        strike(actor, doing)
        place(actor, number * SPACING, 0, turn)
        if doing == "standing":
            caption(actor.name, number * SPACING, 2.04, 0.1)
        if doing == "seated":
            add_piece(bpy.context.scene, "chair", f"Chair {number}", actor.location, actor.rotation_euler.z)
    look_at((3.5 * SPACING + 0.05, 0, top / 2 - 0.05), (0, -1, 0.06), 7.0)
    rows.append(shoot(2000, round((top + 0.1) / 7.0 * 2000)))
save_sheet(IMAGES / "cast_costumes.jpg", rows, 1)
