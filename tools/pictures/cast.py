"""Twelve random actors, the hair styles and hats, and the three levels of detail."""

from _fittings import caption, place, plain_studio, strike
from _sheets import FRONT, IMAGES, look_at, save_sheet, shoot
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.cast.looks import CHOICES
from bl_ext.user_default.virtual_theater.storyboards.names import title

plain_studio()
for seed in range(12):
    actor = add_actor(f"Actor {seed}", seed)
    strike(actor, "standing")
    actor.theater_actor.face.emotion, actor.theater_actor.face.strength = "HAPPY", 0.25
    place(actor, seed % 6 * 0.75, -2.0 * (seed // 6), 10 - seed % 6 * 4)
look_at((1.875, 0, -0.05), FRONT, 4.7)
save_sheet(IMAGES / "cast_twelve.jpg", [shoot(1700, 1480)], 1)

plain_studio()
women = ("CURLY", "BOB", "LONG", "PONYTAIL", "BUN")
heads = [(title(style), {"hair": style, "sex": float(style not in women)}) for style in CHOICES["hair"]]
heads[0] = ("Bald, beard", {"hair": "BALD", "sex": 1.0, "beard": True})
heads[4] = ("Receding, moustache", {"hair": "RECEDING", "sex": 1.0, "age": 62, "moustache": True})
heads += [(title(hat), {"hat": hat, "sex": 1.0}) for hat in CHOICES["hat"] if hat != "NONE"]
heads += [("Glasses", {"glasses": True, "sex": 0.0}), ("Make-up", {"sex": 0.0, "lipstick": 1.0, "eye_shadow": 1.0})]
for number, (label, look) in enumerate(heads):
    plain = {"height": 1.7, "age": 32, "beard": False, "glasses": False}
    actor = add_actor(label, 20 + number, **plain | look)
    x, z = number % 5 * 0.46, number // 5 * 3.0
    place(actor, x, z, 40 if look.get("hair") in ("PONYTAIL", "BUN") else 20)
    caption(label, x, z + 1.84, 0.04)
rows = []
for row in range(3):
    look_at((0.92, 0, row * 3.0 + 1.62), FRONT, 2.3)
    rows.append(shoot(1700, 400))
save_sheet(IMAGES / "cast_hair.jpg", rows, 1)

plain_studio()
for number, detail in enumerate(CHOICES["detail"]):
    actor = add_actor(detail, 4, sex=1.0, top="SUIT", detail=detail)
    place(actor, number, 0, 20)
    faces = sum(len(part.data.polygons) for part in actor.children)
    caption(f"{title(detail)}: {faces:,} faces", number, -0.14, 0.09)
look_at((1, 0, 0.84), FRONT, 3.2)
save_sheet(IMAGES / "cast_detail.jpg", [shoot(1000, 680)], 1)
