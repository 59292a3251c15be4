"""Navigation, posture and face: an actor walks in a ring, flaps its arms and puffs its cheeks.

python -m virtual_theater.drivers.examples.puppet LINK [SECONDS]
"""

import math
import sys
import time

from virtual_theater.drivers import connect

seconds = float(sys.argv[2]) if len(sys.argv) > 2 else 12

with connect(sys.argv[1], "Puppet") as theater:
    actor = theater.actor()
    for frame in range(round(seconds * 30)):
        now = frame / 30
        flap = math.sin(now * 5)
        actor.walk(0.5 * math.cos(now), 0.5 * math.sin(now))
        actor.pose(LeftArm=(0, 35 * flap, 0), RightArm=(0, -35 * flap, 0), Head=(-15, 0, 0))
        actor.express(cheekPuff=max(flap, 0), browInnerUp=1)
        time.sleep(1 / 30)
