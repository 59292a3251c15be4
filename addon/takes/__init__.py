"""Takes in Blender: their list, and replay."""
