"""Work for a Blender with no window: how it is handed over, watched and done. `jobs` is imported without bpy too."""
