"""A rehearsal as the director's Blender sees it."""
