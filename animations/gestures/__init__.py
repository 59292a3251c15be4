"""Playing gestures over the gait, and the library of them."""
