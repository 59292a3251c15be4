"""Voices in Blender: their settings, their recordings, and a baked take's sound."""
