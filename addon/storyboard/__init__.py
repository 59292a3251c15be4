"""Puts the play on paper: renders its stage pictures, and writes the sheets."""
