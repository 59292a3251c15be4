"""Processes of our own, for work that must not hold up Blender or a step."""
