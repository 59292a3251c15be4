"""The production as Blender data."""
