"""Filming and exporting a performance."""
