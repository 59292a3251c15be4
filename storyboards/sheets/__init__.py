"""A blocked play on paper: the storyboard, the actors' sides and the cue sheet."""
