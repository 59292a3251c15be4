"""Blocking in Blender: staging a play, showing the stage picture at a line, and keeping cues with their lines."""
