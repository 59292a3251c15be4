"""The endurance run: a director's Blender, its performers, and the faults that befall them."""
