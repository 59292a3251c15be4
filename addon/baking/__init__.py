"""Baking: a take as ordinary Actions and strips in the timeline, and putting it away again."""
