"""The world in motion, and the server around it."""
