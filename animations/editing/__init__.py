"""The arithmetic of the gesture editor."""
