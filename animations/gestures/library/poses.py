"""Hands that several gestures use."""

from ..intent import Hand

ON_HIP = Hand("belly_side", (3, 0, -6), "back", "in down", "fist", elbow=100)
ON_HEART = Hand("heart", (-2, 1, -2), "back", "in in up", "open", elbow=35)
ON_BELLY = Hand("belly", (11, 0, 3), "back back in", "in in in down", "cupped", elbow=55)
# Folded arms: the left forearm lies over the right, whose hand is tucked under the left arm.
FOLDED_OVER = Hand("front", (-6, 4, -6), "back", "in in in back up", "cupped", "wrist", elbow=50)
FOLDED_UNDER = Hand("front", (-4, 2.5, -12), "back", "in in back", "cupped", "wrist", elbow=50)
