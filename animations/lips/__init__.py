"""Lips in speech: a line's sounds from its spelling, their times from its audio, and the mouth's shape at each."""
