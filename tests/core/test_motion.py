"""The cheaper ways of posing a cast give the poses of the full one."""

import numpy as np
from staging import Run
from virtual_theater.animations import tracking
from virtual_theater.animations.body import stack
from virtual_theater.animations.gestures.hands import FINGER_JOINTS
from virtual_theater.animations.motion import perform, perform_some
from virtual_theater.animations.reference import REFERENCE


def test_some_of_the_cast_without_fingers_are_posed_as_in_the_whole():
    run = Run(ann=(0, 0), bob=(2, 0), cy=(-2, 0))
    for role, gesture in (("ann", "shrug"), ("bob", "wave"), ("cy", "wave")):
        run.tell(role, "gesture", gesture)
    world, bodies = run.wait(0.8).world, stack([REFERENCE] * 3)
    tracks = np.zeros(2, tracking.TRACK)
    tracks["actor"], tracks["rotations"], tracks["mask"][:, :6] = (1, 3), (0.98, 0.2, 0, 0), 1
    whole = perform(world.actors, np.full(3, world.time), bodies, world.clips, tracks)
    some = perform_some(np.array([2, 1]), world.actors, world.time, bodies, world.clips, tracks, np.arange(3) == 2)

    differs = np.abs(some.rotations - whole.rotations[[2, 1]]).max(axis=2) > 1e-9
    assert not differs[0].any()
    assert set() < set(np.flatnonzero(differs[1])) <= set(FINGER_JOINTS.ravel())
    assert np.allclose(some.root, whole.root[[2, 1]])
    assert np.allclose(some.face, whole.face[[2, 1]])
