"""A director's Blender keeps its server: it starts it, links to it, and replaces one that dies."""
