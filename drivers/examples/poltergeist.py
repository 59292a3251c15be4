"""An object's motion and scale: a prop rises in a spiral, swells, spins and drops. It takes the crew's link.

python -m virtual_theater.drivers.examples.poltergeist LINK PROP [SECONDS]
"""

import math
import sys
import time

from virtual_theater.drivers import connect

seconds = float(sys.argv[3]) if len(sys.argv) > 3 else 6

with connect(sys.argv[1], "Poltergeist") as theater:
    prop = theater.prop(sys.argv[2])
    x, y, z = theater.props()[prop.name].position
    prop.spin(360)
    frames = round(seconds * 30)
    for frame in range(1, frames + 1):
        share = frame / frames
        reach = 0.6 * math.sin(share * math.pi)
        prop.position(x + reach * math.cos(share * 12), y + reach * math.sin(share * 12), z + share)
        prop.scale(1 + share)
        time.sleep(1 / 30)
    prop.spin(0)
    prop.fall()
