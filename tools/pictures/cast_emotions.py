"""The nine emotions."""

from _fittings import caption, place, plain_studio
from _sheets import FRONT, IMAGES, look_at, save_sheet, shoot
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.cast.looks import EMOTIONS

plain_studio()
shots = []
for number, emotion in enumerate(EMOTIONS):
    for side, (seed, look) in enumerate(((31, {"sex": 0.0, "hair": "LONG"}), (8, {"sex": 1.0, "hair": "CROP"}))):
        plain = {"height": 1.7, "age": 30, "glasses": False, "beard": False, "moustache": False}
        actor = add_actor(f"{emotion} {side}", seed, **plain | look)
        actor.theater_actor.face.emotion = emotion.upper()
        place(actor, number * 2 + (side - 0.5) * 0.25, 0, 6 - 12 * side)
        actor.location.y = 0.3 * side
    caption(emotion.title(), number * 2, 1.728, 0.028)
    look_at((number * 2, 0, 1.59), FRONT, 0.54)
    shots.append(shoot(600, 380))
save_sheet(IMAGES / "cast_emotions.jpg", shots, 3)
