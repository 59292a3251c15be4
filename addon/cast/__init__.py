"""Actors: their figures, faces and clothes."""
