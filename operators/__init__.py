"""Operators check, call and report."""
