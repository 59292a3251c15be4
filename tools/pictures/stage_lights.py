"""The proscenium under its lamps: Cycles, then three looks in EEVEE. Without a GPU this takes minutes."""

import bpy
from _sets import dressed_stage
from _sheets import IMAGES, save_sheet, shoot
from bl_ext.user_default.virtual_theater.addon import versions
from bl_ext.user_default.virtual_theater.addon.stage import looks

scene = dressed_stage("PROSCENIUM")
scene.theater_stage.controls.spot = "Ada"
scene.cycles.samples, scene.cycles.max_bounces, scene.eevee.taa_render_samples = 48, 3, 6
scene.cycles.use_denoising = False  # Debian's Blender has no denoiser
shots = []
for engine, look in (("CYCLES", "Warm"), *((versions.eevee(), look) for look in ("Warm", "Night", "Solo"))):
    scene.render.engine = engine
    looks.show(scene, looks.saved(scene, look))
    bpy.context.view_layer.update()  # type: ignore[union-attr]
    shots.append(shoot(640, 360))
save_sheet(IMAGES / "stage_lights.jpg", shots, 2)
