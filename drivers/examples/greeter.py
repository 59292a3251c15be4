"""An autonomous actor. It strolls between the marks, and answers whoever speaks near it.

python -m virtual_theater.drivers.examples.greeter LINK [ROLE]
"""

import math
import random
import sys
from contextlib import suppress

from virtual_theater.drivers import TheaterError, connect

EARSHOT = 4.0  # metres

with connect(sys.argv[1], "Greeter") as theater, suppress(KeyboardInterrupt):
    me = theater.actor(*sys.argv[2:])
    marks = theater.production().marks
    me.emotion("happy")
    while True:
        speakers = [event.role for event in theater.listen(3) if event.verb == "say" and event.role != me.name]
        cast = theater.actors()
        here = cast[me.name].position
        near = [role for role in speakers if role in cast and math.dist(cast[role].position, here) < EARSHOT]
        try:
            if near:
                me.face(near[-1])
                me.gesture("wave")
                me.say(f"Hello, {near[-1].replace('_', ' ').title()}!")
                me.wait()
            elif marks and not cast[me.name].busy:
                me.goto(random.choice(marks))
        except TheaterError as refusal:
            print(refusal)
