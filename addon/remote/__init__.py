"""A visit to a rehearsal that runs on another computer."""
