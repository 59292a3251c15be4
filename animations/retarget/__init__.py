"""Fits other people's skeletons and motion to the canonical skeleton."""
