"""Hands that several gestures use."""

from ..intent import Hand

ON_HIP = Hand("belly_side", (1, 1, -5), "in", "forward forward down", "cupped", elbow=100)
ON_HEART = Hand("heart", (-2, 1, -2), "back", "in in up", "open", elbow=35)
ON_BELLY = Hand("belly", (7, 1, 0), "back", "in in down", "open", elbow=70)
# Folded arms: the left forearm lies over the right, whose hand is tucked under the left arm.
FOLDED_OVER = Hand("front", (-11, 3, -5), "back", "in in in back", "cupped", "wrist", elbow=55)
FOLDED_UNDER = Hand("front", (-9, 3, -13), "back", "in in in back", "cupped", "wrist", elbow=50)
