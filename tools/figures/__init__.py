"""Builds the actors' figures from MakeHuman's data: `python -m figures WHEEL OUT`."""
