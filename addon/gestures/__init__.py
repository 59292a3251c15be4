"""Gestures as Actions."""
