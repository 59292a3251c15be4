"""Filming a baked take."""
