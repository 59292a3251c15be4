"""Blocking: the cues in a script. They are read from it, written into it, and carried over when it is revised."""
