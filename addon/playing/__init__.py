"""Playing a blocked play in Blender: each scene's setting, and stage cues both live and in the timeline."""
