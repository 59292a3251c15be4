"""One gesture of two poses, plain and with each kind of emphasis."""

from typing import Any

import bpy
from _sheets import IMAGES, look_at, save_sheet, shoot, studio
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor

ROWS: tuple[dict[str, float], ...] = ({}, {"anticipation": 1.0, "follow_through": 1.0}, {"exaggeration": 0.7})
FRAMES = (1, 4, 6, 9, 12, 15, 18, 25)

studio()
scene: Any = bpy.context.scene
operators: Any = bpy.ops
bpy.context.view_layer.objects.active = add_actor("Ann", sex=0.0, height=1.7)  # type: ignore[union-attr]
operators.theater.new_gesture()
operators.theater.drag_handle(handle="HEAD", location=(0.0, -0.2, 1.66))
operators.theater.drag_handle(handle="RIGHT_HAND", location=(-0.22, -0.52, 1.2))
operators.theater.drag_handle(handle="LOOK", location=(0.0, -0.6, 1.55))
operators.theater.shape_right_hand(shape="point")
operators.theater.key_face(emotion="angry")
scene.theater_gestures.controls.travel = 1.0

look_at((0.0, -0.15, 1.25), (-1.0, -0.35, 0.05), 1.4)
shots = []
for amounts in ROWS:
    for name in ("anticipation", "follow_through", "exaggeration"):
        setattr(scene.theater_gestures.draft.theater_gesture, name, amounts.get(name, 0.0))
    for frame in FRAMES:
        scene.frame_set(frame)
        shots.append(shoot(180, 220))
IMAGES.mkdir(parents=True, exist_ok=True)
save_sheet(IMAGES / "gesture-motion.jpg", shots, len(FRAMES))
