"""Playing a blocked play: live with understudies, or marked through at once for pictures, times and checks."""
