"""Takes: one SQLite file for each run."""
