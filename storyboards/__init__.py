"""The production as data."""
