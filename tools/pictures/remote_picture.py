"""The same moments as the director sees them, and as a remote Blender does through a line that stalls."""

import bpy
import numpy as np
from _pages import Page, Rehearsal
from _sheets import IMAGES, studio
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.benchmarks.networks.watching import Recording, Watcher, broadcast

MOMENTS = (0.9, 1.15, 1.4, 1.65, 1.9, 2.8, 4.2, 5.0, 7.2)

studio()
add_actor("Sam", sex=1.0, age=35, top="SHIRT", bottom="TROUSERS", hat="NONE", top_color="#b5533c", apron=False)
chair = add_piece(bpy.context.scene, "CHAIR", "Chair", (3.2, 0.6, 0.0))
play = Rehearsal()
world = play.world
recording = Recording(world).run(0.2)
for cue in (("sit", "chair"), ("gesture", "wave"), ("emotion", "angry")):
    play.tell("sam", *cue)
recording.run(9.5)
remote = Watcher(lambda now: 0.2 + 0.8 * (1.2 < now < 1.25 or 4.0 < now < 4.05))
broadcast(recording, [remote])

page = Page(1.25, 2.15)
for row, (states, clips) in enumerate(((recording.states, world.clips), (remote.shown, remote.receiver.clips))):
    for column, moment in enumerate(MOMENTS):
        state = states[np.abs(np.array([state["time"] for state in states]) - moment).argmin()]
        world.actors, world.time, world.clips = state["actors"], state["time"], clips
        place = state["actors"]["position"][0]
        page.add([*play.show("sam"), *[chair] * bool(state["actors"]["seated"][0])], column, row, place, 20)
page.save(IMAGES / "remote-picture.jpg", 1500, [("The director's", 0, 0), ("Remote", 0, 1)])
