"""Hands that several gestures use."""

from ..intent import Hand, Key

ON_HIP = Hand("hip_top", (-0.5, 3, 1), "in in in down", "forward forward down down down", "cupped", elbow=105)
ON_HEART = Hand("heart", (-2, 1, -2), "back", "in in up", "open", elbow=35)
ON_BELLY = Hand("belly", (11, 0, 3), "back back in", "in in in down", "cupped", elbow=55)
# Folded arms: the left forearm lies over the right, whose hand is tucked under the left arm.
FOLDED_OVER = Hand("front", (-8, 7, -1.5), "back", "in in in back back", "cupped", "wrist", elbow=60)
FOLDED_UNDER = Hand("belly", (-6, 2.5, 5.5), "back", "in back", "cupped", "wrist", elbow=45)
# On the way in and out, the left hand passes in front of the right and above it.
HALF_FOLDED = Key(0.4, FOLDED_OVER.moved(17, 9, 1), FOLDED_UNDER.moved(13, 4, -3).turned(fingers="in"))
