"""The way in at the web port, and the files that it serves."""
