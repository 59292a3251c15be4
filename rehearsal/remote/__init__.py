"""A client of a rehearsal. Nothing here blocks or starts a thread, so a Blender timer can poll it."""
